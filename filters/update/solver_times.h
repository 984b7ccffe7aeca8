// The frames of a solver as VTK's time steps, and the lists among its properties.
#pragma once

#include "spindrift/detail/text.h"
#include "spindrift/errors.h"
#include "spindrift/execution.h"

#include <array>
#include <vector>

class vtkInformation;
class vtkInformationVector;

namespace spindrift::filters
{

/// By default there is one frame, as while the properties are invalid.
struct FrameTimes
{
  /// For RequestInformation.
  void announce(vtkInformationVector* outputs) const;
  bool areAnnouncedIn(vtkInformation* output) const;

  /// The frame nearest to the time that an output is asked for.
  std::int64_t requestedOf(vtkInformation* output) const;

  /// Empty outputs get the time too, so that all ranks agree on when to update again.
  void stamp(std::int64_t frame, vtkInformationVector* outputs) const;

  std::int64_t frames = 1;
  double interval = 0;
};

/// It reports to the update that is running.
Execution solverExecution(int backend, int device);

/// Throws if the property CheckpointMemory is out of range.
std::size_t checkpointBytes(double gibibytes);

template <std::size_t Length>
std::vector<std::array<double, Length>> entriesOf(const std::vector<double>& list, const char* name)
{
  if (list.size() % Length != 0)
  {
    throw Error(text(name, " has ", list.size(), " numbers. Give ", Length, " for each entry."));
  }
  std::vector<std::array<double, Length>> entries(list.size() / Length);
  for (std::size_t index = 0; index < list.size(); ++index)
  {
    entries[index / Length][index % Length] = list[index];
  }
  return entries;
}

} // namespace spindrift::filters

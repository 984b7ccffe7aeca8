// The frames of an opened particle file, as VTK data.
#pragma once

#include "filters/parallel/communicator.h"

#include <spindrift/particle_file.h>

#include <vtkPolyData.h>
#include <vtkSmartPointer.h>

#include <set>

namespace spindrift::filters
{

/// It reports to currentProgress().
class FileFrames
{
public:
  struct Request
  {
    std::size_t frame = 0;
    int share = 0;
    int shares = 1;
    std::vector<std::string> skippedArrays = {};
  };

  /// What the user has not been told yet.
  struct News
  {
    std::vector<std::string> faults;
    std::vector<std::string> warnings;
  };

  /// Collective. If a file grows meanwhile, the frames are those that every rank has found.
  FileFrames(const Communicator& comm, std::vector<std::string> paths, FileFormat format,
    const CoordinateColumns& columns);

  const std::vector<double>& times() const { return times_; }
  const std::vector<std::string>& arrayNames() const { return file_.arrayNames(); }
  bool holdsText(const std::string& array) const { return file_.holdsText(array); }
  std::size_t nearestTo(double time) const;

  /// Collective. Unless `comm` is serial, each of its ranks asks for one of the shares.
  void fill(const Communicator& comm, const Request& request, vtkPolyData* output);

  /// Collective. The first rank gets the news, and the others get none.
  News takeNews(const Communicator& comm);

private:
  ParticleFile file_;
  std::vector<double> times_;

  /// VTK asks again whenever the time changes, even if the nearest frame stays the same.
  Request lastRequest_;
  vtkSmartPointer<vtkPolyData> last_;
  std::vector<std::string> lastWarnings_;
  std::optional<ParticleDescription> lastIfFlat_;

  std::set<std::string> told_;
};

} // namespace spindrift::filters

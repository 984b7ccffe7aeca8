// A time step without points often has no arrays either. But filters such as Plot Data Over Time
// assume that all steps have the same arrays, and misread the data or crash if they do not.
#pragma once

#include "filters/data/point_layout.h"

class vtkInformation;

namespace spindrift::filters
{

/// Remembers the layout of a filter's input from one update to the next.
class SeriesLayout
{
public:
  /// Collective. The input's layout, or if the input has no points, the layout of a time step that
  /// has. If none is known yet and `mayLook` is set, this runs the input's producer at other steps,
  /// and then at the requested step again. That may replace the input's data object.
  PointLayout layoutOf(const Communicator& comm, vtkInformation* input, bool mayLook);

private:
  /// The layout of the last input that had points.
  PointLayout known_;
  /// The upstream pipeline's modification time when `known_` was stored, and when other time steps
  /// were last tried.
  vtkMTimeType knownAt_ = 0;
  vtkMTimeType lookedAt_ = 0;
};

} // namespace spindrift::filters

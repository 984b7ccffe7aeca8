// A time step without points often has no arrays either. But filters such as Plot Data Over Time
// take the arrays of one step for those of all, and misread or crash if they differ.
#pragma once

#include "filters/data/point_layout.h"

class vtkInformation;

namespace spindrift::filters
{

/// The point arrays of a filter's input, from one update to the next.
class SeriesLayout
{
public:
  /// Collective. Those of the input, or if it has no points, those of a step that has. With
  /// `mayLook`, the input's producer is run at other steps if none is known yet, and then at the
  /// requested step again. That may replace the input's data object.
  PointLayout layoutOf(const Communicator& comm, vtkInformation* input, bool mayLook);

private:
  /// Of the last input with points.
  PointLayout known_;
  /// The state of the pipeline upstream when that was seen, and when other steps were last tried.
  vtkMTimeType knownAt_ = 0;
  vtkMTimeType lookedAt_ = 0;
};

} // namespace spindrift::filters

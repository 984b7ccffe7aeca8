// An output that joins blocks has the arrays that all of them have, and those change when a block
// runs empty. But Plot Data Over Time finds arrays by their places in the first time step.
#pragma once

#include "filters/data/point_layout.h"

namespace spindrift::filters
{

/// Keeps the point arrays, or the columns, of one output in their places from step to step.
class SteadyArrays
{
public:
  /// Puts the arrays that the output has had first, in their order, with NaN for those that it
  /// lacks now. They are forgotten when `pipelineTime` changes.
  void applyTo(vtkDataObject* output, vtkMTimeType pipelineTime);

private:
  /// For each leaf of the output.
  std::vector<PointLayout> known_;
  vtkMTimeType knownAt_ = 0;
};

} // namespace spindrift::filters

// An output that joins blocks has only the arrays that all blocks have, and that set changes when a
// block becomes empty. But Plot Data Over Time finds arrays by their indices in the first time
// step.
#pragma once

#include "filters/data/point_layout.h"

namespace spindrift::filters
{

/// Keeps the point arrays, or the columns, of one output at the same indices in every time step.
class SteadyArrays
{
public:
  /// Puts the arrays of earlier time steps first, in their earlier order, and fills with NaN any
  /// that the output now lacks. The earlier steps are forgotten when `pipelineTime` changes.
  void applyTo(vtkDataObject* output, vtkMTimeType pipelineTime);

private:
  /// The arrays seen so far, for each leaf of the output.
  std::vector<PointLayout> known_;
  vtkMTimeType knownAt_ = 0;
};

} // namespace spindrift::filters

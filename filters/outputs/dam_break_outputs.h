// A dam break's frames as VTK datasets.
#pragma once

#include "filters/data/arrays.h"

#include <vtkNew.h>
#include <vtkPolyData.h>

class vtkTable;

namespace spindrift::filters
{

class DamBreakOutputs
{
public:
  DamBreakOutputs(const DamBreakParameters& parameters, Execution execution);

  DamBreak& damBreak() { return damBreak_; }

  /// What changes is in new arrays, and the rest is shared between the frames.
  void fill(std::int64_t frame, vtkPolyData* fluid, vtkPolyData* solids, vtkTable* gauges);

  /// The same arrays without points or rows, for the ranks that do not run it.
  static void fillEmpty(
    const DamBreakPlan& plan, vtkPolyData* fluid, vtkPolyData* solids, vtkTable* gauges);

private:
  DamBreak damBreak_;
  /// The vertices, Id and Mass.
  vtkNew<vtkPolyData> lasting_;
  vtkNew<vtkPolyData> solids_;
};

} // namespace spindrift::filters

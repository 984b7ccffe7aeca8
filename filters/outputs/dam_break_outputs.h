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

  /// Fills the outputs with one frame. Data that changes gets new arrays, and all frames share the
  /// rest.
  void fill(std::int64_t frame, vtkPolyData* fluid, vtkPolyData* solids, vtkTable* gauges);

  /// Gives the outputs their arrays but no points or rows, on the ranks that do not run the solver.
  static void fillEmpty(
    const DamBreakPlan& plan, vtkPolyData* fluid, vtkPolyData* solids, vtkTable* gauges);

private:
  DamBreak damBreak_;
  /// The part of the fluid that all frames share: the vertex cells, Id and Mass.
  vtkNew<vtkPolyData> lasting_;
  vtkNew<vtkPolyData> solids_;
};

} // namespace spindrift::filters

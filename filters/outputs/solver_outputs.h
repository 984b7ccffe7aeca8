// What the outputs of Dam Break and Water Simulation have in common.
#pragma once

#include "filters/data/arrays.h"

class vtkCellArray;
class vtkPolyData;
class vtkTable;

namespace spindrift::filters
{

/// Cells that use the points in turn. `offsets` has 64-bit values.
vtkSmartPointer<vtkCellArray> cellsInTurn(vtkDataArray* offsets);

/// Adds the vertices, Mass, and an Id that counts from 0.
void describeParticles(std::size_t count, double mass, vtkPolyData* particles);

/// The arrays that change from frame to frame.
struct FluidArrays
{
  FluidArrays(std::size_t count, int typeOfPoints);

  void addTo(vtkPolyData* fluid) const;

  DataArray positions;
  DataArray velocities;
  DataArray densities;
  DataArray pressures;
};

/// With no `rows`, the table gets only the columns of the first sample.
void tabulateGauges(
  const std::vector<GaugeSample>& samples, std::size_t rows, bool isDamBreak, vtkTable* table);

} // namespace spindrift::filters

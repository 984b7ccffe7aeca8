// A VTK pipeline: a dam break, its SPH density, and its neighbor pairs.
#include <vtkDamBreakSource.h>
#include <vtkNeighborPairsFilter.h>
#include <vtkSPHDensityFilter.h>

#include <vtkDataArray.h>
#include <vtkNew.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>

#include <cmath>
#include <cstdlib>
#include <iostream>

int main()
{
  vtkNew<vtkDamBreakSource> damBreak;
  damBreak->SetSpacing(0.05);

  // Both filters take the source's radius and mass unless they are given others.
  vtkNew<vtkSPHDensityFilter> density;
  density->SetInputConnection(damBreak->GetOutputPort());
  vtkNew<vtkNeighborPairsFilter> pairs;
  pairs->SetInputConnection(density->GetOutputPort());
  pairs->SetRadius(0.06);

  for (const double time : { 0.0, 0.1, 0.2 })
  {
    if (pairs->UpdateTimeStep(time) == 0)
    {
      return EXIT_FAILURE;
    }
    vtkDataArray* values = pairs->GetPolyDataOutput()->GetPointData()->GetArray("SPHDensity");
    std::cout << time << " s: " << pairs->GetPairsOutput()->GetNumberOfLines()
              << " pairs, density up to " << std::lround(values->GetRange()[1]) << "\n";
  }
  std::cout << density->GetRunReport() << "\n";
  return EXIT_SUCCESS;
}

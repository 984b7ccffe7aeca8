// Times Local Shape or Radial Distribution on points from a file, for beside_open3d_and_freud.py.
// Each run prints its seconds, and a sum that the peer's result must also give.
#include "testing/benchmarks/timed_updates.h"

#include <vtkLocalShapeFilter.h>
#include <vtkRadialDistributionFilter.h>
#include <vtkTable.h>

#include <iomanip>
#include <iostream>

int main(int argc, char** argv)
try
{
  using namespace spindrift::test;
  if (argc != 7)
  {
    std::cerr << "usage: " << argv[0]
              << " XYZ_FLOATS shape|distribution RADIUS NEIGHBORS GPU|CPU RUNS\n";
    return 2;
  }
  vtkNew<vtkLocalShapeFilter> shape;
  shape->SetTargetNeighbors(std::stoi(argv[4]));
  vtkNew<vtkRadialDistributionFilter> distribution;
  distribution->SetPeriodic(1, 1, 1);
  distribution->SetPeriodicBox(-0.5, 0.5, -0.5, 0.5, -0.5, 0.5);
  const bool isShape = std::string(argv[2]) == "shape";
  auto* filter = isShape ? static_cast<vtkSpindriftRadiusFilter*>(shape) : distribution.Get();
  filter->SetInputData(readFloats(argv[1]));
  filter->SetRadius(std::stod(argv[3]));
  filter->SetBackend(
    std::string(argv[5]) == "GPU" ? vtkSpindriftFilter::GPU : vtkSpindriftFilter::CPU);
  for (int run = 0; run < std::stoi(argv[6]); ++run)
  {
    const auto seconds = secondsToUpdate(filter);
    if (!seconds)
    {
      return 1;
    }
    const std::vector<double> values = isShape
      ? valuesOf(shape->GetPolyDataOutput()->GetPointData(), "Normal")
      : valuesOf(distribution->GetOutput()->GetRowData(), "Count");
    double sum = 0;
    for (const double value : values)
    {
      sum += std::isnan(value) ? 0 : std::fabs(value);
    }
    std::cout << *seconds << " " << std::setprecision(12) << sum << "\n";
  }
  return 0;
}
catch (const std::exception& error)
{
  std::cerr << error.what() << "\n";
  return 1;
}

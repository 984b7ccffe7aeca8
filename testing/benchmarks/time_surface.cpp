// Times Fluid Surface on particles from a file, for beside_splashsurf.py.
#include "testing/benchmarks/timed_updates.h"

#include <sys/resource.h>
#include <vtkFluidSurfaceFilter.h>

#include <iostream>

int main(int argc, char** argv)
{
  if (argc != 6)
  {
    std::cerr << "usage: " << argv[0] << " XYZ_FLOATS SUPPORT CELL_SIZE GPU|CPU RUNS\n";
    return 2;
  }
  vtkNew<vtkFluidSurfaceFilter> filter;
  filter->SetInputData(spindrift::test::readFloats(argv[1]));
  filter->SetKernel(vtkFluidSurfaceFilter::CUBIC_SPLINE);
  filter->SetSupportRadius(std::stod(argv[2]));
  filter->SetCellSize(std::stod(argv[3]));
  const bool gpu = std::string(argv[4]) == "GPU";
  filter->SetBackend(gpu ? vtkSpindriftFilter::GPU : vtkSpindriftFilter::CPU);
  for (int run = 0; run < std::stoi(argv[5]); ++run)
  {
    const auto seconds = spindrift::test::secondsToUpdate(filter);
    if (!seconds)
    {
      return 1;
    }
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    spindrift::Workspace workspace;
    std::cout << *seconds << " " << filter->GetPolyDataOutput()->GetNumberOfCells() << " "
              << (gpu && workspace.whyNoGpu().empty() ? workspace.takePeakDeviceBytes()
                                                      : 1024 * usage.ru_maxrss)
              << "\n";
  }
  return 0;
}

// Times Fluid Surface on particles from a file, for beside_splashsurf.py.
#include "testing/support/vtk_clouds.h"

#include <sys/resource.h>
#include <vtkExecutive.h>
#include <vtkFloatArray.h>
#include <vtkFluidSurfaceFilter.h>

#include <chrono>
#include <filesystem>
#include <fstream>
#include <iostream>

int main(int argc, char** argv)
{
  if (argc != 6)
  {
    std::cerr << "usage: " << argv[0] << " XYZ_FLOATS SUPPORT CELL_SIZE GPU|CPU RUNS\n";
    return 2;
  }
  const auto bytes = static_cast<std::streamsize>(std::filesystem::file_size(argv[1]));
  const auto cloud = spindrift::test::polyDataOf({}, VTK_FLOAT);
  cloud->GetPoints()->SetNumberOfPoints(bytes / 12);
  std::ifstream(argv[1], std::ios::binary)
    .read(static_cast<char*>(cloud->GetPoints()->GetVoidPointer(0)), bytes);

  vtkNew<vtkFluidSurfaceFilter> filter;
  filter->SetInputData(cloud);
  filter->SetKernel(vtkFluidSurfaceFilter::CUBIC_SPLINE);
  filter->SetSupportRadius(std::stod(argv[2]));
  filter->SetCellSize(std::stod(argv[3]));
  const bool gpu = std::string(argv[4]) == "GPU";
  filter->SetBackend(gpu ? vtkSpindriftFilter::GPU : vtkSpindriftFilter::CPU);
  for (int run = 0; run < std::stoi(argv[5]); ++run)
  {
    filter->Modified();
    const auto start = std::chrono::steady_clock::now();
    if (filter->GetExecutive()->Update() == 0)
    {
      return 1;
    }
    const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    spindrift::Workspace workspace;
    std::cout << time.count() << " " << filter->GetPolyDataOutput()->GetNumberOfCells() << " "
              << (gpu && workspace.whyNoGpu().empty() ? workspace.takePeakDeviceBytes()
                                                      : 1024 * usage.ru_maxrss)
              << "\n";
  }
  return 0;
}

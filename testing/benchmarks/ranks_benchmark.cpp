// SPH Density on the standard workload under MPI: the most that any rank copies, sends and holds.
//
//   mpiexec -n RANKS spindrift_ranks_benchmark POINTS boxes|mixed
#include "testing/benchmarks/workloads.h"
#include "testing/support/vtk_clouds.h"

#include <sys/resource.h>
#include <vtkFloatArray.h>
#include <vtkMPIController.h>
#include <vtkSPHDensityFilter.h>
#include <vtkStringArray.h>

#include <chrono>
#include <iostream>

namespace
{

using namespace spindrift::test;

double peakMiB()
{
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<double>(usage.ru_maxrss) / 1024;
}

/// Halves the unit cube along x, y and z in turn. The ranks must be a power of two.
void moveIntoBox(float* coordinates, std::size_t points, int rank, int ranks)
{
  for (int bit = 1, axis = 0; bit < ranks; bit *= 2, axis = (axis + 1) % 3)
  {
    for (std::size_t id = 0; id < points; ++id)
    {
      coordinates[3 * id + axis] =
        (coordinates[3 * id + axis] + ((rank & bit) != 0 ? 1.0F : 0.0F)) / 2;
    }
  }
}

int measure(vtkMultiProcessController* world, std::size_t points, const std::string& layout)
{
  const int rank = world->GetLocalProcessId();
  const int ranks = world->GetNumberOfProcesses();
  vtkNew<vtkSPHDensityFilter> filter;
  filter->SetController(world);
  filter->SetSupportRadius(standardRadius(points));
  const double idle = peakMiB();

  const std::size_t own = points / ranks;
  const auto cloud = polyDataOf({}, VTK_FLOAT);
  cloud->GetPoints()->SetNumberOfPoints(static_cast<vtkIdType>(own));
  float* coordinates = vtkFloatArray::FastDownCast(cloud->GetPoints()->GetData())->GetPointer(0);
  fillUniform(coordinates, own, rank);
  moveIntoBox(coordinates, own, rank, layout == "boxes" ? ranks : 1);
  filter->SetInputData(cloud);
  if (filter->UpdatePiece(rank, ranks, 0) == 0)
  {
    return 1;
  }
  const double peak = peakMiB() - idle;
  filter->Modified();
  const auto start = std::chrono::steady_clock::now();
  filter->UpdatePiece(rank, ranks, 0);
  const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;

  const std::array figures{ static_cast<double>(filter->GetNumberOfHaloPoints()),
    static_cast<double>(filter->GetNumberOfBytesSent()) / 1024, peak, time.count() };
  std::array<double, 4> most{};
  world->Reduce(figures.data(), most.data(), 4, vtkCommunicator::MAX_OP, 0);
  if (rank == 0)
  {
    std::cout << layout << ", " << points << " points, " << ranks << " ranks, "
              << vtkStringArray::SafeDownCast(
                   filter->GetOutput()->GetFieldData()->GetAbstractArray("SpindriftBackend"))
                   ->GetValue(0)
              << ": " << std::lround(most[0]) << " halo points, " << std::lround(most[1])
              << " KiB sent, " << std::lround(most[2]) << " MiB peak, " << std::lround(most[3])
              << " ms\n";
  }
  return 0;
}

} // namespace

int main(int argc, char** argv)
{
  vtkNew<vtkMPIController> world;
  world->Initialize(&argc, &argv);
  const int ranks = world->GetNumberOfProcesses();
  const std::string layout = argc == 3 ? argv[2] : "";
  int status = 2;
  if (layout == "mixed" || (layout == "boxes" && (ranks & (ranks - 1)) == 0))
  {
    status = measure(world, std::stoul(argv[1]), layout);
  }
  else
  {
    std::cerr << "usage: " << argv[0]
              << " POINTS boxes|mixed\n(boxes needs a power of two of ranks)\n";
  }
  world->Finalize();
  return status;
}

// Times one filter on a gas in the unit cube about the origin, and prints the median seconds of its
// Update(). With a folder, it leaves the particles and the result there as floats, for
// beside_sarracen_and_freud.py.
#include "testing/benchmarks/timed_updates.h"

#include <spindrift/host_tools.h>

#include <vtkBondOrderFilter.h>
#include <vtkCellData.h>
#include <vtkFloatArray.h>
#include <vtkParticleClustersFilter.h>
#include <vtkSPHProjectionFilter.h>

#include <iostream>

namespace spindrift::test
{
namespace
{

/// The first two warm the GPU's context and the recycled memory.
constexpr std::size_t kRuns = 5;

double radiusFor(double neighbors, double pointsPerVolume)
{
  return std::cbrt(3 * neighbors / (4 * kPi * pointsPerVolume));
}

/// In random order, with supports for 50 neighbors. The clump is a Plummer sphere that is cut off
/// at the cube's faces, and its supports differ fortyfold.
vtkSmartPointer<vtkPolyData> gasOf(std::size_t count, bool isClump)
{
  constexpr double core = 0.05;
  const double keptShare = std::pow(1 + 4 * core * core, -1.5);
  auto gas = polyDataOf({}, VTK_FLOAT);
  gas->GetPoints()->SetNumberOfPoints(static_cast<vtkIdType>(count));
  vtkDataArray* supports = addArray(gas->GetPointData(), "support", {}, VTK_FLOAT);
  supports->SetNumberOfTuples(static_cast<vtkIdType>(count));
  parallelFor(count,
    [&](std::size_t begin, std::size_t end)
    {
      for (std::size_t id = begin; id < end; ++id)
      {
        const auto centred = [&](std::size_t axis)
        { return static_cast<double>(scramble(3 * id + axis) >> 11U) * 0x1p-53 - 0.5; };
        Point point{ centred(0), centred(1), centred(2) };
        double density = 1;
        if (isClump)
        {
          const double r = 1 / std::sqrt(std::pow(keptShare * (point[0] + 0.5), -2.0 / 3) - 1);
          point = turned({ 0, 0, core * r }, 0, std::acos(2 * point[1]));
          point = turned(point, 2 * kPi * centred(2), 0);
          density = 3 / (4 * kPi * std::pow(core, 3) * keptShare) * std::pow(1 + r * r, -2.5);
        }
        gas->GetPoints()->SetPoint(static_cast<vtkIdType>(id), point.data());
        supports->SetComponent(
          static_cast<vtkIdType>(id), 0, radiusFor(50, density * static_cast<double>(count)));
      }
    });
  return gas;
}

vtkSmartPointer<vtkSpindriftFilter> filterFor(const std::string& job, double size, double count)
{
  if (job == "picture" || job == "volume")
  {
    vtkNew<vtkSPHProjectionFilter> projection;
    projection->SetGrid(int{ job == "volume" });
    projection->SetResolution(static_cast<int>(size));
    projection->SetRegion(-0.5, 0.5, -0.5, 0.5, -0.5, 0.5);
    projection->SetKernel(vtkSPHProjectionFilter::CUBIC_SPLINE);
    projection->SetSupportRadiusArray("support");
    projection->SetMass(1 / count);
    return projection;
  }
  vtkNew<vtkBondOrderFilter> order;
  order->SetComputeAveraged(job == "averaged");
  vtkNew<vtkParticleClustersFilter> clusters;
  clusters->SetUnwrap(job == "unwrapped");
  const bool isOrder = job == "order" || job == "averaged";
  if (!isOrder && job != "clusters" && job != "unwrapped")
  {
    throw std::runtime_error("There is no job " + job);
  }
  auto* filter = isOrder ? static_cast<vtkSpindriftPairFilter*>(order) : clusters.Get();
  filter->SetRadius(radiusFor(size, count));
  filter->SetPeriodic(1, 1, 1);
  filter->SetPeriodicBox(-0.5, 0.5, -0.5, 0.5, -0.5, 0.5);
  return filter;
}

void write(const std::filesystem::path& path, vtkDataArray* array)
{
  vtkNew<vtkFloatArray> floats;
  floats->DeepCopy(array);
  std::ofstream(path, std::ios::binary)
    .write(reinterpret_cast<const char*>(floats->GetPointer(0)), 4 * floats->GetNumberOfValues());
}

} // namespace
} // namespace spindrift::test

int main(int argc, char** argv)
try
{
  using namespace spindrift::test;
  if (argc != 6 && argc != 7)
  {
    std::cerr << "usage: " << argv[0] << " picture|volume|order|averaged|clusters|unwrapped"
              << " even|clump POINTS CELLS_OR_NEIGHBORS GPU|CPU [FOLDER]\n";
    return 2;
  }
  const auto gas = gasOf(std::stoul(argv[3]), std::string(argv[2]) == "clump");
  const auto filter = filterFor(argv[1], std::stod(argv[4]), std::stod(argv[3]));
  filter->SetInputData(gas);
  filter->SetBackend(
    std::string(argv[5]) == "GPU" ? vtkSpindriftFilter::GPU : vtkSpindriftFilter::CPU);
  std::array<double, kRuns> seconds{};
  for (double& time : seconds)
  {
    gas->GetPoints()->Modified();
    const auto taken = secondsToUpdate(filter);
    if (!taken)
    {
      return 1;
    }
    time = *taken;
  }
  std::sort(seconds.begin() + 2, seconds.end());
  std::cout << seconds[3] << "\n";
  if (argc == 7)
  {
    const std::filesystem::path folder = argv[6];
    auto* output = vtkDataSet::SafeDownCast(filter->GetOutputDataObject(0));
    vtkDataArray* grid = output->GetCellData()->GetScalars();
    write(folder / "points", gas->GetPoints()->GetData());
    write(folder / "supports", gas->GetPointData()->GetArray("support"));
    write(folder / "result", grid != nullptr ? grid : output->GetPointData()->GetScalars());
  }
  return 0;
}
catch (const std::exception& error)
{
  std::cerr << error.what() << "\n";
  return 1;
}

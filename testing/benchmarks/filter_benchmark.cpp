// The filters' Update(), from and to ordinary VTK arrays, and VTK's own classes beside them.
#include "testing/benchmarks/workloads.h"
#include "testing/support/vtk_clouds.h"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <vtkCellArray.h>
#include <vtkExecutive.h>
#include <vtkFloatArray.h>
#include <vtkFluidSurfaceFilter.h>
#include <vtkIdList.h>
#include <vtkNeighborPairsFilter.h>
#include <vtkPlaneSource.h>
#include <vtkSMPTools.h>
#include <vtkSPHDensityFilter.h>
#include <vtkSPHInterpolator.h>
#include <vtkSPHResampleFilter.h>
#include <vtkStaticPointLocator.h>
#include <vtkWendlandQuinticKernel.h>

namespace spindrift::test
{
namespace
{

vtkSmartPointer<vtkPolyData> standardCloud(std::size_t size, std::uint64_t seed)
{
  auto cloud = polyDataOf({}, VTK_FLOAT);
  cloud->GetPoints()->SetNumberOfPoints(static_cast<vtkIdType>(size));
  fillUniform(
    vtkFloatArray::FastDownCast(cloud->GetPoints()->GetData())->GetPointer(0), size, seed);
  return cloud;
}

vtkSmartPointer<vtkPolyData> plummerCloud(std::size_t size, std::uint64_t seed)
{
  return polyDataOf(plummerSphere(size, seed), VTK_FLOAT);
}

/// Of spacing 1.
vtkSmartPointer<vtkPolyData> fluidBall(std::size_t size, std::uint64_t /*seed*/)
{
  const double radius = std::cbrt(0.75 * static_cast<double>(size) / kPi);
  return polyDataOf(ball(static_cast<int>(std::lround(radius)), 0.2), VTK_FLOAT);
}

void update(vtkAlgorithm* filter)
{
  if (filter->GetExecutive()->Update() == 0)
  {
    throw std::runtime_error("The update failed.");
  }
}

/// The arguments are the points and the threads, of which 0 means all.
class Arguments
{
public:
  explicit Arguments(benchmark::State& state)
    : points(state.range(0))
    , threads_(
        state.range(1) > 0 ? static_cast<int>(state.range(1)) : tbb::info::default_concurrency())
    , limit_(tbb::global_control::max_allowed_parallelism, threads_)
  {
    // Debian's ParaView 5.11 has this back end, and runs on one thread unless told to use it.
    if (std::string(vtkSMPTools::GetBackend()) == "Sequential")
    {
      vtkSMPTools::SetBackend("STDThread");
    }
    vtkSMPTools::Initialize(threads_);
    state.counters["threads"] = threads_;
  }

  const std::size_t points;

private:
  int threads_;
  tbb::global_control limit_;
};

using MakeCloud = vtkSmartPointer<vtkPolyData> (*)(std::size_t, std::uint64_t);

void timeFilter(benchmark::State& state, vtkSpindriftFilter* filter, Backend backend,
  MakeCloud makeCloud = standardCloud)
{
  if (!canRun(state, backend))
  {
    return;
  }
  const Arguments arguments(state);
  filter->SetBackend(static_cast<int>(backend));
  // Freeing the last input is its owner's work, so it is held until the clock has stopped.
  vtkSmartPointer<vtkDataObject> lastInput;
  timeOnFreshInput(
    state,
    [&](std::uint64_t seed)
    {
      lastInput = filter->GetInput();
      filter->SetInputData(makeCloud(arguments.points, seed));
    },
    [&] { update(filter); });
}

void densityFilter(benchmark::State& state, Backend backend, bool automaticRadius)
{
  vtkNew<vtkSPHDensityFilter> filter;
  filter->SetSupportRadius(automaticRadius ? 0 : standardRadius(state.range(0)));
  timeFilter(state, filter, backend);
}

vtkSmartPointer<vtkPolyData> shearedCloud(std::size_t size, std::uint64_t seed)
{
  auto cloud = standardCloud(size, seed);
  shear(static_cast<float*>(cloud->GetPoints()->GetVoidPointer(0)), size);
  return cloud;
}

template <class Filter>
void periodicFilter(benchmark::State& state, Backend backend, bool isTilted)
{
  vtkNew<Filter> filter;
  if constexpr (std::is_same_v<Filter, vtkSPHDensityFilter>)
  {
    filter->SetSupportRadius(standardRadius(state.range(0)));
  }
  else
  {
    filter->SetRadius(standardRadius(state.range(0)));
  }
  filter->SetPeriodic(1, 1, 1);
  filter->SetPeriodicBox(0, 1, 0, 1, 0, 1);
  const double tilt = isTilted ? kTilt : 0;
  filter->SetPeriodicTilt(tilt, tilt, tilt);
  timeFilter(state, filter, backend, isTilted ? shearedCloud : standardCloud);
}

constexpr auto periodicDensity = periodicFilter<vtkSPHDensityFilter>;
constexpr auto periodicPairs = periodicFilter<vtkNeighborPairsFilter>;

void adaptiveDensity(benchmark::State& state, Backend backend, MakeCloud makeCloud)
{
  vtkNew<vtkSPHDensityFilter> filter;
  filter->SetTargetNeighbors(50);
  timeFilter(state, filter, backend, makeCloud);
}

void fluidSurface(benchmark::State& state, Backend backend)
{
  vtkNew<vtkFluidSurfaceFilter> filter;
  filter->SetSupportRadius(2.3);
  timeFilter(state, filter, backend, fluidBall);
}

void pairsFilter(benchmark::State& state, Backend backend, bool distances)
{
  vtkNew<vtkNeighborPairsFilter> filter;
  filter->SetRadius(standardRadius(state.range(0)));
  filter->SetComputeDistances(distances);
  timeFilter(state, filter, backend);
  state.counters["pairs"] = static_cast<double>(filter->GetPairsOutput()->GetNumberOfLines());
}

/// In a share of the 2.3 GiB that ten million points want.
void pairsInPieces(benchmark::State& state, double share)
{
  vtkNew<vtkNeighborPairsFilter> filter;
  filter->SetRadius(standardRadius(state.range(0)));
  filter->ComputeDistancesOff();
  filter->SetDeviceMemoryLimit(2.3 * share);
  timeFilter(state, filter, Backend::GPU);
  state.SetLabel(filter->GetRunReport());
}

/// One array on a plane of 1024 x 1024 points, a tenth of which lie beside the cloud. Each run
/// moves the plane; making it is not timed.
void movingSlice(benchmark::State& state)
{
  if (!canRun(state, Backend::GPU))
  {
    return;
  }
  const Arguments arguments(state);
  const auto cloud = standardCloud(arguments.points, 0);
  addArray(cloud->GetPointData(), "value", std::vector<double>(arguments.points, 1000), VTK_FLOAT);
  vtkNew<vtkPlaneSource> plane;
  plane->SetResolution(1023, 1023);
  vtkNew<vtkSPHResampleFilter> filter;
  filter->SetBackend(vtkSpindriftFilter::GPU);
  filter->SetSupportRadius(standardRadius(arguments.points));
  filter->SetInputData(cloud);
  filter->SetTargetConnection(plane->GetOutputPort());
  timeOnFreshInput(
    state,
    [&](std::uint64_t seed)
    {
      plane->SetCenter(0.6, 0.5, 0.01 * static_cast<double>(1 + seed % 99));
      plane->Update();
    },
    [&] { update(filter); });
}

void vtkLocatorCounts(benchmark::State& state)
{
  const Arguments arguments(state);
  const double radius = standardRadius(arguments.points);
  vtkSmartPointer<vtkPolyData> cloud;
  std::vector<vtkIdType> counts(arguments.points);
  timeOnFreshInput(
    state, [&](std::uint64_t seed) { cloud = standardCloud(arguments.points, seed); },
    [&]
    {
      vtkNew<vtkStaticPointLocator> locator;
      locator->SetDataSet(cloud);
      locator->BuildLocator();
      vtkSMPTools::For(0, cloud->GetNumberOfPoints(),
        [&](vtkIdType begin, vtkIdType end)
        {
          vtkNew<vtkIdList> found;
          Point point{};
          for (vtkIdType id = begin; id < end; ++id)
          {
            cloud->GetPoint(id, point.data());
            locator->FindPointsWithinRadius(radius, point.data(), found);
            counts[id] = found->GetNumberOfIds() - 1;
          }
        });
    });
}

/// The same sum: VTK's Wendland quintic is Wendland C2, and ends at twice its spatial step.
void vtkInterpolator(benchmark::State& state)
{
  const Arguments arguments(state);
  vtkNew<vtkWendlandQuinticKernel> kernel;
  kernel->SetSpatialStep(standardRadius(arguments.points) / 2);
  vtkNew<vtkSPHInterpolator> interpolator;
  interpolator->SetKernel(kernel);
  interpolator->ComputeShepardSumOff();
  interpolator->PassPointArraysOff();
  timeOnFreshInput(
    state,
    [&](std::uint64_t seed)
    {
      const auto cloud = standardCloud(arguments.points, seed);
      addArray(cloud->GetPointData(), "one", std::vector<double>(arguments.points, 1), VTK_FLOAT);
      interpolator->SetInputData(cloud);
      interpolator->SetSourceData(cloud);
    },
    [&] { update(interpolator); });
}

/// Passes 2^31 pairs, so the lines get 64-bit indices. It needs 69 GB of host memory.
void billionsOfPairs(benchmark::State& state)
{
  constexpr vtkIdType size = 65600;
  vtkNew<vtkNeighborPairsFilter> filter;
  filter->SetInputData(standardCloud(size, 0));
  filter->SetRadius(2);
  filter->SetMaximumMeanNeighbors(size);
  filter->ComputeDistancesOff();
  for ([[maybe_unused]] auto iteration : state)
  {
    filter->Update();
  }
  vtkCellArray* lines = filter->GetPairsOutput()->GetLines();
  bool right = lines->GetNumberOfCells() == size * (size - 1) / 2;
  // Every pair exists, so point i has size - 1 - i lines, and their far ends add up to a known sum.
  vtkNew<vtkIdList> ends;
  for (vtkIdType i = size - 2, line = lines->GetNumberOfCells(); right && i >= size - 4000; --i)
  {
    vtkIdType sum = 0;
    for (vtkIdType left = size - 1 - i; left > 0; --left)
    {
      lines->GetCellAtId(--line, ends);
      right = right && ends->GetId(0) == i;
      sum += ends->GetId(1);
    }
    right = right && sum == (i + size) * (size - 1 - i) / 2;
  }
  state.counters["pairs"] = static_cast<double>(lines->GetNumberOfCells());
  if (!right)
  {
    state.SkipWithError("The lines were refused, or are wrong.");
  }
}

constexpr std::int64_t kMillion = 1000000;

void oneMillion(benchmark::internal::Benchmark* benchmark)
{
  fewRuns(benchmark->Args({ kMillion, 0 }));
}

void fromSmallToLarge(benchmark::internal::Benchmark* benchmark)
{
  fewRuns(benchmark->ArgsProduct({ benchmark::CreateRange(10000, 10 * kMillion, 10), { 0 } })
            ->Args({ 3000, 0 })
            ->Args({ 30000, 0 }));
}

BENCHMARK_CAPTURE(densityFilter, GPU, Backend::GPU, false)->Apply(fromSmallToLarge);
BENCHMARK_CAPTURE(densityFilter, CPU, Backend::CPU, false)->Apply(fromSmallToLarge);
BENCHMARK_CAPTURE(densityFilter, threadsCPU, Backend::CPU, false)
  ->ArgsProduct({ { kMillion }, { 1, 2, 4, 8, 16 } })
  ->Apply(fewRuns);
BENCHMARK_CAPTURE(densityFilter, automaticRadiusGPU, Backend::GPU, true)
  ->Args({ 10 * kMillion, 0 })
  ->Apply(fewRuns);
BENCHMARK_CAPTURE(pairsFilter, GPU, Backend::GPU, false)
  ->Args({ 10 * kMillion, 0 })
  ->Apply(fewRuns);
BENCHMARK_CAPTURE(pairsFilter, distancesGPU, Backend::GPU, true)
  ->Args({ 10 * kMillion, 0 })
  ->Apply(fewRuns);
BENCHMARK_CAPTURE(pairsInPieces, half, 0.5)->Args({ 10 * kMillion, 0 })->Apply(fewRuns);
BENCHMARK_CAPTURE(pairsInPieces, tenth, 0.1)->Args({ 10 * kMillion, 0 })->Apply(fewRuns);
BENCHMARK_CAPTURE(pairsFilter, CPU, Backend::CPU, false)->Apply(oneMillion);
BENCHMARK_CAPTURE(periodicDensity, orthogonalCPU, Backend::CPU, false)->Apply(oneMillion);
BENCHMARK_CAPTURE(periodicDensity, tiltedCPU, Backend::CPU, true)->Apply(oneMillion);
BENCHMARK_CAPTURE(periodicDensity, orthogonalGPU, Backend::GPU, false)->Apply(oneMillion);
BENCHMARK_CAPTURE(periodicDensity, tiltedGPU, Backend::GPU, true)->Apply(oneMillion);
BENCHMARK_CAPTURE(periodicPairs, orthogonalCPU, Backend::CPU, false)->Apply(oneMillion);
BENCHMARK_CAPTURE(periodicPairs, tiltedCPU, Backend::CPU, true)->Apply(oneMillion);
BENCHMARK_CAPTURE(periodicPairs, orthogonalGPU, Backend::GPU, false)->Apply(oneMillion);
BENCHMARK_CAPTURE(periodicPairs, tiltedGPU, Backend::GPU, true)->Apply(oneMillion);
BENCHMARK_CAPTURE(adaptiveDensity, uniformGPU, Backend::GPU, standardCloud)->Apply(oneMillion);
BENCHMARK_CAPTURE(adaptiveDensity, plummerGPU, Backend::GPU, plummerCloud)->Apply(oneMillion);
BENCHMARK_CAPTURE(adaptiveDensity, uniformCPU, Backend::CPU, standardCloud)->Apply(oneMillion);
BENCHMARK_CAPTURE(adaptiveDensity, plummerCPU, Backend::CPU, plummerCloud)->Apply(oneMillion);
BENCHMARK_CAPTURE(fluidSurface, GPU, Backend::GPU)->Apply(oneMillion);
BENCHMARK_CAPTURE(fluidSurface, CPU, Backend::CPU)->Apply(oneMillion);
BENCHMARK(movingSlice)->Args({ 10 * kMillion, 0 })->Apply(fewRuns);
BENCHMARK(vtkLocatorCounts)->Args({ kMillion, 0 })->Apply(singleRun);
BENCHMARK(vtkInterpolator)->Args({ kMillion, 0 })->Apply(singleRun);
BENCHMARK(billionsOfPairs)->Apply(singleRun);

} // namespace
} // namespace spindrift::test

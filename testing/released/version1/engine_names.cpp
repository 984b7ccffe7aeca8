// Every public name of the engine in version 1, used as a program of that time would. It prints
// what does not hold.
#include <core/error.h>
#include <core/fields.h>
#include <core/flow/results.h>
#include <core/flow/setup.h>
#include <core/parameters.h>
#include <core/portability.h>
#include <core/span.h>
#include <engine/all_gather.h>
#include <engine/backend_choice.h>
#include <engine/dam_break.h>
#include <engine/dam_break_plan.h>
#include <engine/host_tools.h>
#include <engine/neighbor_search.h>
#include <engine/radius_estimate.h>
#include <engine/workspace.h>
#include <spindrift.h>

#include <algorithm>
#include <atomic>
#include <iostream>

using namespace spindrift;

namespace
{

int failures = 0;

#define EXPECT(condition)                                                                          \
  if (!(condition))                                                                                \
  {                                                                                                \
    std::cout << "Does not hold: " #condition "\n";                                                \
    ++failures;                                                                                    \
  }

constexpr std::size_t kSize = 1000;
constexpr std::size_t kMiddle = 555;

bool isNear(double value, double expected, double tolerance = 1e-9)
{
  return std::fabs(value - expected) <= tolerance;
}

/// A lattice of 10 x 10 x 10 points.
std::vector<double> lattice()
{
  std::vector<double> coordinates;
  for (int id = 0; id < 1000; ++id)
  {
    for (const int index : { id % 10, id / 10 % 10, id / 100 })
    {
      coordinates.push_back(index);
    }
  }
  return coordinates;
}

void useConstants()
{
  static_assert(std::is_same_v<PointId, std::int32_t> && kMaximumPoints == 2147483647);
  static_assert(kMinimumRadius == 1e-150 && kMaximumRadius == 1e150 && kMaximumRadius < kInfinity);
  static_assert(kGravity == 9.81 && kWaterDensity == 1000 && kPi > 3.14 && kFillGrain > 0);
  static_assert(std::is_base_of_v<Error, DeviceError> && std::is_base_of_v<Error, Aborted> &&
    std::is_base_of_v<DeviceError, OutOfDeviceMemory> &&
    std::is_base_of_v<std::runtime_error, Error>);
  static_assert(isSymmetric(Criterion::Contact) && !isSymmetric(Criterion::Support));
  const auto countFromZero = [](auto... values)
  {
    int next = 0;
    return ((static_cast<int>(values) == next++) && ...);
  };
  EXPECT(std::isnan(kNaN));
  EXPECT(countFromZero(Role::Particle, Role::Duplicate, Role::Hidden));
  EXPECT(countFromZero(Backend::Auto, Backend::GPU, Backend::CPU));
  EXPECT(
    countFromZero(Criterion::Radius, Criterion::Contact, Criterion::Support, Criterion::Nearest));
  EXPECT(countFromZero(Kernel::CubicSpline, Kernel::QuarticSpline, Kernel::QuinticSpline,
    Kernel::WendlandC2, Kernel::WendlandC4, Kernel::WendlandC6, Kernel::Poly6));
  EXPECT(countFromZero(DamBreakCase::Column2D, DamBreakCase::Lobovsky2D, DamBreakCase::Kleefsman3D,
    DamBreakCase::Custom));
}

void useSpansAndTools(const Cloud& cloud)
{
  float value = 0;
  const Span<const float> there = deviceSpan(&value, 1);
  const Span<float> here(&value, 1, Memory::Host);
  EXPECT(there.data == here.data && there.size == 1 && there.memory == Memory::Device);
  EXPECT(onDevice(RealInput(there)) && !anyOnDevice(here, RealOutput(here)) && sizeOf(here) == 1);

  std::atomic<std::size_t> total = 0;
  const auto add = [&](std::size_t begin, std::size_t end) { total += end - begin; };
  withThreads(1, [&] { parallelFor(100, add); });
  parallelFor(100, 7, add);
  parallelFor(100, 7, add, [] {});
  preferHugePages(&value, sizeof value);
  EXPECT(total == 300);

  const AllGather::Bytes alone = [](const Span<const std::byte>& own)
  { return std::vector<std::byte>(own.data, own.data + own.size); };
  const AllGather gather(alone);
  EXPECT(gather.sum(3) == 3 && gather(std::vector<int>(2)).size() == 2);
  EXPECT(estimateRadius(cloud) == 2.48 && estimateRadius(cloud, {}, gather, {}) == 2.48);
}

void useLists(const Cloud& cloud, Execution execution)
{
  const std::vector<double> radii(kSize, 0.5);
  SearchParameters parameters;
  parameters.criterion = Criterion::Contact;
  parameters.radii = hostSpan(radii);
  parameters.skin = 0.01;
  parameters.box.periodic = { true, false, false };
  parameters.box.bounds = { 0, 10, 0, 0, 0, 0 };
  parameters.maximumMeanNeighbors = 100;
  parameters.radiusName = "radii";
  NeighborSearch search(cloud, parameters, execution);
  const Placement& placement = search.placement();
  EXPECT(search.backend() == Backend::CPU && search.gpuFailure().empty() && search.pieces() == 1);
  EXPECT(!placement.device.empty() && !placement.whyNoGpu.empty());

  std::vector<PointId> counts(kSize);
  const NeighborTotals totals = search.count(hostSpan(counts));
  EXPECT(totals.pairs == 2800 && totals.entries == 5600 && counts[kMiddle] == 6);
  std::vector<std::int64_t> offsets(kSize + 1);
  std::vector<PointId> ids(totals.entries);
  search.table(hostSpan(offsets), hostSpan(ids));
  EXPECT(offsets.back() == 5600);

  std::vector<Pair> pairs(totals.pairs);
  std::vector<double> distances(totals.pairs);
  std::vector<float> overlaps(totals.pairs, 1);
  std::vector<std::uint8_t> crossings(totals.pairs);
  PairOutputs outputs;
  outputs.pairs = hostSpan(pairs);
  outputs.distances = hostSpan(distances);
  outputs.overlaps = hostSpan(overlaps);
  outputs.crossesBoundary = hostSpan(crossings);
  search.pairs(outputs);
  EXPECT(pairs[0].first == 0 && pairs[0].second > 0 && distances[0] == 1 && overlaps[0] == 0);
  EXPECT(std::count(crossings.begin(), crossings.end(), 1) == 100);

  ClusterOutputs clusters;
  clusters.ids = hostSpan(ids.data(), kSize);
  clusters.sizes = hostSpan(counts);
  EXPECT(search.clusters(clusters, 2) == 1 && ids[kMiddle] == 0 && counts[kMiddle] == 1000);

  const CloudSummary summary = search.summary();
  EXPECT(summary.dimension == 3 && summary.nonFinitePoints == 0 && summary.zeroRadii == 0);
  EXPECT(summary.largestRadius == 1.01 && summary.typicalRadius == 1.01 && summary.bounds[1] == 9);

  parameters.criterion = Criterion::Nearest;
  parameters.neighbors = 7;
  parameters.queries = kSize;
  parameters.radiusScale = 1;
  NeighborSearch(cloud, parameters).nearestDistances(hostSpan(distances.data(), kSize));
  EXPECT(isNear(distances[kMiddle], std::sqrt(2)));

  execution.progress = [](double /*share*/) { return false; };
  try
  {
    NeighborSearch(cloud, parameters, execution).count();
    EXPECT(!"it is aborted");
  }
  catch (const Aborted& abort)
  {
    EXPECT(*abort.what() != '\0');
  }
}

void useMesh(NeighborSearch& search)
{
  MeshParameters parameters;
  parameters.cellSize = 0.5;
  parameters.isoValue = 0.6;
  parameters.smoothingIterations = 1;
  parameters.memoryLimit = 1e9;
  parameters.whole = search.summary();
  std::vector<double> points;
  std::vector<double> normals;
  std::vector<PointId> cells;
  const MeshAllocator allocate = [&](const MeshSize& size)
  {
    // A closed surface without handles.
    EXPECT(size.pointsPerCell == 3 && size.cellSize == 0.5 && 2 * size.points == size.cells + 4);
    points.resize(3 * size.points);
    normals.resize(3 * size.points);
    cells.resize(3 * size.cells);
    MeshOutputs outputs;
    outputs.points = hostSpan(points);
    outputs.normals = hostSpan(normals);
    outputs.cells = hostSpan(cells);
    return outputs;
  };
  search.mesh(parameters, allocate);
  EXPECT(isNear(*std::max_element(points.begin(), points.end()), 9.5, 0.2));
}

void useFields(const Cloud& cloud)
{
  SearchParameters parameters;
  parameters.radius = 2.5;
  NeighborSearch search(cloud, parameters);
  DensityParameters sph;
  sph.kernel = Kernel::CubicSpline;
  sph.dimension = 3;
  sph.mass = 2;
  sph.masses = {};
  sph.massName = "mass";
  std::vector<double> densities(kSize);
  std::vector<PointId> counts(kSize);
  search.density(sph, hostSpan(densities), hostSpan(counts));
  EXPECT(isNear(densities[kMiddle], 2, 0.02) && counts[kMiddle] == 80);

  VolumeParameters byDensity;
  byDensity.sph = sph;
  byDensity.densities = hostSpan(densities);
  byDensity.densityName = "densities";
  std::vector<double> volumes(kSize);
  search.volumes(byDensity, hostSpan(volumes));
  EXPECT(volumes[kMiddle] == 2 / densities[kMiddle]);

  FieldInput positions;
  positions.values = cloud.coordinates;
  positions.components = 3;
  std::vector<double> gradient(9 * kSize);
  std::vector<double> vectors(3 * kSize, 1);
  std::vector<double> scalars(kSize);
  std::vector<double> q(kSize);
  std::vector<std::uint8_t> ranks(kSize);
  GradientOutputs slopes;
  slopes.gradient = hostSpan(gradient);
  slopes.rank = hostSpan(ranks);
  slopes.divergence = hostSpan(scalars);
  slopes.vorticity = hostSpan(vectors);
  slopes.qCriterion = hostSpan(q);
  search.gradient(byDensity, positions, slopes);
  EXPECT(isNear(gradient[0], 1) && ranks[0] == 3 && isNear(scalars[0], 3));
  EXPECT(isNear(vectors[0], 0) && isNear(q[0], -1.5));

  SurfaceOutputs surface;
  surface.measure = hostSpan(scalars);
  surface.normals = hostSpan(vectors);
  search.freeSurface(sph, surface);
  EXPECT(scalars[550] > 0.5 && scalars[kMiddle] == 0 && isNear(vectors[3 * 550], -1));

  ResampleParameters fields;
  fields.volumes.sph = sph;
  fields.volumes.volumes = hostSpan(volumes);
  fields.fields = { positions };
  search.setFields(fields);
  const std::vector<double> target{ 4.5, 4.5, 4.5 };
  ResampleOutputs sampled;
  sampled.normalize = true;
  sampled.weights = hostSpan(scalars.data(), 1);
  sampled.fields = { hostSpan(vectors.data(), 3) };
  search.resample(hostSpan(target), sampled);
  EXPECT(isNear(scalars[0], 1, 0.02) && isNear(vectors[0], 4.5));
  useMesh(search);
}

void useDamBreak(const Execution& execution)
{
  DamBreakParameters parameters;
  parameters.testCase = DamBreakCase::Custom;
  parameters.spacing = 0.1;
  parameters.endTime = 0.1;
  parameters.frameInterval = 0.05;
  parameters.smoothingRatio = 1.5;
  parameters.soundSpeed = 30;
  parameters.dimension = 2;
  parameters.tankSize = { 3, 1, 1 };
  parameters.waterSize = { 1, 0.5, 0.5 };
  parameters.obstacles = { Box{ 2, 2.5, 0, 0.2, 0, 1 } };
  parameters.heightGauges = { { 0.5, 0 } };
  parameters.pressureGauges = { { 0.5, 0.1, 0 } };
  const DamBreakPlan plan = planDamBreak(parameters);
  EXPECT(
    plan.frames == 3 && plan.particles == 50 && isNear(plan.particleMass, 10) && plan.bytes > 0);
  EXPECT(plan.stepsPerFrame() == plan.samplesPerFrame * plan.stepsPerSample);
  EXPECT(plan.timeStep() < 0.05 && plan.timeOf(2) == 0.1);
  const DamBreakSetup& setup = plan.setup;
  EXPECT(setup.dimension == 2 && setup.up() == 1 && setup.tank[1] == 3 && setup.water[1] == 1);
  EXPECT(setup.obstacles.size() + setup.heightGauges.size() + setup.pressureGauges.size() == 3);
  EXPECT(setup.spacing == 0.1 && setup.smoothingRatio == 1.5 && setup.soundSpeed == 30);
  EXPECT(setup.frameInterval == 0.05 && setup.depth() == 0.5);
  EXPECT(setup.supportRadius() == 2 * setup.smoothingLength());

  DamBreak damBreak(parameters, execution);
  damBreak.setCheckpointBudget(DamBreak::kDefaultCheckpointBytes);
  std::vector<float> values(8 * plan.particles);
  FluidOutputs outputs;
  outputs.positions = hostSpan(values.data(), 150);
  outputs.velocities = hostSpan(values.data() + 150, 150);
  outputs.densities = hostSpan(values.data() + 300, 50);
  outputs.pressures = hostSpan(values.data() + 350, 50);
  damBreak.frame(1, outputs);
  EXPECT(damBreak.plan().setup == setup && isNear(values[300], 1000, 20));
  EXPECT(damBreak.backend() == Backend::CPU && damBreak.gpuFailure().empty());
  EXPECT(!damBreak.placement().device.empty() && damBreak.checkpointBytes() > 0);
  EXPECT(damBreak.stepsTaken() == plan.stepsPerFrame());
  const GaugeSample& last = damBreak.gauges().back();
  EXPECT(last.time == 0.05 && last.front >= 1 && isNear(last.heights[0], 0.5, 0.05));
  EXPECT(last.pressures[0] > 0 && last.kineticEnergy > 0);
  EXPECT(last.potentialEnergy > last.elasticEnergy);
}

} // namespace

int main()
try
{
  const std::vector<double> coordinates = lattice();
  const std::vector<Role> roles(kSize, Role::Particle);
  Cloud cloud;
  cloud.coordinates = hostSpan(coordinates);
  cloud.roles = hostSpan(roles);
  EXPECT(cloud.size() == kSize);

  Workspace workspace;
  Execution execution;
  execution.backend = Backend::CPU;
  execution.stream = Stream{ nullptr };
  execution.stream.handle = nullptr;
  execution.workspace = &workspace;
  execution.progress = ProgressCallback([](double /*share*/) { return true; });
  execution.device = -1;
  execution.wrapDevice = false;
  execution.deviceMemoryLimit = 1e9;

  useConstants();
  useSpansAndTools(cloud);
  useLists(cloud, execution);
  useFields(cloud);
  useDamBreak(execution);
  EXPECT(workspace.takePeakDeviceBytes() == 0);
  std::cout << workspace.whyNoGpu() << "\n" << failures << " do not hold\n";
  return failures;
}
catch (const std::exception& error)
{
  std::cout << error.what() << "\n";
  return 1;
}

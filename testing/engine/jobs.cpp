#include "testing/engine/jobs.h"

#include "spindrift/analyses/bond_order.h"
#include "spindrift/analyses/local_shape.h"
#include "spindrift/analyses/radial_distribution.h"
#include "testing/support/mesh.h"

namespace spindrift::test
{
namespace
{

template <class... Arrays>
std::vector<double> joined(const Arrays&... arrays)
{
  std::vector<double> all((arrays.size() + ...));
  auto next = all.begin();
  ((next = std::copy(arrays.begin(), arrays.end(), next)), ...);
  return all;
}

std::vector<double> unwritten(std::size_t size)
{
  std::vector<double> values(size, -7e7);
  return values;
}

Results listsOf(const Scene& scene, SceneSearch& search)
{
  const Lists lists = search.lists();
  Results results{ joined(lists.counts, lists.offsets), {} };
  for (std::size_t id = 0; id < scene.points.size(); ++id)
  {
    const std::vector<PointId> row = lists.sortedRow(id);
    results.exact.insert(results.exact.end(), row.begin(), row.end());
  }
  std::vector<std::array<double, 5>> pairs;
  for (std::size_t index = 0; index < lists.pairs.size(); ++index)
  {
    const auto [first, second] = lists.pairs[index];
    results.exact.push_back(first);
    pairs.push_back({ 1.0 * first, 1.0 * second, lists.distances[index],
      lists.overlaps.empty() ? 0 : lists.overlaps[index], 1.0 * lists.crossings[index] });
  }
  std::sort(pairs.begin(), pairs.end());
  for (const auto& pair : pairs)
  {
    results.exact.insert(results.exact.end(), pair.begin(), pair.end());
  }
  return results;
}

Results densityOf(const Scene& /*scene*/, SceneSearch& search)
{
  const Densities densities = search.densities();
  return { joined(densities.counts), densities.values };
}

Results adaptiveDensityOf(const Scene& scene, SceneSearch& search)
{
  auto distances = unwritten(scene.points.size());
  search->nearestDistances(hostSpan(distances));
  const Results density = densityOf(scene, search);
  return { joined(density.exact, distances, std::array{ search->summary().largestRadius }),
    density.rounded };
}

std::vector<double> swirlOn(const Scene& scene)
{
  std::vector<double> values;
  for (const Point& point : scene.points)
  {
    values.insert(
      values.end(), { std::sin(point[1]), std::cos(point[2]), std::sin(point[1] + point[2]) });
  }
  return values;
}

Results gradientOf(const Scene& scene, SceneSearch& search)
{
  const std::size_t size = scene.points.size();
  const std::vector<double> field = swirlOn(scene);
  auto gradient = unwritten(9 * size);
  auto divergence = unwritten(size);
  auto vorticity = unwritten(3 * size);
  auto qCriterion = unwritten(size);
  std::vector<std::uint8_t> rank(size, 7);
  search->gradient({ sphOf(scene), {} }, { hostSpan(field), 3 },
    { hostSpan(gradient), hostSpan(rank), hostSpan(divergence), hostSpan(vorticity),
      hostSpan(qCriterion) });
  return { joined(rank), joined(gradient, divergence, vorticity, qCriterion) };
}

Results surfaceOf(const Scene& scene, SceneSearch& search)
{
  auto measure = unwritten(scene.points.size());
  auto normals = unwritten(3 * scene.points.size());
  search->freeSurface(sphOf(scene), { hostSpan(measure), hostSpan(normals) });
  return { {}, joined(measure, normals) };
}

Results shapeOf(const Scene& scene, SceneSearch& search)
{
  auto eigenvalues = unwritten(3 * scene.points.size());
  auto planarity = unwritten(scene.points.size());
  std::vector<PointId> counts(scene.points.size(), -7);
  LocalShape shape;
  shape.eigenvalues.bind(hostSpan(eigenvalues));
  shape.planarity.bind(hostSpan(planarity));
  shape.counts.bind(hostSpan(counts));
  search->run(shape);
  return { joined(counts), joined(eigenvalues, planarity) };
}

Results orderOf(const Scene& scene, SceneSearch& search)
{
  auto plain = unwritten(scene.points.size());
  auto averaged = plain;
  auto harmonics = unwritten(13 * scene.points.size());
  BondOrder order;
  order.order.bind(hostSpan(plain));
  order.harmonics.bind(hostSpan(harmonics));
  search->run(order);
  AveragedBondOrder average;
  average.harmonics.bind(hostSpan(harmonics));
  average.order.bind(hostSpan(averaged));
  search->run(average);
  return { {}, joined(plain, averaged) };
}

Results distributionOf(const Scene& /*scene*/, SceneSearch& search)
{
  std::vector<std::int64_t> pairs(50, -7);
  std::vector<std::int64_t> queries(1, -7);
  RadialDistribution distribution(50);
  distribution.pairs.bind(hostSpan(pairs));
  distribution.queries.bind(hostSpan(queries));
  search->run(distribution);
  return { joined(pairs, queries), {} };
}

/// With densities from an array, at points within the cloud, beyond it, and nowhere.
Results resampledOf(const Scene& scene, SceneSearch& search)
{
  const std::vector<double> field = swirlOn(scene);
  const double side = scene.search.box.bounds[1];
  auto targets = flatten<double>(
    Random(2).box(scene.points.size() / 4, { -side, -5, -5 }, { side, side, 2 * side }));
  targets[4] = kNaN;
  auto weights = unwritten(targets.size() / 3);
  auto values = unwritten(targets.size());
  search->setFields({ { sphOf(scene), hostSpan(scene.radii) }, { { hostSpan(field), 3 } } });
  search->resample(hostSpan(targets), { false, hostSpan(weights), { hostSpan(values) } });
  return { {}, joined(weights, values) };
}

Results meshOf(const Scene& scene, SceneSearch& search)
{
  Mesh mesh;
  // Summed volumes would round differently in pieces.
  search->setFields({ { sphOf(scene), hostSpan(scene.radii) }, {} });
  search->mesh({ 0.45, 0.5, 1 },
    [&](const MeshSize& size)
    {
      mesh.points = unwritten(3 * size.points);
      mesh.normals = unwritten(3 * size.points);
      mesh.cells.resize(size.cells * size.pointsPerCell);
      return MeshOutputs{ hostSpan(mesh.points), hostSpan(mesh.normals), hostSpan(mesh.cells) };
    });
  std::vector<std::array<double, 18>> triangles(mesh.cells.size() / 3);
  for (std::size_t place = 0; place < mesh.cells.size(); ++place)
  {
    std::copy_n(&mesh.points.at(3 * mesh.cells[place]), 3, &triangles[place / 3][place % 3 * 6]);
    std::copy_n(
      &mesh.normals.at(3 * mesh.cells[place]), 3, &triangles[place / 3][place % 3 * 6 + 3]);
  }
  std::sort(triangles.begin(), triangles.end());
  Results results{ { static_cast<double>(mesh.size()) }, {} };
  for (const auto& triangle : triangles)
  {
    results.exact.insert(results.exact.end(), triangle.begin(), triangle.end());
  }
  return results;
}

} // namespace

Results clustersOf(const Scene& scene, SceneSearch& search)
{
  std::vector<PointId> ids(scene.points.size(), -7);
  std::vector<PointId> sizes(ids.size(), -7);
  const PointId count = search->clusters({ hostSpan(ids), hostSpan(sizes) }, 2);
  return { joined(std::array{ count }, ids, sizes), {} };
}

const std::vector<Job>& allJobs()
{
  static const std::vector<Job> jobs{ { "lists", Criterion::Radius, listsOf },
    { "contacts", Criterion::Contact, listsOf }, { "density", Criterion::Radius, densityOf },
    { "supports", Criterion::Support, densityOf },
    { "nearest", Criterion::Nearest, adaptiveDensityOf },
    { "gradient", Criterion::Radius, gradientOf }, { "surface", Criterion::Radius, surfaceOf },
    { "clusters", Criterion::Contact, clustersOf }, { "resample", Criterion::Support, resampledOf },
    { "shape", Criterion::Radius, shapeOf }, { "distribution", Criterion::Radius, distributionOf },
    { "order", Criterion::Radius, orderOf }, { "mesh", Criterion::Radius, meshOf } };
  return jobs;
}

Scene sceneFor(const Job& job, int side)
{
  Scene scene;
  scene.points = jittered(lattice({ side, side, side }, 1), 0.2);
  scene.makePeriodic(0, 0, side);
  Random random(1);
  scene.roles.resize(scene.points.size(), Role::Particle);
  for (int extra = 0; extra < side; ++extra)
  {
    scene.roles[random.below(scene.roles.size())] = Role::Hidden;
    scene.points.push_back(scene.points[random.below(scene.points.size())]);
    scene.roles.push_back(Role::Duplicate);
  }
  scene.points[3][0] = kNaN;
  const bool contact = job.criterion == Criterion::Contact;
  scene.radii = random.logUniforms(scene.points.size(), contact ? 0.1 : 1.6, contact ? 0.9 : 2.2);
  scene.masses = random.logUniforms(scene.points.size(), 1, 2);
  scene.search.criterion = job.criterion;
  scene.search.radius = 1.8;
  scene.search.skin = 0.05;
  scene.search.neighbors = 12;
  return scene;
}

void expectSame(const Results& actual, const Results& expected)
{
  const auto expectWithin = [](const auto& values, const auto& wanted, double share)
  {
    ASSERT_EQ(values.size(), wanted.size());
    double largest = 0;
    for (const double value : wanted)
    {
      largest = std::fmax(largest, std::fabs(value));
    }
    for (std::size_t index = 0; index < values.size(); ++index)
    {
      ASSERT_TRUE(std::isnan(wanted[index])
          ? std::isnan(values[index])
          : std::fabs(values[index] - wanted[index]) <= share * largest)
        << "value " << index << " is " << values[index] << ", not " << wanted[index];
    }
  };
  expectWithin(actual.exact, expected.exact, 0);
  expectWithin(actual.rounded, expected.rounded, 1e-10);
}

} // namespace spindrift::test

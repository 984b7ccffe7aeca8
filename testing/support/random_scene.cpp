#include "testing/support/random_scene.h"

#include <cstdlib>
#include <numeric>

namespace spindrift::test
{
namespace
{

void drawPoints(Random& random, Scene& scene)
{
  const std::size_t size = 1 + random.below(400);
  const Point extent{ random.chance(0.9) ? 1.0 : 0.0, random.chance(0.8) ? random.uniform() : 0,
    1 };
  scene.points = random.box(size, { 0, 0, 0 }, extent);
  const bool onLattice = random.chance(0.3);
  const double clumpShift = random.chance(0.3) ? random.logUniform(1, 1e5) : 0;
  for (Point& point : scene.points)
  {
    const double shift = clumpShift * static_cast<double>(random.below(3));
    for (double& coordinate : point)
    {
      coordinate = (onLattice ? std::round(10 * coordinate) / 10 : coordinate) + shift;
    }
  }
  scene.search.radius =
    onLattice ? 0.1 * static_cast<double>(1 + random.below(3)) : random.logUniform(0.01, 0.45);
}

void drawCriterion(Random& random, Scene& scene)
{
  scene.search.criterion = static_cast<Criterion>(random.below(3));
  const bool contact = scene.search.criterion == Criterion::Contact;
  const double largest = scene.search.radius / (contact ? 2 : 1);
  const double spread = random.chance(0.3) ? 1 : random.logUniform(1, 1e3);
  scene.radii = random.logUniforms(scene.points.size(), largest / spread, largest);
  if (random.chance(0.2))
  {
    scene.radii[random.below(scene.radii.size())] = 0;
  }
  scene.search.skin = random.chance(0.5) ? 0 : random.uniform(0, 0.05);
  scene.search.radiusScale = random.chance(0.5) ? 1 : random.uniform(0.5, 1);
  if (contact && random.chance(0.5))
  {
    heapUp(scene.points, largest / 10);
  }
}

void drawOptions(Random& random, Scene& scene)
{
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    if (random.chance(0.25))
    {
      const double lower = random.chance(0.5) ? 0 : random.uniform(-3, 3);
      scene.makePeriodic(
        axis, lower, lower + (random.chance(0.7) ? 1.001 : random.logUniform(1.001, 1e6)));
    }
  }
  if (random.chance(0.3))
  {
    for (std::size_t id = 0; id < scene.points.size(); ++id)
    {
      scene.roles.push_back(
        random.chance(0.7) ? Role::Particle : static_cast<Role>(1 + random.below(2)));
    }
  }
  if (random.chance(0.5))
  {
    scene.masses = random.logUniforms(scene.points.size(), 1, random.logUniform(1, 1e4));
  }
  scene.density.kernel = static_cast<Kernel>(random.below(7));
  scene.inFloat = random.chance(0.5);
}

void rescale(Scene& scene, double scale)
{
  for (Point& point : scene.points)
  {
    point = { scale * point[0], scale * point[1], scale * point[2] };
  }
  for (double& radius : scene.radii)
  {
    radius *= scale;
  }
  for (double& bound : scene.search.box.bounds)
  {
    bound *= scale;
  }
  scene.search.radius *= scale;
  scene.search.skin *= scale;
}

} // namespace

std::vector<int> seedsToTry()
{
  const char* cases = std::getenv("SPINDRIFT_RANDOM_CASES");
  const char* first = std::getenv("SPINDRIFT_FIRST_SEED");
  std::vector<int> seeds(cases != nullptr ? std::stoi(cases) : 400);
  std::iota(seeds.begin(), seeds.end(), first != nullptr ? std::stoi(first) : 0);
  return seeds;
}

Scene randomScene(int seed)
{
  Random random(seed);
  Scene scene;
  drawPoints(random, scene);
  drawCriterion(random, scene);
  drawOptions(random, scene);
  const bool extreme = random.chance(0.3);
  rescale(scene, extreme ? random.logUniform(1e-30, 1e30) : 1);
  // At extreme scales, only a 1-D density stays within the range of a float.
  scene.density.dimension = extreme && scene.inFloat ? 1 : 1 + static_cast<int>(random.below(3));
  return scene;
}

Scene withOneSidedRoles(Scene scene, int seed)
{
  Random random(seed);
  const double queries = seed % 4 == 0 ? 0 : random.uniform();
  const double sources = seed % 4 == 1 ? 0 : seed % 8 == 2 ? 1 : random.uniform();
  scene.roles.resize(scene.points.size(), Role::Particle);
  for (Role& role : scene.roles)
  {
    const bool isCopy = role == Role::Duplicate;
    if (role != Role::Hidden && random.chance(queries))
    {
      role = isCopy ? Role::DuplicateQuery : Role::Query;
    }
    else if (role != Role::Hidden && random.chance(sources))
    {
      role = isCopy ? Role::Hidden : Role::Source;
    }
  }
  return scene;
}

} // namespace spindrift::test

#include "engine/water_simulation/closed_surfaces.h"

#include "engine/host/abortable.h"
#include "spindrift/require.h"

namespace spindrift::flow
{
namespace
{

/// A line crosses a closed surface an even number of times. These are along no axis or diagonal.
constexpr std::array<Position, 3> kLines{ { { 0.8311, 0.3529, 0.4298 }, { -0.3907, 0.8867, 0.2472 },
  { -0.4583, -0.3011, 0.8363 } } };

/// A surface is open if more of the lines through it meet a hole.
constexpr double kMostOddShare = 0.03;

/// A body has the inertia of at least this many spacings of water over its surface.
constexpr double kLeastSkin = 0.3;

Position areaVectorOf(const std::array<Position, 3>& corners, int dimension)
{
  const auto& [a, b, c] = corners;
  return dimension == 2 ? cross(b - a, { 0, 0, 1 }) : 0.5 * cross(b - a, c - a);
}

/// Adds up the cones from one point to each facet.
Bulk bulkOf(const Part& part, int dimension)
{
  const Position apex = part[0][0];
  Bulk bulk;
  Position moment{};
  MatrixOf<double> second{};
  for (const auto& corners : part)
  {
    const Position area = areaVectorOf(corners, dimension);
    const double volume = dot(area, corners[0] - apex) / dimension;
    const MatrixOf<double> edges{ corners[0] - apex, corners[1] - apex,
      dimension == 3 ? corners[2] - apex : Position{} };
    const Position sum = edges[0] + edges[1] + edges[2];
    bulk.volume += volume;
    bulk.area += lengthOf(area);
    moment = moment + volume / (dimension + 1) * sum;
    for (std::size_t row = 0; row < 3; ++row)
    {
      const Position products =
        sum[row] * sum + transposeTimes(edges, { edges[0][row], edges[1][row], edges[2][row] });
      second[row] = second[row] + volume / ((dimension + 1) * (dimension + 2)) * products;
    }
  }
  const Position offset = 1 / bulk.volume * moment;
  bulk.centroid = apex + offset;
  for (std::size_t row = 0; row < 3; ++row)
  {
    bulk.inertia[row] = bulk.volume * offset[row] * offset - second[row];
  }
  const double trace = bulk.inertia[0][0] + bulk.inertia[1][1] + bulk.inertia[2][2];
  for (std::size_t row = 0; row < 3; ++row)
  {
    bulk.inertia[row][row] -= trace;
  }
  return bulk;
}

} // namespace

Bulk orient(Part& part, const View& view, const std::string& name)
{
  const int dimension = view.dimension;
  Surfaces surfaces;
  addPart(part, {}, dimension, 0, surfaces);
  FacetForest forest(dimension);
  const std::vector<std::int32_t> order = forest.addGroup(surfaces.facets);
  std::vector<int> oddLines(part.size());
  const auto orientFacet = [&](std::size_t index)
  {
    const Facet& facet = forest.facets()[index];
    const Position middle =
      0.31 * widened(facet.a) + 0.36 * widened(facet.b) + 0.33 * widened(facet.c);
    double outwards = 0;
    for (Position direction : kLines)
    {
      direction[2] *= dimension - 2;
      direction = unitOf(direction);
      std::array<int, 2> crossings{};
      forest.forEachCrossing(0, middle, direction, -kInfinity, kInfinity,
        [&](std::size_t other, double t) { crossings[t > 0 ? 1 : 0] += other != index ? 1 : 0; });
      const int vote = crossings[0] % 2 - crossings[1] % 2;
      oddLines[order[index]] += vote == 0 ? 1 : 0;
      outwards += vote * dot(direction, widened(facet.normal));
    }
    if (auto& [a, b, c] = part[order[index]]; outwards < 0)
    {
      std::swap(a, b);
      c = dimension == 2 ? b : c;
    }
  };
  inParallel(
    part.size(),
    [&](std::size_t begin, std::size_t end)
    {
      for (std::size_t index = begin; index < end; ++index)
      {
        orientFacet(index);
      }
    },
    kStepsBetweenChecks / 64);

  const Bulk bulk = bulkOf(part, dimension);
  double odd = 0;
  for (std::size_t index = 0; index < part.size(); ++index)
  {
    odd += oddLines[index] * lengthOf(areaVectorOf(part[index], dimension)) / kLines.size();
  }
  if (odd > kMostOddShare * bulk.area || !(bulk.volume > 0))
  {
    const Bounds bounds = boundsOf(part);
    throw Error(text(name, ", which reaches from ", view.nameOf(bounds.lower), " to ",
      view.nameOf(bounds.upper),
      ", is not closed, or has faces inside. Close its holes, and merge "
      "points that should be one, as the filter Clean does."));
  }
  return bulk;
}

Body bodyOf(const Bulk& bulk, double density, const Scene& scene)
{
  const double mass = density * bulk.volume;
  const double inertialMass =
    std::max(mass, kLeastSkin * scene.spacing * bulk.area * scene.density);
  const auto& [x, y, z] = bulk.inertia;
  const double scale =
    bulk.volume / inertialMass / (scene.dimension == 2 ? z[2] : dot(x, cross(y, z)));
  const MatrixOf<double> inverse = scene.dimension == 2
    ? MatrixOf<double>{ { {}, {}, { 0, 0, scale } } }
    : MatrixOf<double>{ scale * cross(y, z), scale * cross(z, x), scale * cross(x, y) };
  return { mass, inertialMass, inverse, bulk.centroid };
}

} // namespace spindrift::flow

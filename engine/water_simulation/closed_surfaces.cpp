#include "engine/water_simulation/closed_surfaces.h"

#include "engine/flow/tree_builder.h"
#include "engine/host/abortable.h"
#include "spindrift/require.h"

#include <algorithm>

namespace spindrift::flow
{
namespace
{

/// A line crosses a closed surface an even number of times. These are along no axis or diagonal.
constexpr std::array<Position, 3> kLines{ { { 0.8311, 0.3529, 0.4298 }, { -0.3907, 0.8867, 0.2472 },
  { -0.4583, -0.3011, 0.8363 } } };

/// A surface is open if more of the lines through it meet a hole.
constexpr double kMostOddShare = 0.03;

/// Slivers in a fine mesh can seem to lie on each other, up to this share of its area.
constexpr double kMostSliverShare = 1e-3;

/// In place of the number of lines through a facet that meet a hole.
constexpr int kInner = -1;

/// A body has the inertia of at least this many spacings of water over its surface.
constexpr double kLeastSkin = 0.3;
/// In spacings. To the particles a needle is thicker than it is, and they would fling and spin it.
constexpr double kLeastGirth = 2;
constexpr double kLeastGyration = 0.3;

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

Position directionOf(Position line, int dimension)
{
  line[2] *= dimension - 2;
  return unitOf(line);
}

/// It is on no line of symmetry.
Position middleOf(const Position& a, const Position& b, const Position& c)
{
  return 0.31 * a + 0.36 * b + 0.33 * c;
}

/// Whether a sample of the inner part's facets is inside the outer one.
bool encloses(const Part& outer, const Part& inner, int dimension)
{
  constexpr std::size_t samples = 16;
  Surfaces surfaces;
  addPart(outer, {}, dimension, 0, surfaces);
  FacetForest forest(dimension);
  addGroup(surfaces.facets, forest);
  bool isInside = true;
  for (std::size_t sample = 0; isInside && sample < samples; ++sample)
  {
    const auto& [a, b, c] = inner[sample * inner.size() / samples];
    isInside = false;
    forest.forEachCrossing(0, middleOf(a, b, c),
      directionOf(kLines[sample % kLines.size()], dimension), 0, kInfinity,
      [&](std::int32_t /*facet*/, double /*t*/) { isInside = !isInside; });
  }
  return isInside;
}

} // namespace

std::vector<Part> withCavities(std::vector<Part> parts, const View& view)
{
  std::vector<Bounds> boxes(parts.size());
  std::transform(
    parts.begin(), parts.end(), boxes.begin(), [](const Part& part) { return boundsOf(part); });
  for (std::size_t inner = 0; inner < parts.size(); ++inner)
  {
    checkAbort();
    for (std::size_t outer = 0; outer < parts.size() && !parts[inner].empty(); ++outer)
    {
      const auto ends = boxes[outer].ends();
      // A part that is given twice is joined to its twin, and then refused by orient().
      if (outer != inner && !parts[outer].empty() && (boxes[outer] + boxes[inner]).ends() == ends &&
        (parts[inner] == parts[outer] || encloses(parts[outer], parts[inner], view.dimension)))
      {
        parts[outer].insert(parts[outer].end(), parts[inner].begin(), parts[inner].end());
        parts[inner].clear();
      }
    }
  }
  parts.erase(std::remove(parts.begin(), parts.end(), Part()), parts.end());
  return parts;
}

Bulk orient(Part& part, const View& view, const std::string& name)
{
  const int dimension = view.dimension;
  Surfaces surfaces;
  addPart(part, {}, dimension, 0, surfaces);
  FacetForest forest(dimension);
  const std::vector<std::int32_t> order = addGroup(surfaces.facets, forest);
  const Bounds bounds = boundsOf(part);
  std::vector<int> oddLines(part.size());
  const auto orientFacet = [&](std::size_t index)
  {
    const Facet& facet = forest.facets()[index];
    const Position middle = middleOf(widened(facet.a), widened(facet.b), widened(facet.c));
    const double rounding = 0x1p-20 * (lengthOf(middle) + bounds.largestExtent());
    std::size_t twins = 0;
    double outwards = 0;
    for (const Position& line : kLines)
    {
      const Position direction = directionOf(line, dimension);
      std::array<int, 2> crossings{};
      forest.forEachCrossing(0, middle, direction, -kInfinity, kInfinity,
        [&](std::size_t other, double t)
        {
          crossings[t > 0 ? 1 : 0] += other != index ? 1 : 0;
          twins += other != index && std::fabs(t) < rounding ? 1 : 0;
        });
      const int vote = crossings[0] % 2 - crossings[1] % 2;
      oddLines[order[index]] += vote == 0 ? 1 : 0;
      outwards += vote * dot(direction, widened(facet.normal));
    }
    oddLines[order[index]] = twins == kLines.size() ? kInner : oddLines[order[index]];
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

  double odd = 0;
  Position unclosed{};
  double innerArea = 0;
  Part outer;
  for (std::size_t index = 0; index < part.size(); ++index)
  {
    if (const Position area = areaVectorOf(part[index], dimension); oddLines[index] != kInner)
    {
      odd += oddLines[index] * lengthOf(area) / kLines.size();
      unclosed = unclosed + area;
      outer.push_back(part[index]);
    }
    else
    {
      innerArea += lengthOf(area);
    }
  }
  part = std::move(outer);
  Bulk bulk = part.empty() ? Bulk() : bulkOf(part, dimension);
  bulk.hasPieces = innerArea > kMostSliverShare * bulk.area;
  if (std::max(odd, lengthOf(unclosed)) > kMostOddShare * bulk.area || !(bulk.volume > 0))
  {
    throw Error(text(name, ", which reaches from ", view.nameOf(bounds.lower), " to ",
      view.nameOf(bounds.upper),
      ", is not closed, has faces inside, or is there twice. Close its holes, and merge "
      "points that should be one, as the filter Clean does."));
  }
  return bulk;
}

Body bodyOf(const Bulk& bulk, double density, const Scene& scene)
{
  const double mass = density * bulk.volume;
  const double trace = bulk.inertia[0][0] + bulk.inertia[1][1] + bulk.inertia[2][2];
  const double lengthAsRod = scene.dimension == 3 ? std::sqrt(6 * trace / bulk.volume) : 0;
  const double area = std::max(bulk.area, kLeastGirth * scene.spacing * lengthAsRod);
  const double inertialMass = std::max(mass, kLeastSkin * scene.spacing * area * scene.density);
  const auto inverseWith = [&](double extra)
  {
    MatrixOf<double> inertia{};
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      inertia[axis] = inertialMass / bulk.volume * bulk.inertia[axis];
      inertia[axis][axis] += extra;
    }
    return scene.dimension == 2 ? MatrixOf<double>{ { {}, {}, { 0, 0, 1 / inertia[2][2] } } }
                                : inverseOfSymmetric(inertia);
  };
  // The trace is one to three times the inverse of the least principal moment.
  const auto [x, y, z] = inverseWith(0);
  const double least = inertialMass * power<2>(kLeastGyration * scene.spacing);
  const MatrixOf<double> inverse = inverseWith(std::max(least - 1 / (x[0] + y[1] + z[2]), 0.0));
  return { mass, inertialMass, inverse, bulk.centroid };
}

} // namespace spindrift::flow

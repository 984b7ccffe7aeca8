#include "engine/water/patches.h"

#include "core/base/space.h"
#include "spindrift/require.h"

#include <map>
#include <set>

namespace spindrift::water
{
namespace
{

using Polygon = std::vector<Position>;

constexpr double kMostPatches = 1e7;
/// Above this number, a pass to find the fluid costs less than the dry patches may.
constexpr double kManyPatches = 5e4;
constexpr double kPatchesAlongTile = 16;

/// The part of a convex polygon, or of a line, where dot(normal, x) >= offset.
Polygon clipped(const Polygon& polygon, const Position& normal, double offset)
{
  Polygon kept;
  for (std::size_t corner = 0; corner < polygon.size(); ++corner)
  {
    const Position& a = polygon[corner];
    const Position& b = polygon[(corner + 1) % polygon.size()];
    const double first = dot(normal, a) - offset;
    const double second = dot(normal, b) - offset;
    if (first >= 0)
    {
      kept.push_back(a);
    }
    if ((first >= 0) != (second >= 0))
    {
      kept.push_back(along(a, first / (first - second), difference(b, a)));
    }
  }
  return kept;
}

Polygon between(const Polygon& polygon, const Position& direction, double low, double high)
{
  return clipped(clipped(polygon, direction, low), scaled(direction, -1), -high);
}

Range extentOf(const Polygon& polygon, const Position& direction)
{
  Range range;
  for (const Position& corner : polygon)
  {
    range = range + Range{ dot(direction, corner), dot(direction, corner) };
  }
  return range;
}

Bounds boundsOf(const Polygon& polygon)
{
  Bounds bounds;
  for (const Position& corner : polygon)
  {
    bounds = bounds + Bounds{ corner, corner };
  }
  return bounds;
}

double areaOf(const Polygon& polygon, int dimension)
{
  Position twice{};
  for (std::size_t corner = 2; corner < polygon.size(); ++corner)
  {
    accumulate(twice, 1,
      cross(difference(polygon[corner - 1], polygon[0]), difference(polygon[corner], polygon[0])));
  }
  return dimension == 2 ? boundsOf(polygon).largestExtent() : lengthOf(twice) / 2;
}

/// The cubes of a coarse grid that hold fluid. A stray particle adds one, wherever it is.
class Tiles
{
public:
  /// Collective.
  Tiles(const WaterView& water, double size, double reach)
    : size_(size)
    , reach_(reach)
  {
    std::set<Position> own;
    for (std::set<Position>&part :
      water.inChunks<std::set<Position>>(water.cloud().size, WaterView::kPointsPerChunk,
        [&](std::set<Position>&tiles, std::size_t id)
        {
          if (water.cloud().role(id) == Role::Particle)
          {
            water.forEachImage(water.cloud().position(id), reach,
              [&](const Position& image, bool /*isInBox*/) { tiles.insert(tileOf(image)); });
          }
        }))
    {
      own.merge(part);
    }
    const std::vector<Position> all = water.frame().gather(std::vector(own.begin(), own.end()));
    tiles_.insert(all.begin(), all.end());
  }

  /// Calls visit(part) for the parts of the polygon that may be within reach of the fluid.
  template <class Visit>
  void forEachWetPart(const Polygon& whole, const Visit& visit) const
  {
    for (std::vector<Polygon> parts{ whole }; !parts.empty();)
    {
      const Polygon part = std::move(parts.back());
      parts.pop_back();
      const Bounds bounds = boundsOf(part);
      if (part.empty() || !holdsAny(widened(bounds, reach_)))
      {
        continue;
      }
      const std::size_t axis = longestAxis(bounds);
      const double middle = bounds.lower[axis] + bounds.extent(axis) / 2;
      // Far from the origin, doubles may be too coarse to halve a part.
      if (bounds.extent(axis) <= greater(size_, 1e-12 * std::fabs(middle)))
      {
        visit(part);
        continue;
      }
      parts.push_back(clipped(part, kCoordinateAxes[axis], middle));
      parts.push_back(clipped(part, scaled(kCoordinateAxes[axis], -1), -middle));
    }
  }

private:
  Position tileOf(const Position& at) const
  {
    return { std::floor(at[0] / size_), std::floor(at[1] / size_), std::floor(at[2] / size_) };
  }

  bool holdsAny(const Bounds& box) const
  {
    const Bounds wanted{ tileOf(box.lower), tileOf(box.upper) };
    return std::any_of(tiles_.lower_bound(wanted.lower), tiles_.upper_bound(wanted.upper),
      [&](const Position& tile) { return isWithin(wanted, tile); });
  }

  double size_;
  double reach_;
  std::set<Position> tiles_;
};

class Cutter
{
public:
  Cutter(const WaterView& water, double size)
    : water_(water)
    , size_(size)
  {
  }

  /// `polygon` is a part of the facet.
  void cut(const Polygon& polygon, const Facet& facet)
  {
    const Position normal = unit(facet.area);
    if (water_.dimension() == 2)
    {
      const Position direction = unit(difference(facet.corners[1], facet.corners[0]));
      const Position start = along(polygon[0], -dot(direction, polygon[0]), direction);
      forEachPart(extentOf(polygon, direction),
        [&](double low, double high)
        {
          add({ along(start, (low + high) / 2, direction), scaled(normal, high - low),
            boundsOf({ along(start, low, direction), along(start, high, direction) }) });
        });
      return;
    }
    const Position& first = kCoordinateAxes[(steepestAxisOf(normal) + 1) % 3];
    const Position& second = kCoordinateAxes[(steepestAxisOf(normal) + 2) % 3];
    forEachPart(extentOf(polygon, first),
      [&](double low, double high)
      {
        const Polygon strip = between(polygon, first, low, high);
        forEachPart(extentOf(strip, second),
          [&](double near, double far) { addPolygon(between(strip, second, near, far), normal); });
      });
  }

  std::vector<Patch> take() &&
  {
    for (const auto& [key, sum] : joined_)
    {
      patches_.push_back({ scaled(sum.centre, 1 / sum.weight), sum.area, sum.bounds });
    }
    return std::move(patches_);
  }

private:
  template <class Visit>
  void forEachPart(const Range& range, const Visit& visit) const
  {
    const double length = range.most - range.least;
    const double parts = length > 0 ? std::ceil(length / size_) : 0;
    checkCount(parts);
    for (int part = 0; part < parts; ++part)
    {
      visit(range.least + length * part / parts, range.least + length * (part + 1) / parts);
    }
  }

  void checkCount(double more) const
  {
    if (static_cast<double>(patches_.size()) + more > kMostPatches)
    {
      throw Error(text("The Surface is too large for a support radius of ", 2 * size_,
        ". Clip it to where the water is, or check SupportRadius."));
    }
  }

  void addPolygon(const Polygon& polygon, const Position& normal)
  {
    double area = 0;
    Position moment{};
    for (std::size_t corner = 2; corner < polygon.size(); ++corner)
    {
      const Position a = difference(polygon[corner - 1], polygon[0]);
      const Position b = difference(polygon[corner], polygon[0]);
      const double part = lengthOf(cross(a, b)) / 2;
      area += part;
      accumulate(moment, part / 3, along(a, 1, b));
    }
    if (area > 0)
    {
      add({ along(polygon[0], 1 / area, moment), scaled(normal, area), boundsOf(polygon) });
    }
  }

  void add(const Patch& patch)
  {
    const double weight = lengthOf(patch.area);
    if (weight > std::pow(size_, water_.dimension() - 1) / 8)
    {
      patches_.push_back(patch);
      return;
    }
    std::array<double, 6> key{};
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      key[axis] = std::floor(patch.centre[axis] / size_);
      key[axis + 3] = std::rint(4 * patch.area[axis] / weight);
    }
    Joined& sum = joined_[key];
    sum.weight += weight;
    sum.bounds = sum.bounds + patch.bounds;
    accumulate(sum.centre, weight, patch.centre);
    accumulate(sum.area, 1, patch.area);
  }

  struct Joined
  {
    double weight = 0;
    Position centre{};
    Position area{};
    Bounds bounds;
  };

  const WaterView& water_;
  double size_;
  std::vector<Patch> patches_;
  /// The small patches, by their cell and their rounded normal.
  std::map<std::array<double, 6>, Joined> joined_;
};

} // namespace

std::vector<Patch> patchesOf(
  const WaterView& water, const Facets& facets, const Bounds& region, double reach, double size)
{
  const auto forEachPolygon = [&](const auto& visit)
  {
    for (const Facet& facet : facets.all)
    {
      water.progress().poll();
      Polygon polygon(facet.corners.begin(), facet.corners.end());
      for (std::size_t axis = 0; axis < 3; ++axis)
      {
        const Range range = extentOf(polygon, kCoordinateAxes[axis]);
        if (range.least < region.lower[axis] || range.most > region.upper[axis])
        {
          polygon = between(polygon, kCoordinateAxes[axis], region.lower[axis], region.upper[axis]);
        }
      }
      if (!polygon.empty())
      {
        visit(polygon, facet);
      }
    }
  };
  const double largeArea = kManyPatches * std::pow(size, water.dimension() - 1);
  double area = 0;
  if (facets.size > largeArea)
  {
    forEachPolygon([&](const Polygon& polygon, const Facet& /*facet*/)
      { area += areaOf(polygon, water.dimension()); });
  }
  Cutter cutter(water, size);
  if (area > largeArea)
  {
    const Tiles tiles(water, kPatchesAlongTile * size, reach);
    forEachPolygon([&](const Polygon& polygon, const Facet& facet)
      { tiles.forEachWetPart(polygon, [&](const Polygon& part) { cutter.cut(part, facet); }); });
  }
  else
  {
    forEachPolygon([&](const Polygon& polygon, const Facet& facet) { cutter.cut(polygon, facet); });
  }
  return std::move(cutter).take();
}

} // namespace spindrift::water

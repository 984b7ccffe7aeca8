#include "core/base/survey.h"
#include "spindrift/analyses/radial_distribution.h"
#include "spindrift/errors.h"

namespace spindrift
{
namespace
{

/// An edge lies in a plane if its part across the plane is at most this share of it.
constexpr double kInPlane = 1e-4;

/// The normal of a flat cloud, and otherwise a zero vector.
Position normalOf(const CloudSummary& cloud, const Bounds& bounds)
{
  if (cloud.dimension != 2)
  {
    return {};
  }
  return cloud.tiltedPlane
    ? cloud.tiltedPlane->normal
    : axisMostAcross({ bounds.extent(0), bounds.extent(1), bounds.extent(2) });
}

} // namespace

FilledRegion regionInTiltedBox(const CloudSummary& cloud, const PeriodicBox& box)
{
  const Periods periods(box);
  const Bounds bounds = Bounds::from(cloud.bounds);
  const Position normal = normalOf(cloud, bounds);
  FilledRegion region;
  std::vector<Position> sides;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    const Position& edge = periods.edges[axis];
    if (box.periodic[axis] && std::fabs(dot(unit(edge), normal)) <= kInPlane)
    {
      sides.push_back(edge);
      region.covered *= lesser(
        1.0, bounds.extentAlong(periods.duals[axis]) + cloud.largestRadius / periods.length[axis]);
    }
  }
  // The bounds give the cloud's extent only along an axis that is across all those edges.
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    const bool isAcross = std::all_of(
      sides.begin(), sides.end(), [&](const Position& side) { return side[axis] == 0; });
    if (isAcross && normal[axis] == 0)
    {
      sides.emplace_back()[axis] = bounds.extent(axis);
      region.pairsKept *= greater(0.0, 1 - cloud.largestRadius / (2 * bounds.extent(axis)));
    }
  }
  if (cloud.dimension == 1 || sides.size() != static_cast<std::size_t>(cloud.dimension))
  {
    throw Error(
      "The tilted periodic box does not tell the volume that the points fill, since their "
      "open sides are oblique or they lie on a line. Set Volume.");
  }
  region.volume =
    std::fabs(dot(cross(sides[0], sides[1]), cloud.dimension == 3 ? sides[2] : normal));
  return region;
}

} // namespace spindrift

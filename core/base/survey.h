// Reductions that tell the planner what a cloud and its arrays hold. Each result merges with +.
#pragma once

#include "spindrift/detail/periods.h"

namespace spindrift
{

struct Bounds
{
  Position lower{ kInfinity, kInfinity, kInfinity };
  Position upper{ -kInfinity, -kInfinity, -kInfinity };

  /// From xmin, xmax, ymin, ymax, zmin and zmax.
  static Bounds from(const std::array<double, 6>& ends)
  {
    return { { ends[0], ends[2], ends[4] }, { ends[1], ends[3], ends[5] } };
  }

  std::array<double, 6> ends() const
  {
    return { lower[0], upper[0], lower[1], upper[1], lower[2], upper[2] };
  }

  SPINDRIFT_HD Bounds operator+(const Bounds& other) const
  {
    Bounds both;
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      both.lower[axis] = lesser(lower[axis], other.lower[axis]);
      both.upper[axis] = greater(upper[axis], other.upper[axis]);
    }
    return both;
  }

  double extent(std::size_t axis) const { return greater(upper[axis] - lower[axis], 0.0); }

  /// How far the dot product with `direction` can vary within the box.
  double extentAlong(const Position& direction) const
  {
    return std::fabs(direction[0]) * extent(0) + std::fabs(direction[1]) * extent(1) +
      std::fabs(direction[2]) * extent(2);
  }

  double largestExtent() const { return greater(extent(0), greater(extent(1), extent(2))); }

  /// The number of axes along which the box extends by more than rounding noise. The noise
  /// threshold is capped by the radius, so that a distant stray point cannot make a solid cloud
  /// look flat.
  int dimension(double radius) const
  {
    int axes = 0;
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      const double noise = 1e-6 * greater(largestExtent(), std::fabs(upper[axis]));
      axes += extent(axis) > lesser(noise, 1e-2 * radius) ? 1 : 0;
    }
    return axes == 0 ? 3 : axes;
  }
};

struct CloudSurvey
{
  /// The bounding box of the points that take part.
  Bounds bounds;
  PointId sources = 0;
  PointId queries = 0;
  PointId nonFinite = 0;
  /// The roles that occur. A point that is not finite counts as hidden.
  Roles roles = 0;

  SPINDRIFT_HD CloudSurvey operator+(const CloudSurvey& other) const
  {
    return { bounds + other.bounds, sources + other.sources, queries + other.queries,
      nonFinite + other.nonFinite, roles | other.roles };
  }

  bool hasAny(Roles wanted) const { return (roles & wanted) != 0; }
  bool hasOnly(Roles wanted) const { return (roles & ~wanted) == 0; }
};

struct SurveyPoint
{
  CloudView cloud;

  SPINDRIFT_HD CloudSurvey operator()(std::size_t id) const
  {
    CloudSurvey one;
    const Role role = cloud.role(id);
    one.roles = 1U << static_cast<unsigned>(role);
    if (role == Role::Hidden)
    {
      one.nonFinite = isAmong(cloud.givenRole(id), kTakingPart) ? 1 : 0;
      return one;
    }
    one.bounds = { cloud.position(id), cloud.position(id) };
    one.sources = isAmong(role, kSources) ? 1 : 0;
    one.queries = isAmong(role, kQueries) ? 1 : 0;
    return one;
  }
};

/// A position's coordinates along the normals of a box's faces.
SPINDRIFT_HD Position alignedWith(const Edges& normals, const Position& position)
{
  return { roundedDot(normals[0], position), roundedDot(normals[1], position),
    roundedDot(normals[2], position) };
}

struct AlignedPoint
{
  CloudView cloud;
  Edges normals;

  SPINDRIFT_HD Bounds operator()(std::size_t id) const
  {
    const Position aligned = alignedWith(normals, cloud.position(id));
    return cloud.role(id) == Role::Hidden ? Bounds() : Bounds{ aligned, aligned };
  }
};

/// Statistics of an array of radii or masses, over the points that take part.
struct ValueSurvey
{
  static constexpr PointId kNone = std::numeric_limits<PointId>::max();

  double smallestPositive = kInfinity;
  double largest = 0;
  /// The two largest values. Duplicate points are left out, since a copy is not a second sphere.
  double largestOfParticles = 0;
  double secondOfParticles = 0;
  PointId zeros = 0;
  /// The first value that is negative, NaN or infinite.
  PointId firstBadId = kNone;
  double firstBadValue = 0;

  SPINDRIFT_HD ValueSurvey operator+(const ValueSurvey& other) const
  {
    const bool badComesFirst = firstBadId < other.firstBadId;
    return { lesser(smallestPositive, other.smallestPositive), greater(largest, other.largest),
      greater(largestOfParticles, other.largestOfParticles),
      greater(lesser(largestOfParticles, other.largestOfParticles),
        greater(secondOfParticles, other.secondOfParticles)),
      zeros + other.zeros, badComesFirst ? firstBadId : other.firstBadId,
      badComesFirst ? firstBadValue : other.firstBadValue };
  }

  /// The largest value that a partner of the point with the largest value can have.
  double secondLargest() const
  {
    return largest > largestOfParticles ? largestOfParticles : secondOfParticles;
  }

  double smallest() const { return zeros > 0 ? 0 : lesser(smallestPositive, largest); }
};

struct SurveyValue
{
  CloudView cloud;
  RealReader values;
  /// Only the points with these roles are surveyed.
  Roles roles = kTakingPart;

  SPINDRIFT_HD ValueSurvey operator()(std::size_t id) const
  {
    ValueSurvey one;
    if (!cloud.is(id, roles))
    {
      return one;
    }
    const double value = values[id];
    if (value == 0)
    {
      one.zeros = 1;
    }
    else if (value > 0 && value < kInfinity)
    {
      one.smallestPositive = one.largest = value;
      one.largestOfParticles = isAmong(cloud.givenRole(id), kOriginals) ? value : 0;
    }
    else
    {
      one.firstBadId = static_cast<PointId>(id);
      one.firstBadValue = value;
    }
    return one;
  }
};

} // namespace spindrift

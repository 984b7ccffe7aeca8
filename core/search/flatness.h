// Whether a cloud lies in a plane or on a line, in any direction.
//
// Three points span the plane: the point farthest from a corner of the bounding box, the point
// farthest from that one, and the point farthest from the line through both. Nothing is summed, so
// the result depends neither on the order of the points nor on the back end.
#pragma once

#include "core/base/survey.h"
#include "core/search/crowding.h"

namespace spindrift
{

/// A point, a line or a plane.
struct Subspace
{
  Position origin{};
  /// Orthonormal directions. A line leaves the second one zero, and a point both.
  std::array<Position, 2> directions{};
  /// Offsets are multiplied by this, so that their squares neither overflow nor vanish.
  double scale = 1;

  /// The perpendicular vector from the subspace to a position, times `scale`.
  SPINDRIFT_HD Position offsetOf(const Position& position) const
  {
    const auto along = [&](std::size_t axis) { return position[axis] - origin[axis]; };
    const Position offset{ roundedProduct(scale, along(0)), roundedProduct(scale, along(1)),
      roundedProduct(scale, along(2)) };
    return across(directions[1], across(directions[0], offset));
  }

private:
  SPINDRIFT_HD static Position across(const Position& unit, const Position& vector)
  {
    const double along = roundedProduct(unit[0], vector[0]) + roundedProduct(unit[1], vector[1]) +
      roundedProduct(unit[2], vector[2]);
    return { vector[0] - roundedProduct(along, unit[0]), vector[1] - roundedProduct(along, unit[1]),
      vector[2] - roundedProduct(along, unit[2]) };
  }
};

/// A reduction whose + keeps the farther of two points. Ties are broken by position.
struct FarthestPoint
{
  double squaredOffset = -1;
  Position position{};

  SPINDRIFT_HD FarthestPoint operator+(const FarthestPoint& other) const
  {
    const bool isFarther = squaredOffset != other.squaredOffset
      ? squaredOffset > other.squaredOffset
      : position[0] != other.position[0] ? position[0] > other.position[0]
      : position[1] != other.position[1] ? position[1] > other.position[1]
                                         : position[2] > other.position[2];
    return isFarther ? *this : other;
  }
};

struct OffsetOfPoint
{
  CloudView cloud;
  Subspace from;

  SPINDRIFT_HD FarthestPoint operator()(std::size_t id) const
  {
    const Position position = cloud.position(id);
    return cloud.role(id) == Role::Hidden
      ? FarthestPoint{}
      : FarthestPoint{ squaredLength(from.offsetOf(position)), position };
  }
};

/// Reduces OffsetOfPoint over a whole cloud, which gives the point farthest from the subspace.
using FindFarthest = std::function<FarthestPoint(const Subspace&)>;

/// Sets the summary's `dimension` and `tiltedPlane`, from its bounds and its typical radius. If a
/// small sample already rules out a tilted plane or line, findFarthest() is not called. In a short
/// box, the dimension is that of the cloud together with its images in reach.
void findDimension(CloudSummary& summary, const Periods& periods, std::int64_t particles,
  const Sampler& sample, const FindFarthest& findFarthest);

} // namespace spindrift

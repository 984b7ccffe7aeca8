// Whether a cloud lies in a plane or on a line, in any direction.
//
// The point farthest from a corner, the one farthest from that, and the one farthest from their
// line span the plane. Nothing is summed, so neither the order of the points nor the back end
// matters.
#pragma once

#include "core/base/survey.h"
#include "core/search/crowding.h"

namespace spindrift
{

/// A point, a line or a plane.
struct Subspace
{
  Position origin{};
  /// Of unit length and at right angles, or zero where there are fewer than two.
  std::array<Position, 2> directions{};
  /// Offsets are multiplied by this, so that their squares neither overflow nor vanish.
  double scale = 1;

  /// The shortest way from it to a position, times `scale`.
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

/// Of two, + keeps the farther. Their positions decide a tie.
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

/// The sum of OffsetOfPoint over a whole cloud.
using FindFarthest = std::function<FarthestPoint(const Subspace&)>;

/// Sets the summary's `dimension` and `tiltedPlane`, from its bounds and its typical radius. Where
/// a small sample is solid, findFarthest() is not called.
void findDimension(CloudSummary& summary, std::int64_t particles, const Sampler& sample,
  const FindFarthest& findFarthest);

} // namespace spindrift

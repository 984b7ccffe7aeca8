// What a particle's sums would gain if water filled the space behind its planes.
#pragma once

#include "core/flow/wall_planes.h"
#include "spindrift/kernels.h"

namespace spindrift::flow
{

/// Sums over a lattice of water behind one plane, by the plane's distance from 0 to the support
/// radius. A lattice of water in front of the plane is then in balance.
struct ShadowTable
{
  static constexpr int kSteps = 32;

  ShadowTable() = default;
  ShadowTable(int dimension, double spacing, double support);

  /// The fraction of a place's kernel that is in front of all its planes.
  SPINDRIFT_HD float roomWithin(const Planes& planes) const
  {
    // The middle of a shadow lies about this far behind its plane.
    const float depth = kSteps / (5 * stepsPerLength_);
    float room = 1;
    for (int index = 0; index < planes.count; ++index)
    {
      const Plane& plane = planes.all[index];
      float share = plane.solidity * at(plane.distance).share;
      for (int earlier = 0; earlier < index; ++earlier)
      {
        share *= cutBy(plane, depth, planes.all[earlier]).part;
      }
      room -= share;
    }
    return room;
  }

  /// A part of a plane.
  struct Face
  {
    float push;
    /// The push times the way from the place to where it acts: across the plane, and along it.
    Vector across;
    Vector along;

    SPINDRIFT_HD Vector arm() const { return across + along; }
  };

  /// The part that is in front of the other planes.
  SPINDRIFT_HD Face faceOf(const Planes& planes, int index) const
  {
    const Plane& plane = planes.all[index];
    const Sums whole = at(plane.distance);
    Face face{ plane.solidity * whole.push, -plane.solidity * whole.lever * plane.normal, {} };
    for (int other = 0; other < planes.count; ++other)
    {
      face = other != index ? cut(face, plane, planes.all[other]) : face;
    }
    return face;
  }

  SPINDRIFT_HD Face cut(const Face& face, const Plane& plane, const Plane& other) const
  {
    const auto [part, shift] = cutBy(plane, 0, other);
    if (part == 1 || !(face.push > 0))
    {
      return face;
    }
    // Cuts that are not at right angles are not independent. This is the first term of the
    // tetrachoric series, for a Gaussian with the kernel's first moment. Without it, water would
    // circle in an oblique corner.
    const float half = beyond_[stepOf(plane.distance).index][0][1];
    const float variance = 2 * static_cast<float>(kPi) * half * half;
    const float kept = clamped(
      part + dot(face.along, shift) * quickInverse(variance * face.push + kTiny), 0.0F, 1.0F);
    return { kept * face.push, kept * face.across, part * face.along + face.push * shift };
  }

private:
  static constexpr float kTiny = std::numeric_limits<float>::min();

  struct Sums
  {
    /// The sum of V W.
    float share;
    /// The sum of V F z, where z is the distance along the normal.
    float push;
    /// The sum of V F z z, less the share.
    float lever;
  };

  struct Step
  {
    int index;
    float rest;

    SPINDRIFT_HD float between(float first, float next) const
    {
      return first + rest * (next - first);
    }
  };

  SPINDRIFT_HD Step stepOf(float length) const
  {
    const float steps = lesser(length * stepsPerLength_, static_cast<float>(kSteps));
    const int index = lesser(static_cast<int>(steps), kSteps - 1);
    return { index, steps - static_cast<float>(index) };
  }

  SPINDRIFT_HD Sums at(float distance) const
  {
    const Step step = stepOf(distance);
    const Sums& first = sums_[step.index];
    const Sums& next = sums_[step.index + 1];
    return { step.between(first.share, next.share), step.between(first.push, next.push),
      step.between(first.lever, next.lever) };
  }

  /// What is left of the kernel's weight in a plane, and its first moment about the foot.
  struct Cut
  {
    float part;
    Vector shift;
  };

  /// In the plane that is `depth` behind `plane`.
  SPINDRIFT_HD Cut cutBy(const Plane& plane, float depth, const Plane& other) const
  {
    const float height = other.heightAt(-(plane.distance + depth) * plane.normal);
    const Vector away = other.normal - dot(plane.normal, other.normal) * plane.normal;
    const float inverseSine = quickInverse(greater(lengthOf(away), 1e-4F));
    if (height * inverseSine * stepsPerLength_ >= kSteps)
    {
      return { 1, {} };
    }
    const Step row = stepOf(plane.distance);
    const Step column = stepOf(std::fabs(height) * inverseSine);
    const auto beyond = [&](int moment)
    {
      const auto inRow = [&](int index)
      {
        return column.between(
          beyond_[index][column.index][moment], beyond_[index][column.index + 1][moment]);
      };
      return row.between(inRow(row.index), inRow(row.index + 1));
    };
    return { 1 - other.solidity * (height < 0 ? 1 - beyond(0) : beyond(0)),
      other.solidity * beyond(1) * inverseSine * away };
  }

  float stepsPerLength_ = 0;
  std::array<Sums, kSteps + 1> sums_{};
  /// The part of the push from beyond a line in the plane, and its first moment, by that line's
  /// distance from the foot.
  std::array<std::array<std::array<float, 2>, kSteps + 1>, kSteps + 1> beyond_{};
};

} // namespace spindrift::flow

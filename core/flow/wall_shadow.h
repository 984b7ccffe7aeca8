// What a particle's sums would gain if water filled the space behind its planes.
#pragma once

#include "core/flow/wall_planes.h"
#include "spindrift/kernels.h"

namespace spindrift::flow
{

/// The middle of a shadow lies 0.16 supports behind a near plane, and 0.10 behind a far one. With
/// more, water would circle in an oblique corner.
constexpr float kShadowDepth = 0.13F;

/// Sums over a lattice of water behind one plane, by the plane's distance from 0 to the support
/// radius. A lattice of water in front of the plane is then in balance.
struct ShadowTable
{
  static constexpr int kSteps = 32;

  ShadowTable() = default;
  ShadowTable(int dimension, double spacing, double support);

  /// The fraction of a place's kernel that is behind a plane.
  SPINDRIFT_HD float shareBehind(float distance) const { return at(distance).share; }

  /// The same, without what is behind the earlier planes.
  SPINDRIFT_HD float shareBehind(const Planes& planes, int index) const
  {
    const float depth = kShadowDepth * kSteps / stepsPerLength_;
    const Plane& plane = planes.all[index];
    float share = shareBehind(plane.distance);
    for (int earlier = 0; earlier < index; ++earlier)
    {
      share *= cutBy(plane, depth, planes.all[earlier]).part;
    }
    return share;
  }

  /// The fraction that is in front of all the planes.
  SPINDRIFT_HD float roomWithin(const Planes& planes) const
  {
    float room = 1;
    for (int index = 0; index < planes.count; ++index)
    {
      room -= shareBehind(planes, index);
    }
    return room;
  }

  /// The fraction that a half-plane hides from the place. `overhang` is how far the half-plane goes
  /// on beyond the foot, and is negative if it ends before.
  SPINDRIFT_HD float shareHiddenBy(float distance, float overhang) const
  {
    const float hidden = beyondAt(stepOf(distance), stepOf(std::fabs(overhang)), kHidden);
    return overhang < 0 ? hidden : shareBehind(distance) - hidden;
  }

  /// A part of a plane.
  struct Face
  {
    float push;
    /// The push times the way from the place to where it acts: across the plane, and along it.
    Vector across;
    Vector along;
    /// Of the whole plane's push.
    float part = 1;

    SPINDRIFT_HD Vector arm() const { return across + along; }

    SPINDRIFT_HD Face times(float gain) const
    {
      return { gain * push, gain * across, gain * along, part };
    }
  };

  SPINDRIFT_HD Face faceOf(const Plane& plane) const
  {
    const Sums whole = at(plane.distance);
    return { whole.push, -whole.lever * plane.normal, {} };
  }

  /// The part that is in front of the other planes.
  SPINDRIFT_HD Face faceOf(const Planes& planes, int index) const
  {
    const Plane& plane = planes.all[index];
    Face face = faceOf(plane);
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
    const float half = beyond_[stepOf(plane.distance).index][0][kMoment];
    const float variance = 2 * static_cast<float>(kPi) * half * half;
    const float overlap = dot(face.along, shift);
    float kept = part + overlap * quickInverse(variance * face.push + kTiny);
    Vector along = part * face.along + face.push * shift;
    // The series fails for cuts that are nearly parallel, as those by a terrain's facets are. Of
    // two that face the same way only the deeper counts, and opposite ones add up.
    if (const float squaredCosine =
          overlap * overlap * quickInverse(dot(face.along, face.along) * dot(shift, shift) + kTiny);
        squaredCosine > 0.1F)
    {
      const float perPart = quickInverse(face.part + kTiny);
      const float exact = overlap > 0 ? lesser(part * perPart, 1.0F) : 1 - (1 - part) * perPart;
      const Vector alone = face.push * perPart * shift;
      const Vector exactAlong = overlap < 0 ? (exact > 0 ? face.along + alone : Vector{})
        : exact < 1                         ? alone
                                            : face.along;
      kept += power<4>(squaredCosine) * (greater(exact, 0.0F) - kept);
      along = along + power<4>(squaredCosine) * (exactAlong - along);
    }
    kept = clamped(kept, 0.0F, 1.0F);
    return { kept * face.push, kept * face.across, along, kept * face.part };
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

  /// Of what lies beyond a line in the plane.
  enum Measure
  {
    /// Its part of the push, and the first moment of that.
    kPart,
    kMoment,
    /// The share of the kernel that it hides.
    kHidden
  };

  SPINDRIFT_HD float beyondAt(const Step& row, const Step& column, Measure measure) const
  {
    const auto inRow = [&](int index)
    {
      return column.between(
        beyond_[index][column.index][measure], beyond_[index][column.index + 1][measure]);
    };
    return row.between(inRow(row.index), inRow(row.index + 1));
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
    const float beyond = beyondAt(row, column, kPart);
    return { height < 0 ? beyond : 1 - beyond,
      beyondAt(row, column, kMoment) * inverseSine * away };
  }

  float stepsPerLength_ = 0;
  std::array<Sums, kSteps + 1> sums_{};
  /// By the plane's distance, the line's distance from the foot, and the Measure.
  std::array<std::array<std::array<float, 3>, kSteps + 1>, kSteps + 1> beyond_{};
};

/// What a shape adds to the sums over a particle's planes.
struct Relief
{
  float room = 0;
  Vector push{};
  /// See Head.
  Vector support{};
};

/// The water at a particle.
struct Head
{
  Vector gravity;
  float pressurePerDensity;
  /// Above it a wall does not push, since no water would push back.
  Plane surface;
  /// From 0 at the surface to 1 a support below it.
  float submersion;
  /// Of the kernel, along one axis.
  float variance;

  /// The force of a plane's face on the particle, for each unit of its mass.
  SPINDRIFT_HD float supportFrom(
    const ShadowTable& shadows, const ShadowTable::Face& face, const Plane& plane) const
  {
    const ShadowTable::Face wet = shadows.cut(face, plane, surface);
    return greater(2 * pressurePerDensity * wet.push + dot(wet.arm(), gravity), 0.0F);
  }

  /// The pressure grows with depth, so a wall whose normal turns on the way down also pushes
  /// sideways. Without this, still water would circle around a rim.
  SPINDRIFT_HD Vector swayFrom(const ShadowTable::Face& face, const Plane& plane) const
  {
    return submersion * face.push * plane.turningFor(variance * gravity);
  }

  /// The same for a small push, whose arm does not matter.
  SPINDRIFT_HD Vector supportFrom(const Vector& push) const
  {
    return 2 * greater(pressurePerDensity, 0.0F) * push;
  }
};

} // namespace spindrift::flow

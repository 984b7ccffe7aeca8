// The narrowest place between a particle's planes, and the way out of it.
#pragma once

#include "core/flow/scene.h"

namespace spindrift::flow
{

class Gap
{
public:
  SPINDRIFT_HD Gap(const PackedPlanes& own, const Pose* poses, const Vector& place, float support,
    float clearance, float step)
    : support_(support)
    , near_(2 * clearance)
    , wanted_(clearance)
    , halfWidth_(support)
  {
    for (int index = 1; own.has(index); ++index)
    {
      for (int other = 0; other < index; ++other)
      {
        const Plane first = own.at(other, support);
        const Plane second = own.at(index, support);
        if (!(greater(first.distance, second.distance) < near_))
        {
          continue;
        }
        const float facing = -dot(first.normal, second.normal);
        wanted_ =
          greater(wanted_, clearance * (1 + (kWedgeClearance - 1) * lesser(2 * facing, 1.0F)));
        if (first.group == second.group || first.group == kMouldGroup ||
          second.group == kMouldGroup)
        {
          continue;
        }
        canClose_ = true;
        const Vector one = velocityOf(first, poses, place);
        const Vector two = velocityOf(second, poses, place);
        if (const float halfWidth =
              (first.heightAt(-step * one) + second.heightAt(-step * two)) / 2;
            facing > kParallel && halfWidth < halfWidth_)
        {
          halfWidth_ = greater(halfWidth, 0.0F);
          across_ = unitOf(first.normal - second.normal);
          opening_ = first.normal + second.normal;
          velocity_ = 0.5F * (one + two);
        }
      }
    }
  }

  /// Whether two of its sides can move against each other.
  SPINDRIFT_HD bool canClose() const { return canClose_; }
  /// That which the particle can have after the step.
  SPINDRIFT_HD float clearance() const { return lesser(wanted_, halfWidth_); }
  /// How much less that is than it must have. See kWedgeClearance.
  SPINDRIFT_HD float lack() const { return kTolerated * wanted_ - clearance(); }

  /// The nearest velocity that takes the particle no deeper into a wedge that is too tight. If the
  /// water could press it in until it is driven out again, it would pump.
  SPINDRIFT_HD Vector held(const Vector& ownVelocity) const
  {
    const float squared = dot(opening_, opening_);
    return halfWidth_ < wanted_ && squared > kLeastAngle * kLeastAngle
      ? ownVelocity - lesser(dot(ownVelocity - velocity_, opening_), 0.0F) / squared * opening_
      : ownVelocity;
  }

  // These two are for a gap with a lack.

  SPINDRIFT_HD const Vector& velocity() const { return velocity_; }

  /// A unit vector along the gap: to where it widens, or else on as the particle slides.
  SPINDRIFT_HD Vector wayOut(const PackedPlanes& own, const Vector& ownVelocity) const
  {
    const Vector sliding = along(ownVelocity - velocity_);
    Vector opening{};
    for (int index = 0; own.has(index); ++index)
    {
      const Plane plane = own.at(index, support_);
      opening = plane.distance < near_ ? opening + along(plane.normal) : opening;
    }
    const bool isSqueezed = halfWidth_ < kSqueezed * wanted_;
    if (lengthOf(opening) > kParallel)
    {
      // Once squeezed it leaves a dead end at a slant, or it could go to and fro between two.
      const Vector side = cross(opening, across_);
      const float drift = isSqueezed ? dot(sliding, side) : 0;
      return unitOf(opening + (drift > 0 ? 1.0F : drift < 0 ? -1.0F : 0.0F) * side);
    }
    const bool isInHollow = isSqueezed && halfWidth_ > kPinched * wanted_;
    if (!isInHollow && lengthOf(opening) > kLeastAngle)
    {
      return unitOf(opening);
    }
    // Less would be rounding, which need not lie along the gap.
    if (lengthOf(sliding) > kLeastSpeed + 1e-4F * lengthOf(ownVelocity - velocity_))
    {
      return unitOf(sliding);
    }
    // In 2-D, this must not leave the plane.
    return unitOf(along(std::fabs(across_[0]) < kParallel ? Vector{ 1, 0, 0 } : Vector{ 0, 1, 0 }));
  }

private:
  /// In radians. The sides of a gap that opens by less count as parallel.
  static constexpr float kLeastAngle = 0.01F;
  /// Its square still fits a float.
  static constexpr float kLeastSpeed = 1e-12F;
  /// A part of the wanted clearance. The tremor of a floating body must not drive water out.
  static constexpr float kTolerated = 0.9F;
  /// These two are such parts too. A particle that is squeezed although it has gone
  /// to where the gap widens is in a hollow. It keeps its way to get over the rim, unless pinched.
  static constexpr float kSqueezed = 0.85F;
  static constexpr float kPinched = 0.15F;

  SPINDRIFT_HD Vector along(const Vector& way) const { return way - dot(way, across_) * across_; }

  float support_;
  /// Farther planes form no gap.
  float near_;
  float wanted_;
  bool canClose_ = false;
  /// These four are of the two sides that face each other most narrowly, among those that can
  /// close.
  float halfWidth_;
  Vector across_{};
  Vector opening_{};
  Vector velocity_{};
};

} // namespace spindrift::flow

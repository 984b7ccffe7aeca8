// From particles to footprints.
#pragma once

#include "core/analyses/projection/footprint.h"
#include "core/analyses/projection/view.h"

namespace spindrift::projection
{

/// The arrays are in the device's memory.
struct Particles
{
  CloudView cloud;
  /// The factors on `radius` and `mass`. They may be empty.
  RealReader radii;
  RealReader masses;
  double radius;
  double mass;

  SPINDRIFT_HD double radiusOf(std::size_t id) const { return radii ? radius * radii[id] : radius; }
  SPINDRIFT_HD double massOf(std::size_t id) const { return masses ? mass * masses[id] : mass; }
};

/// The bounds of a source's support in a view, or only of its centre.
struct BoundsInView
{
  Particles particles;
  View view;
  bool withSupport;

  SPINDRIFT_HD Bounds operator()(std::size_t id) const
  {
    if (!particles.cloud.is(id, kSources))
    {
      return {};
    }
    const auto [x, y, z] = view.coordinatesOf(particles.cloud.position(id));
    const double radius = withSupport ? particles.radiusOf(id) : 0;
    return { { x - radius, y - radius, z - radius }, { x + radius, y + radius, z + radius } };
  }
};

/// Finds the footprints that a particle and its periodic images have on the grid. One kernel counts
/// them and another stores them, so no product may be fused in only one of the two.
template <int Axes>
class Images
{
public:
  Images(const Particles& particles, const Frame& frame, const FittedProfile& profile)
    : particles_(particles)
    , frame_(frame)
    , widening_(1 / (12 * profile.variance))
  {
    for (int axis = 0; axis < Axes; ++axis)
    {
      cellsPerLength_[axis] = 1 / frame.grid.spacing[axis];
      for (int row = 0; row < Axes; ++row)
      {
        repeats_[row][axis] = frame.view.repeats[row][axis] * cellsPerLength_[axis];
      }
    }
  }

  template <class Visit>
  SPINDRIFT_HD void forEach(std::size_t id, const Visit& visit) const
  {
    if (!particles_.cloud.is(id, kSources))
    {
      return;
    }
    Position centre = frame_.view.coordinatesOf(particles_.cloud.position(id));
    if (centre[2] < frame_.nearest || centre[2] > frame_.farthest)
    {
      return;
    }
    Position reach{};
    SPINDRIFT_UNROLL
    for (int axis = 0; axis < Axes; ++axis)
    {
      centre[axis] = roundedProduct(centre[axis] - frame_.start[axis], cellsPerLength_[axis]);
      reach[axis] =
        greater(roundedProduct(particles_.radiusOf(id), cellsPerLength_[axis]), kLeastReach);
    }
    Footprint<Axes> footprint = footprintOf(reach);
    if (footprint.isSampled())
    {
      SPINDRIFT_UNROLL
      for (int axis = 0; axis < Axes; ++axis)
      {
        reach[axis] = std::sqrt(roundedProduct(reach[axis], reach[axis]) + widening_);
      }
      footprint = footprintOf(reach);
    }
    repeatAlong<Axes - 1>(centre, reach, footprint, visit);
  }

private:
  /// What a support radius of 0 becomes.
  static constexpr double kLeastReach = 0x1p-20;

  SPINDRIFT_HD static Footprint<Axes> footprintOf(const Position& reach)
  {
    Footprint<Axes> footprint{};
    SPINDRIFT_UNROLL
    for (int axis = 0; axis < Axes; ++axis)
    {
      footprint.inverseReach[axis] = 1 / static_cast<float>(reach[axis]);
    }
    return footprint;
  }

  template <int Axis, class Visit>
  SPINDRIFT_HD void repeatAlong(const Position& centre, const Position& reach,
    Footprint<Axes>& footprint, const Visit& visit) const
  {
    const double cells = frame_.grid.cells[Axis];
    const double period = repeats_[Axis][Axis];
    const double lowest = -reach[Axis] - centre[Axis];
    const double highest = cells + reach[Axis] - centre[Axis];
    const bool isInside = lowest < 0 && highest > 0;
    const bool isAlone = period == 0 || (isInside && lowest > -period && highest < period);
    const double first = isAlone ? 0 : std::ceil(lowest / period);
    const int count =
      isAlone ? int{ isInside } : static_cast<int>(std::floor(highest / period) - first) + 1;
    // All images must round alike, or their parts would not add up. So the centre is rounded to
    // where a float is exact anywhere on the grid.
    const double rounder = roundedProduct(0x1.8p30, cells + reach[Axis]);
    for (int turn = 0; turn < count; ++turn)
    {
      const auto along = [&](int axis)
      { return centre[axis] + roundedProduct(first + turn, repeats_[Axis][axis]); };
      const Position image{ along(0), along(1), along(2) };
      footprint.centre[Axis] = static_cast<float>((image[Axis] + rounder) - rounder);
      if constexpr (Axis == 0)
      {
        visit(footprint);
      }
      else
      {
        repeatAlong<Axis - 1>(image, reach, footprint, visit);
      }
    }
  }

  Particles particles_;
  Frame frame_;
  double widening_;
  Position cellsPerLength_{};
  /// View::repeats, in cells.
  Edges repeats_{};
};

} // namespace spindrift::projection

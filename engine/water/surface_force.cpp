// A wall cuts the kernel, and a plain mean would give the pressure some way off the wall. So on
// each side of a patch, a linear function is fitted to the pressures of that side's particles.
#include "core/base/space.h"
#include "core/base/staging.h"
#include "cpu/device.h"
#include "engine/water/batch.h"
#include "engine/water/load_sum.h"
#include "engine/water/neighborhoods.h"
#include "engine/water/patches.h"
#include "engine/water/rays.h"
#include "spindrift/require.h"

#include <atomic>

namespace spindrift
{
namespace water
{
namespace
{

// Lengths are in support radii.
constexpr double kPatchSize = 0.6;
/// The fit's kernel is this wide, and centred this far off the wall, to span the gap that many
/// solvers leave and to average their noise.
constexpr double kWidth = 1.5;
constexpr double kLift = 0.5;
/// With less variance along a direction, the particles tell nothing of the slope along it.
constexpr double kLeastVariance = 0.002;

/// Below this fill, a side is dry.
constexpr double kLeastFill = 0.05;

/// Extrapolation multiplies noise. The slope is left out if it explains less than the first of
/// these shares of the pressures' variance, and counts in full from the second on.
constexpr double kDoubtfulSlope = 0.5;
constexpr double kCertainSlope = 0.7;

struct Estimate
{
  double pressure;
  /// The variance of the particles' pressures about the fit.
  double scatter;
};

/// The weighted sums of a least-squares fit, with offsets from the patch's centre.
struct Fit
{
  void add(double weight, const Position& offset, double value, double volume)
  {
    extent = extent + Bounds{ offset, offset };
    volumes += weight * volume;
    fill += weight;
    pressure += weight * value;
    squaredPressure += weight * value * value;
    accumulate(offsets, weight, offset);
    accumulate(pressureOffsets, weight * value, offset);
    squares.addOuterProduct(weight, offset);
  }

  void add(const Fit& other)
  {
    extent = extent + other.extent;
    volumes += other.volumes;
    fill += other.fill;
    pressure += other.pressure;
    squaredPressure += other.squaredPressure;
    accumulate(offsets, 1, other.offsets);
    accumulate(pressureOffsets, 1, other.pressureOffsets);
    accumulate(squares.diagonal, 1, other.squares.diagonal);
    accumulate(squares.opposite, 1, other.squares.opposite);
  }

  Estimate estimateAt(const Position& offset, double support) const
  {
    const double mean = pressure / fill;
    const Position centroid = scaled(offsets, 1 / fill);
    const Position covariance = along(scaled(pressureOffsets, 1 / fill), -mean, centroid);
    SymmetricMatrix spread{ scaled(squares.diagonal, 1 / fill),
      scaled(squares.opposite, 1 / fill) };
    spread.addOuterProduct(-1, centroid);
    const Eigensystem axes(spread);
    Position slope{};
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      if (axes.values[axis] > kLeastVariance * support * support)
      {
        accumulate(
          slope, dot(axes.vectors[axis], covariance) / axes.values[axis], axes.vectors[axis]);
      }
    }
    const double variance = squaredPressure / fill - mean * mean;
    const double explained = dot(slope, covariance);
    const double trust = variance > 0
      ? std::clamp(
          (explained / variance - kDoubtfulSlope) / (kCertainSlope - kDoubtfulSlope), 0.0, 1.0)
      : 1;
    const double fitted = mean + trust * dot(slope, difference(offset, centroid));
    // Where the fit has passed through zero, the patch is above the water's surface.
    return { fitted * mean < 0 ? 0 : fitted, variance - explained };
  }

  Bounds extent;
  double volumes = 0;
  double fill = 0;
  double pressure = 0;
  double squaredPressure = 0;
  Position offsets{};
  Position pressureOffsets{};
  SymmetricMatrix squares{};
};

/// The fits behind a patch, and on the side of its normal.
using Fits = std::array<Fit, 2>;

/// For each picked particle, the nearest patch.
std::vector<std::uint32_t> nearestPatches(const Neighborhoods& near, double reach)
{
  // The nearness is in the upper half, so the largest entry is the same in any order.
  std::vector<std::atomic<std::uint64_t>> best(near.picked());
  const double scale = 0x1p31 / (reach * reach);
  near.forEachPlace(
    [&](std::size_t patch)
    {
      near.forEachNear(patch,
        [&](std::size_t particle, const Position& offset)
        {
          const auto nearness = static_cast<std::uint64_t>(0x1.8p31 - scale * dot(offset, offset));
          const std::uint64_t entry = nearness << 32U | patch;
          std::uint64_t known = best[particle].load(std::memory_order_relaxed);
          while (known < entry && !best[particle].compare_exchange_weak(known, entry))
          {
          }
        });
    });
  return { best.begin(), best.end() };
}

/// Whether a particle is not hidden from a patch by the part of the surface that is nearest to it,
/// as it is around a corner. The offsets lead to the particle, and the normals point toward it.
bool isInSight(const Position& offset, const Position& normal, const Position& nearestOffset,
  const Position& nearestNormal)
{
  const Position apart = difference(nearestOffset, offset);
  const double rise = dot(apart, nearestNormal);
  const bool isSameSheet = dot(normal, nearestNormal) > 0.7;
  // On a flat wall the rise is rounding noise, so its sign is tested last.
  return (isSameSheet && 4 * rise * rise <= dot(apart, apart)) || rise > 0;
}

/// Collective.
std::vector<Fits> fitsOf(const WaterView& water, const std::vector<Patch>& patches, double support)
{
  const RealReader pressures = water.checked(water.frame().pressures, 1, "pressures");
  std::vector<Position> centres;
  std::vector<Position> normals;
  for (const Patch& patch : patches)
  {
    centres.push_back(patch.centre);
    normals.push_back(unit(patch.area));
  }
  const double reach = (kWidth + kLift) * support;
  const Neighborhoods near(water, hostSpan(centres), reach);
  const std::vector<std::uint32_t> nearest = nearestPatches(near, reach);
  const auto facing = [&](std::size_t patch, const Position& offset)
  { return scaled(normals[patch], dot(normals[patch], offset) > 0 ? 1 : -1); };

  const cpu::Device host(water.progress());
  // Each particle serves dozens of patches.
  struct Source
  {
    double lift;
    double inverseRadius;
    double volume;
    double peakShare;
    Position toNearest;
    Position nearestNormal;
  };
  const auto sources = tabulate(host, near.picked(),
    [&](std::size_t particle)
    {
      const double own = water.support(near.idOf(particle));
      const double volume = water.volume(near.idOf(particle));
      const Position offset = near.offsetOf(particle, nearest[particle]);
      return Source{ kLift * own, 1 / (kWidth * own), volume,
        volume * water.kernelScale(kWidth * own), offset, facing(nearest[particle], offset) };
    });

  struct Entry
  {
    std::size_t patch;
    Fits fits;
  };
  std::vector<Entry> entries(patches.size());
  near.forEachPlace(
    [&](std::size_t patch)
    {
      entries[patch].patch = patch;
      const Position normal = normals[patch];
      const auto squaredDistanceOf = [&](const Source& source, const Position& offset)
      {
        const double depth = std::fabs(dot(normal, offset));
        return greater(squaredLength(offset) + source.lift * (source.lift - 2 * depth), 0.0);
      };
      // Half of the particles lie outside the kernel, and a branch on each would be mispredicted.
      std::array<std::array<std::uint32_t, 256>, 2> waiting;
      std::array<std::size_t, 2> counts{};
      const auto addWaiting = [&](std::size_t side)
      {
        Fit fit = entries[patch].fits[side];
        const Position toward = scaled(normal, side == 1 ? 1 : -1);
        for (std::size_t index = 0, count = std::exchange(counts[side], 0); index < count; ++index)
        {
          const std::size_t particle = waiting[side][index];
          const Source& source = sources.data()[particle];
          const Position offset = near.offsetOf(particle, patch);
          if (isInSight(offset, toward, source.toNearest, source.nearestNormal))
          {
            const double shape = kernelShape(
              water.frame().kernel, squaredDistanceOf(source, offset), source.inverseRadius);
            fit.add(source.peakShare * shape, offset, pressureAt(pressures, near.idOf(particle)),
              source.volume);
          }
        }
        entries[patch].fits[side] = fit;
      };
      near.forEachNear(patch,
        [&](std::size_t particle, const Position& offset)
        {
          const Source& source = sources.data()[particle];
          const std::size_t side = dot(normal, offset) > 0 ? 1 : 0;
          waiting[side][counts[side]] = static_cast<std::uint32_t>(particle);
          counts[side] +=
            squaredDistanceOf(source, offset) * power<2>(source.inverseRadius) < 1 ? 1 : 0;
          if (counts[side] == waiting[side].size())
          {
            addWaiting(side);
          }
        });
      addWaiting(0);
      addWaiting(1);
    });
  const auto isDry = [](const Entry& entry)
  { return entry.fits[0].fill + entry.fits[1].fill == 0; };
  entries.erase(std::remove_if(entries.begin(), entries.end(), isDry), entries.end());

  std::vector<Fits> fits(patches.size());
  for (const Entry& entry : water.frame().gather(std::move(entries)))
  {
    fits[entry.patch][0].add(entry.fits[0]);
    fits[entry.patch][1].add(entry.fits[1]);
  }
  return fits;
}

/// Collective.
Bounds fluidBoundsOf(const WaterView& water)
{
  return sumOfChunks(water,
    [&](std::size_t begin, std::size_t end)
    {
      std::array<Batch::Lanes<double>, 3> lower;
      std::array<Batch::Lanes<double>, 3> upper;
      for (std::size_t axis = 0; axis < 3; ++axis)
      {
        lower[axis].fill(kInfinity);
        upper[axis].fill(-kInfinity);
      }
      forEachBatch(water, begin, end,
        [&](const Batch& batch)
        {
          const auto widen = [&](std::size_t axis, const Batch::Lanes<double>& values)
          {
            for (std::size_t lane = 0; lane < Batch::kLanes; ++lane)
            {
              // NaN is passed over, and an infinity becomes NaN.
              const double x =
                values[lane] + (batch.roleOf(lane) == Role::Particle ? 0 * values[lane] : kNaN);
              lower[axis][lane] = lesser(lower[axis][lane], x);
              upper[axis][lane] = greater(upper[axis][lane], x);
            }
          };
          widen(0, batch.map([](double x, double /*y*/, double /*z*/) { return x; }));
          widen(1, batch.map([](double /*x*/, double y, double /*z*/) { return y; }));
          widen(2, batch.map([](double /*x*/, double /*y*/, double z) { return z; }));
        });
      Bounds bounds;
      for (std::size_t axis = 0; axis < 3; ++axis)
      {
        bounds.lower[axis] = *std::min_element(lower[axis].begin(), lower[axis].end());
        bounds.upper[axis] = *std::max_element(upper[axis].begin(), upper[axis].end());
      }
      return bounds;
    });
}

/// Where the surface can be wet. Along a periodic axis, that is within the box.
Bounds regionOf(const WaterView& water, double reach)
{
  Bounds region = fluidBoundsOf(water);
  const PeriodicBox& box = water.frame().box;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    const bool repeats = box.periodic[axis] && !isTilted(box);
    const double margin = 1e-6 * reach;
    region.lower[axis] = repeats ? box.bounds[2 * axis] - margin : region.lower[axis] - reach;
    region.upper[axis] = repeats ? box.bounds[2 * axis + 1] + margin : region.upper[axis] + reach;
  }
  return region;
}

/// The part of a patch that the particles' cells face. A wall may go on below the bed.
struct WetPart
{
  WetPart(const Patch& patch, const Fit& fit, const WaterView& water)
  {
    const Bounds cells = widened(fit.extent, water.spacingOf(fit.volumes / fit.fill) / 2);
    const std::size_t steepest = steepestAxisOf(patch.area);
    for (const std::size_t axis : { (steepest + 1) % 3, (steepest + 2) % 3 })
    {
      const double below = patch.centre[axis] + cells.lower[axis] - patch.bounds.lower[axis];
      const double above = patch.bounds.upper[axis] - patch.centre[axis] - cells.upper[axis];
      if (const double dry = greater(below, 0.0) + greater(above, 0.0); dry > 0)
      {
        share *= greater(1 - dry / patch.bounds.extent(axis), 0.0);
        offset[axis] = (greater(below, 0.0) - greater(above, 0.0)) / 2;
      }
    }
    offset[steepest] = -dot(offset, patch.area) / patch.area[steepest];
  }

  double share = 1;
  /// From the patch's centre to this part's.
  Position offset{};
};

struct Side
{
  Side operator+(const Side& other) const
  {
    return { load + other.load, wetArea + other.wetArea, squaredPressure + other.squaredPressure,
      scatter + other.scatter };
  }

  LoadSum load;
  double wetArea = 0;
  double squaredPressure = 0;
  double scatter = 0;
};

} // namespace
} // namespace water

SurfaceLoad forceOnSurface(
  const WaterFrame& frame, const WaterSurface& surface, const Position& pivot, WetSides sides)
{
  using namespace water;
  const WaterFrame framed = framedAround(surface, frame);
  const WaterView view(framed);
  checkFinite(pivot, "Pivot");
  require(sides == WetSides::Auto || sides == WetSides::Both, "WetSides", static_cast<int>(sides),
    "0 (Auto) or 1 (Both)");
  const Facets facets(view, surface);
  if (const Bounds turns = turnsOf(surface, frame.box);
      isTilted(frame.box) && turns.extent(longestAxis(turns)) > 1 + 1e-6)
  {
    throw Error(
      "The Surface is longer than the tilted periodic box, so some water would push on it "
      "twice. Clip the Surface to the box.");
  }
  const Range supports = view.supportsOf(
    [&](const Position& position, double support) {
      return isWithin(widened(facets.bounds, (kWidth + kLift) * support), view.inPlane(position));
    });
  const double reach = (kWidth + kLift) * supports.most;
  const Bounds region = regionOf(view, reach);
  if (!(supports.most > 0) || !isFinite(region.lower))
  {
    return {};
  }
  const std::vector<Patch> patches =
    patchesOf(view, facets, region, reach, kPatchSize * greater(supports.least, supports.most / 4));
  const std::vector<Fits> fits = fitsOf(view, patches, supports.most);

  const Position centre = view.inPlane(pivot);
  const auto sumOver = [&](std::size_t side)
  {
    const auto parts = view.inChunks<Side>(patches.size(), 64,
      [&](Side& sum, std::size_t index)
      {
        if (const Fit& fit = fits[index][side]; fit.fill >= kLeastFill)
        {
          const Patch& patch = patches[index];
          const WetPart wet(patch, fit, view);
          const auto [pressure, scatter] = fit.estimateAt(wet.offset, supports.least);
          const double push = wet.share * pressure;
          const double area = wet.share * lengthOf(patch.area);
          sum.load.add(along(difference(patch.centre, centre), 1, wet.offset),
            scaled(patch.area, side == 0 ? push : -push));
          sum.wetArea += area;
          sum.squaredPressure += area * pressure * pressure;
          sum.scatter += area * scatter;
        }
      });
    return std::accumulate(parts.begin(), parts.end(), Side());
  };
  const Side outside = sumOver(facets.outward > 0 ? 1 : 0);
  const Side inside = sumOver(facets.outward > 0 ? 0 : 1);
  const Side wet = sides == WetSides::Both || !facets.isClosed ? outside + inside
    : inside.wetArea > 2 * outside.wetArea                     ? inside
                                                               : outside;
  return { { wet.load.force, wet.load.moment }, wet.squaredPressure, wet.scatter,
    sides == WetSides::Auto && overlapsItself(view, facets) };
}

} // namespace spindrift

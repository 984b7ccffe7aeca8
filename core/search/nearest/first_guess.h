// Guesses each point's first radius from the occupancy of its cells. The guess affects only speed.
//
// A sample gives the cell size for the typical point. Points that are too crowded at one cell size
// are sorted again at half that size, so a clump costs a few small sorts instead of quadratic work.
#pragma once

#include "core/base/tuning.h"
#include "core/search/nearest/bracket.h"
#include "core/search/nearest/local_dimension.h"
#include "core/search/search.h"

#include <algorithm>

namespace spindrift::nearest
{

/// Limits the halving, since coincident points stay crowded at every cell size.
constexpr int kMostHalvings = 48;

/// The squared distance from one point of a sample to the nearest other position in it.
struct GapInSample
{
  const SampledPoint* sample;
  std::size_t size;
  Periods periods;

  SPINDRIFT_HD double operator()(std::size_t index) const
  {
    double least = kInfinity;
    for (std::size_t other = 0; other < size; ++other)
    {
      const double squared =
        squaredLength(periods.separation(sample[index].position, sample[other].position));
      const bool bothAreParticles = sample[index].radius + sample[other].radius >= 0;
      least = bothAreParticles && squared > 0 ? lesser(least, squared) : least;
    }
    return least;
  }
};

struct GuessRadius
{
  Target target;
  SortedPoints sorted;
  Bracket* brackets;
  double* radii;

  SPINDRIFT_HD void operator()(std::size_t slot) const
  {
    const PointId id = sorted.ids[slot];
    const Slot candidates = sorted.candidatesAt(sorted.cloud.position(id));
    // The fraction of the visited cells' volume that the ball fills.
    const float filled = target.dimension == 3 ? 0.2F : target.dimension == 2 ? 0.45F : 0.9F;
    const double radius = sorted.reach * target.growthFrom(filled * static_cast<float>(candidates));
    Bracket bracket{};
    // A finer scale sees only the crowded points, so it can lower a guess but not raise it.
    radii[id] = target.aim(bracket, lesser(radius, radii[id]), target.wanted());
    brackets[id] = bracket;
  }
};

/// Accepts the points whose radius is at most `limit`.
struct HasRadiusUpTo
{
  const double* radii;
  double limit;

  SPINDRIFT_HD bool operator()(std::size_t id) const { return radii[id] <= limit; }
};

struct LargestRadius
{
  CloudView cloud;
  std::size_t queries;
  double radius;

  SPINDRIFT_HD double operator()(std::size_t id) const
  {
    return id >= queries || cloud.role(id) == Role::Hidden ? kInfinity : radius;
  }
};

template <class Device>
double typicalRadius(const Search<Device>& search, Target target)
{
  Device& device = search.device();
  const std::size_t size = lesser(tuning::kGuessSample, search.cloud().size);
  const auto sample = tabulate(device, size, SamplePoint{ search.cloud(), search.rule(), size });
  auto gaps = downloaded(
    device, tabulate(device, size, GapInSample{ sample.data(), size, search.rule().periods }));
  gaps.erase(std::remove(gaps.begin(), gaps.end(), kInfinity), gaps.end());
  if (gaps.empty())
  {
    return search.survey().bounds.largestExtent();
  }
  std::sort(gaps.begin(), gaps.end());
  const double gap = std::sqrt(gaps[gaps.size() / 2]);
  target.dimension = search.survey().bounds.dimension(gap);
  return gap *
    target.growthFrom(
      0.7F * static_cast<float>(search.survey().sources) / static_cast<float>(gaps.size()));
}

/// Initializes the brackets, and returns the first radii. Points that take no part get infinity.
/// Also corrects the dimension of `target`.
template <class Device>
BufferOf<Device, double> guessRadii(const Search<Device>& search, Target& target, double typical,
  Bracket* brackets, const Progress& progress)
{
  Device& device = search.device();
  const CloudView& cloud = search.cloud();
  auto radii = tabulate(
    device, cloud.size, LargestRadius{ cloud, search.parameters().queries, target.largestRadius });
  std::size_t queries = 0;
  double limit = target.largestRadius;
  double reach = std::clamp(typical, kMinimumRadius, target.largestRadius);
  for (int halvings = 0; halvings <= kMostHalvings && reach >= kMinimumRadius; ++halvings)
  {
    progress.report(0);
    auto ids = device.select(cloud.size, HasRadiusUpTo{ radii.data(), limit });
    if (ids.size() == 0)
    {
      break;
    }
    const CellGrid grid = search.gridFor(reach, ids.size());
    const auto starts = device.template allocate<Slot>(std::size_t{ grid.cellCount() } + 1);
    device.sortIntoCells(
      tabulate(device, ids.size(), KeyOfPoint{ cloud, grid, ids.data() }), ids, starts);
    const SortedPoints sorted{ cloud, grid, reach, starts.data(), ids.data() };
    queries = greater(queries, ids.size());
    if (2 * ids.size() > queries)
    {
      target.dimension = localDimension(device, sorted, ids.size(), target);
    }
    device.forEach(ids.size(), GuessRadius{ target, sorted, brackets, radii.data() });
    limit = reach /= 2;
  }
  return radii;
}

} // namespace spindrift::nearest

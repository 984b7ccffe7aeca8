// The attributes of the pairs in a list, from the exact rule.
#pragma once

#include "core/search/plain_walk.h"
#include "spindrift/detail/atomics.h"

namespace spindrift
{

struct PairMeasures
{
  CloudView cloud;
  PairRule rule;
  const Pair* pairs;
  std::size_t size;
  RealWriter distances;
  RealWriter overlaps;
  std::uint8_t* crossesBoundary;
  Shift* shifts;
  /// Set to 1 if a distance or an overlap does not fit its array.
  std::int32_t* overflows;

  bool areWanted() const
  {
    return distances || overlaps || crossesBoundary != nullptr || shifts != nullptr;
  }

  /// `plain` is the difference between the two points themselves.
  SPINDRIFT_HD void store(std::size_t index, const Image& image, const Position& plain) const
  {
    const double distance = std::sqrt(image.squaredDistance);
    const auto set = [&](const RealWriter& values, double value)
    {
      values.set(index, value);
      if (std::isinf(values.reader()[index]))
      {
        storeRelaxed(overflows, 1);
      }
    };
    if (distances)
    {
      set(distances, distance);
    }
    if (overlaps)
    {
      set(overlaps,
        (rule.radiusOf(pairs[index].first) + rule.radiusOf(pairs[index].second)) - distance);
    }
    if (crossesBoundary != nullptr)
    {
      const Position& d = image.offset;
      crossesBoundary[index] = d[0] != plain[0] || d[1] != plain[1] || d[2] != plain[2];
    }
    if (shifts != nullptr)
    {
      const auto along = [&](std::size_t axis)
      { return static_cast<std::int32_t>(image.turns[axis]); };
      shifts[index] = { along(0), along(1), along(2) };
    }
  }
};

struct MeasureNearestImage
{
  PairMeasures list;
  std::size_t first;

  SPINDRIFT_HD void operator()(std::size_t fromFirst) const
  {
    const std::size_t index = first + fromFirst;
    const Pair& ahead = list.pairs[lesser(index + tuning::kReadsAhead, list.size - 1)];
    list.cloud.coordinates.prefetch(3 * static_cast<std::size_t>(ahead.second));
    const Position a = list.cloud.position(list.pairs[index].first);
    const Position b = list.cloud.position(list.pairs[index].second);
    const Periods& periods = list.rule.periods;
    const Position d = periods.separation(a, b);
    const Position turns =
      list.shifts != nullptr ? periods.nearestTurns(difference(a, b)) : Position{};
    list.store(index, { d, squaredLength(d), turns }, difference(a, b));
  }
};

/// In a short box, the images of one pair are adjacent, in the order of forEachImage(). The first
/// of them measures all.
struct MeasureEveryImage
{
  PairMeasures list;
  std::size_t first;

  SPINDRIFT_HD void operator()(std::size_t fromFirst) const
  {
    std::size_t index = first + fromFirst;
    const Pair pair = list.pairs[index];
    if (index > 0 && list.pairs[index - 1].first == pair.first &&
      list.pairs[index - 1].second == pair.second)
    {
      return;
    }
    const Position a = list.cloud.position(pair.first);
    const Position b = list.cloud.position(pair.second);
    forEachImage(list.rule.periods, a, b, list.rule.radiusBetween(pair.first, pair.second),
      [&](const Image& image)
      {
        if (pair.first != pair.second || (image.isForward() && image.squaredDistance > 0))
        {
          list.store(index++, image, difference(a, b));
        }
      });
  }
};

/// Returns false if a value overflows. It sets `list.overflows` itself.
template <class Device>
bool measurePairs(Device& device, PairMeasures list, const Progress& progress)
{
  const auto overflows = tabulate(device, 1, Constant<std::int32_t>{});
  list.overflows = overflows.data();
  for (std::size_t first = 0; first < list.size; first += tuning::kPairsMeasuredTogether)
  {
    progress.report(static_cast<double>(first) / static_cast<double>(list.size));
    const std::size_t count = lesser(list.size - first, tuning::kPairsMeasuredTogether);
    if (list.rule.isBoxShort)
    {
      device.forEachCostly(count, MeasureEveryImage{ list, first });
    }
    else
    {
      device.forEach(count, MeasureNearestImage{ list, first });
    }
    if (downloaded(device, overflows)[0] != 0)
    {
      return false;
    }
  }
  return true;
}

} // namespace spindrift

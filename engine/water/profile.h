#pragma once

#include "spindrift/errors.h"
#include "spindrift/portability.h"

#include <algorithm>
#include <functional>
#include <vector>

namespace spindrift::water
{

constexpr int kSamplesPerSupport = 8;
constexpr double kUnitsPerFill = 1 << 22;

/// The fills along a stretch of one line.
struct Profile
{
  /// Makes room for `count` samples from `start` on, and returns the first of them.
  std::uint32_t* cover(std::int64_t start, std::int64_t count)
  {
    if (start < first || start + count > end())
    {
      grow(start, count);
    }
    return &sums[start - first];
  }

  std::int64_t end() const { return first + static_cast<std::int64_t>(sums.size()); }

  void add(std::int64_t start, const std::uint32_t* terms, std::size_t count)
  {
    if (count > 0)
    {
      std::uint32_t* own = cover(start, static_cast<std::int64_t>(count));
      std::transform(terms, terms + count, own, own, std::plus<>());
    }
  }

  double fillAt(std::int64_t sample) const
  {
    return sample >= first && sample < end() ? sums[sample - first] / kUnitsPerFill : 0;
  }

  std::int64_t first = 0;
  std::vector<std::uint32_t> sums;

private:
  static constexpr std::int64_t kMostSamples = 1 << 22;

  __attribute__((noinline)) void grow(std::int64_t start, std::int64_t count)
  {
    first = sums.empty() ? start : first;
    const auto spare = static_cast<std::int64_t>(sums.size());
    const std::int64_t before = start < first ? greater(first - start, spare) : 0;
    const std::int64_t after = start + count > end() ? greater(start + count - end(), spare) : 0;
    if (before + spare + after > kMostSamples)
    {
      throw Error("Particles on a height gauge's line are over 100,000 support radii apart. Remove "
                  "the stray ones with Clip, or check SupportRadius.");
    }
    sums.insert(sums.begin(), before, 0);
    sums.resize(sums.size() + after);
    first -= before;
  }
};

} // namespace spindrift::water

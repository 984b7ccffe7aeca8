// Enforces MaximumMeanNeighbors. A sample exposes a far too large radius before any search begins.
#pragma once

#include "spindrift/detail/pair_rule.h"

#include <functional>
#include <vector>

namespace spindrift
{

struct SampledPoint
{
  Position position;
  /// NaN for a point that is not a source.
  double radius;
  /// As wide as the other members, so that the struct has no padding.
  std::int64_t isQuery = 1;
};

/// Draws one point from each of `samples` equal ranges of ids.
struct SamplePoint
{
  CloudView cloud;
  PairRule rule;
  std::size_t samples;

  SPINDRIFT_HD SampledPoint operator()(std::size_t index) const
  {
    const std::size_t begin = index * cloud.size / samples;
    const std::size_t end = (index + 1) * cloud.size / samples;
    const std::size_t id = begin + scramble(index) % (end - begin);
    return { cloud.position(id), cloud.is(id, kSources) ? rule.radiusOf(id) : kNaN,
      cloud.is(id, kQueries) ? 1 : 0 };
  }
};

/// Returns about the given number of points, through SamplePoint.
using Sampler = std::function<std::vector<SampledPoint>(std::size_t)>;

/// A Sampler that thins out its largest sample so far, where that will do. Each new sample from a
/// GPU costs a round trip.
Sampler reusing(Sampler sampler);

class CrowdingGuard
{
public:
  CrowdingGuard(const SearchParameters& parameters, const PairRule& rule, const CloudSummary& cloud,
    Sampler sampler);

  /// Throws only if a sample puts the mean far beyond the limit, or finds more points than the
  /// limit at one position.
  void checkSample() const;

  /// Throws if the true mean is beyond the limit.
  void checkMean(double meanNeighbors) const;

  /// The check for points at one position, for a pass in which all sources are queries.
  void checkPilesOfSources() const { checkPiles(false); }

private:
  void checkPiles(bool onlyQueries) const;
  std::vector<SampledPoint> sampleParticles(std::size_t size) const;
  double pairsPerNeighbor(const std::vector<SampledPoint>& sample) const;
  std::vector<double> countWithin(const std::vector<SampledPoint>& sample) const;
  double workableScale() const;
  [[noreturn]] void refuse(double meanNeighbors) const;

  const SearchParameters& parameters_;
  const PairRule& rule_;
  std::size_t particles_;
  /// A ball holds at least about this many images of a point. It is 1 unless the box is short.
  double images_ = 1;
  Sampler sampler_;
};

} // namespace spindrift

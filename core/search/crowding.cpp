#include "core/search/crowding.h"

#include "core/base/space.h"
#include "core/search/cell_grid.h"
#include "spindrift/detail/text.h"
#include "spindrift/errors.h"

#include <algorithm>
#include <map>
#include <memory>
#include <numeric>
#include <queue>
#include <utility>

namespace spindrift
{
namespace
{

constexpr std::size_t kLargeSample = 4096;
constexpr std::size_t kMostInFirstSample = 1024;
/// The first sample is sized to hold this many neighbors when the mean is at the limit.
constexpr double kNeighborsInFirstSample = 16;
/// A few huge spheres or a small clump, sampled by chance, must not get a job refused.
constexpr std::size_t kIgnoredOutliers = 4;
constexpr double kIgnoredNeighbors = 200;
constexpr double kAdvisedNeighbors = 50;

/// A pile is a set of points at one position. It is let through while it adds at most this many
/// neighbors to the mean, so the work stays proportional to the size of the cloud.
constexpr double kMeanNeighborsFromPile = 1000;
/// How many points of the smallest refused pile a quick sample and a careful one should hold.
constexpr std::array<double, 2> kSampledOfPile{ 8, 512 };
constexpr std::size_t kFewestSampledOfPile = 3;

/// Calls visit(i, squaredDistance, r) for each ordered pair (i, j).
template <class Visit>
void forEachOrderedPair(
  const std::vector<SampledPoint>& sample, const PairRule& rule, const Visit& visit)
{
  for (std::size_t i = 0; i < sample.size(); ++i)
  {
    for (std::size_t j = 0; j < i; ++j)
    {
      const SampledPoint& a = sample[i];
      const SampledPoint& b = sample[j];
      const double squared = squaredLength(rule.periods.separation(a.position, b.position));
      visit(i, squared, rule.pairRadius(a.radius, b.radius));
      visit(j, squared, rule.pairRadius(b.radius, a.radius));
    }
  }
}

double sum(const std::vector<double>& values)
{
  return std::accumulate(values.begin(), values.end(), 0.0);
}

double twoDigitsBelow(double value)
{
  const double unit = std::pow(10.0, std::floor(std::log10(value)) - 1);
  return (std::ceil(value / unit) - 1) * unit;
}

struct Pile
{
  Position position{};
  std::size_t size = 0;
};

Pile largestPileIn(const std::vector<SampledPoint>& sample, bool onlyQueries)
{
  // Points are tallied by a few bits of their hashes, and only the fullest bin is looked at.
  const auto counts = [&](const SampledPoint& point) { return point.isQuery != 0 || !onlyQueries; };
  const std::size_t mask = (std::size_t{ 16 } << keyBits(sample.size())) - 1;
  const auto binOf = [&](const SampledPoint& point) { return hashOf(point.position) & mask; };
  std::vector<std::uint32_t> tally(mask + 1, 0);
  std::size_t fullest = 0;
  for (const SampledPoint& point : sample)
  {
    const std::size_t bin = binOf(point);
    tally[bin] += counts(point) ? 1 : 0;
    fullest = tally[bin] > tally[fullest] ? bin : fullest;
  }
  std::map<Position, std::size_t> sizes;
  Pile largest;
  for (std::size_t index = 0; tally[fullest] >= kFewestSampledOfPile && index < sample.size();
       ++index)
  {
    if (const SampledPoint& point = sample[index]; counts(point) && binOf(point) == fullest)
    {
      const std::size_t size = ++sizes[point.position];
      largest = size > largest.size ? Pile{ point.position, size } : largest;
    }
  }
  return largest;
}

} // namespace

Sampler reusing(Sampler sampler)
{
  return [draw = std::move(sampler), largest = std::make_shared<std::vector<SampledPoint>>()](
           std::size_t size)
  {
    if (size > largest->size())
    {
      return *largest = draw(size);
    }
    std::vector<SampledPoint> sample(size);
    for (std::size_t index = 0; index < size; ++index)
    {
      sample[index] = (*largest)[index * largest->size() / size];
    }
    return sample;
  };
}

CrowdingGuard::CrowdingGuard(const SearchParameters& parameters, const PairRule& rule,
  const CloudSummary& cloud, Sampler sampler)
  : parameters_(parameters)
  , rule_(rule)
  , particles_(static_cast<std::size_t>(cloud.sources))
  , sampler_(std::move(sampler))
{
  for (const double width : rule.periods.length)
  {
    images_ *= greater(1.0, cloud.typicalRadius / width);
  }
}

void CrowdingGuard::checkPiles(bool onlyQueries) const
{
  const auto particles = static_cast<double>(particles_);
  // A user who lowers the limit wants to catch a wrong radius, and not a small pile.
  const double most = std::max({ parameters_.maximumMeanNeighbors,
    SearchParameters().maximumMeanNeighbors, std::sqrt(kMeanNeighborsFromPile * particles) });
  if (!(particles > most))
  {
    return;
  }
  Position position{};
  double size = 0;
  for (const double sampled : kSampledOfPile)
  {
    const auto sample = sampleParticles(static_cast<std::size_t>(sampled * particles / most));
    const Pile pile = largestPileIn(sample, onlyQueries);
    if (pile.size < kFewestSampledOfPile)
    {
      return;
    }
    position = pile.position;
    size = particles * static_cast<double>(pile.size) / static_cast<double>(sample.size());
  }
  if (size > most)
  {
    const double unit = std::pow(10.0, std::floor(std::log10(size)) - 1);
    const auto rounded = std::llround(unit * std::round(size / unit));
    throw Error(text("About ", rounded, " points coincide at (", position[0], ", ", position[1],
      ", ", position[2], "). They are all neighbors whatever ", parameters_.radiusName,
      " is, and MaximumMeanNeighbors is ", parameters_.maximumMeanNeighbors,
      ". If a solver has parked unused particles there, remove them with Clip, or leave their "
      "type out of SourceTypes. To search them anyway, raise MaximumMeanNeighbors to ",
      2 * rounded, "."));
  }
}

void CrowdingGuard::checkSample() const
{
  checkPiles(true);
  const double limit = parameters_.maximumMeanNeighbors / images_;
  const auto particles = static_cast<double>(particles_);
  if (particles <= 2 * limit)
  {
    return;
  }
  const double wanted = std::sqrt(kNeighborsInFirstSample * particles / limit);
  auto sample =
    sampleParticles(static_cast<std::size_t>(std::min<double>(wanted, kMostInFirstSample)));
  if (sum(countWithin(sample)) < limit * pairsPerNeighbor(sample))
  {
    return;
  }

  sample = sampleParticles(kLargeSample);
  std::vector<double> counts = countWithin(sample);
  const double all = sum(counts);
  std::sort(counts.begin(), counts.end(), std::greater<>());
  counts.resize(kIgnoredOutliers);
  // An outlier's pairs are subtracted twice, since its neighbors count it too.
  const double certain = all - 2 * sum(counts) - kIgnoredNeighbors;
  if (certain > 2 * limit * pairsPerNeighbor(sample))
  {
    refuse(images_ * all / pairsPerNeighbor(sample));
  }
}

void CrowdingGuard::checkMean(double meanNeighbors) const
{
  if (meanNeighbors > parameters_.maximumMeanNeighbors)
  {
    refuse(meanNeighbors);
  }
}

std::vector<SampledPoint> CrowdingGuard::sampleParticles(std::size_t size) const
{
  std::vector<SampledPoint> sample = sampler_(size);
  sample.erase(std::remove_if(sample.begin(), sample.end(),
                 [](const SampledPoint& point) { return std::isnan(point.radius); }),
    sample.end());
  return sample;
}

/// The expected number of ordered pairs in the sample, if particles have one neighbor on average.
double CrowdingGuard::pairsPerNeighbor(const std::vector<SampledPoint>& sample) const
{
  const auto size = static_cast<double>(sample.size());
  return size * (size - 1) / std::max(static_cast<double>(particles_) - 1, 1.0);
}

std::vector<double> CrowdingGuard::countWithin(const std::vector<SampledPoint>& sample) const
{
  std::vector<double> counts(sample.size(), 0);
  forEachOrderedPair(sample, rule_,
    [&](std::size_t i, double squared, double radius)
    { counts[i] += isWithin(squared, radius) ? 1 : 0; });
  return counts;
}

/// A factor on every r that brings the mean neighbor count well under the limit, or 0 if none does.
double CrowdingGuard::workableScale() const
{
  constexpr double fewestTrusted = 32;
  const auto sample = sampleParticles(kLargeSample);
  const double wanted =
    std::min(kAdvisedNeighbors, parameters_.maximumMeanNeighbors / 2) * pairsPerNeighbor(sample);
  const double rank = std::max(wanted, fewestTrusted);

  std::priority_queue<double> smallest;
  forEachOrderedPair(sample, rule_,
    [&](std::size_t /*i*/, double squared, double radius)
    {
      const double ratio = squared == 0 ? 0 : squared / (radius * radius);
      if (static_cast<double>(smallest.size()) < rank)
      {
        smallest.push(ratio);
      }
      else if (ratio < smallest.top())
      {
        smallest.pop();
        smallest.push(ratio);
      }
    });
  // Below the scale that the sample resolves, assume that the count falls only linearly with the
  // radius. That is the slowest case, of points on a line.
  return smallest.empty() ? 0 : std::min(std::sqrt(smallest.top()), 1.0) * wanted / rank;
}

void CrowdingGuard::refuse(double meanNeighbors) const
{
  const std::string& name = parameters_.radiusName;
  const bool constant = parameters_.criterion == Criterion::Radius;
  const double scale = workableScale();
  std::string remedy = "Many points coincide, so merge them";
  if (rule_.periods.isShortFor(rule_.radius))
  {
    remedy = text("PeriodicBox is only ", rule_.periods.narrowest(),
      " wide, so each point counts many times over. Use a smaller radius");
  }
  else if (scale > 0 && constant)
  {
    remedy = text("A radius of ", twoDigitsBelow(scale * rule_.radius), " would do. Use that");
  }
  else if (scale > 0 && parameters_.criterion == Criterion::Nearest)
  {
    remedy = "Ask for fewer";
  }
  else if (scale > 0)
  {
    remedy = text("Radii", rule_.skin > 0 ? " and Skin" : "", " scaled by ", twoDigitsBelow(scale),
      " would do. Use those");
  }
  throw Error(text(name, constant ? text(" ", rule_.radius) : "", " gives about ",
    std::round(10 * meanNeighbors) / 10, " neighbors per point, and MaximumMeanNeighbors is ",
    parameters_.maximumMeanNeighbors, ". ", remedy, ", or raise MaximumMeanNeighbors."));
}

} // namespace spindrift

#include "core/search/levels.h"

#include "core/base/tuning.h"

#include <algorithm>
#include <numeric>

namespace spindrift
{
namespace
{

/// The cost of a query in cells `ratio` times as wide as it needs, relative to cells that fit it.
double costOfQuery(Criterion criterion, double ratio, double sources)
{
  // Assumes that points are spaced by about their size, so the candidates grow with the volume.
  const double byVolume = std::pow(0.5 + 0.5 * ratio, 3);
  if (criterion == Criterion::Contact)
  {
    return std::min(byVolume, sources);
  }
  return ratio <= tuning::kSafeWidening ? byVolume : 1 + sources / tuning::kCandidatesPerQuery;
}

/// The last class of each level, in ascending order: the split with the least estimated work.
std::vector<int> chooseLevelEnds(Criterion criterion, const SizeClasses& classes,
  const SizeClasses::Histogram& histogram, double points)
{
  std::vector<int> used;
  for (int sizeClass = 0; sizeClass < SizeClasses::kCount; ++sizeClass)
  {
    if (histogram[sizeClass] > 0)
    {
      used.push_back(sizeClass);
    }
  }

  // cost[n] is the least work for the first n used classes; their last level starts at start[n].
  std::vector<double> cost(used.size() + 1, kInfinity);
  std::vector<std::size_t> start(used.size() + 1, 0);
  cost[0] = 0;
  double pointsSoFar = 0;
  for (std::size_t end = 1; end <= used.size(); ++end)
  {
    const double ceiling = reachOf(classes.ceilingOf(used[end - 1]));
    pointsSoFar += histogram[used[end - 1]];
    double work = criterion == Criterion::Contact ? tuning::kContactLevelCost * pointsSoFar
                                                  : tuning::kSupportLevelCost * points;
    for (std::size_t first = end; first-- > 0;)
    {
      const double ratio = ceiling / reachOf(classes.ceilingOf(used[first]));
      work += histogram[used[first]] * costOfQuery(criterion, ratio, points);
      if (cost[first] + work < cost[end])
      {
        cost[end] = cost[first] + work;
        start[end] = first;
      }
    }
  }

  std::vector<int> ends;
  for (std::size_t end = used.size(); end > 0; end = start[end])
  {
    ends.insert(ends.begin(), used[end - 1]);
  }
  return ends;
}

Selection withClasses(Selection selection, int first, int last)
{
  selection.firstClass = first;
  selection.lastClass = last;
  return selection;
}

/// Finds or adds the list of a selection, and widens its cells to serve `radius`.
std::size_t listFor(Level& level, const Selection& selection, double radius)
{
  for (std::size_t index = 0; index < level.lists.size(); ++index)
  {
    if (level.lists[index].selection == selection)
    {
      level.lists[index].radius = std::max(level.lists[index].radius, radius);
      return index;
    }
  }
  level.lists.push_back({ selection, radius });
  return level.lists.size() - 1;
}

void addPass(Level& level, const Selection& queries, double querySize, const Selection& sources,
  double sourceSize)
{
  const double radius = querySize + sourceSize;
  const std::size_t queryList = listFor(level, queries, radius);
  level.passes.push_back({ queryList, listFor(level, sources, radius), sourceSize });
}

} // namespace

double SizeClasses::ceilingOf(int sizeClass) const
{
  if (sizeClass == kLast)
  {
    return largestSize;
  }
  const std::int64_t bits = (rank(largestSize) - (kLast - sizeClass) + 1) << kDroppedBits;
  double ceiling = 0;
  std::memcpy(&ceiling, &bits, sizeof ceiling);
  return ceiling;
}

double SizeClasses::medianOf(const Histogram& histogram) const
{
  Histogram upTo(histogram.size());
  std::partial_sum(histogram.begin(), histogram.end(), upTo.begin());
  const auto middle = std::upper_bound(upTo.begin(), upTo.end() - 1, upTo.back() / 2);
  return ceilingOf(static_cast<int>(middle - upTo.begin()));
}

Sizes::Sizes(const PairRule& rule, const ValueSurvey& radii)
  : criterion_(rule.criterion)
{
  const auto radiusFor = [&](double value)
  { return rule.criterion == Criterion::Radius ? rule.radius : rule.radiusScale * value; };
  classes.largestSize = rule.sizeFor(radiusFor(radii.largest));
  smallestPositive = rule.sizeFor(radiusFor(radii.smallestPositive));
  summary_.zeroRadii = radii.zeros;
  summary_.largestRadius =
    rule.pairRadius(radiusFor(radii.largest), radiusFor(radii.secondLargest()));
}

CloudSummary Sizes::summarize(
  const Bounds& bounds, std::int64_t nonFinitePoints, const SizeClasses::Histogram& histogram) const
{
  CloudSummary summary = summary_;
  summary.nonFinitePoints = nonFinitePoints;
  // Under Support this is the median, since a stray point's radius may be as large as its distance
  // from the rest, and would make the cloud look flat.
  summary.typicalRadius = criterion_ == Criterion::Support
    ? greater(classes.medianOf(histogram), lesser(smallestPositive, summary.largestRadius))
    : summary.largestRadius;
  summary.bounds = bounds.ends();
  return summary;
}

std::vector<Level> planLevels(Criterion criterion, Roles queryRoles, Roles sourceRoles,
  const SizeClasses& classes, const SizeClasses::Histogram& histogram)
{
  const Selection queries{ queryRoles };
  const Selection sources{ sourceRoles };
  std::vector<Level> levels;
  int first = 0;
  const double points = std::accumulate(histogram.begin(), histogram.end(), 0.0);
  for (const int last : chooseLevelEnds(criterion, classes, histogram, points))
  {
    Level& level = levels.emplace_back();
    const double size = classes.ceilingOf(last);
    const Selection ownQueries = withClasses(queries, first, last);
    if (criterion == Criterion::Contact)
    {
      // A pair belongs to the level of its larger point.
      const Selection ownSources = withClasses(sources, first, last);
      addPass(level, ownQueries, size, ownSources, size);
      if (first > 0)
      {
        const double smaller = classes.ceilingOf(first - 1);
        addPass(level, ownQueries, size, withClasses(sources, 0, first - 1), smaller);
        addPass(level, withClasses(queries, 0, first - 1), smaller, ownSources, size);
      }
    }
    else
    {
      addPass(level, ownQueries, size, sources, 0);
    }
    first = last + 1;
  }
  return levels;
}

double firstLevelSize(
  const SizeClasses& classes, const SizeClasses::Histogram& histogram, std::size_t sources)
{
  return classes.ceilingOf(
    chooseLevelEnds(Criterion::Support, classes, histogram, static_cast<double>(sources)).front());
}

std::vector<ListPlan> planOctaves(
  Criterion criterion, const SizeClasses& classes, const SizeClasses::Histogram& histogram)
{
  constexpr int classesPerOctave = 4;
  std::vector<ListPlan> plans;
  for (int first = 0; first < SizeClasses::kCount; first += classesPerOctave)
  {
    const int last = first + classesPerOctave - 1;
    if (std::any_of(&histogram[first], &histogram[last] + 1, [](auto count) { return count > 0; }))
    {
      plans.push_back({ withClasses({}, criterion == Criterion::Radius ? 0 : first, last),
        classes.ceilingOf(last) });
    }
  }
  return plans;
}

} // namespace spindrift

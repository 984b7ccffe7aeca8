// Plans a search whose radii differ from point to point.
//
// One grid cannot serve radii that differ a hundredfold: small points would test too many
// candidates, or large ones would visit too many rows of cells. So points are grouped into classes
// by size, adjacent classes into levels, and each level gets its own cells. A pass then searches
// one selection of points, the sources, for the neighbors of another, the queries. Every (query,
// source) combination belongs to exactly one pass.
#pragma once

#include "core/base/survey.h"
#include "spindrift/detail/pair_rule.h"

#include <vector>

namespace spindrift
{

/// Logarithmic size classes, four per octave. The last class holds the largest size, and the first
/// holds all sizes that are too small for the other classes.
struct SizeClasses
{
  static constexpr int kCount = 256;
  static constexpr int kLast = kCount - 1;
  /// The number of points in each of the kCount classes.
  using Histogram = std::vector<std::uint32_t>;

  double largestSize = 0;

  SPINDRIFT_HD int classOf(double size) const
  {
    const std::int64_t below = rank(largestSize) - rank(std::fabs(size));
    return static_cast<int>(greater<std::int64_t>(kLast - below, 0));
  }

  /// An upper bound on the sizes in a class.
  double ceilingOf(int sizeClass) const;

  /// The ceiling of the class that holds the median size.
  double medianOf(const Histogram& histogram) const;

  /// An absolute class number: equal for all sizes in a class, and independent of `largestSize`.
  SPINDRIFT_HD static std::int64_t rank(double size) { return bitsOf(size) >> kDroppedBits; }

private:
  static constexpr int kDroppedBits = 50;
};

/// What a survey of the radii says of a cloud's sizes.
class Sizes
{
public:
  Sizes() = default;
  Sizes(const PairRule& rule, const ValueSurvey& radii);

  /// Fills in the summary, except for `dimension`, `tiltedPlane` and `sources`. The histogram is
  /// needed under Support only.
  CloudSummary summarize(const Bounds& bounds, std::int64_t nonFinitePoints,
    const SizeClasses::Histogram& histogram) const;

  SizeClasses classes;
  double smallestPositive = 0;

private:
  Criterion criterion_ = Criterion::Radius;
  CloudSummary summary_;
};

struct Selection
{
  Roles roles = kSources;
  int firstClass = 0;
  int lastClass = SizeClasses::kLast;

  SPINDRIFT_HD bool takesAllSizes() const
  {
    return firstClass == 0 && lastClass == SizeClasses::kLast;
  }

  bool operator==(const Selection& other) const
  {
    return roles == other.roles && firstClass == other.firstClass && lastClass == other.lastClass;
  }
};

/// Some points, to be sorted into cells for balls of up to `radius`.
struct ListPlan
{
  Selection selection;
  double radius = 0;
};

struct PassPlan
{
  /// Indices into the level's lists.
  std::size_t queries = 0;
  std::size_t sources = 0;
  /// The most that a source adds to a query's size to give r.
  double sourceSize = 0;
};

struct Level
{
  std::vector<ListPlan> lists;
  std::vector<PassPlan> passes;
};

/// Plans the levels of a search in which the points with `queryRoles` look for neighbors among the
/// points with `sourceRoles`.
std::vector<Level> planLevels(Criterion criterion, Roles queryRoles, Roles sourceRoles,
  const SizeClasses& classes, const SizeClasses::Histogram& histogram);

/// Under Support, the largest size in the first level, if each level sorts this many sources.
double firstLevelSize(
  const SizeClasses& classes, const SizeClasses::Histogram& histogram, std::size_t sources);

/// One list of sources for each octave of sizes that is not empty.
std::vector<ListPlan> planOctaves(
  Criterion criterion, const SizeClasses& classes, const SizeClasses::Histogram& histogram);

} // namespace spindrift

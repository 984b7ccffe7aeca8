// The radial distribution function g(r): how many sources lie at each distance from a query, as a
// multiple of what an even spread would give.
#pragma once

#include "spindrift/analysis.h"
#include "spindrift/kernels.h"

#include <algorithm>

namespace spindrift
{

struct RadialDistribution : Analysis
{
  static constexpr const char* kName = "Radial Distribution";
  static constexpr Criteria kCriteria = criteriaOf(Criterion::Radius);

  /// Counts the ordered (query, source) pairs in equal bins from 0 to the radius. A distance on a
  /// bin edge goes to the upper bin, and the radius itself to the last bin.
  Histogram pairs;
  Histogram queries{ this, "Queries", 1 };
  NeighborCounts counts{ this };

  explicit RadialDistribution(int bins)
    : pairs(this, "Count", bins)
  {
    require(bins >= 1 && bins <= Histogram::kMostEntries, "NumberOfBins", bins,
      text("from 1 to ", Histogram::kMostEntries));
  }

  static void check(const SearchParameters& search)
  {
    require(search.radius > 0, search.radiusName, search.radius, "positive");
  }

  struct State
  {
    double binsPerLength;
    double bins;
    PointId query;
    PointId count;
  };

  SPINDRIFT_HD State begin(PointId query) const
  {
    return { pairs.components / context.rule.radius, static_cast<double>(pairs.components), query,
      0 };
  }

  template <class Real>
  SPINDRIFT_HD void add(State& state, const Neighbor<Real>& neighbor) const
  {
    const Real place = quickRoot(neighbor.squaredDistance) * static_cast<Real>(state.binsPerLength);
    int bin = static_cast<int>(place);
    // Near a bin edge the exact distance decides, so that all back ends get the same counts.
    const Real doubt = 16 * std::numeric_limits<Real>::epsilon() * static_cast<Real>(state.bins);
    if (std::fabs(place - static_cast<Real>(bin) - Real(0.5)) > Real(0.5) - doubt)
    {
      const double distance = std::sqrt(exactSquaredDistance(state.query, neighbor.id));
      bin = static_cast<int>(distance * state.bins / context.rule.radius);
    }
    pairs.add(state.query, lesser(bin, pairs.components - 1));
    ++state.count;
  }

  SPINDRIFT_HD void finish(const State& state, PointId query) const
  {
    queries.add(query, 0);
    counts.set(query, state.count);
  }
};

/// The space that a cloud is taken to fill.
struct FilledRegion
{
  /// An area in 2-D, and a length in 1-D.
  double volume = 1;
  /// The fraction of the pairs at the largest radius that the region's open faces do not cut off.
  /// It is 1 if there are no open faces.
  double pairsKept = 1;
  /// The fraction of the periodic box that the cloud's bounds cover, with a margin of one radius.
  double covered = 1;
};

/// regionOf() in a tilted box. Throws if the box and the cloud's bounds do not tell the volume.
SPINDRIFT_EXPORT FilledRegion regionInTiltedBox(const CloudSummary& cloud, const PeriodicBox& box);

/// The periodic box along periodic axes, and the cloud's bounding box along open axes.
inline FilledRegion regionOf(const CloudSummary& cloud, const PeriodicBox& box)
{
  if (isTilted(box))
  {
    return regionInTiltedBox(cloud, box);
  }
  const auto extentOf = [&](int axis)
  { return greater(cloud.bounds[2 * axis + 1] - cloud.bounds[2 * axis], 0.0); };
  const auto& plane = cloud.tiltedPlane;
  // Sorts to the front the axes that the cloud fills: those of the largest extent or, for a tilted
  // plane, those least aligned with its normal.
  std::array<std::pair<double, int>, 3> axes;
  for (int axis = 0; axis < 3; ++axis)
  {
    axes.at(axis) = {
      plane && cloud.dimension == 2 ? std::fabs(plane->normal[axis]) : -extentOf(axis), axis
    };
  }
  std::sort(axes.begin(), axes.end());

  FilledRegion region;
  for (int place = 0; place < cloud.dimension; ++place)
  {
    const int axis = axes.at(place).second;
    const double length = box.periodic[axis] ? box.bounds[2 * axis + 1] - box.bounds[2 * axis]
      : cloud.dimension == 1                 ? std::hypot(extentOf(0), extentOf(1), extentOf(2))
                                             : extentOf(axis);
    region.volume *= length;
    region.covered *=
      box.periodic[axis] ? lesser(1.0, (extentOf(axis) + cloud.largestRadius) / length) : 1;
    // In 3-D a pair's mean extent along one axis is half its distance. In 1-D and 2-D it is more.
    region.pairsKept *=
      box.periodic[axis] ? 1 : greater(0.0, 1 - cloud.largestRadius / (2 * length));
  }
  region.volume /= plane && cloud.dimension == 2 ? axes[2].first : 1;
  return region;
}

/// The curves that follow from the counts of a RadialDistribution, with one value for each bin.
struct RadialCurves
{
  /// g is pairs * volume / (queries * sources * shell), with the exact volume of the bin's shell.
  RadialCurves(const Span<const std::int64_t>& pairs, std::int64_t queries,
    const CloudSummary& cloud, double volume)
  {
    const double width = cloud.largestRadius / static_cast<double>(pairs.size);
    const auto perQuery = [&](std::int64_t count)
    { return static_cast<double>(count) / static_cast<double>(queries); };
    const auto expectedWithin = [&](double bins)
    {
      return static_cast<double>(cloud.sources) * unitBall(cloud.dimension) *
        std::pow(bins * width / std::pow(volume, 1.0 / cloud.dimension), cloud.dimension);
    };
    std::int64_t total = 0;
    for (std::size_t bin = 0; bin < pairs.size; ++bin)
    {
      const auto start = static_cast<double>(bin);
      total += pairs.data[bin];
      r.push_back((start + 0.5) * width);
      g.push_back(perQuery(pairs.data[bin]) / (expectedWithin(start + 1) - expectedWithin(start)));
      coordination.push_back(perQuery(total));
    }
    meanG = perQuery(total) / expectedWithin(static_cast<double>(pairs.size));
  }

  /// The bins' centres.
  std::vector<double> r;
  std::vector<double> g;
  /// A query's mean number of neighbors up to the end of the bin.
  std::vector<double> coordination;
  /// The mean of g over the whole search ball.
  double meanG;
};

} // namespace spindrift

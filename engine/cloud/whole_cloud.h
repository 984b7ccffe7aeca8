// The checks and the summary of a search, for a cloud that is spread over ranks.
#pragma once

#include "core/base/progress.h"
#include "core/search/levels.h"
#include "spindrift/all_gather.h"
#include "spindrift/fields.h"

namespace spindrift
{

class CrowdingGuard;
struct SampledPoint;

class SPINDRIFT_EXPORT WholeCloud
{
public:
  /// Each rank passes its partition, in host memory that must outlive this object. Under
  /// Criterion::Nearest the summary is that of a radius of 0. `progress` is only polled for aborts.
  WholeCloud(
    const Cloud& part, SearchParameters parameters, AllGather gather, Progress progress = {});

  const CloudSummary& summary() const { return summary_; }

  /// The number of queries, without duplicate points. If some points are only queries or only
  /// sources, the duplicate points are included.
  std::int64_t particles() const { return isOneSided_ ? queries_ : summary_.sources; }

  struct Estimate
  {
    double meanNeighbors = 0;
    /// Pairs per entry of the neighbor table: 1/2 if all neighbors are mutual, and at most 1.
    double pairsPerEntry = 0.5;
  };

  /// Estimates the neighbor counts from a sample. The result is exact for up to 2,048 particles.
  Estimate estimateNeighbors() const;

  /// The mean number of neighbors, if a small sample leaves no doubt that it is above the limit.
  std::optional<double> meanNeighborsIfFarAbove(double limit) const;

  /// Refuses neighbor counts that add up to more than MaximumMeanNeighbors allows.
  void checkTotal(std::int64_t entries) const;

private:
  CrowdingGuard crowdingGuard() const;

  struct Sample
  {
    std::vector<SampledPoint> points;
    std::vector<Role> roles;
    std::vector<std::int32_t> types;
  };

  /// A sample from all partitions. Each point except duplicates is drawn with probability `share`.
  Sample thinned(double share) const;

  /// The sources of the largest size classes, from all partitions. It takes as many classes as hold
  /// at most `most` points together. Empty if that gives `tooFew` points or fewer.
  std::vector<SampledPoint> largestSpheres(double tooFew, double most) const;

  template <class Accepts>
  Sample gatherWhere(const Accepts& accepts) const;

  SearchParameters parameters_;
  AllGather gather_;
  Progress progress_;
  CloudView part_;
  PairRule rule_;
  SizeClasses classes_;
  SizeClasses::Histogram histogram_ = SizeClasses::Histogram(SizeClasses::kCount, 0);
  std::int64_t size_ = 0;
  std::int64_t queries_ = 0;
  bool isOneSided_ = false;
  CloudSummary summary_;
};

/// findDimension(), for a cloud that is spread over ranks.
void findDimensionOfWhole(CloudSummary& summary, const Periods& periods, std::int64_t particles,
  const CloudView& part, const AllGather& gather, const Progress& progress);

/// Throws if a point of these roles has a value that is negative or not finite.
SPINDRIFT_EXPORT void checkHostValues(
  const Cloud& cloud, const RealInput& values, const std::string& name, Roles roles);

/// The distances over which particles affect the cells of a surface mesh.
struct SPINDRIFT_EXPORT MeshReach
{
  /// Throws if the parameters are bad.
  MeshReach(const MeshParameters& parameters, const CloudSummary& cloud);

  /// An upper bound on the distance from a cell's centre to the nearest particle.
  double nearest;
  /// Particles farther than this from a cell's centre do not affect its vertices or normals.
  double farthest;
};

} // namespace spindrift

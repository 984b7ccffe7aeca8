// The checks and the summary of a search, for a cloud that is spread over processes.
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
  /// Each process gives its part, in host memory, which must outlive this. Under Criterion::Nearest
  /// the summary is that of a radius of 0. `progress` only gets chances to abort the work.
  WholeCloud(const Cloud& part, SearchParameters parameters, AllGather gather,
    const Progress& progress = {});

  const CloudSummary& summary() const { return summary_; }

  /// The queries that are not copies. Where there are several roles, the copies are counted too.
  std::int64_t particles() const { return isOneSided_ ? queries_ : summary_.sources; }

  struct Estimate
  {
    double meanNeighbors = 0;
    /// The pairs for each entry of the table: 1/2 if all neighbors are mutual, and at most 1.
    double pairsPerEntry = 0.5;
  };

  /// From a sample. It is exact for up to 2,048 particles.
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
  };

  /// From all parts. Each point that is not a copy is taken with this probability.
  Sample thinned(double share) const;

  /// Of all parts, the particles of as many of the largest size classes as stay within `most`.
  /// None if those are `tooFew` or fewer.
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

/// findDimension(), for a cloud that is spread over processes.
void findDimensionOfWhole(CloudSummary& summary, std::int64_t particles, const CloudView& part,
  const AllGather& gather, const Progress& progress);

/// Throws if a point of these roles has a value that is negative or not finite.
SPINDRIFT_EXPORT void checkHostValues(
  const Cloud& cloud, const RealInput& values, const std::string& name, Roles roles);

/// How far a mesh's cells depend on particles.
struct SPINDRIFT_EXPORT MeshReach
{
  /// Throws if the parameters are bad.
  MeshReach(const MeshParameters& parameters, const CloudSummary& cloud);

  /// No cell's centre is farther from the nearest particle.
  double nearest;
  /// No particle farther from a cell's centre changes its vertices or normals.
  double farthest;
};

} // namespace spindrift

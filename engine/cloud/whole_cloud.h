// The checks and the summary of a search, for a cloud that is spread over processes.
#pragma once

#include "core/search/levels.h"
#include "spindrift/all_gather.h"
#include "spindrift/fields.h"

namespace spindrift
{

class CrowdingGuard;
class Progress;
struct SampledPoint;

class SPINDRIFT_EXPORT WholeCloud
{
public:
  /// Each process gives its part, in host memory, which must outlive this. Under Criterion::Nearest
  /// the summary is that of a radius of 0. `goesOn` may abort the work, as Execution::progress
  /// does.
  WholeCloud(
    const Cloud& part, SearchParameters parameters, AllGather gather, ProgressCallback goesOn = {});

  const CloudSummary& summary() const { return summary_; }

  /// Those that are others' neighbors.
  std::int64_t particles() const { return particles_; }

  /// A particle's mean number of neighbors, from a sample. It is exact for up to 2,048 particles.
  double estimateMeanNeighbors() const;

  /// The same, if a smaller sample leaves no doubt that it is above the limit.
  std::optional<double> meanNeighborsIfFarAbove(double limit) const;

  /// Refuses neighbor counts that add up to more than MaximumMeanNeighbors allows.
  void checkTotal(std::int64_t entries) const;

private:
  CrowdingGuard crowdingGuard() const;

  /// Of all parts. Each particle is taken with this probability.
  std::vector<SampledPoint> thinned(double share) const;

  /// Of all parts, the particles of as many of the largest size classes as stay within `most`.
  /// None if those are `tooFew` or fewer.
  std::vector<SampledPoint> largestSpheres(double tooFew, double most) const;

  template <class Accepts>
  std::vector<SampledPoint> gatherWhere(const Accepts& accepts) const;

  SearchParameters parameters_;
  AllGather gather_;
  ProgressCallback goesOn_;
  CloudView part_;
  PairRule rule_;
  SizeClasses classes_;
  SizeClasses::Histogram histogram_ = SizeClasses::Histogram(SizeClasses::kCount, 0);
  std::int64_t size_ = 0;
  std::int64_t particles_ = 0;
  /// Those that get results.
  std::int64_t points_ = 0;
  CloudSummary summary_;
};

/// findDimension(), for a cloud that is spread over processes.
void findDimensionOfWhole(CloudSummary& summary, std::int64_t particles, const CloudView& part,
  const AllGather& gather, const Progress& progress);

/// Throws if a point that takes part has a value that is negative or not finite.
SPINDRIFT_EXPORT void checkHostValues(
  const Cloud& cloud, const RealInput& values, const std::string& name);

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

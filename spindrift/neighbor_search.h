#pragma once

#include "execution.h"
#include "fields.h"

#include <optional>

namespace spindrift
{

class AnalysisJob;
struct ClusterTableInputs;
struct ClusterTableOutputs;

/// The neighbors of every point of one cloud. Its roles say which points are queries and sources.
///
/// Each array may be in host or device memory; the CPU back end takes host memory only. The inputs
/// and the stream must outlive the search, unchanged. Results are complete when a call returns,
/// and the same bytes on every run. Failures are thrown as spindrift::Error or std::bad_alloc.
class SPINDRIFT_EXPORT NeighborSearch
{
public:
  NeighborSearch(Cloud cloud, SearchParameters parameters, Execution execution = {});
  NeighborSearch(const NeighborSearch&) = delete;
  NeighborSearch& operator=(const NeighborSearch&) = delete;
  ~NeighborSearch();

  /// GPU or CPU. Under Auto, a failure of the GPU moves a search of host arrays to the CPU.
  Backend backend() const;

  /// What made the GPU fail, if the search has moved to the CPU.
  const std::string& gpuFailure() const;

  const Placement& placement() const;

  /// The number of pieces: more than 1 if a search of host arrays does not fit the GPU's memory.
  std::size_t pieces() const;

  CloudSummary summary() const;

  /// Under Criterion::Nearest, each point's distance to its k-th neighbor, which the constructor
  /// has found. Points that take no part get NaN.
  void nearestDistances(const RealOutput& distances);

  /// Returns the sizes that table() and pairs() need. `counts` is empty or has one entry per point.
  NeighborTotals count(const Span<PointId>& counts = {});

  /// The neighbors of point i are ids[offsets[i]] up to ids[offsets[i + 1]], in no stated order.
  /// `offsets` has one entry more than the cloud has points.
  void table(const Span<std::int64_t>& offsets, const Span<PointId>& ids);

  /// Each pair of a query and a source once, with first < second, in ascending order of `first`.
  void pairs(const PairOutputs& outputs);

  /// The length of the list of pairsInAnyOrder(). It takes about half as long as count().
  std::int64_t countPairsInAnyOrder();

  /// The pairs of pairs(), with first < second, but in the order that is fastest to find. That
  /// order is the same on every run, but may differ between back ends and between releases.
  void pairsInAnyOrder(const PairOutputs& outputs);

  /// Runs an analysis: one from spindrift/analyses/, or one's own (see analysis.h). As in
  /// `search.run(analysis)`, or `search.run({ analysis, volumeParameters })`.
  void run(const AnalysisJob& job);

  /// The SPH density, with r as the support radius. `counts` is as for count().
  void density(const DensityParameters& parameters, const RealOutput& density,
    const Span<PointId>& counts = {});

  /// Each point's mass divided by its density, or 0 if its mass or its density is 0.
  void volumes(const VolumeParameters& parameters, const Span<double>& volumes);

  /// The field's derivatives, exact where it is linear. Points without a result get NaN.
  void gradient(
    const VolumeParameters& parameters, const FieldInput& field, const GradientOutputs& outputs);

  void freeSurface(const DensityParameters& parameters, const SurfaceOutputs& outputs);

  /// The connected groups of neighbors. Returns how many have at least `minimumSize` particles.
  /// Under Criterion::Radius, the time does not grow with the number of neighbors, so
  /// `maximumMeanNeighbors` can be infinite.
  PointId clusters(const ClusterOutputs& outputs, PointId minimumSize = 1);

  /// For Particle Clusters. Its arguments are in detail/, are not checked, and may change.
  void clusterTable(const ClusterTableInputs& inputs, const ClusterTableOutputs& outputs);

  /// Sets the inputs of resample() and mesh(). The arrays must stay valid and unchanged until the
  /// last call of those two.
  void setFields(ResampleParameters parameters);

  /// The fields at any points, given as x, y and z of each in turn. Only the first call after
  /// setFields() copies and sorts the particles.
  void resample(const RealInput& targets, const ResampleOutputs& outputs);

  /// The fluid's surface, from the volumes of setFields(): closed and oriented triangles, or lines
  /// for a cloud in a plane. In a periodic box it is closed at the faces.
  void mesh(const MeshParameters& parameters, const MeshAllocator& allocate);

private:
  class State;
  std::unique_ptr<State> state_;
};

} // namespace spindrift

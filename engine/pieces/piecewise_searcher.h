// Searches a cloud that is too large for the device, piece by piece. Host arrays only.
#pragma once

#include "engine/cloud/parts.h"
#include "engine/cloud/whole_cloud.h"
#include "engine/pieces/divided_cloud.h"

namespace spindrift::pieces
{

class PiecewiseSearcher final : public Searcher
{
public:
  PiecewiseSearcher(MakeSearcher makeSearcher, const Cloud& cloud,
    const SearchParameters& parameters, const Progress& progress);

  std::size_t pieces() const { return divided_.pieces(); }

  CloudSummary summary() const override { return whole_.summary(); }
  void nearestDistances(const RealOutput& distances) override;
  NeighborTotals count(const Span<PointId>& counts, const Progress& progress) override;
  void fillTable(
    const Span<std::int64_t>& offsets, const Span<PointId>& ids, const Progress& progress) override;
  void fillPairs(const PairOutputs& outputs, const Progress& progress) override;
  void run(const AnalysisJob& job, const Progress& progress) override;
  void volumes(const VolumeParameters& parameters, const Span<double>& volumes,
    const Progress& progress) override;
  PointId clusters(
    PointId minimumSize, const ClusterOutputs& outputs, const Progress& progress) override;
  void clusterTable(const ClusterTableInputs& inputs, const ClusterTableOutputs& outputs) override;
  void resample(const ResampleParameters& parameters, const Cloud& targets,
    const ResampleOutputs& outputs, const Progress& progress) override;
  void mesh(const ResampleParameters& fields, const MeshParameters& parameters,
    const MeshAllocator& allocate, const Progress& progress) override;
  void forgetFields() override { fieldVolumes_ = {}; }

private:
  std::size_t size() const { return divided_.cloud().size(); }

  /// The parameters with the sub-cloud's masses and the whole cloud's dimension.
  DensityParameters forPiece(const DensityParameters& parameters, SubCloud& subCloud) const;
  void checkMasses(const DensityParameters& parameters) const;

  Span<const double> fieldVolumes(const VolumeParameters& parameters, const Progress& progress);

  WholeCloud whole_;
  DividedCloud divided_;
  cpu::Buffer<PointId> counts_;
  cpu::Buffer<PointId> pairCounts_;
  NeighborTotals totals_;
  cpu::Buffer<double> fieldVolumes_;
};

} // namespace spindrift::pieces

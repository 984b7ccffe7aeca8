// What the engine asks of a back end. Arguments have been checked, and results are complete on
// return.
#pragma once

#include "core/base/progress.h"
#include "spindrift/fields.h"

#include <memory>

namespace spindrift
{

class AnalysisJob;
struct ClusterTableInputs;
struct ClusterTableOutputs;

class Searcher
{
public:
  Searcher() = default;
  Searcher(const Searcher&) = delete;
  Searcher& operator=(const Searcher&) = delete;
  virtual ~Searcher() = default;

  virtual CloudSummary summary() const = 0;
  virtual void nearestDistances(const RealOutput& distances) = 0;
  /// Only the first call searches. Later calls return the stored counts.
  virtual NeighborTotals count(const Span<PointId>& counts, const Progress& progress) = 0;

  // Call count() before fillTable() or fillPairs().
  virtual void fillTable(
    const Span<std::int64_t>& offsets, const Span<PointId>& ids, const Progress& progress) = 0;
  virtual void fillPairs(const PairOutputs& outputs, const Progress& progress) = 0;

  /// Only the first call searches. Call it before fillPairsInAnyOrder().
  virtual std::int64_t countPairsInAnyOrder(const Progress& progress)
  {
    return count({}, progress).pairs;
  }
  virtual void fillPairsInAnyOrder(const PairOutputs& outputs, const Progress& progress)
  {
    fillPairs(outputs, progress);
  }

  virtual void run(const AnalysisJob& job, const Progress& progress) = 0;
  virtual void volumes(
    const VolumeParameters& parameters, const Span<double>& volumes, const Progress& progress) = 0;
  virtual PointId clusters(
    PointId minimumSize, const ClusterOutputs& outputs, const Progress& progress) = 0;
  virtual void clusterTable(
    const ClusterTableInputs& inputs, const ClusterTableOutputs& outputs) = 0;

  // resample() and mesh() read the fields' parameters only on the first call, and on the first call
  // after forgetFields().
  virtual void resample(const ResampleParameters& parameters, const Cloud& targets,
    const ResampleOutputs& outputs, const Progress& progress) = 0;
  virtual void mesh(const ResampleParameters& fields, const MeshParameters& parameters,
    const MeshAllocator& allocate, const Progress& progress) = 0;

  virtual void forgetFields() = 0;
};

/// A back end's own searcher, which can also search one piece of a larger cloud.
class BackendSearcher : public Searcher
{
public:
  /// The radii with which Criterion::Support gives the neighbors that Nearest has found.
  virtual void nearestRadii(const Span<double>& radii) = 0;

  /// For each point, the number of pairs in which it is `first`. Call count() before.
  virtual void countPairs(const Span<PointId>& counts) = 0;

  /// Skips the flagged points as queries. They stay sources, and get the results of hidden points.
  virtual void skip(const Span<const bool>& flags) = 0;

  /// Makes the table and the pair list name each point by its entry in `newIds`, which must ascend.
  virtual void renumber(const Span<const PointId>& newIds) = 0;

  /// Takes a share in the owner of an input.
  void keepAlive(std::shared_ptr<const void> input) { input_ = std::move(input); }

private:
  std::shared_ptr<const void> input_;
};

using MakeSearcher = std::function<std::unique_ptr<BackendSearcher>(
  const Cloud&, const SearchParameters&, const Progress&)>;

} // namespace spindrift

#pragma once

#include "neighbor_search.h"

namespace spindrift
{

/// The neighbors that some points, the queries, have among other points, the sources.
///
/// A QuerySearch copies both sets into one cloud, with the sources first, and takes host arrays
/// only. For device arrays, give a NeighborSearch such a cloud, with the roles Source and Query.
///
/// Outputs have one value per query. Masses, densities and volumes have one per source. Radii and
/// an analysis's inputs have the sources' values followed by the queries'.
class SPINDRIFT_EXPORT QuerySearch
{
public:
  /// Both arrays hold x, y and z of each point in turn.
  QuerySearch(const RealInput& sources, const RealInput& queries, SearchParameters parameters,
    Execution execution = {});
  QuerySearch(const QuerySearch&) = delete;
  QuerySearch& operator=(const QuerySearch&) = delete;
  ~QuerySearch();

  /// The search of the joined cloud. Ask it for the back end and the summary.
  const NeighborSearch& joined() const;

  /// Returns the length of the table. `counts` is empty or has one entry for each query.
  std::int64_t count(const Span<PointId>& counts = {});

  /// The neighbors of query i are the sources ids[offsets[i]] up to ids[offsets[i + 1]].
  void table(const Span<std::int64_t>& offsets, const Span<PointId>& ids);

  /// Under Criterion::Nearest, each query's distance to its k-th source.
  void nearestDistances(const RealOutput& distances);

  void run(const AnalysisJob& job);

private:
  class State;
  std::unique_ptr<State> state_;
};

} // namespace spindrift

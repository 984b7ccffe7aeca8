// Neighbor lists in the forms that array libraries and learning codes take.
#pragma once

#include "neighbor_search.h"

namespace spindrift
{

/// The coordinates, the queries and every output are all in host memory, or all in device memory.
struct GraphInput
{
  Cloud cloud;
  /// Separate points that look for neighbors in the cloud: x, y and z of each in turn.
  std::optional<RealInput> queries = {};
  /// For a batch of clouds that do not see each other: the id at which each starts, followed by the
  /// number of points. `queryStarts` is the same for the queries.
  std::vector<std::int64_t> starts = {};
  std::vector<std::int64_t> queryStarts = {};
  /// One box for each cloud. Empty: all have SearchParameters::box.
  std::vector<PeriodicBox> boxes = {};
};

struct ListOrder
{
  /// Whether the list has both (i, j) and (j, i), in ascending order of the first id. A list of
  /// separate queries is always full: the first id is a query's, and the second a source's.
  bool full = false;
  /// By the first id, then by the second, and then by the shift.
  bool sorted = false;
};

/// Any array may be left empty. Only a full list has a table.
struct ListOutputs
{
  Span<Pair> pairs;
  /// The table, as in NeighborSearch::table().
  Span<std::int64_t> offsets;
  Span<PointId> ids;
  RealOutput distances;
  /// From the first point to the image of the second.
  RealOutput vectors;
  /// Under Contact only.
  RealOutput overlaps;
  Span<Shift> shifts;
  /// If false, arrays in device memory are complete only for later work in Execution::stream, and
  /// the points must last until then.
  bool waits = true;
};

/// Provides the arrays for a list with this many entries.
using ListAllocator = std::function<ListOutputs(std::size_t entries)>;

/// The lists of one cloud or of a batch, under the rules of NeighborSearch. Separate queries and
/// batches take Criterion::Radius or Criterion::Nearest, and neither roles nor type cutoffs.
class SPINDRIFT_EXPORT NeighborGraph
{
public:
  NeighborGraph(GraphInput input, const SearchParameters& parameters, const Execution& execution);
  NeighborGraph(const NeighborGraph&) = delete;
  NeighborGraph& operator=(const NeighborGraph&) = delete;
  ~NeighborGraph();

  /// The number of separate queries or, if there are none, of points.
  std::size_t rows() const;

  /// The points and queries that have a NaN or infinite coordinate, and so no neighbors.
  std::int64_t nonFinitePoints() const;

  /// What made the GPU fail, if a search has moved to the CPU.
  std::string gpuFailure() const;

  /// For every other question. Throws for a batch, and for separate queries.
  NeighborSearch& search();

  /// Under any criterion but Nearest.
  void list(const ListOrder& order, const ListAllocator& allocate);

  /// Under Nearest, the k neighbors of each row: nearest first, and ties by lowest id. If a cloud
  /// of a batch has too few points, a row ends in ids of -1 at an infinite distance. So does the
  /// whole row of a point that takes no part.
  void nearest(const Span<PointId>& ids, const RealOutput& distances);

private:
  class State;
  std::unique_ptr<State> state_;
};

} // namespace spindrift

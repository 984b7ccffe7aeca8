// What NeighborGraph asks of the memory that holds its points. Arguments have been checked.
#pragma once

#include "spindrift/neighbor_graph.h"

namespace spindrift::graph
{

class Lister
{
public:
  Lister() = default;
  Lister(const Lister&) = delete;
  Lister& operator=(const Lister&) = delete;
  virtual ~Lister() = default;

  virtual std::int64_t nonFinitePoints() const = 0;
  virtual std::string gpuFailure() const = 0;
  /// That of the first cloud.
  virtual NeighborSearch& search() = 0;
  virtual void list(const ListOrder& order, const ListAllocator& allocate) = 0;
  virtual void nearest(const Span<PointId>& ids, const RealOutput& distances) = 0;
};

/// Everything is filled in: `starts`, `queryStarts` and `boxes` too.
struct Job
{
  GraphInput input;
  SearchParameters parameters;
  Execution execution;
};

} // namespace spindrift::graph

namespace spindrift::cuda
{

std::unique_ptr<graph::Lister> makeLister(
  const std::shared_ptr<Context>& context, const graph::Job& job);

} // namespace spindrift::cuda

// What the engine asks of a back end. Arguments have been checked, and results are complete on
// return.
#pragma once

#include "core/progress.h"

namespace spindrift
{

class Searcher
{
public:
  Searcher() = default;
  Searcher(const Searcher&) = delete;
  Searcher& operator=(const Searcher&) = delete;
  virtual ~Searcher() = default;

  virtual CloudSummary summary() const = 0;
  virtual NeighborTotals count(const Span<PointId>& counts, const Progress& progress) = 0;

  // These two need count() first.
  virtual void fillTable(
    const Span<std::int64_t>& offsets, const Span<PointId>& ids, const Progress& progress) = 0;
  virtual void fillPairs(const PairOutputs& outputs, const Progress& progress) = 0;

  virtual void density(const DensityParameters& parameters, const RealOutput& density,
    const Span<PointId>& counts, const Progress& progress) = 0;
};

} // namespace spindrift

// Tells whether a cloud is locally a curve, a surface or a solid. A scan fills a 3-D box, but its
// neighbor counts grow only with the square of the radius. The answer affects only speed.
#pragma once

#include "core/search/nearest/bracket.h"
#include "core/search/search.h"
#include "spindrift/symmetric_matrix.h"

#include <algorithm>

namespace spindrift::nearest
{

/// Points sorted into cells that are `reach` wide.
struct SortedPoints
{
  CloudView cloud;
  CellGrid grid;
  double reach;
  const Slot* starts;
  const PointId* ids;

  /// The number of points in the cells around a position.
  SPINDRIFT_HD Slot candidatesAt(const Position& position) const
  {
    Slot candidates = 0;
    for (CellRuns runs(grid, position, reach); !runs.done();)
    {
      const CellRange run = runs.next();
      candidates += starts[run.first + run.count] - starts[run.first];
    }
    return candidates;
  }
};

/// The number of directions in which the points around a sampled point spread. It is 0 if the cells
/// are too wide or too narrow to tell.
struct LocalDimension
{
  SortedPoints sorted;
  std::size_t slotsPerSample;
  float mostCandidates;

  SPINDRIFT_HD int operator()(std::size_t index) const
  {
    const Position centre =
      sorted.cloud.position(sorted.ids[index * slotsPerSample + scramble(index) % slotsPerSample]);
    const Slot candidates = sorted.candidatesAt(centre);
    if (static_cast<float>(candidates) > mostCandidates)
    {
      return 0;
    }
    SymmetricMatrix spread{};
    int neighbors = 0;
    for (CellRuns runs(sorted.grid, centre, sorted.reach); !runs.done();)
    {
      const CellRange run = runs.next();
      for (Slot slot = sorted.starts[run.first]; slot < sorted.starts[run.first + run.count];
           slot += 1 + candidates / tuning::kGuessSample)
      {
        Position offset = sorted.cloud.position(sorted.ids[slot]);
        accumulate(offset, -1, centre);
        offset = scaled(offset, 1 / sorted.reach);
        const bool isNeighbor = dot(offset, offset) < 1;
        spread.addOuterProduct(1, isNeighbor ? offset : Position{});
        neighbors += isNeighbor ? 1 : 0;
      }
    }
    const Eigensystem axes(spread);
    const double least = 0.1 * axes.valueInPlace(0);
    return neighbors < 8              ? 0
      : axes.valueInPlace(2) >= least ? 3
      : axes.valueInPlace(1) >= least ? 2
                                      : 1;
  }
};

/// Returns the dimension that most of a sample has, or else that of `target`.
template <class Device>
int localDimension(
  Device& device, const SortedPoints& sorted, std::size_t size, const Target& target)
{
  const std::size_t samples = lesser(tuning::kGuessSample, size);
  // Points with more candidates than this are sorted again, into smaller cells.
  const float mostCandidates = 48 * target.wanted();
  const auto votes = downloaded(
    device, tabulate(device, samples, LocalDimension{ sorted, size / samples, mostCandidates }));
  for (int dimension = 1; dimension <= 3; ++dimension)
  {
    if (2 * static_cast<std::size_t>(std::count(votes.begin(), votes.end(), dimension)) > samples)
    {
      return dimension;
    }
  }
  return target.dimension;
}

} // namespace spindrift::nearest

// Constants that change the speed of both back ends, and never a pair.
#pragma once

#include <cstddef>

namespace spindrift::tuning
{

/// The size of the cell table, at four bytes a cell.
constexpr std::size_t kCellsPerPoint = 3;

/// Narrow cells along x trim the ends of each run. In a folded grid they also add collisions.
constexpr int kCellsPerReachInX = 4;
constexpr int kFoldedCellsPerReachInX = 2;

/// What one more level costs for each point that it sorts, in units of one well-fitted query.
constexpr double kSupportLevelCost = 0.3;
constexpr double kContactLevelCost = 16;

/// A sample of the cells' occupancy is sized to hold this many pairs that share a cell, at the
/// limit.
constexpr double kSampledPairsInCells = 16;

/// Under Support, cells more than this much wider than a query's radius may take in a dense region.
/// It is then charged for every source, at this many to one well-fitted query.
constexpr double kSafeWidening = 2.6;
constexpr double kCandidatesPerQuery = 200;

/// In the search for k-th neighbors, the cells of a level leave room for the radii to grow: a
/// little when at most the given share of the points is left, and much for the last few.
constexpr double kMinorityShare = 0.125;
constexpr double kMinorityHeadroom = 1.25;
constexpr int kStragglers = 64;
constexpr double kStragglerHeadroom = 16;

/// Between two reports of progress.
constexpr std::size_t kPairsMeasuredTogether = std::size_t{ 1 } << 23U;

/// A mesh's bricks are sampled this many at a time, at 256 bytes each.
constexpr std::size_t kBricksPerBatch = std::size_t{ 1 } << 19U;

/// The cell lists kept between counting and filling hold at most this many copies of the cloud.
constexpr std::size_t kRetainedCopies = 6;

/// A round of the search for k-th neighbors keeps this many distances.
constexpr int kNearestKept = 16;

/// The points from which that search guesses its first cells.
constexpr std::size_t kGuessSample = 128;

/// A pass of the resampler takes this many components, of whichever fields.
constexpr std::size_t kChannelsPerPass = 4;

} // namespace spindrift::tuning

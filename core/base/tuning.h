// Constants that affect the speed of both back ends, but never which pairs are found.
#pragma once

#include <cstddef>
#include <cstdint>

namespace spindrift::tuning
{

/// The cell table has at most about this many cells per point, at four bytes a cell.
constexpr std::size_t kCellsPerPoint = 3;

/// Narrower cells along x fit each run of cells more tightly to the search ball. In a folded grid
/// they also cause more hash collisions.
constexpr int kCellsPerReachInX = 4;
constexpr int kFoldedCellsPerReachInX = 2;

/// The cost of one more level, per point that it sorts. The unit is the cost of one query in cells
/// that fit its radius.
constexpr double kSupportLevelCost = 0.3;
constexpr double kContactLevelCost = 16;

/// The sample that estimates cell occupancy is sized so that, at the occupancy limit, this many of
/// its pairs share a cell.
constexpr double kSampledPairsInCells = 16;

/// Under Support, cells more than kSafeWidening times as wide as a query needs may take in a dense
/// region. The planner then assumes that the query tests every source, and that kCandidatesPerQuery
/// tests cost as much as one query in cells that fit its radius.
constexpr double kSafeWidening = 2.6;
constexpr double kCandidatesPerQuery = 200;

/// In the search for k-th neighbors, a level's cells are widened so that the radii can grow: by
/// kMinorityHeadroom once at most kMinorityShare of the points are left, and by kStragglerHeadroom
/// for the last kStragglers points.
constexpr double kMinorityShare = 0.125;
constexpr double kMinorityHeadroom = 1.25;
constexpr int kStragglers = 64;
constexpr double kStragglerHeadroom = 16;

/// The number of pairs that are measured between two progress reports.
constexpr std::size_t kPairsMeasuredTogether = std::size_t{ 1 } << 23U;

/// The queries of the plain walk between two progress reports.
constexpr std::uint32_t kQueriesWalkedTogether = 1U << 18U;

/// Each batch of a list's rows may cost a whole sweep. Beyond this many, pieces are faster.
constexpr std::size_t kMostRowBatches = 16;

/// How far ahead the CPU prefetches, where it reads coordinates in a scattered order.
constexpr std::size_t kReadsAhead = 16;
constexpr std::size_t kPrefetchedLinesOfRow = 7;

/// A mesh's bricks are sampled this many at a time, at 256 bytes each.
constexpr std::size_t kBricksPerBatch = std::size_t{ 1 } << 19U;

/// The cell lists kept between counting and filling hold at most this many copies of the cloud.
constexpr std::size_t kRetainedCopies = 6;

/// A round of the search for k-th neighbors keeps this many distances.
constexpr int kNearestKept = 16;

/// The size of the sample from which the search for k-th neighbors guesses its first cell size.
constexpr std::size_t kGuessSample = 128;

/// A pass of the resampler handles this many components, which may belong to different fields.
constexpr std::size_t kChannelsPerPass = 4;

} // namespace spindrift::tuning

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

/// In the search for k-th neighbors, a level's cells are widened until its queries cost this share
/// of a whole sweep, but by no more than the second factor.
constexpr double kNearestHeadroom = 0.125;
constexpr double kMostNearestHeadroom = 8;

/// A mesh's bricks are sampled this many at a time, at 256 bytes each.
constexpr std::size_t kBricksPerBatch = std::size_t{ 1 } << 19U;

/// The cell lists kept between counting and filling hold at most this many copies of the cloud.
constexpr std::size_t kRetainedCopies = 6;

/// Up to this size a solver's step is recorded, and launched as one. It cannot be aborted halfway.
constexpr std::size_t kMostParticlesRecorded = 100000;

} // namespace spindrift::tuning

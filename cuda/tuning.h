// Constants that change the speed of the GPU back end, and never a pair. Measured on an H100.
#pragma once

#include <cstddef>

namespace spindrift::cuda::tuning
{

constexpr int kLoopThreads = 256;

constexpr int kTraversalThreads = 128;
constexpr int kRegistersPerMultiprocessor = 65536;

/// Blocks per multiprocessor set the register budget: 64 a thread for a plain sum of floats, and
/// more for doubles or a larger state. These are the most at which no traversal spills.
template <class Real, class State, bool Contact>
constexpr int kTraversalBlocks = sizeof(State) > 144 ? 2
  : sizeof(State) > 96                               ? 3
  : sizeof(State) > 48                               ? 4
  : sizeof(Real) == 8                                ? 5
  : sizeof(State) > 24 || Contact                    ? 6
                                                     : 8;
/// A row's writer takes this many of them away.
constexpr int kBlocksForRowWriter = 1;
template <class State>
constexpr int kSharedQueryBlocks = sizeof(State) > 96 ? 2 : 4;

/// Hit masks that a thread holds before it takes their candidates.
constexpr unsigned kMasksInShortQueue = 14;
constexpr unsigned kMasksInLongQueue = 56;

/// Hits whose loads are in flight together. An operation with a large state has no registers left
/// for that.
template <class State>
constexpr int kHitsPerStep = sizeof(State) > 144 ? 1 : 4;

/// Sketches that are loaded and tested together: a multiple of 4 that divides 32.
constexpr unsigned kSketchesPerStep = 16;

/// Under Contact, one level is faster than several up to so many points in a cell of the largest
/// spheres.
constexpr double kMostOccupancyInOneLevel = 12;

/// Under Contact, a query gets a whole block when the sources outnumber the queries by this much.
constexpr std::size_t kSourcesPerLargeQuery = 128;

/// A heavy query has this many candidates, and more than its share if there were kMostHeavyQueries.
constexpr std::size_t kFewestHeavyCandidates = 3072;
constexpr std::size_t kMostHeavyQueries = 16384;
/// It gets a block for each kCandidatesPerBlock, within the limits for one query and for all.
constexpr std::size_t kCandidatesPerBlock = 16384;
constexpr std::size_t kMostBlocksPerQuery = 32;
constexpr std::size_t kMostHeavyBlocks = 1024;

/// Threads to a launch when progress is watched, and so between two looks at the abort flag.
constexpr std::size_t kThreadsPerSlice = std::size_t{ 1 } << 21U;

/// Thread blocks take turns among copies of a reduction, so that their atomic additions seldom
/// meet. Together the copies have about so many words, which stay in the L2 cache.
constexpr std::size_t kReductionWords = std::size_t{ 1 } << 17U;
constexpr std::size_t kMostReductionCopies = 256;

/// Repeated work on up to this many points is launched as one graph, and cannot be aborted halfway.
constexpr std::size_t kMostPointsRecorded = std::size_t{ 1 } << 20U;

/// Ordinary host memory is copied by this many threads, each through two pinned buffers.
constexpr std::size_t kMostTransferLanes = 16;
constexpr std::size_t kPinnedBufferBytes = std::size_t{ 1 } << 20U;

/// Between searches the pool keeps at most this fraction of the device's memory.
constexpr std::size_t kPoolShareDivisor = 8;

} // namespace spindrift::cuda::tuning

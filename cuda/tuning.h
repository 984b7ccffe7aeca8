// Constants that affect the speed of the GPU back end, but never which pairs are found. Measured on
// an H100.
#pragma once

#include <cstddef>

namespace spindrift::cuda::tuning
{

constexpr int kLoopThreads = 256;
/// For a costly loop. See lanesFor().
constexpr std::size_t kThreadsToFill = 1 << 17;
constexpr unsigned kMostLanesForItem = 32;

constexpr int kTraversalThreads = 128;
constexpr int kRegistersPerMultiprocessor = 65536;

/// Thread blocks per multiprocessor, which set the register budget: 64 per thread for a plain sum
/// of floats, and more for doubles or a larger state. These are the highest counts at which no
/// traversal spills.
template <class Real, class State, bool Contact>
constexpr int kTraversalBlocks = sizeof(State) > 144 ? 2
  : sizeof(State) > 96                               ? 3
  : sizeof(State) > 48                               ? 4
  : sizeof(Real) == 8                                ? 5
  : sizeof(State) > 24 || Contact                    ? 6
                                                     : 8;
template <class State>
constexpr int kSharedQueryBlocks = sizeof(State) > 96 ? 2 : 4;
/// See twin_walk.cuh. Teams of four threads are slower, and so are more loads in flight.
constexpr int kTwinBlocks = 6;

/// The number of hit masks that a thread queues before it processes their candidates.
constexpr unsigned kMasksInShortQueue = 14;
constexpr unsigned kMasksInLongQueue = 56;

/// The number of hits whose loads are in flight together. An operation with a large state has no
/// registers left for more than one.
template <class State>
constexpr int kHitsPerStep = sizeof(State) > 144 ? 1 : 4;

/// Sketches that are loaded and tested together: a multiple of 4 that divides 32.
constexpr unsigned kSketchesPerStep = 16;

/// Under Contact, one level is faster than several while the cells for the largest spheres hold at
/// most this many points.
constexpr double kMostOccupancyInOneLevel = 12;

/// With more points than this in a cell, a tree on the host finds the clusters faster than a walk.
constexpr double kMostOccupancyToJoin = 256;

/// Under Contact, each query gets a thread block if there are this many sources per query or more.
constexpr std::size_t kSourcesPerLargeQuery = 128;

/// A query is heavy if it has at least kFewestHeavyCandidates candidates, and at least 1 /
/// kMostHeavyQueries of all the candidates in the pass.
constexpr std::size_t kFewestHeavyCandidates = 3072;
constexpr std::size_t kMostHeavyQueries = 16384;
/// A heavy query gets a thread block per kCandidatesPerBlock candidates of the heaviest query,
/// within the limits per query and for all heavy queries together.
constexpr std::size_t kCandidatesPerBlock = 16384;
constexpr std::size_t kMostBlocksPerQuery = 32;
constexpr std::size_t kMostHeavyBlocks = 1024;

/// Threads per launch when progress is watched, and so between two checks of the abort flag.
constexpr std::size_t kThreadsPerSlice = std::size_t{ 1 } << 21U;

/// Thread blocks are spread over several copies of a reduction, so that their atomic additions
/// seldom collide. Together the copies have about this many words, which fit the L2 cache.
constexpr std::size_t kReductionWords = std::size_t{ 1 } << 17U;
constexpr std::size_t kMostReductionCopies = 256;

/// Repeated work on up to this many points is launched as one graph, and cannot be aborted halfway.
constexpr std::size_t kMostPointsRecorded = std::size_t{ 1 } << 20U;

/// Pageable host memory is copied by up to this many threads, each through two pinned buffers.
constexpr std::size_t kMostTransferLanes = 16;
constexpr std::size_t kPinnedBufferBytes = std::size_t{ 1 } << 20U;

/// Between searches the pool keeps at most the device's memory divided by this number.
constexpr std::size_t kPoolShareDivisor = 8;

} // namespace spindrift::cuda::tuning

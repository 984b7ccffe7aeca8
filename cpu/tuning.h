// Constants that affect the speed of the CPU back end, but never a result.
#pragma once

#include <cstddef>

namespace spindrift::cpu::tuning
{

/// Elements per task in plain loops, prefix sums and the sort.
constexpr std::size_t kChunkSize = 16384;

/// Queries per task, and so between two checks of the abort flag.
constexpr std::size_t kQueriesPerTask = 256;

/// A small cloud gets smaller tasks, so that every thread has this many.
constexpr std::size_t kTasksPerThread = 8;

/// Candidates per call of the SIMD code. Their results fit the L1 cache.
constexpr std::size_t kCandidatesPerSift = 1024;
constexpr std::size_t kRunsPerSift = 16;

/// Under Contact, one level is faster than several while the cells for the largest spheres hold at
/// most this many points.
constexpr double kMostOccupancyInOneLevel = 36;

/// How many queries ahead the traversal prefetches.
constexpr std::size_t kQueriesAhead = 2;
constexpr std::size_t kPrefetchedLinesOfRow = 7;

/// The most key bits that one pass of the radix sort handles.
constexpr int kMostRadixBits = 11;

/// A few large chunks keep the sort's table of counts small compared with the keys. Their size is
/// capped, since an abort waits for a chunk to finish.
constexpr std::size_t kChunksPerSort = 64;
constexpr std::size_t kMostKeysPerChunk = std::size_t{ 1 } << 18U;

constexpr std::size_t kFewestBytesForHugePages = std::size_t{ 4 } << 20U;

/// The size of a huge page.
constexpr std::size_t kBytesMappedTogether = std::size_t{ 2 } << 20U;

} // namespace spindrift::cpu::tuning

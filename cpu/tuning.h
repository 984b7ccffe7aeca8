// Constants that change the speed of the CPU back end, and never a result.
#pragma once

#include <cstddef>

namespace spindrift::cpu::tuning
{

/// Elements to a task in plain loops, scans and the sort.
constexpr std::size_t kBlockSize = 16384;

/// Queries to a task, and so between two looks at the abort flag.
constexpr std::size_t kQueriesPerTask = 256;

/// A small cloud gets smaller tasks, so that every thread has this many.
constexpr std::size_t kTasksPerThread = 8;

/// Candidates to a call of the vector code. Their results stay in the first-level cache.
constexpr std::size_t kCandidatesPerSift = 1024;
constexpr std::size_t kRunsPerSift = 16;

/// Under Contact, one level is faster than several up to so many points in a cell of the largest
/// spheres.
constexpr double kMostOccupancyInOneLevel = 36;

/// How far ahead of a query its memory is asked for.
constexpr std::size_t kQueriesAhead = 2;
constexpr std::size_t kPrefetchedLinesOfRow = 7;

/// Of a key, in one pass of the sort.
constexpr int kMostRadixBits = 11;

/// Few, large blocks keep the sort's table of counts small beside the keys. An abort waits for one.
constexpr std::size_t kBlocksPerSort = 64;
constexpr std::size_t kMostKeysPerBlock = std::size_t{ 1 } << 18U;

constexpr std::size_t kFewestBytesForHugePages = std::size_t{ 4 } << 20U;

/// A huge page.
constexpr std::size_t kBytesMappedTogether = std::size_t{ 2 } << 20U;

} // namespace spindrift::cpu::tuning

// Constants that affect the speed of the CPU back end, but never a result.
#pragma once

#include <cstddef>
#include <cstdint>

namespace spindrift::cpu::tuning
{

/// Elements per task in plain loops, prefix sums and the sort.
constexpr std::size_t kChunkSize = 16384;
constexpr std::size_t kCostlyChunkSize = 512;

/// Queries per task, and so between two checks of the abort flag.
constexpr std::size_t kQueriesPerTask = 256;

/// A small cloud gets smaller tasks, so that every thread has this many.
constexpr std::size_t kTasksPerThread = 8;

/// How long the calling thread spins for the last tasks of a loop, before it sleeps.
constexpr int kSpinMicroseconds = 200;

/// Candidates per call of the SIMD code. Their results fit the L1 cache.
constexpr std::size_t kCandidatesPerSift = 1024;
constexpr std::size_t kRunsPerSift = 20;

/// A group of queries shares a tile of candidates. Its box is at most kWidestTile radii wide along
/// y and z, and kLongestTile times that along x.
constexpr std::uint32_t kMostQueriesInTile = 16;
constexpr std::uint32_t kFewestQueriesInTile = 3;
constexpr double kWidestTile = 1.01;
constexpr int kLongestTile = 6;
/// More candidates than this would not fit a tile even after the farthest have been dropped.
constexpr std::size_t kMostCandidatesForTile = 2 * kCandidatesPerSift;

/// Under Contact, one level is faster than several while the cells for the largest spheres hold at
/// most this many points.
constexpr double kMostOccupancyInOneLevel = 36;

/// With more points than this in a cell, a tree finds the clusters faster than a walk does.
constexpr double kMostOccupancyToJoin = 12;

/// How many queries ahead the traversal prefetches.
constexpr std::size_t kQueriesAhead = 2;

/// How many candidates ahead of their terms a group of queries finds its distances.
constexpr std::size_t kCandidatesAhead = 8;

/// The most key bits that one pass of the radix sort handles.
constexpr int kMostRadixBits = 11;

/// A few large chunks keep the sort's table of counts small compared with the keys. Their size is
/// capped, since an abort waits for a chunk to finish.
constexpr std::size_t kChunksPerSort = 64;
constexpr std::size_t kMostKeysPerChunk = std::size_t{ 1 } << 18U;

/// A projection is painted in layers up to these limits. A larger picture does not fit the caches,
/// and for fewer particles the layers cost too much.
constexpr std::size_t kMostPaintedPixels = std::size_t{ 1 } << 19U;
constexpr std::size_t kMostPixelsPerParticle = 2;

/// A picture gets a set of layers for every so many particles per pixel.
constexpr std::size_t kParticlesPerPixelForLayers = 8;
constexpr std::size_t kLayersInSet = 16;
constexpr std::size_t kMostLayerSets = 4;

/// Layers take turns at runs of particles, so that each gets some of every part of the cloud.
constexpr std::size_t kParticlesInRun = 64;
constexpr std::size_t kCellsBetweenReports = std::size_t{ 1 } << 24U;

constexpr std::size_t kFewestBytesForHugePages = std::size_t{ 4 } << 20U;

/// The size of a huge page.
constexpr std::size_t kBytesMappedTogether = std::size_t{ 2 } << 20U;

/// Blocks from this size on are recycled. Each gets 1 / kSpareRoomDivisor more than was asked for.
constexpr std::size_t kFewestRecycledBytes = std::size_t{ 128 } << 10U;
constexpr std::size_t kSpareRoomDivisor = 16;

/// The idle blocks are bounded in four ways: by the most bytes that were in use at once, by the
/// free memory (which is not looked up for a few bytes), by their number and by their age.
constexpr double kIdlePerPeakUse = 2;
constexpr double kIdleShareOfFree = 0.25;
constexpr std::size_t kIdleBytesAlwaysAllowed = std::size_t{ 64 } << 20U;
constexpr std::size_t kMostIdleBlocks = 128;
constexpr int kMostIdleSeconds = 60;
constexpr int kMillisecondsBetweenAsking = 200;

/// Pinned blocks cannot be swapped out, so they are bounded even while they are in use.
constexpr double kPinnedShareOfFree = 0.5;

} // namespace spindrift::cpu::tuning

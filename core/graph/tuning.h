// Constants that affect the speed of a NeighborGraph and the order of an unsorted list, but never
// which pairs are found.
#pragma once

#include <cstddef>

namespace spindrift::graph::tuning
{

/// Up to this many sources, testing all pairs is faster than starting a search.
constexpr std::size_t kMostSourcesOnHost = 80;
constexpr std::size_t kMostSourcesOnDevice = 4096;

/// A query that would test more images than this is left to a search, which guards against a wrong
/// radius and can be aborted.
constexpr double kMostImagesTested = 20000;

/// A GPU needs many threads, so the sources of small clouds are divided until it has this many.
constexpr std::size_t kThreadsForSmallClouds = 65536;
constexpr std::size_t kFewestSourcesInSlice = 16;

/// The threads that survey a small cloud.
constexpr std::size_t kSurveyingThreads = 256;

constexpr std::size_t kLongestRowSortedByKeys = 192;

/// How far ahead in a table the CPU announces the points that it will measure.
constexpr int kEntriesAhead = 32;

/// The GPU threads that share a row when it is measured.
constexpr std::size_t kLanesOnDevice = 16;

} // namespace spindrift::graph::tuning

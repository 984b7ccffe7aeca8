// Constants that change where and how a job runs, and never a pair.
#pragma once

#include <cstddef>
#include <cstdint>

namespace spindrift::tuning
{

/// Below this, Auto stays on the CPU. A running GPU would save it under 10 ms, and starting one
/// takes 400.
constexpr std::size_t kFewestPointsForGpu = 50000;

/// A cloud is halved at most this often. Smaller pieces would be mostly halo.
constexpr int kMostCuts = 12;

/// The points whose median places a cut.
constexpr std::size_t kSampleForCut = 4096;

/// A piece's rows pass through host memory of their own.
constexpr std::int64_t kMostEntriesInPiece = std::int64_t{ 1 } << 28U;

/// A huge page.
constexpr std::size_t kBytesMappedTogether = std::size_t{ 2 } << 20U;

} // namespace spindrift::tuning

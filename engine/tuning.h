// Constants that change where and in how many pieces a job runs, and never a pair.
#pragma once

#include <cstddef>
#include <cstdint>

namespace spindrift::tuning
{

/// Below this, Auto stays on the CPU: it is done in a few milliseconds, and CUDA is never started.
constexpr std::size_t kFewestPointsForGpu = 50000;

/// A cloud is halved at most this often. Smaller pieces would be mostly halo.
constexpr int kMostCuts = 12;

/// The points whose median places a cut.
constexpr std::size_t kSampleForCut = 4096;

/// A piece's rows pass through host memory of their own.
constexpr std::int64_t kMostEntriesInPiece = std::int64_t{ 1 } << 28U;

} // namespace spindrift::tuning

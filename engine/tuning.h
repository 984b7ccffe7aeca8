// Constants that affect where and how a job runs, but never which pairs are found.
#pragma once

#include <cstddef>

namespace spindrift::tuning
{

/// For fewer points, Auto stays on the CPU. A running GPU would save under 10 ms, and starting one
/// takes 400 ms.
constexpr std::size_t kFewestPointsForGpu = 50000;

/// For a dam break with fewer particles, Auto stays on the CPU, which then computes frames as fast
/// as a screen shows them.
constexpr std::size_t kFewestParticlesForGpu = 500;

/// A piece is not cut further after kMostCuts cuts, or once kSmallestPiecesInCloud pieces of its
/// size would be needed to hold the cloud.
constexpr int kMostCuts = 200;
constexpr std::size_t kSmallestPiecesInCloud = 4096;

/// The number of sampled points whose median gives the position of a cut.
constexpr std::size_t kSampleForCut = 4096;

/// The most pieces that may fall back to the CPU. More than this cannot be due to a few outliers.
constexpr int kMostPiecesOnCpu = 256;

/// A piece's rows pass through a temporary host buffer, at up to 19 bytes an entry. So a piece's
/// entries are limited, both absolutely and relative to the free host memory.
constexpr double kMostEntriesInPiece = 1 << 28;
constexpr double kFreeBytesPerEntry = 256;

} // namespace spindrift::tuning

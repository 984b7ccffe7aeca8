// Constants that change where and how a job runs, and never a pair.
#pragma once

#include <cstddef>

namespace spindrift::tuning
{

/// Below this, Auto stays on the CPU. A running GPU would save it under 10 ms, and starting one
/// takes 400.
constexpr std::size_t kFewestPointsForGpu = 50000;

/// The same for a dam break, which below this plays on the CPU as fast as a screen shows.
constexpr std::size_t kFewestParticlesForGpu = 500;

/// A piece is not cut further after so many cuts, nor once this many like it would make the cloud.
constexpr int kMostCuts = 200;
constexpr std::size_t kSmallestPiecesInCloud = 4096;

/// The points whose median places a cut.
constexpr std::size_t kSampleForCut = 4096;

/// More pieces than this that do not fit are not the fault of a few outliers.
constexpr int kMostPiecesOnCpu = 256;

/// A piece's rows pass through host memory of their own, at up to 13 bytes an entry.
constexpr double kMostEntriesInPiece = 1 << 28;
constexpr double kFreeBytesPerEntry = 256;

} // namespace spindrift::tuning

#pragma once

#include "core/base/progress.h"
#include "cpu/tuning.h"

namespace spindrift::cpu
{

/// A range of indices, cut into chunks of a given size. The default size does not depend on the
/// number of threads, so neither do sums over the chunks.
class SPINDRIFT_EXPORT Chunks
{
public:
  using Body = std::function<void(std::size_t chunk, std::size_t begin, std::size_t end)>;

  explicit Chunks(std::size_t size, std::size_t chunkSize = tuning::kChunkSize)
    : size_(size)
    , chunkSize_(chunkSize)
  {
  }

  /// The chunks of a traversal, sized so that every thread has work.
  static Chunks ofQueries(std::size_t queries, std::size_t sources);

  /// While a body runs, workerIndex is below this number, and unique among the loop's threads.
  static std::size_t mostWorkers();

  std::size_t count() const { return (size_ + chunkSize_ - 1) / chunkSize_; }

  /// Calls body() for each chunk, in parallel. The calling thread reports progress after each chunk
  /// that it runs. If the report throws, the other threads stop too.
  void forEach(const Body& body, const Progress& progress = {}) const;

private:
  std::size_t size_;
  std::size_t chunkSize_;
};

} // namespace spindrift::cpu

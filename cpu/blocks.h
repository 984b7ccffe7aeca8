#pragma once

#include "core/base/progress.h"
#include "cpu/tuning.h"

namespace spindrift::cpu
{

/// A range cut into blocks that do not depend on the number of threads.
class SPINDRIFT_EXPORT Blocks
{
public:
  using Body = std::function<void(std::size_t block, std::size_t begin, std::size_t end)>;

  explicit Blocks(std::size_t size, std::size_t blockSize = tuning::kBlockSize)
    : size_(size)
    , blockSize_(blockSize)
  {
  }

  /// The blocks of a traversal, sized so that every thread has work.
  static Blocks ofQueries(std::size_t queries, std::size_t sources);

  /// While a body runs, workerIndex is below this, and no other thread of the loop has the same.
  static std::size_t mostWorkers();

  std::size_t count() const { return (size_ + blockSize_ - 1) / blockSize_; }

  /// Calls body() for each block, in parallel. The calling thread reports the progress between its
  /// blocks. If that throws, the other threads stop too.
  void forEach(const Body& body, const Progress& progress = {}) const;

private:
  std::size_t size_;
  std::size_t blockSize_;
};

} // namespace spindrift::cpu

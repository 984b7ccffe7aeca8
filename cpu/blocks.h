#pragma once

#include "cpu/tuning.h"

#include <tbb/parallel_for.h>

#include <algorithm>

namespace spindrift::cpu
{

/// A range cut into blocks that do not depend on the number of threads.
class Blocks
{
public:
  explicit Blocks(std::size_t size, std::size_t blockSize = tuning::kBlockSize)
    : size_(size)
    , blockSize_(blockSize)
  {
  }

  std::size_t count() const { return (size_ + blockSize_ - 1) / blockSize_; }

  /// Calls body(block, begin, end) in parallel.
  template <class Body>
  void forEach(const Body& body) const
  {
    tbb::parallel_for(std::size_t{ 0 }, count(),
      [&](std::size_t block)
      { body(block, block * blockSize_, std::min(size_, (block + 1) * blockSize_)); });
  }

private:
  std::size_t size_;
  std::size_t blockSize_;
};

} // namespace spindrift::cpu

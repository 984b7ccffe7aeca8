#pragma once

#include "cpu/threads.h"
#include "cpu/tuning.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <atomic>
#include <thread>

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
    const auto run = [&](std::size_t block)
    { body(block, block * blockSize_, std::min(size_, (block + 1) * blockSize_)); };
    if (count() == 1)
    {
      run(0);
      return;
    }
    onThreads([&] { tbb::parallel_for(std::size_t{ 0 }, count(), run); });
  }

  /// The same, and calls look(share that is done) on this thread between its blocks. If that
  /// throws, the other threads stop too.
  template <class Body, class Look>
  void forEach(const Body& body, const Look& look) const
  {
    const auto caller = std::this_thread::get_id();
    std::atomic<std::size_t> done{ 0 };
    std::atomic<bool> stopped{ false };
    forEach(
      [&](std::size_t block, std::size_t begin, std::size_t end)
      {
        // TBB cancels only the tasks that have not begun, and a task may hold many blocks.
        if (stopped.load(std::memory_order_relaxed))
        {
          return;
        }
        body(block, begin, end);
        const std::size_t total = done += end - begin;
        if (std::this_thread::get_id() == caller)
        {
          try
          {
            // It may reach the user's observer, which may update other filters.
            const double share = static_cast<double>(total) / static_cast<double>(size_);
            apartFromCaller([&] { look(share); });
          }
          catch (...)
          {
            stopped = true;
            throw;
          }
        }
      });
  }

private:
  std::size_t size_;
  std::size_t blockSize_;
};

} // namespace spindrift::cpu

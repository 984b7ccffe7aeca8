#pragma once

#include "cpu/recycler.h"
#include "spindrift/portability.h"

#include <algorithm>
#include <cstddef>
#include <memory>
#include <type_traits>
#include <utility>

namespace spindrift::cpu
{

/// Requests huge pages for a large, newly allocated array, which makes writing it twice as fast.
SPINDRIFT_EXPORT void preferHugePages(void* memory, std::size_t bytes);

/// The number of lanes in the widest SIMD vector that is used.
constexpr std::size_t kMostLanes = 16;

/// An array that is not initialized, so that its pages are first touched in parallel. It is padded
/// with zeros, so a SIMD vector may be loaded starting at any element.
template <class T>
class Buffer
{
  static_assert(std::is_trivially_copyable_v<T> && alignof(T) <= alignof(std::max_align_t));

public:
  Buffer() = default;

  explicit Buffer(std::size_t size)
    : size_(size)
  {
    if (size > 0)
    {
      values_.reset(static_cast<T*>(allocateBlock((size + kMostLanes) * sizeof(T))));
      std::fill_n(values_.get() + size, kMostLanes, T{});
    }
  }

  Buffer(Buffer&& other) noexcept { *this = std::move(other); }

  Buffer& operator=(Buffer&& other) noexcept
  {
    values_ = std::move(other.values_);
    size_ = std::exchange(other.size_, 0);
    return *this;
  }

  T* data() const { return values_.get(); }
  std::size_t size() const { return size_; }

  /// Drops the elements from `size` on, without freeing their memory.
  void shorten(std::size_t size) { size_ = size; }

private:
  struct Free
  {
    void operator()(T* values) const noexcept { freeBlock(values); }
  };

  std::unique_ptr<T, Free> values_;
  std::size_t size_ = 0;
};

} // namespace spindrift::cpu

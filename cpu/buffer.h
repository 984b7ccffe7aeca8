#pragma once

#include "spindrift/portability.h"

#include <algorithm>
#include <cstddef>
#include <memory>
#include <type_traits>
#include <utility>

namespace spindrift::cpu
{

/// Asks for huge pages under a large, fresh array, which makes writing it twice as fast.
SPINDRIFT_EXPORT void preferHugePages(void* memory, std::size_t bytes);

/// The widest vector that is used, in elements.
constexpr std::size_t kMostLanes = 16;

/// An array that is not initialized, so that its pages are first touched in parallel. A vector may
/// be loaded from any element: zeros follow the last.
template <class T>
class Buffer
{
  static_assert(std::is_trivially_default_constructible_v<T>);

public:
  Buffer() = default;

  explicit Buffer(std::size_t size)
    : size_(size)
  {
    if (size > 0)
    {
      values_.reset(new T[size + kMostLanes]);
      cpu::preferHugePages(values_.get(), size * sizeof(T));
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

  /// Forgets the elements from `size` on. Their memory stays.
  void shorten(std::size_t size) { size_ = size; }

private:
  std::unique_ptr<T[]> values_; // NOLINT(modernize-avoid-c-arrays): std::vector would zero it
  std::size_t size_ = 0;
};

} // namespace spindrift::cpu

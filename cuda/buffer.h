#pragma once

#include "cuda/memory_pool.h"

#include <utility>

namespace spindrift::cuda
{

/// The device memory that one job may hold, and what it does hold.
struct Budget
{
  double limit = kInfinity;
  std::size_t held = 0;
};

/// Where work is queued, and where its memory comes from.
struct Queue
{
  cudaStream_t stream = nullptr;
  MemoryPool* pool = nullptr;
  std::shared_ptr<Budget> budget;
};

/// Device memory that is allocated and freed in stream order.
template <class T>
class Buffer
{
public:
  Buffer() = default;

  Buffer(const Queue& queue, std::size_t size)
    : size_(size)
    , bytes_(size * sizeof(T))
    , queue_(queue)
  {
    if (size == 0)
    {
      return;
    }
    if (static_cast<double>(queue.budget->held + bytes_) > queue.budget->limit)
    {
      throw OutOfDeviceMemory(text("The job needs more than the ", queue.budget->limit,
        " bytes that DeviceMemoryLimit allows."));
    }
    values_ = static_cast<T*>(queue.pool->allocate(bytes_, queue.stream));
    queue.budget->held += bytes_;
  }

  Buffer(Buffer&& other) noexcept { swap(other); }

  Buffer& operator=(Buffer&& other) noexcept
  {
    Buffer(std::move(other)).swap(*this);
    return *this;
  }

  ~Buffer()
  {
    if (values_ == nullptr)
    {
      return;
    }
    queue_.budget->held -= bytes_;
    queue_.pool->free(values_, bytes_, queue_.stream);
  }

  T* data() const { return values_; }
  std::size_t size() const { return size_; }

  /// Drops the elements from `size` on, without freeing their memory.
  void shorten(std::size_t size) { size_ = size; }

private:
  void swap(Buffer& other) noexcept
  {
    std::swap(values_, other.values_);
    std::swap(size_, other.size_);
    std::swap(bytes_, other.bytes_);
    std::swap(queue_, other.queue_);
  }

  T* values_ = nullptr;
  std::size_t size_ = 0;
  std::size_t bytes_ = 0;
  Queue queue_;
};

/// Runs a CUB algorithm, given as call(scratch, bytes): once for the scratch size, once to work.
template <class Call>
void withScratch(const Queue& queue, const char* action, const Call& call)
{
  std::size_t bytes = 0;
  check(call(nullptr, bytes), action);
  const Buffer<std::byte> scratch(queue, bytes + 1);
  check(call(scratch.data(), bytes), action);
}

} // namespace spindrift::cuda

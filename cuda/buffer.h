#pragma once

#include "cuda/check.h"

#include <utility>

namespace spindrift::cuda
{

/// Where work is queued, and where its memory comes from.
struct Queue
{
  cudaStream_t stream = nullptr;
  cudaMemPool_t pool = nullptr;
};

/// Device memory that is taken and given back in the order of a stream.
template <class T>
class Buffer
{
public:
  Buffer() = default;

  Buffer(const Queue& queue, std::size_t size)
    : size_(size)
    , stream_(queue.stream)
  {
    if (size == 0)
    {
      return;
    }
    void* memory = nullptr;
    const std::size_t bytes = size * sizeof(T);
    if (const cudaError_t status = cudaMallocFromPoolAsync(&memory, bytes, queue.pool, stream_);
        status != cudaSuccess)
    {
      check(status, text("allocate ", bytes, " bytes on the GPU").c_str());
    }
    values_ = static_cast<T*>(memory);
  }

  Buffer(Buffer&& other) noexcept { swap(other); }

  Buffer& operator=(Buffer&& other) noexcept
  {
    Buffer(std::move(other)).swap(*this);
    return *this;
  }

  ~Buffer()
  {
    if (values_ != nullptr && cudaFreeAsync(values_, stream_) != cudaSuccess)
    {
      cudaGetLastError();
    }
  }

  T* data() const { return values_; }
  std::size_t size() const { return size_; }

  /// Forgets the elements from `size` on. Their memory stays.
  void shorten(std::size_t size) { size_ = size; }

private:
  void swap(Buffer& other) noexcept
  {
    std::swap(values_, other.values_);
    std::swap(size_, other.size_);
    std::swap(stream_, other.stream_);
  }

  T* values_ = nullptr;
  std::size_t size_ = 0;
  cudaStream_t stream_ = nullptr;
};

/// Runs a CUB algorithm, given as call(scratch, bytes): once for the size, once for the work.
template <class Call>
void withScratch(const Queue& queue, const char* action, const Call& call)
{
  std::size_t bytes = 0;
  check(call(nullptr, bytes), action);
  const Buffer<std::byte> scratch(queue, bytes + 1);
  check(call(scratch.data(), bytes), action);
}

} // namespace spindrift::cuda

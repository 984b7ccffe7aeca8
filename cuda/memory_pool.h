#pragma once

#include "cuda/check.h"

#include <atomic>
#include <list>
#include <mutex>

namespace spindrift::cuda
{

/// Spindrift's memory on one GPU. Virtual GPUs may have no pools, and get plain allocations.
class MemoryPool
{
public:
  explicit MemoryPool(int device);

  /// If false, allocating and freeing wait for the GPU, and cannot be captured in a CUDA graph.
  bool isStreamOrdered() const { return pool_ != nullptr; }

  SPINDRIFT_EXPORT void* allocate(std::size_t bytes, cudaStream_t stream);
  SPINDRIFT_EXPORT void free(void* memory, std::size_t bytes, cudaStream_t stream) noexcept;

  /// Pinned host memory for one value, which a kernel stores there sooner than a copy would.
  class Mailbox
  {
  public:
    static constexpr std::size_t kBytes = 4096;

    SPINDRIFT_EXPORT explicit Mailbox(MemoryPool& pool);
    SPINDRIFT_EXPORT ~Mailbox();
    Mailbox(const Mailbox&) = delete;
    Mailbox& operator=(const Mailbox&) = delete;

    template <class T>
    T* as() const
    {
      static_assert(sizeof(T) <= kBytes);
      return static_cast<T*>(memory_.front().get());
    }

  private:
    MemoryPool& pool_;
    /// One node, which moves between the lists without an allocation.
    std::list<Owned<void*, cudaFreeHost>> memory_;
  };

  /// Releases what the pool holds beyond its share of the GPU's memory. By itself, CUDA would do
  /// that only at some later synchronization. `stream` is the one on which memory was last freed.
  void trim(cudaStream_t stream) noexcept;

  /// The most bytes in use at once since the last call.
  std::size_t takePeakBytes();

private:
  Owned<cudaMemPool_t, cudaMemPoolDestroy> pool_;
  std::uint64_t keptBytes_ = 0;
  std::mutex mailboxMutex_;
  std::list<Owned<void*, cudaFreeHost>> idleMailboxes_;
  // These two count plain allocations only, since a CUDA pool keeps its own statistics.
  std::atomic<std::size_t> plainBytes_{ 0 };
  std::atomic<std::size_t> peakPlainBytes_{ 0 };
};

} // namespace spindrift::cuda

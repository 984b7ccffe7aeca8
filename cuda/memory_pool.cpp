#include "cuda/memory_pool.h"

#include "cuda/tuning.h"

namespace spindrift::cuda
{

MemoryPool::MemoryPool(int device)
{
  int hasPools = 0;
  check(cudaDeviceGetAttribute(&hasPools, cudaDevAttrMemoryPoolsSupported, device),
    "ask what the GPU supports");
  if (hasPools == 0)
  {
    return;
  }
  cudaMemPoolProps properties{};
  properties.allocType = cudaMemAllocationTypePinned;
  properties.location.type = cudaMemLocationTypeDevice;
  properties.location.id = device;
  cudaMemPool_t pool = nullptr;
  check(cudaMemPoolCreate(&pool, &properties), "create a memory pool");
  pool_.reset(pool);

  std::size_t freeBytes = 0;
  std::size_t totalBytes = 0;
  check(cudaMemGetInfo(&freeBytes, &totalBytes), "ask for the size of the GPU's memory");
  keptBytes_ = totalBytes / tuning::kPoolShareDivisor;
  check(
    cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &keptBytes_), "set up its pool");
}

void* MemoryPool::allocate(std::size_t bytes, cudaStream_t stream)
{
  void* memory = nullptr;
  if (const cudaError_t status = pool_
        ? cudaMallocFromPoolAsync(&memory, bytes, pool_.get(), stream)
        : cudaMalloc(&memory, bytes);
      status != cudaSuccess)
  {
    // Cleared first: if building the message throws, the next job must not meet this error.
    cudaGetLastError();
    check(status, text("allocate ", bytes, " bytes on the GPU").c_str());
  }
  if (!pool_)
  {
    const std::size_t held = plainBytes_ += bytes;
    std::size_t peak = peakPlainBytes_;
    while (peak < held && !peakPlainBytes_.compare_exchange_weak(peak, held))
    {
    }
  }
  return memory;
}

void MemoryPool::free(void* memory, std::size_t bytes, cudaStream_t stream) noexcept
{
  if (pool_)
  {
    ignore(cudaFreeAsync(memory, stream));
    return;
  }
  ignore(cudaStreamSynchronize(stream));
  ignore(cudaFree(memory));
  plainBytes_ -= bytes;
}

MemoryPool::Mailbox::Mailbox(MemoryPool& pool)
  : pool_(pool)
{
  const std::lock_guard lock(pool.mailboxMutex_);
  if (!pool.idleMailboxes_.empty())
  {
    memory_.splice(memory_.end(), pool.idleMailboxes_, pool.idleMailboxes_.begin());
    return;
  }
  auto& owner = memory_.emplace_back();
  void* memory = nullptr;
  check(cudaMallocHost(&memory, kBytes), "pin the memory for a result");
  owner.reset(memory);
}

MemoryPool::Mailbox::~Mailbox()
{
  const std::lock_guard lock(pool_.mailboxMutex_);
  pool_.idleMailboxes_.splice(pool_.idleMailboxes_.begin(), memory_);
}

void MemoryPool::trim(cudaStream_t stream) noexcept
{
  std::uint64_t reserved = 0;
  if (pool_)
  {
    ignore(cudaMemPoolGetAttribute(pool_.get(), cudaMemPoolAttrReservedMemCurrent, &reserved));
  }
  if (reserved > keptBytes_)
  {
    // Freed memory can be trimmed only after the host has synchronized with the stream.
    ignore(cudaStreamSynchronize(stream));
    ignore(cudaMemPoolTrimTo(pool_.get(), keptBytes_));
  }
}

std::size_t MemoryPool::takePeakBytes()
{
  if (!pool_)
  {
    return peakPlainBytes_.exchange(plainBytes_);
  }
  std::uint64_t peak = 0;
  std::uint64_t reset = 0;
  check(cudaMemPoolGetAttribute(pool_.get(), cudaMemPoolAttrUsedMemHigh, &peak),
    "read its pool's peak");
  check(cudaMemPoolSetAttribute(pool_.get(), cudaMemPoolAttrUsedMemHigh, &reset),
    "reset its pool's peak");
  return peak;
}

} // namespace spindrift::cuda

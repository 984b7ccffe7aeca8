#include "cuda/transfer.h"

#include "cpu/recycler.h"
#include "cpu/threads.h"
#include "cuda/tuning.h"

#include <nvtx3/nvtx3.hpp>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <cstring>

namespace spindrift::cuda
{
namespace
{

constexpr std::size_t kChunk = tuning::kPinnedBufferBytes;

void enqueueCopy(void* to, const void* from, std::size_t bytes, cudaStream_t stream)
{
  check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream), "copy an array");
}

void wait(cudaStream_t stream)
{
  check(cudaStreamSynchronize(stream), "finish its work");
}

bool pin(void* memory, std::size_t bytes) noexcept
{
  const cudaError_t status = cudaHostRegister(memory, bytes, cudaHostRegisterPortable);
  ignore(status);
  return status == cudaSuccess;
}

void unpin(void* memory) noexcept
{
  ignore(cudaHostUnregister(memory));
}

/// Whether the driver copies this array at full speed by itself.
bool needsNoLanes(const std::byte* host, std::size_t bytes)
{
  return bytes <= kChunk || cpu::pinIfRecycled(host, { pin, unpin });
}

} // namespace

Transfers::Transfers(int device)
  : device_(device)
{
}

void Transfers::upload(
  const std::byte* host, std::size_t bytes, std::byte* device, cudaStream_t stream)
{
  if (bytes == 0)
  {
    return;
  }
  NVTX3_FUNC_RANGE();
  if (needsNoLanes(host, bytes))
  {
    enqueueCopy(device, host, bytes, stream);
    wait(stream);
    return;
  }
  // Threads wake up at different times, so each takes the next chunk, and not a range of its own.
  std::atomic<std::size_t> next{ 0 };
  onLanes(bytes, stream,
    [&](const Lane& lane, std::size_t /*begin*/, std::size_t /*end*/)
    {
      std::size_t turn = 0;
      for (std::size_t at = next.fetch_add(kChunk); at < bytes; at = next.fetch_add(kChunk))
      {
        const Channel& channel = lane[turn++ % 2];
        const std::size_t size = std::min(kChunk, bytes - at);
        wait(channel.stream.get());
        std::memcpy(channel.pinned, host + at, size);
        enqueueCopy(device + at, channel.pinned, size, channel.stream.get());
      }
    });
}

void Transfers::download(
  const std::byte* device, std::size_t bytes, std::byte* host, cudaStream_t stream)
{
  NVTX3_FUNC_RANGE();
  if (needsNoLanes(host, bytes))
  {
    enqueueCopy(host, device, bytes, stream);
    wait(stream);
    return;
  }
  onLanes(bytes, stream,
    [&](const Lane& lane, std::size_t begin, std::size_t end)
    {
      const auto request = [&](std::size_t at)
      {
        if (at < end)
        {
          const Channel& channel = lane[at / kChunk % 2];
          enqueueCopy(
            channel.pinned, device + at, std::min(kChunk, end - at), channel.stream.get());
        }
      };
      request(begin);
      for (std::size_t at = begin; at < end; at += kChunk)
      {
        request(at + kChunk);
        const Channel& channel = lane[at / kChunk % 2];
        wait(channel.stream.get());
        std::memcpy(host + at, channel.pinned, std::min(kChunk, end - at));
      }
    });
}

void Transfers::createLanes()
{
  std::vector<Lane> lanes(
    std::min<std::size_t>(tbb::this_task_arena::max_concurrency(), tuning::kMostTransferLanes));
  void* memory = nullptr;
  check(cudaMallocHost(&memory, 2 * lanes.size() * kChunk), "pin its transfer buffers");
  pinned_.reset(memory);
  auto* next = static_cast<std::byte*>(memory);
  for (Lane& lane : lanes)
  {
    for (Channel& channel : lane)
    {
      cudaStream_t stream = nullptr;
      check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "create a stream");
      channel.stream.reset(stream);
      channel.pinned = std::exchange(next, next + kChunk);
    }
  }
  lanes_ = std::move(lanes);
}

template <class Move>
void Transfers::onLanes(std::size_t bytes, cudaStream_t stream, const Move& move)
{
  wait(stream);
  const std::lock_guard lock(mutex_);
  if (lanes_.empty())
  {
    createLanes();
  }
  const std::size_t chunks = (bytes + kChunk - 1) / kChunk;
  const std::size_t lanes = std::min(lanes_.size(), chunks);
  const auto runLane = [&](std::size_t index)
  {
    check(cudaSetDevice(device_), "select the GPU");
    move(lanes_[index], index * chunks / lanes * kChunk,
      std::min(bytes, (index + 1) * chunks / lanes * kChunk));
    for (const Channel& channel : lanes_[index])
    {
      wait(channel.stream.get());
    }
  };
  // onThreads() isolates the loop. While this thread holds the lock, it must not steal one of the
  // caller's tasks, which may want the lock too.
  cpu::onThreads([&] { tbb::parallel_for(std::size_t{ 0 }, lanes, runLane); },
    [&]
    {
      for (std::size_t index = 0; index < lanes; ++index)
      {
        runLane(index);
      }
    });
}

} // namespace spindrift::cuda

// Copies between host memory and the device. Pinned memory is left to the driver.
//
// It copies pageable memory on one thread, ten to forty times slower than the bus allows. Here
// several threads each take a range of the array, and move it through two small pinned buffers: one
// is on the bus while the other is copied. The threads also share the page faults of a new array.
#pragma once

#include "cuda/check.h"

#include <array>
#include <mutex>
#include <vector>

namespace spindrift::cuda
{

class Transfers
{
public:
  explicit Transfers(int device);

  // Both are complete on return, after the stream's earlier work. An empty upload does nothing.
  void upload(const std::byte* host, std::size_t bytes, std::byte* device, cudaStream_t stream);
  void download(const std::byte* device, std::size_t bytes, std::byte* host, cudaStream_t stream);

private:
  /// Each buffer has a stream of its own, so waiting for one does not wait for the other.
  struct Channel
  {
    Owned<cudaStream_t, cudaStreamDestroy> stream;
    std::byte* pinned = nullptr;
  };
  using Lane = std::array<Channel, 2>;

  void createLanes();

  template <class Move>
  void onLanes(std::size_t bytes, cudaStream_t stream, const Move& move);

  int device_;
  std::mutex mutex_;
  Owned<void*, cudaFreeHost> pinned_;
  std::vector<Lane> lanes_;
};

} // namespace spindrift::cuda

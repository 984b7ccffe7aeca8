// Device memory as a user's own CUDA program would hold it.
#pragma once

#include <cuda_runtime_api.h>
#include <spindrift/spindrift.h>

#include <memory>
#include <vector>

namespace spindrift::test
{

inline void must(cudaError_t status)
{
  if (status != cudaSuccess)
  {
    throw std::runtime_error(cudaGetErrorString(status));
  }
}

template <class T>
class DeviceArray
{
public:
  explicit DeviceArray(std::size_t size)
    : size_(size)
  {
    void* memory = nullptr;
    must(cudaMalloc(&memory, size * sizeof(T)));
    memory_.reset(memory);
  }

  explicit DeviceArray(const std::vector<T>& values)
    : DeviceArray(values.size())
  {
    must(cudaMemcpy(memory_.get(), values.data(), size_ * sizeof(T), cudaMemcpyHostToDevice));
  }

  Span<T> span() const { return deviceSpan(static_cast<T*>(memory_.get()), size_); }
  Span<T> span(std::size_t first, std::size_t size) const
  {
    return deviceSpan(span().data + first, size);
  }

  std::vector<T> toHost(std::size_t first, std::size_t size) const
  {
    std::vector<T> values(size);
    must(cudaMemcpy(values.data(), span().data + first, size * sizeof(T), cudaMemcpyDeviceToHost));
    return values;
  }

  std::vector<T> toHost() const { return toHost(0, size_); }

private:
  std::unique_ptr<void, decltype(&cudaFree)> memory_{ nullptr, cudaFree };
  std::size_t size_;
};

} // namespace spindrift::test

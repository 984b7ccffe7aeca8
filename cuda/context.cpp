#include "cuda/context.h"

#include "cuda/backend.h"
#include "cuda/tuning.h"

#include <map>

namespace spindrift::cuda
{

Context::Context(int device)
  : transfers_(device)
{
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
  std::uint64_t kept = totalBytes / tuning::kPoolShareDivisor;
  check(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &kept), "set up its pool");
}

int deviceCount()
{
  int count = 0;
  return cudaGetDeviceCount(&count) == cudaSuccess ? count : 0;
}

void selectDevice(int device)
{
  if (device >= 0)
  {
    check(cudaSetDevice(device), "select the GPU");
  }
}

std::shared_ptr<Context> currentContext()
{
  // Only weak pointers are static, so no destructor calls CUDA as the program ends.
  static std::mutex mutex;
  static std::map<int, std::weak_ptr<Context>> contexts;

  int device = 0;
  check(cudaGetDevice(&device), "find a GPU");
  const std::lock_guard lock(mutex);
  std::shared_ptr<Context> context = contexts[device].lock();
  if (!context)
  {
    checkDeviceRunsKernels();
    contexts[device] = context = std::make_shared<Context>(device);
  }
  return context;
}

std::size_t takePeakBytes(Context& context)
{
  std::uint64_t peak = 0;
  std::uint64_t reset = 0;
  check(cudaMemPoolGetAttribute(context.pool(), cudaMemPoolAttrUsedMemHigh, &peak),
    "read its pool's peak");
  check(cudaMemPoolSetAttribute(context.pool(), cudaMemPoolAttrUsedMemHigh, &reset),
    "reset its pool's peak");
  return peak;
}

} // namespace spindrift::cuda

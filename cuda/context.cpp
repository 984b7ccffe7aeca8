#include "cuda/context.h"

#include "cuda/backend.h"
#include "cuda/tuning.h"

#include <map>

namespace spindrift::cuda
{
namespace
{

cudaDeviceProp propertiesOf(int device)
{
  cudaDeviceProp properties{};
  check(cudaGetDeviceProperties(&properties, device), "ask which GPU this is");
  return properties;
}

std::string versionText(int version)
{
  return text(version / 1000, ".", version % 1000 / 10);
}

/// CUDA has one error for a driver that is missing and for one that is old.
void checkDriver()
{
  int version = 0;
  check(cudaDriverGetVersion(&version), "ask for the driver's version");
  if (version == 0)
  {
    throw DeviceError("No NVIDIA driver is installed.");
  }
  if (version / 1000 < CUDART_VERSION / 1000)
  {
    throw DeviceError(text("The NVIDIA driver is for CUDA ", versionText(version),
      ", and this build needs one for CUDA ", CUDART_VERSION / 1000, "."));
  }
}

void checkKernelsLoad(int device)
{
  if (const char* cause = whyKernelsDoNotLoad())
  {
    const cudaDeviceProp gpu = propertiesOf(device);
    throw DeviceError(text("This build's code does not load on the ", gpu.name,
      ", of compute capability ", gpu.major, ".", gpu.minor, ": ", cause, "."));
  }
}

} // namespace

Context::Context(int device)
  : deviceName_(propertiesOf(device).name)
  , transfers_(device)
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

  checkDriver();
  int device = 0;
  check(cudaGetDevice(&device), "find a GPU");
  const std::lock_guard lock(mutex);
  std::shared_ptr<Context> context = contexts[device].lock();
  if (!context)
  {
    checkKernelsLoad(device);
    contexts[device] = context = std::make_shared<Context>(device);
  }
  return context;
}

std::string nameOf(const Context& context)
{
  return context.deviceName();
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

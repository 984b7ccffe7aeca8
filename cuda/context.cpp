#include "cuda/context.h"

#include "cuda/backend.h"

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

/// CUDA returns the same error for a missing driver and for an old one, so this tells them apart.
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

/// Starting CUDA takes some hundred MiB of the GPU's memory.
void checkStart(cudaError_t status)
{
  if (status == cudaErrorMemoryAllocation)
  {
    cudaGetLastError();
    throw DeviceError("The GPU has too little free memory for CUDA to start on it. End a program "
                      "that fills it, or set Device to another GPU.");
  }
  check(status, "start on the GPU");
}

void checkKernelsLoad(int device)
{
  switch (const cudaError_t status = loadKernel())
  {
    case cudaErrorInvalidDeviceFunction:
    case cudaErrorInvalidKernelImage:
    case cudaErrorInvalidPtx:
    case cudaErrorJitCompilationDisabled:
    case cudaErrorJitCompilerNotFound:
    case cudaErrorNoKernelImageForDevice:
    case cudaErrorUnsupportedPtxVersion:
    {
      cudaGetLastError();
      const cudaDeviceProp gpu = propertiesOf(device);
      throw DeviceError(
        text("This build's code does not load on the ", gpu.name, ", of compute capability ",
          gpu.major, ".", gpu.minor, ": ", cudaGetErrorString(status), "."));
    }
    default:
      checkStart(status);
  }
}

} // namespace

Context::Context(int device)
  : deviceName_(propertiesOf(device).name)
  , pool_(device)
  , transfers_(device)
{
}

int deviceCount()
{
  int count = 0;
  return cudaGetDeviceCount(&count) == cudaSuccess ? count : 0;
}

int currentDevice() noexcept
{
  int device = -1;
  ignore(cudaGetDevice(&device));
  return device;
}

void selectDevice(int device)
{
  if (device >= 0)
  {
    checkStart(cudaSetDevice(device));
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
  return context.pool().takePeakBytes();
}

void trimMemory(Context& context, Stream stream) noexcept
{
  context.pool().trim(static_cast<cudaStream_t>(stream.handle));
}

} // namespace spindrift::cuda

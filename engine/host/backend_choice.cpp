#include "engine/host/backend_choice.h"

#include "cpu/threads.h"
#include "cuda/backend.h"
#include "engine/argument_checks.h"

namespace spindrift
{

void trySelectingDevice(int device) noexcept
{
  try
  {
    cuda::selectDevice(device);
  }
  catch (const std::exception&)
  {
    return;
  }
}

/// A scope guard for GPU work. On exit it trims the memory pool and, unless a device was chosen
/// explicitly, restores the caller's current device.
class BackendChoice::GpuScope
{
public:
  explicit GpuScope(const BackendChoice& choice) noexcept
    : choice_(choice)
    , callersDevice_(cuda::currentDevice())
  {
  }

  GpuScope(const GpuScope&) = delete;
  GpuScope& operator=(const GpuScope&) = delete;

  ~GpuScope()
  {
    if (const auto gpu = choice_.gpu_.lock())
    {
      cuda::trimMemory(*gpu, choice_.stream_);
    }
    if (!choice_.deviceWasChosen_ && callersDevice_ != choice_.device_)
    {
      trySelectingDevice(callersDevice_);
    }
  }

private:
  const BackendChoice& choice_;
  int callersDevice_;
};

void BackendChoice::start(
  const Execution& execution, bool inputOnDevice, bool isLarge, const StartOnGpu& startOnGpu)
{
  const Backend wanted = execution.backend;
  if (wanted != Backend::Auto && wanted != Backend::GPU && wanted != Backend::CPU)
  {
    throw Error(
      text("Backend is ", static_cast<int>(wanted), ". Use 0 (Auto), 1 (GPU) or 2 (CPU)."));
  }
  require(
    execution.device >= -1, "Device", execution.device, "the number of a GPU, or -1 for automatic");
  require(
    execution.deviceMemoryLimit > 0, "deviceMemoryLimit", execution.deviceMemoryLimit, "above 0");
  if (execution.workspace != nullptr && !execution.workspace->host_)
  {
    execution.workspace->host_ = std::make_shared<cpu::Recycling>();
  }
  needsGpu_ = wanted == Backend::GPU || (wanted == Backend::Auto && inputOnDevice);
  if (!needsGpu_ && !(wanted == Backend::Auto && isLarge))
  {
    takeCpu(wanted == Backend::CPU ? "Backend is CPU." : "The job is too small to gain from one.");
    return;
  }

  if (const int devices = execution.device >= 0 ? cuda::deviceCount() : 0; devices > 0)
  {
    require(execution.wrapDevice || execution.device < devices, "Device", execution.device,
      text("below ", devices, ", the number of GPUs, or -1 for automatic"));
    device_ = execution.device % devices;
    deviceWasChosen_ = true;
  }
  Workspace own;
  Workspace& workspace = execution.workspace != nullptr ? *execution.workspace : own;
  if (const std::string reason = workspace.whyNoGpu(device_); !reason.empty())
  {
    if (needsGpu_)
    {
      throw DeviceError(
        text("Backend is GPU, and no GPU is usable. ", reason, " Set Backend to Auto or CPU."));
    }
    takeCpu(reason);
    return;
  }
  device_ = cuda::currentDevice();
  gpu_ = workspace.gpu_;
  stream_ = execution.stream;
  const GpuScope scope(*this);
  try
  {
    startOnGpu(workspace.gpu_);
    backend_ = Backend::GPU;
    placement_ = { cuda::nameOf(*workspace.gpu_), {} };
  }
  catch (const DeviceError& error)
  {
    refuseToLeaveGpu(error, false);
    gpuFailure_ = error.what();
    takeCpu(gpuFailure_);
  }
}

void BackendChoice::run(
  bool usesDeviceMemory, const std::function<void()>& startOnCpu, const std::function<void()>& work)
{
  if (backend_ == Backend::GPU)
  {
    const GpuScope scope(*this);
    try
    {
      cuda::selectDevice(device_);
      work();
      return;
    }
    catch (const DeviceError& error)
    {
      refuseToLeaveGpu(error, usesDeviceMemory);
      startOnCpu();
      gpuFailure_ = error.what();
      takeCpu(gpuFailure_);
    }
  }
  refuseDeviceMemory(usesDeviceMemory);
  work();
}

void BackendChoice::finish(const std::function<void()>& release) noexcept
{
  if (backend_ == Backend::GPU)
  {
    // Deleting a job must leave the caller's current device as it was.
    deviceWasChosen_ = false;
    const GpuScope scope(*this);
    trySelectingDevice(device_);
    release();
  }
}

ProgressCallback BackendChoice::stayingOnDevice(ProgressCallback progress) const
{
  if (!progress)
  {
    return progress;
  }
  return [this, progress = std::move(progress)](double share)
  {
    const bool goesOn = progress(share);
    if (gpuFailure_.empty() && !gpu_.expired() && cuda::currentDevice() != device_)
    {
      cuda::selectDevice(device_);
    }
    return goesOn;
  };
}

void BackendChoice::takeCpu(std::string reason)
{
  const int threads = cpu::usableThreads();
  backend_ = Backend::CPU;
  placement_ = { text("CPU with ", threads, threads == 1 ? " thread" : " threads"),
    std::move(reason) };
}

void BackendChoice::refuseToLeaveGpu(const DeviceError& cause, bool usesDeviceMemory) const
{
  if (needsGpu_ || usesDeviceMemory)
  {
    throw DeviceError(text(cause.what(), " With Backend set to CPU the job needs no GPU."));
  }
}

} // namespace spindrift

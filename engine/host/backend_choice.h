#pragma once

#include "spindrift/execution.h"

namespace spindrift
{

/// Where one job runs. This is the only place that decides it.
class BackendChoice
{
public:
  using StartOnGpu = std::function<void(const std::shared_ptr<cuda::Context>&)>;

  /// Calls startOnGpu if the GPU is to be tried. If backend() is CPU afterwards, the job is still
  /// to be started there.
  void start(
    const Execution& execution, bool inputOnDevice, bool isLarge, const StartOnGpu& startOnGpu);

  /// Calls work(). If the GPU fails and the job can do without, calls startOnCpu and work() again.
  void run(bool usesDeviceMemory, const std::function<void()>& startOnCpu,
    const std::function<void()>& work);

  /// Ends the job: calls release(), which frees what it holds, on its device.
  void finish(const std::function<void()>& release) noexcept;

  /// The same callback, which returns to the job's device if it has selected another.
  ProgressCallback stayingOnDevice(ProgressCallback progress) const;

  Backend backend() const { return backend_; }
  const std::string& gpuFailure() const { return gpuFailure_; }
  const Placement& placement() const { return placement_; }

private:
  class GpuScope;

  void takeCpu(std::string reason);

  /// Throws if the job cannot do without the GPU.
  void refuseToLeaveGpu(const DeviceError& cause, bool usesDeviceMemory) const;

  int device_ = -1;
  /// Otherwise the calling thread gets its own device back after each call.
  bool deviceWasChosen_ = false;
  std::weak_ptr<cuda::Context> gpu_;
  Stream stream_;
  bool needsGpu_ = false;
  Backend backend_ = Backend::CPU;
  std::string gpuFailure_;
  Placement placement_;
};

} // namespace spindrift

#pragma once

#include "cpu/recycler.h"
#include "spindrift/execution.h"

namespace spindrift
{

/// Ignores a failure, since the next checked CUDA call reports the cause.
void trySelectingDevice(int device) noexcept;

/// Where one job runs. This is the only place that decides it.
class BackendChoice
{
public:
  using StartOnGpu = std::function<void(const std::shared_ptr<cuda::Context>&)>;

  /// Calls startOnGpu if the GPU is to be tried. If backend() is CPU afterwards, the caller must
  /// still start the job on the CPU.
  void start(
    const Execution& execution, bool inputOnDevice, bool isLarge, const StartOnGpu& startOnGpu);

  /// Calls work(). If the GPU fails and the job can run on the CPU, calls startOnCpu() and then
  /// work() again.
  void run(bool usesDeviceMemory, const std::function<void()>& startOnCpu,
    const std::function<void()>& work);

  /// Ends a GPU job by calling release(), which frees its resources, with its device selected.
  void finish(const std::function<void()>& release) noexcept;

  /// Wraps a callback so that the job's device is selected again if the callback selects another.
  ProgressCallback stayingOnDevice(ProgressCallback progress) const;

  Backend backend() const { return backend_; }
  const std::string& gpuFailure() const { return gpuFailure_; }
  const Placement& placement() const { return placement_; }

private:
  class GpuScope;

  void takeCpu(std::string reason);

  /// Throws if the job cannot do without the GPU.
  void refuseToLeaveGpu(const DeviceError& cause, bool usesDeviceMemory) const;

  cpu::Recycling recycling_;
  int device_ = -1;
  /// Whether Execution::device chose the device. If not, the calling thread's current device is
  /// restored after each call.
  bool deviceWasChosen_ = false;
  std::weak_ptr<cuda::Context> gpu_;
  Stream stream_;
  bool needsGpu_ = false;
  Backend backend_ = Backend::CPU;
  std::string gpuFailure_;
  Placement placement_;
};

} // namespace spindrift

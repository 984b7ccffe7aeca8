#pragma once

#include "parameters.h"
#include "workspace.h"

namespace spindrift
{

enum class Backend
{
  /// The GPU if an input is in device memory, or if one is usable and the job is large.
  Auto = 0,
  GPU = 1,
  CPU = 2
};

struct Execution
{
  Backend backend = Backend::Auto;
  /// GPU work runs after what this stream already holds.
  Stream stream;
  /// Optional. It must outlive the constructor only.
  Workspace* workspace = nullptr;
  ProgressCallback progress;
  /// If not negative and the GPU is tried, this device becomes the calling thread's, and stays so.
  /// With -1 the job takes the thread's device as it starts, and keeps to that one.
  int device = -1;
  /// Whether `device` counts round the devices that there are, as the ranks of a machine do.
  bool wrapDevice = false;
  /// The bytes of device memory that a search may hold. A larger one runs in pieces.
  double deviceMemoryLimit = std::numeric_limits<double>::infinity();
};

/// Where a job runs, in words for its user.
struct Placement
{
  /// The GPU's name, or the CPU with its threads.
  std::string device;
  /// A sentence, or nothing on the GPU.
  std::string whyNoGpu;
};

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

// Where a job runs, and what it may use there.
#pragma once

#include "parameters.h"
#include "workspace.h"

namespace spindrift
{

class SharedPoints;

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
  /// GPU work is queued after the work that is already on this stream.
  Stream stream;
  /// Optional. The workspace only has to outlive the call of the job's constructor.
  Workspace* workspace = nullptr;
  ProgressCallback progress;
  /// The CUDA device to use. If it is not negative and the GPU is tried, it becomes and stays the
  /// calling thread's current device. With -1 the job keeps to the device that is current when it
  /// starts.
  int device = -1;
  /// Whether `device` is taken modulo the number of devices, to spread a machine's ranks over them.
  bool wrapDevice = false;
  /// The bytes of device memory that a search may hold. A larger one runs in pieces.
  double deviceMemoryLimit = std::numeric_limits<double>::infinity();
  /// For the VTK filters, which share one copy of their points on the GPU. Leave it empty.
  std::shared_ptr<SharedPoints> sharedPoints = {};
};

/// Describes to the user where a job runs.
struct Placement
{
  /// The GPU's name, or "CPU" with the number of threads.
  std::string device;
  /// A sentence that says why the job is not on the GPU. Empty if it is.
  std::string whyNoGpu;
};

} // namespace spindrift

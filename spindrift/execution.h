// Where a job runs, and what it may use there.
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

} // namespace spindrift

#pragma once

#include "spindrift/parameters.h"
#include "spindrift/portability.h"

#include <memory>

namespace spindrift
{
namespace cuda
{
class Context;
}

/// Coordinates in host memory that several jobs search, so that they are copied to the GPU only
/// once. They must stay unchanged while this object lives.
class SPINDRIFT_EXPORT SharedPoints
{
public:
  explicit SharedPoints(const RealInput& coordinates);
  SharedPoints(const SharedPoints&) = delete;
  SharedPoints& operator=(const SharedPoints&) = delete;
  ~SharedPoints();

  bool areThoseOf(const Cloud& cloud) const;

  /// The copy on `gpu`, which must be the calling thread's current device.
  std::shared_ptr<const RealInput> on(const std::shared_ptr<cuda::Context>& gpu, Stream stream);

  /// Lets go of the copy.
  void release() noexcept;

private:
  RealInput onHost_;
  std::shared_ptr<cuda::Context> gpu_;
  int device_ = -1;
  Stream stream_;
  std::shared_ptr<const RealInput> onGpu_;
};

} // namespace spindrift

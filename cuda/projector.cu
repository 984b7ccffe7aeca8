#include "core/analyses/projection/projector_on.h"
#include "cuda/backend.h"
#include "cuda/device.cuh"

namespace spindrift::cuda
{

std::unique_ptr<projection::Projector> makeProjector(const std::shared_ptr<Context>& context,
  Stream stream, double memoryLimit, const projection::Piece& piece)
{
  return std::make_unique<projection::ProjectorOn<Device>>(
    Device(context, static_cast<cudaStream_t>(stream.handle), memoryLimit), piece);
}

} // namespace spindrift::cuda

#include "cuda/backend.h"

#include "core/searcher_on.h"
#include "cuda/device.cuh"

namespace spindrift::cuda
{

cudaError_t loadKernel()
{
  cudaFuncAttributes attributes{};
  return cudaFuncGetAttributes(&attributes, forEachKernel<StoreValue<PointId, Identity>>);
}

std::unique_ptr<BackendSearcher> makeSearcher(const std::shared_ptr<Context>& context,
  Stream stream, double memoryLimit, const Cloud& cloud, const SearchParameters& parameters,
  const Progress& progress)
{
  return std::make_unique<SearcherOn<Device>>(
    Device(context, static_cast<cudaStream_t>(stream.handle), memoryLimit), cloud, parameters,
    progress);
}

} // namespace spindrift::cuda

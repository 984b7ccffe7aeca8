#include "core/search/nearest/finder_on.h"
#include "cuda/device.cuh"

namespace spindrift::nearest
{

template Distances<cuda::Device> findDistances(Search<cuda::Device>&, const Progress&);

} // namespace spindrift::nearest

#include "core/analyses/mesh/mesher_on.h"
#include "cuda/device.cuh"

namespace spindrift::mesh
{

template void buildMesh(Search<cuda::Device>&, const DensityParameters&, const double*,
  const MeshParameters&, const MeshAllocator&, const Progress&);

} // namespace spindrift::mesh

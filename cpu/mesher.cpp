#include "core/analyses/mesh/mesher_on.h"
#include "cpu/device.h"
#include "cpu/splat.h"

namespace spindrift::mesh
{

template void buildMesh(Search<cpu::Device>&, const DensityParameters&, const double*,
  const MeshParameters&, const MeshAllocator&, const Progress&);

} // namespace spindrift::mesh

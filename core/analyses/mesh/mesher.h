// A fluid's surface as a closed mesh. Each back end compiles mesher_on.h once.
#pragma once

#include "core/search/search.h"
#include "spindrift/fields.h"

namespace spindrift::mesh
{

template <class Device>
void buildMesh(Search<Device>& search, const DensityParameters& sph, const double* volumes,
  const MeshParameters& parameters, const MeshAllocator& allocate, const Progress& progress);

} // namespace spindrift::mesh

// Reads the datasets that say where to measure. Both functions are collective, and give every rank
// the whole dataset. A null dataset is empty.
#pragma once

#include "filters/parallel/communicator.h"
#include "spindrift/water.h"

class vtkDataObject;

namespace spindrift::filters
{

/// A point that an earlier rank has too is left out.
std::vector<Position> pointsOf(vtkDataObject* data, const Communicator& comm);

/// The cells of one and of two dimensions.
WaterSurface surfaceOf(vtkDataObject* data, const Communicator& comm);

} // namespace spindrift::filters

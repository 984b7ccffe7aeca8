#pragma once

#include "filters/data/arrays.h"

class vtkDataSet;

namespace spindrift::filters
{

/// The coordinates, as doubles, of a dataset that does not store them, such as an image.
DataArray implicitPointsOf(vtkDataSet* data);

} // namespace spindrift::filters

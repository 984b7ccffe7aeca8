// Reads the inputs of a water simulation. `name` is the input's, for messages.
#pragma once

#include "spindrift/water_simulation.h"

class vtkDataObject;
class vtkTable;

namespace spindrift::filters
{

/// Adds a mesh for the dataset, or for each of its blocks. An image with scalars is a terrain.
void appendMeshes(vtkDataObject* data, const char* name, std::vector<WallMesh>& meshes);

/// How far storing the points as floats may have moved them. 0 for doubles.
double roundingOf(vtkDataObject* data);

/// Adds a warning if a column is left out.
std::vector<WallPose> motionIn(vtkTable* table, std::vector<std::string>& warnings);

} // namespace spindrift::filters

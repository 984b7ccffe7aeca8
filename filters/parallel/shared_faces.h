// The pieces of a structured dataset share their faces, and VTK marks neither copy, even where it
// adds a layer of ghosts.
#pragma once

#include "core/parameters.h"
#include "filters/parallel/team.h"

class vtkDataSet;

namespace spindrift::filters
{

struct GridPiece
{
  vtkDataSet* data;
  /// Its place in a composite dataset, which the other pieces of the same grid have too.
  unsigned block;
  /// One for each of its points.
  Role* roles;
};

/// Collective. Makes duplicates of the points that a lower rank's piece of the same grid has too.
void markSharedFaces(const Team& team, const std::vector<GridPiece>& pieces);

} // namespace spindrift::filters

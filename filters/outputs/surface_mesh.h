#pragma once

#include "filters/data/arrays.h"
#include "spindrift/detail/cloud_view.h"

class vtkPolyData;

namespace spindrift::filters
{

/// The engine's mesh, in the arrays that polydata takes without a copy.
class SurfaceMesh
{
public:
  SurfaceMesh(NeighborSearch& search, const MeshParameters& parameters, int pointType);

  const MeshSize& size() const { return size_; }
  vtkDataArray* points() const { return points_; }

  /// Keeps the cells whose centres are this rank's, and their points, which then take this type.
  /// Those that a lower rank has too become duplicates.
  void crop(const std::function<int(const Position&)>& ownerOf, int rank, int pointType);

  void addTo(vtkPolyData* polyData) const;

private:
  MeshSize size_;
  DataArray points_;
  DataArray normals_;
  DataArray cells_;
  DataArray ghosts_;
};

} // namespace spindrift::filters

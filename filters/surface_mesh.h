#pragma once

#include "core/cloud_view.h"
#include "filters/arrays.h"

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

  /// Keeps the cells whose centres are accepted, and their points, which then take this type.
  void crop(const std::function<bool(const Position&)>& accepts, int pointType);

  void addTo(vtkPolyData* polyData) const;

private:
  MeshSize size_;
  DataArray points_;
  DataArray normals_;
  DataArray cells_;
};

} // namespace spindrift::filters

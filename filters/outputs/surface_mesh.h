#pragma once

#include "filters/data/arrays.h"
#include "spindrift/detail/cloud_view.h"

class vtkPolyData;

namespace spindrift::filters
{

/// The engine's mesh, held in VTK arrays that polydata can use without a copy.
class SurfaceMesh
{
public:
  SurfaceMesh(NeighborSearch& search, const MeshParameters& parameters, int pointType);

  const MeshSize& size() const { return size_; }
  vtkDataArray* points() const { return points_; }

  /// Keeps the cells whose centres belong to this rank, and converts their points to `pointType`. A
  /// point that a lower rank also has is flagged as a duplicate.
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

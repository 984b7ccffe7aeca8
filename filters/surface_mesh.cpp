#include "filters/surface_mesh.h"

#include <vtkCellArray.h>
#include <vtkPointData.h>
#include <vtkPoints.h>
#include <vtkPolyData.h>

namespace spindrift::filters
{

SurfaceMesh::SurfaceMesh(NeighborSearch& search, const MeshParameters& parameters, int pointType)
{
  search.mesh(parameters,
    [&](const MeshSize& size)
    {
      size_ = size;
      points_ = newArray(pointType, nullptr, size.points, 3);
      normals_ = newArray(pointType, "Normals", size.points, 3);
      cells_ = newArray(VTK_TYPE_INT32, nullptr, size.cells * size.pointsPerCell);
      return MeshOutputs{ realOutput(points_), realOutput(normals_), spanOf<PointId>(cells_) };
    });
}

void SurfaceMesh::addTo(vtkPolyData* polyData) const
{
  vtkNew<vtkPoints> points;
  points->SetData(points_);
  polyData->SetPoints(points);
  vtkNew<vtkCellArray> cells;
  cells->SetData(evenOffsets<vtkTypeInt32>(size_.cells, size_.pointsPerCell), cells_);
  polyData->GetPointData()->RemoveArray(normals_->GetName());
  if (size_.pointsPerCell == 3)
  {
    polyData->SetPolys(cells);
    polyData->GetPointData()->SetNormals(normals_);
  }
  else
  {
    polyData->SetLines(cells);
    // As the active normals, they would shade a line that is seen from above the plane black.
    polyData->GetPointData()->AddArray(normals_);
  }
}

} // namespace spindrift::filters

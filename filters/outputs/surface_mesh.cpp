#include "filters/outputs/surface_mesh.h"

#include "engine/cloud/parts.h"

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

void SurfaceMesh::crop(const std::function<int(const Position&)>& ownerOf, int rank, int pointType)
{
  ghosts_ = newArray(VTK_UNSIGNED_CHAR, vtkDataSetAttributes::GhostArrayName(), size_.points);
  ghosts_->Fill(0);
  unsigned char* flags = spanOf<unsigned char>(ghosts_).data;
  Span<PointId> cells = spanOf<PointId>(cells_);
  const std::vector<PointId> oldIds = cropMesh(
    viewOf({ realInput(points_), {} }), cells, size_.pointsPerCell,
    [&](const Position& centre, const Span<const PointId>& ids)
    {
      const int owner = ownerOf(centre);
      std::for_each_n(ids.data, owner < rank ? ids.size : 0,
        [&](PointId id) { flags[id] = vtkDataSetAttributes::DUPLICATEPOINT; });
      return owner == rank;
    },
    currentProgress());
  size_.points = oldIds.size();
  size_.cells = cells.size / size_.pointsPerCell;
  cells_ = slice(cells_, 0, static_cast<vtkIdType>(cells.size));
  ghosts_ = picked(ghosts_, hostSpan(oldIds));
  points_ = converted(picked(points_, hostSpan(oldIds)), pointType);
  normals_ = converted(picked(normals_, hostSpan(oldIds)), pointType);
}

void SurfaceMesh::addTo(vtkPolyData* polyData) const
{
  vtkNew<vtkPoints> points;
  points->SetData(points_);
  polyData->SetPoints(points);
  vtkNew<vtkCellArray> cells;
  cells->SetData(evenOffsets<vtkTypeInt32>(size_.cells, size_.pointsPerCell), cells_);
  polyData->GetPointData()->RemoveArray(normals_->GetName());
  if (ghosts_)
  {
    polyData->GetPointData()->AddArray(ghosts_);
  }
  if (size_.pointsPerCell == 3)
  {
    polyData->SetPolys(cells);
    polyData->GetPointData()->SetNormals(normals_);
  }
  else
  {
    polyData->SetLines(cells);
    // Not the active normals: those would shade the line black when it is seen from above the
    // plane.
    polyData->GetPointData()->AddArray(normals_);
  }
}

} // namespace spindrift::filters

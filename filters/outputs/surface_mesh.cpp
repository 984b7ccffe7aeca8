#include "filters/outputs/surface_mesh.h"

#include "spindrift/symmetric_matrix.h"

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
  const CloudView vertices = viewOf({ realInput(points_), {} });
  const auto corners = static_cast<std::size_t>(size_.pointsPerCell);
  PointId* cells = spanOf<PointId>(cells_).data;
  std::vector<PointId> newIds(size_.points, -1);
  std::vector<PointId> oldIds;
  std::size_t kept = 0;
  ghosts_ = newArray(VTK_UNSIGNED_CHAR, vtkDataSetAttributes::GhostArrayName(), size_.points);
  ghosts_->Fill(0);
  for (std::size_t first = 0; first < size_.cells * corners; first += corners)
  {
    checkAbort(first);
    Position centre{};
    for (std::size_t place = first; place < first + corners; ++place)
    {
      accumulate(centre, 1.0 / size_.pointsPerCell, vertices.position(cells[place]));
    }
    if (const int owner = ownerOf(centre); owner != rank)
    {
      for (std::size_t place = first; owner < rank && place < first + corners; ++place)
      {
        spanOf<unsigned char>(ghosts_).data[cells[place]] = vtkDataSetAttributes::DUPLICATEPOINT;
      }
      continue;
    }
    for (std::size_t place = first; place < first + corners; ++place)
    {
      PointId& id = newIds[cells[place]];
      if (id < 0)
      {
        id = static_cast<PointId>(oldIds.size());
        oldIds.push_back(cells[place]);
      }
      cells[kept++] = id;
    }
  }
  size_.points = oldIds.size();
  size_.cells = kept / corners;
  cells_ = slice(cells_, 0, static_cast<vtkIdType>(kept));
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
    // As the active normals, they would shade a line that is seen from above the plane black.
    polyData->GetPointData()->AddArray(normals_);
  }
}

} // namespace spindrift::filters

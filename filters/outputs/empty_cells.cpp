#include "filters/outputs/empty_cells.h"

#include "filters/data/arrays.h"

#include <vtkCellArray.h>
#include <vtkCellData.h>
#include <vtkCellType.h>
#include <vtkDataSet.h>
#include <vtkIdList.h>
#include <vtkNew.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>
#include <vtkUnsignedCharArray.h>
#include <vtkUnstructuredGrid.h>

#include <algorithm>

namespace spindrift::filters
{
namespace
{

/// Poly-vertices, poly-lines and strips are chains whose links are vertices, segments or triangles.
/// Returns the number of points in one link, or 0 for any other cell type.
vtkIdType pointsPerLink(int cellType)
{
  return cellType == VTK_POLY_VERTEX ? 1
    : cellType == VTK_POLY_LINE      ? 2
    : cellType == VTK_TRIANGLE_STRIP ? 3
                                     : 0;
}

bool isWet(const char* valid, const vtkIdType* first, const vtkIdType* last)
{
  return std::all_of(first, last, [valid](vtkIdType id) { return valid[id] != 0; });
}

/// Calls add(points) for each sequence of consecutive links that are all wet or all dry.
template <class Add>
void forEachStretch(const char* valid, vtkIdList* chain, vtkIdType width, const Add& add)
{
  const vtkIdType* ids = chain->begin();
  const vtkIdType links = chain->GetNumberOfIds() - width + 1;
  const auto isLinkWet = [&](vtkIdType link)
  { return isWet(valid, ids + link, ids + link + width); };
  for (vtkIdType first = 0, end = 0; first < links; first = end)
  {
    // Every second triangle of a strip has reversed winding, so it cannot start a new strip. It
    // becomes a cell of its own, with two points swapped.
    const bool isTurned = width == 3 && first % 2 == 1;
    for (end = first + 1; !isTurned && end < links && isLinkWet(end) == isLinkWet(first);)
    {
      ++end;
    }
    std::vector<vtkIdType> points(ids + first, ids + end + width - 1);
    if (isTurned)
    {
      std::swap(points[0], points[1]);
    }
    add(points);
  }
}

bool isPartlyWetChain(const char* valid, vtkDataSet* data, vtkIdType cell, vtkIdList* points)
{
  const vtkIdType width = pointsPerLink(data->GetCellType(cell));
  if (width == 0)
  {
    return false;
  }
  data->GetCellPoints(cell, points);
  bool hasWetLink = false;
  for (vtkIdType link = 0; link + width <= points->GetNumberOfIds(); ++link)
  {
    hasWetLink = hasWetLink || isWet(valid, points->begin() + link, points->begin() + link + width);
  }
  return hasWetLink && !isWet(valid, points->begin(), points->end());
}

/// Cuts each partly wet chain into wet and dry cells. One chain may be the whole dataset, and
/// filters such as Integrate Variables use either all of a cell or none of it.
template <class Mesh>
void cutChains(const char* valid, Mesh* data)
{
  vtkNew<vtkIdList> points;
  const vtkIdType cells = data != nullptr ? data->GetNumberOfCells() : 0;
  vtkIdType firstToCut = 0;
  while (firstToCut < cells && !isPartlyWetChain(valid, data, firstToCut, points))
  {
    checkAbort(++firstToCut);
  }
  if (firstToCut == cells)
  {
    return;
  }
  vtkNew<Mesh> cut;
  cut->SetPoints(data->GetPoints());
  cut->Allocate(cells);
  vtkNew<vtkCellData> arrays;
  arrays->CopyAllOn();
  arrays->CopyAllocate(data->GetCellData(), cells);
  for (vtkIdType cell = 0; cell < cells; ++cell)
  {
    checkAbort(cell);
    const int type = data->GetCellType(cell);
    if (isPartlyWetChain(valid, data, cell, points))
    {
      forEachStretch(valid, points, pointsPerLink(type),
        [&](const std::vector<vtkIdType>& ids)
        {
          arrays->CopyData(data->GetCellData(), cell,
            cut->InsertNextCell(type, static_cast<int>(ids.size()), ids.data()));
        });
      continue;
    }
    if constexpr (std::is_same_v<Mesh, vtkUnstructuredGrid>)
    {
      // GetFaceStream gives the faces of a polyhedron, and the points of any other cell.
      data->GetFaceStream(cell, points);
    }
    else
    {
      data->GetCellPoints(cell, points);
    }
    if (const vtkIdType copy = cut->InsertNextCell(type, points); copy >= 0)
    {
      arrays->CopyData(data->GetCellData(), cell, copy);
    }
  }
  data->CopyStructure(cut);
  data->GetCellData()->ShallowCopy(arrays);
}

} // namespace

void hideEmptyCells(vtkDataSet* data)
{
  const Span<char> valid = spanOf<char>(data->GetPointData()->GetArray(kValidPointMask));
  // Read polygons straight from their cell array where possible. GetCellPoints on polydata would
  // first index all cells, on one thread.
  auto* surface = vtkPolyData::SafeDownCast(data);
  vtkCellArray* polygons =
    surface != nullptr && surface->GetNumberOfPolys() == data->GetNumberOfCells()
    ? surface->GetPolys()
    : nullptr;
  const bool isAllWet =
    std::find(valid.data, valid.data + valid.size, 0) == valid.data + valid.size;
  if (!isAllWet && polygons == nullptr)
  {
    cutChains(valid.data, surface);
    cutChains(valid.data, vtkUnstructuredGrid::SafeDownCast(data));
  }

  const auto cells = static_cast<std::size_t>(data->GetNumberOfCells());
  vtkUnsignedCharArray* before = data->GetCellGhostArray();
  const DataArray ghosts =
    newArray(VTK_UNSIGNED_CHAR, vtkDataSetAttributes::GhostArrayName(), cells);
  unsigned char* flags = spanOf<unsigned char>(ghosts).data;
  const auto isDry = [&](vtkIdType cell, vtkIdList* corners)
  {
    if (isAllWet)
    {
      return false;
    }
    polygons != nullptr ? polygons->GetCellAtId(cell, corners) : data->GetCellPoints(cell, corners);
    return corners->GetNumberOfIds() == 0 || !isWet(valid.data, corners->begin(), corners->end());
  };
  if (cells > 0)
  {
    // VTK's cell access is thread-safe only after a first call from a single thread.
    isDry(0, vtkNew<vtkIdList>());
  }
  constexpr std::size_t cellsPerTask = 16384;
  inParallel(
    cells,
    [&](std::size_t begin, std::size_t end)
    {
      vtkNew<vtkIdList> corners;
      for (auto cell = static_cast<vtkIdType>(begin); cell < static_cast<vtkIdType>(end); ++cell)
      {
        flags[cell] = (before != nullptr ? before->GetValue(cell) : 0) |
          (isDry(cell, corners) ? vtkDataSetAttributes::HIDDENCELL : 0);
      }
    },
    cellsPerTask);
  // Add the array even if no cell is hidden, so that every time step has the same arrays.
  data->GetCellData()->AddArray(ghosts);
}

} // namespace spindrift::filters

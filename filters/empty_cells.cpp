#include "filters/empty_cells.h"

#include "filters/arrays.h"

#include <vtkCellArray.h>
#include <vtkCellData.h>
#include <vtkCellType.h>
#include <vtkDataSet.h>
#include <vtkIdList.h>
#include <vtkNew.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>
#include <vtkUnsignedCharArray.h>

#include <algorithm>

namespace spindrift::filters
{
namespace
{

/// One such cell may be the whole dataset.
bool isChain(int cellType)
{
  return cellType == VTK_POLY_VERTEX || cellType == VTK_POLY_LINE || cellType == VTK_TRIANGLE_STRIP;
}

} // namespace

void hideEmptyCells(vtkDataSet* data)
{
  const Span<char> valid = spanOf<char>(data->GetPointData()->GetArray(kValidPointMask));
  const auto cells = static_cast<std::size_t>(data->GetNumberOfCells());
  if (cells == 0 || std::find(valid.data, valid.data + valid.size, 0) == valid.data + valid.size)
  {
    return;
  }
  vtkUnsignedCharArray* before = data->GetCellGhostArray();
  const DataArray ghosts =
    newArray(VTK_UNSIGNED_CHAR, vtkDataSetAttributes::GhostArrayName(), cells);
  unsigned char* flags = spanOf<unsigned char>(ghosts).data;
  // Polydata would first index its cells, on one thread. A surface of polygons needs no index.
  auto* surface = vtkPolyData::SafeDownCast(data);
  vtkCellArray* polygons =
    surface != nullptr && surface->GetNumberOfPolys() == data->GetNumberOfCells()
    ? surface->GetPolys()
    : nullptr;
  const auto getCorners = [&](vtkIdType cell, vtkIdList* corners)
  {
    polygons != nullptr ? polygons->GetCellAtId(cell, corners) : data->GetCellPoints(cell, corners);
  };
  // After a first call from one thread, it is safe from several.
  getCorners(0, vtkNew<vtkIdList>());
  constexpr std::size_t cellsPerTask = 16384;
  inParallel(
    cells,
    [&](std::size_t begin, std::size_t end)
    {
      vtkNew<vtkIdList> corners;
      for (auto cell = static_cast<vtkIdType>(begin); cell < static_cast<vtkIdType>(end); ++cell)
      {
        getCorners(cell, corners);
        const auto dry = std::count_if(
          corners->begin(), corners->end(), [&](vtkIdType id) { return valid.data[id] == 0; });
        const bool empty = dry == corners->GetNumberOfIds() ||
          (dry > 0 && (polygons != nullptr || !isChain(data->GetCellType(cell))));
        flags[cell] = (before != nullptr ? before->GetValue(cell) : 0) |
          (empty ? vtkDataSetAttributes::HIDDENCELL : 0);
      }
    },
    cellsPerTask);
  data->GetCellData()->AddArray(ghosts);
}

} // namespace spindrift::filters

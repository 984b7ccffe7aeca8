#include "filters/outputs/empty_cells.h"

#include "filters/data/arrays.h"

#include <vtkCellArray.h>
#include <vtkCellData.h>
#include <vtkCellType.h>
#include <vtkDataSet.h>
#include <vtkIdList.h>
#include <vtkInformation.h>
#include <vtkNew.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>
#include <vtkUnsignedCharArray.h>
#include <vtkUnstructuredGrid.h>

#include <algorithm>
#include <array>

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

template <class Index>
bool isWet(const char* valid, const Index* first, const Index* last)
{
  return std::all_of(first, last, [valid](Index id) { return valid[id] != 0; });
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

/// The array that holds all of the cells, if there is one.
vtkCellArray* cellArrayOf(vtkDataSet* data)
{
  if (auto* grid = vtkUnstructuredGrid::SafeDownCast(data))
  {
    return grid->GetCells();
  }
  if (auto* surface = vtkPolyData::SafeDownCast(data))
  {
    for (vtkCellArray* cells : { surface->GetPolys(), surface->GetLines(), surface->GetVerts() })
    {
      if (cells->GetNumberOfCells() == data->GetNumberOfCells())
      {
        return cells;
      }
    }
  }
  return nullptr;
}

/// Adds the flag HIDDENCELL to the cells that have a dry point, or no point.
class Hider
{
public:
  Hider(const Span<char>& valid, const Span<unsigned char>& flags)
    : valid_(valid)
    , flags_(flags)
  {
  }

  void hideIn(vtkDataSet* data) const
  {
    vtkCellArray* cells = cellArrayOf(data);
    if (!hideInGrid(data) && !hideIn<vtkTypeInt32>(cells) && !hideIn<vtkTypeInt64>(cells))
    {
      vtkNew<vtkIdList> corners;
      for (vtkIdType cell = 0; cell < static_cast<vtkIdType>(flags_.size); ++cell)
      {
        checkAbort(cell);
        data->GetCellPoints(cell, corners);
        hideIfDry(cell, corners->begin(), corners->end());
      }
    }
  }

private:
  template <class Index>
  void hideIfDry(std::size_t cell, const Index* first, const Index* last) const
  {
    if (first == last || !isWet(valid_.data, first, last))
    {
      flags_.data[cell] |= vtkDataSetAttributes::HIDDENCELL;
    }
  }

  /// False if the cells are not plain arrays of this type.
  template <class Index>
  bool hideIn(vtkCellArray* cells) const
  {
    const Index* offsets =
      spanOf<Index>(cells != nullptr ? cells->GetOffsetsArray() : nullptr).data;
    const Index* ids =
      spanOf<Index>(cells != nullptr ? cells->GetConnectivityArray() : nullptr).data;
    if (offsets == nullptr || ids == nullptr)
    {
      return false;
    }
    inParallel(flags_.size,
      [&](std::size_t begin, std::size_t end)
      {
        for (std::size_t cell = begin; cell < end; ++cell)
        {
          hideIfDry(cell, ids + offsets[cell], ids + offsets[cell + 1]);
        }
      });
    return true;
  }

  /// False if the cells do not follow from an extent.
  bool hideInGrid(vtkDataSet* data) const
  {
    if (data->GetExtentType() != VTK_3D_EXTENT || data->IsA("vtkExplicitStructuredGrid") != 0)
    {
      return false;
    }
    const int* extent = data->GetInformation()->Get(vtkDataObject::DATA_EXTENT());
    // Along a flat axis, a cell's two corners are the same point.
    std::array<std::size_t, 3> cells{};
    std::array<std::size_t, 3> strides{};
    std::size_t points = 1;
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      const std::size_t steps = extent[2 * axis + 1] - extent[2 * axis];
      cells[axis] = std::max<std::size_t>(steps, 1);
      strides[axis] = steps > 0 ? points : 0;
      points *= steps + 1;
    }
    if (points != valid_.size)
    {
      return false;
    }
    inParallel(flags_.size,
      [&](std::size_t begin, std::size_t end)
      {
        const auto [x, y, z] = strides;
        for (std::size_t cell = begin; cell < end; ++cell)
        {
          const std::size_t row = cell / cells[0];
          const std::size_t low = cell % cells[0] * x + row % cells[1] * y + row / cells[1] * z;
          const std::size_t high = low + z;
          const std::array corners{ low, low + x, low + y, low + x + y, high, high + x, high + y,
            high + x + y };
          hideIfDry(cell, corners.data(), corners.data() + corners.size());
        }
      });
    return true;
  }

  Span<char> valid_;
  Span<unsigned char> flags_;
};

} // namespace

void hideEmptyCells(vtkDataSet* data)
{
  const Span<char> valid = spanOf<char>(data->GetPointData()->GetArray(kValidPointMask));
  const bool isAllWet =
    std::find(valid.data, valid.data + valid.size, 0) == valid.data + valid.size;
  // Polygons are no chains, and asking polydata for a cell's type would first index all cells.
  if (auto* surface = vtkPolyData::SafeDownCast(data);
      !isAllWet && (surface == nullptr || surface->GetNumberOfPolys() < data->GetNumberOfCells()))
  {
    cutChains(valid.data, surface);
    cutChains(valid.data, vtkUnstructuredGrid::SafeDownCast(data));
  }

  const DataArray ghosts =
    newArray(VTK_UNSIGNED_CHAR, vtkDataSetAttributes::GhostArrayName(), data->GetNumberOfCells());
  const Span<unsigned char> flags = spanOf<unsigned char>(ghosts);
  const Span<unsigned char> before = spanOf<unsigned char>(data->GetCellGhostArray());
  std::fill(std::copy_n(before.data, std::min(before.size, flags.size), flags.data),
    flags.data + flags.size, 0);
  if (!isAllWet && flags.size > 0)
  {
    Hider(valid, flags).hideIn(data);
  }
  // Add the array even if no cell is hidden, so that every time step has the same arrays.
  data->GetCellData()->AddArray(ghosts);
}

} // namespace spindrift::filters

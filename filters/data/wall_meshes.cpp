#include "filters/data/wall_meshes.h"

#include "filters/data/implicit_points.h"
#include "filters/data/shown_cells.h"
#include "spindrift/detail/cloud_view.h"
#include "spindrift/require.h"

#include <vtkCellArray.h>
#include <vtkCompositeDataSet.h>
#include <vtkIdList.h>
#include <vtkImageData.h>
#include <vtkPointData.h>
#include <vtkPoints.h>
#include <vtkPolyData.h>
#include <vtkTable.h>

#include <algorithm>
#include <cctype>

namespace spindrift::filters
{
namespace
{

std::vector<double> valuesOf(vtkDataArray* array)
{
  const DataArray doubles = converted(array, VTK_DOUBLE);
  const Span<double> values = spanOf<double>(doubles);
  return { values.data, values.data + values.size };
}

std::vector<Position> pointsIn(vtkDataSet* data)
{
  auto* stored = vtkPointSet::SafeDownCast(data);
  const DataArray doubles = stored != nullptr
    ? converted(stored->GetPoints()->GetData(), VTK_DOUBLE)
    : implicitPointsOf(data);
  const auto* first = reinterpret_cast<const Position*>(spanOf<double>(doubles).data);
  return { first, first + data->GetNumberOfPoints() };
}

void raiseTerrain(vtkDataSet* image, const char* name, std::vector<Position>& points)
{
  vtkPointData* arrays = image->GetPointData();
  vtkDataArray* scalars = arrays->GetNumberOfArrays() == 1
    ? vtkDataArray::SafeDownCast(arrays->GetAbstractArray(0))
    : arrays->GetScalars();
  const auto isLevel = [&](const Position& point) { return point[2] == points[0][2]; };
  if (scalars == nullptr || scalars->GetNumberOfComponents() != 1 ||
    !std::all_of(points.begin(), points.end(), isLevel))
  {
    throw Error(text(name,
      " has an image that is no terrain. A terrain lies in the x-y plane, and its only point "
      "array, or else its active scalars, is the height. Shape any other image with Warp By "
      "Scalar, Contour or Extract Surface."));
  }
  const std::vector<double> heights = valuesOf(scalars);
  for (std::size_t id = 0; id < points.size(); ++id)
  {
    points[id][2] += heights[id];
  }
}

template <std::size_t Corners>
void append(
  const vtkIdType* ids, std::size_t count, std::vector<std::array<std::int32_t, Corners>>& cells)
{
  for (std::size_t index = 0; index + Corners <= count; index += Corners)
  {
    std::copy_n(ids + index, Corners, cells.emplace_back().begin());
  }
}

/// An STL file's cells are read in one go.
bool appendPlainTriangles(vtkDataSet* data, WallMesh& mesh)
{
  auto* surface = vtkPolyData::SafeDownCast(data);
  if (surface == nullptr || surface->GetNumberOfPolys() != data->GetNumberOfCells() ||
    data->GetCellGhostArray() != nullptr)
  {
    return false;
  }
  const DataArray offsets = converted(surface->GetPolys()->GetOffsetsArray(), VTK_ID_TYPE);
  const Span<vtkIdType> starts = spanOf<vtkIdType>(offsets);
  if (std::adjacent_find(starts.data, starts.data + starts.size,
        [](vtkIdType start, vtkIdType end)
        { return end - start != 3; }) != starts.data + starts.size)
  {
    return false;
  }
  const DataArray corners = converted(surface->GetPolys()->GetConnectivityArray(), VTK_ID_TYPE);
  const Span<vtkIdType> ids = spanOf<vtkIdType>(corners);
  append(ids.data, ids.size, mesh.triangles);
  return true;
}

void appendCells(vtkDataSet* data, const char* name, WallMesh& mesh)
{
  vtkNew<vtkIdList> ids;
  vtkNew<vtkPoints> corners;
  forEachShownCell(data,
    [&](vtkIdType id, vtkGenericCell* cell)
    {
      const int dimension = cell->GetCellDimension();
      if (dimension == 0)
      {
        return;
      }
      if (dimension == 3)
      {
        throw Error(text(name, " has cells with a volume. Apply Extract Surface to it first."));
      }
      if (cell->Triangulate(0, ids, corners) == 0)
      {
        throw Error(text("Cell ", id, " of ", name,
          " cannot be cut into triangles. Mend it, or apply Triangulate to leave it out."));
      }
      const auto count = static_cast<std::size_t>(ids->GetNumberOfIds());
      dimension == 1 ? append(ids->begin(), count, mesh.lines)
                     : append(ids->begin(), count, mesh.triangles);
    });
}

/// In upper case, without the spaces, quotes and byte order mark that a CSV file may leave.
std::string lettersOf(const std::string& name)
{
  std::string letters;
  for (const unsigned char letter : name.substr(name.rfind("\xEF\xBB\xBF", 0) == 0 ? 3 : 0))
  {
    if (std::isspace(letter) == 0 && letter != '"')
    {
      letters += static_cast<char>(std::toupper(letter));
    }
  }
  return letters;
}

} // namespace

double roundingOf(vtkDataObject* data)
{
  double farthest = 0;
  for (vtkPointSet* leaf : vtkCompositeDataSet::GetDataSets<vtkPointSet>(data))
  {
    if (leaf->GetNumberOfPoints() > 0 && leaf->GetPoints()->GetDataType() == VTK_FLOAT)
    {
      std::array<double, 6> bounds{};
      leaf->GetBounds(bounds.data());
      for (const double end : bounds)
      {
        farthest = std::max(farthest, std::fabs(end));
      }
    }
  }
  return 0x1p-24 * farthest;
}

void appendMeshes(vtkDataObject* data, const char* name, std::vector<WallMesh>& meshes)
{
  for (vtkDataSet* leaf : vtkCompositeDataSet::GetDataSets(data))
  {
    if (leaf->GetNumberOfPoints() == 0)
    {
      continue;
    }
    require(leaf->GetNumberOfPoints() <= std::numeric_limits<std::int32_t>::max(),
      text("The number of points of ", name), static_cast<double>(leaf->GetNumberOfPoints()),
      "below 2^31");
    WallMesh mesh{ pointsIn(leaf), {} };
    if (vtkImageData::SafeDownCast(leaf) != nullptr)
    {
      raiseTerrain(leaf, name, mesh.points);
    }
    if (leaf->GetNumberOfCells() > 0 && !appendPlainTriangles(leaf, mesh))
    {
      appendCells(leaf, name, mesh);
    }
    if (mesh.triangles.empty() && mesh.lines.empty())
    {
      throw Error(text(name, " has a dataset with only points. It needs polygons or lines."));
    }
    meshes.push_back(std::move(mesh));
  }
}

std::vector<WallPose> motionIn(vtkTable* table, std::vector<std::string>& warnings)
{
  const std::array<std::string, 7> known{ "TIME", "X", "Y", "Z", "RX", "RY", "RZ" };
  std::array<std::optional<std::vector<double>>, known.size()> columns;
  std::string others;
  vtkDataSetAttributes* rows = table->GetRowData();
  for (int index = 0; index < rows->GetNumberOfArrays(); ++index)
  {
    const std::string name = rows->GetArrayName(index) != nullptr ? rows->GetArrayName(index) : "";
    const std::size_t place =
      std::find(known.begin(), known.end(), lettersOf(name)) - known.begin();
    if (place == known.size() || columns[place])
    {
      others += text(others.empty() ? "" : ", ", "\"", name, "\"");
      continue;
    }
    auto* numbers = vtkDataArray::SafeDownCast(rows->GetAbstractArray(index));
    if (numbers == nullptr || numbers->GetNumberOfComponents() != 1)
    {
      throw Error(text("The column \"", name, "\" of Motion must have one number in each row."));
    }
    columns[place] = valuesOf(numbers);
  }
  const std::string wanted = "the column Time, and any of X, Y, Z, RX, RY and RZ";
  if (!columns[0] || std::count(columns.begin(), columns.end(), std::nullopt) > 5)
  {
    throw Error(
      text("Motion needs ", wanted, ".", others.empty() ? "" : " It has " + others + "."));
  }
  if (!others.empty())
  {
    warnings.push_back(text("Motion takes ", wanted, ". Rename or remove ", others, "."));
  }
  std::vector<WallPose> motion(columns[0]->size());
  for (std::size_t row = 0; row < motion.size(); ++row)
  {
    const auto at = [&](std::size_t place) { return columns[place] ? columns[place]->at(row) : 0; };
    motion[row] = { at(0), { at(1), at(2), at(3) }, { at(4), at(5), at(6) } };
  }
  return motion;
}

} // namespace spindrift::filters

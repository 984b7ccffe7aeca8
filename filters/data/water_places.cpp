#include "filters/data/water_places.h"

#include "filters/data/particle_set.h"
#include "filters/data/shown_cells.h"

#include <vtkCompositeDataSet.h>
#include <vtkDataSet.h>
#include <vtkIdList.h>
#include <vtkPoints.h>

#include <set>

namespace spindrift::filters
{
namespace
{

template <std::size_t Corners>
void append(vtkPoints* points, std::vector<std::array<Position, Corners>>& cells)
{
  for (vtkIdType id = 0; id < points->GetNumberOfPoints();)
  {
    for (Position& corner : cells.emplace_back())
    {
      points->GetPoint(id++, corner.data());
    }
  }
}

/// Bytes are ordered even if a coordinate is NaN.
template <class T>
std::string_view bytesOf(const T& value)
{
  return { reinterpret_cast<const char*>(&value), sizeof value };
}

/// Collective. A cell that several ranks hold counts once.
template <class Cell>
void gather(std::vector<Cell>& cells, const Communicator& comm)
{
  if (comm.isSerial())
  {
    return;
  }
  cells = comm.all(cells);
  sortAbortably(cells, [&](const Cell& a, const Cell& b) { return bytesOf(a) < bytesOf(b); });
  cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
}

} // namespace

std::vector<Position> pointsOf(vtkDataObject* data, const Communicator& comm)
{
  if (data == nullptr)
  {
    return {};
  }
  const ParticleSet points(comm, data, nullptr);
  const CloudView cloud = viewOf(points.cloud());
  std::vector<Position> positions;
  for (std::size_t id = 0; id < cloud.size; ++id)
  {
    if (cloud.givenRole(id) == Role::Particle)
    {
      positions.push_back(cloud.position(id));
    }
  }
  // Ranks share the points where their pieces meet, and some sources give all points to each rank.
  const std::vector<std::size_t> counts = comm.each(positions.size());
  const std::vector<Position> all = comm.all(positions);
  positions.clear();
  std::set<std::string_view> ofEarlierRanks;
  const Position* next = all.data();
  for (const std::size_t count : counts)
  {
    std::copy_if(next, next + count, std::back_inserter(positions),
      [&](const Position& position) { return ofEarlierRanks.count(bytesOf(position)) == 0; });
    if (next + count != all.data() + all.size())
    {
      std::transform(
        next, next + count, std::inserter(ofEarlierRanks, ofEarlierRanks.end()), bytesOf<Position>);
    }
    next += count;
  }
  return positions;
}

WaterSurface surfaceOf(vtkDataObject* data, const Communicator& comm)
{
  WaterSurface surface;
  vtkNew<vtkIdList> ids;
  vtkNew<vtkPoints> corners;
  corners->SetDataTypeToDouble();
  for (vtkDataSet* leaf : vtkCompositeDataSet::GetDataSets(data))
  {
    forEachShownCell(leaf,
      [&](vtkIdType /*id*/, vtkGenericCell* cell)
      {
        if (const int dimension = cell->GetCellDimension(); dimension == 1 || dimension == 2)
        {
          corners->Reset();
          cell->Triangulate(0, ids, corners);
          dimension == 1 ? append(corners, surface.lines) : append(corners, surface.triangles);
        }
      });
  }
  gather(surface.lines, comm);
  gather(surface.triangles, comm);
  return surface;
}

} // namespace spindrift::filters

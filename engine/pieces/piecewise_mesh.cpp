// The mesh of a PiecewiseSearcher. Each piece meshes somewhat beyond its region, and keeps the
// cells whose centres lie in the region. Where two pieces overlap, their vertices agree to the last
// bit.
#include "cpu/threads.h"
#include "engine/pieces/piecewise_searcher.h"

#include <tbb/parallel_sort.h>

namespace spindrift::pieces
{
namespace
{

struct HostMesh
{
  std::vector<Position> points;
  std::vector<Position> normals;
  std::vector<PointId> cells;
  int pointsPerCell = 3;
  double cellSize = 0;

  MeshOutputs allocate(const MeshSize& size)
  {
    points.resize(size.points);
    normals.resize(size.points);
    cells.resize(size.cells * size.pointsPerCell);
    pointsPerCell = size.pointsPerCell;
    cellSize = size.cellSize;
    return { hostSpan(reinterpret_cast<double*>(points.data()), 3 * size.points),
      hostSpan(reinterpret_cast<double*>(normals.data()), 3 * size.points), hostSpan(cells) };
  }
};

bool holds(const Bounds& region, const Position& position)
{
  bool inside = true;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    inside = inside && region.lower[axis] <= position[axis] && position[axis] < region.upper[axis];
  }
  return inside;
}

void appendCellsIn(const Bounds& region, HostMesh& part, HostMesh& whole, const Progress& progress)
{
  if (whole.cells.size() + part.cells.size() >= kMaximumPoints)
  {
    throw Error("The mesh needs more than 32-bit ids can count. Use a larger CellSize.");
  }
  whole.pointsPerCell = part.pointsPerCell;
  whole.cellSize = greater(whole.cellSize, part.cellSize);
  Span<PointId> cells = hostSpan(part.cells);
  const std::vector<PointId> kept = cropMesh(
    { { nullptr, reinterpret_cast<const double*>(part.points.data()) }, nullptr,
      part.points.size() },
    cells, part.pointsPerCell,
    [&](const Position& centre, const Span<const PointId>& /*ids*/)
    { return holds(region, centre); },
    progress);
  std::transform(cells.data, cells.data + cells.size, std::back_inserter(whole.cells),
    [&](PointId id) { return static_cast<PointId>(whole.points.size()) + id; });
  for (const PointId id : kept)
  {
    whole.points.push_back(part.points[id]);
    whole.normals.push_back(part.normals[id]);
  }
}

/// Merges the identical vertices that adjacent pieces made, and delivers the mesh.
void deliverWelded(const HostMesh& mesh, const MeshAllocator& allocate)
{
  std::vector<PointId> order(mesh.points.size());
  std::iota(order.begin(), order.end(), 0);
  const auto isBefore = [&](PointId a, PointId b)
  { return std::tie(mesh.points[a], a) < std::tie(mesh.points[b], b); };
  cpu::onThreads([&] { tbb::parallel_sort(order, isBefore); },
    [&] { std::sort(order.begin(), order.end(), isBefore); });
  std::vector<PointId> newIds(order.size());
  std::vector<PointId> kept;
  for (const PointId id : order)
  {
    if (kept.empty() || mesh.points[id] != mesh.points[kept.back()])
    {
      kept.push_back(id);
    }
    newIds[id] = static_cast<PointId>(kept.size() - 1);
  }

  const MeshOutputs outputs = allocate(
    { kept.size(), mesh.cells.size() / mesh.pointsPerCell, mesh.pointsPerCell, mesh.cellSize });
  if (anyOnDevice(outputs.points, outputs.normals, outputs.cells))
  {
    throw OutOfDeviceMemory(
      "The mesh had to be made in pieces, and can then go to host memory only.");
  }
  cpu::Device host;
  const StagedOutput<cpu::Device> points(host, outputs.points);
  const StagedOutput<cpu::Device> normals(host, outputs.normals);
  host.forEach(3 * kept.size(),
    [&](std::size_t index)
    {
      points.writer().set(index, mesh.points[kept[index / 3]][index % 3]);
      normals.writer().set(index, mesh.normals[kept[index / 3]][index % 3]);
    });
  assign(host, outputs.cells.data, mesh.cells.size(),
    [&](std::size_t place) { return newIds[mesh.cells[place]]; });
}

} // namespace

void PiecewiseSearcher::mesh(const ResampleParameters& fields, const MeshParameters& parameters,
  const MeshAllocator& allocate, const Progress& progress)
{
  const Span<const double> volumes = fieldVolumes(fields.volumes, progress.between(0, 0.2));
  MeshParameters ofPiece = parameters;
  ofPiece.whole = parameters.whole.value_or(summary());
  HostMesh whole;
  divided_.divideSpace(MeshReach(parameters, *ofPiece.whole).farthest)
    .forEach(progress.between(0.2, 1),
      [&](const Piece& piece, const Progress& part)
      {
        if (piece.needsCpu)
        {
          // A piece cannot move to the CPU: the back ends round differently, which would open
          // cracks in the mesh.
          throw OutOfDeviceMemory(
            "The mesh needs more of the GPU's memory than DeviceMemoryLimit or the GPU gives.");
        }
        SubCloud sources({}, piece.sources);
        HostMesh mesh;
        divided_.search(piece, sources, part.at(0))
          ->mesh(
            { withVolumes(withDimensionOf(summary(), fields.volumes.sph), sources.gather(volumes)),
              {} },
            ofPiece, [&](const MeshSize& size) { return mesh.allocate(size); }, part);
        appendCellsIn(piece.region, mesh, whole, part);
      });
  deliverWelded(whole, allocate);
}

} // namespace spindrift::pieces

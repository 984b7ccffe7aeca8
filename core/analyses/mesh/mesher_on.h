// Samples every brick that a particle reaches, so that no drop or cavity is missed, and keeps one
// bit per node. Values, vertices and cells are then stored only for the bricks near the surface.
#pragma once

#include "core/analyses/mesh/contour.h"
#include "core/analyses/mesh/finishing.h"
#include "core/analyses/mesh/mesher.h"

namespace spindrift::mesh
{

/// The memory per cell corner, for the mesh and for the sort that finds each vertex's cells.
constexpr std::size_t kBytesPerCellPoint = 40;

template <class Device>
class Mesher
{
public:
  Mesher(Search<Device>& search, const DensityParameters& sph, const double* volumes,
    const MeshParameters& parameters, const Lattice& lattice, const Progress& progress)
    : device_(search.device())
    , parameters_(parameters)
    , lattice_(lattice)
    , progress_(progress)
    , field_(search, sph, volumes, parameters, lattice)
    , bricks_(field_.bricksInReach(progress))
    , masks_(device_.template allocate<NodeMask>(bricks_.size()))
  {
  }

  void run(const MeshAllocator& allocate)
  {
    const bool keptValues = findWetNodes(progress_.between(0, 0.7));
    const WetNodes wet{ bricks_.finder(), masks_.data(), lattice_.dimension };
    const auto near = selectCostly(device_, bricks_.size(), wet);
    const std::size_t places = near.size();
    const auto cases = uploaded(device_, cellCases(lattice_.dimension));
    const auto placeOfBrick = device_.template allocate<PointId>(bricks_.size());
    const auto crossings = device_.template allocate<Crossings>(places);
    const auto firstVertex = device_.template allocate<std::int64_t>(places + 1);
    const auto firstCell = device_.template allocate<std::int64_t>(places + 1);
    const Contour contour{ lattice_, wet, cases.data(), near.data(), placeOfBrick.data(),
      crossings.data(), firstVertex.data(), firstCell.data() };

    device_.forEach(places, CountCrossings{ contour });
    const MeshSize size{ scan({ crossings.data(), places, false }, firstVertex.data()),
      scan({ crossings.data(), places, true }, firstCell.data()), lattice_.dimension,
      lattice_.axes[0].cell };
    checkRoom(parameters_, lattice_, size.cells * size.pointsPerCell, kBytesPerCellPoint);
    const MeshOutputs outputs = allocate(size);
    if (size.points == 0)
    {
      return;
    }

    if (!keptValues)
    {
      const auto nearBricks = tabulate(
        device_, places, Picked<StoredBricks>{ { bricks_.bricks(), bricks_.size() }, near.data() });
      values_ = field_.sample(nearBricks.data(), places, progress_.between(0.7, 0.9));
    }
    auto vertices = device_.template allocate<Vertex>(size.points);
    device_.forEach(places, PlaceVertices{ contour, values_.data(), !keptValues, vertices.data() });
    values_ = {};
    const Staged<Device, PointId> cells(device_, outputs.cells);
    device_.forEach(places, JoinVertices{ contour, cells.data() });
    finishMesh(device_, lattice_, std::move(vertices), cells.staged(),
      parameters_.smoothingIterations, outputs, progress_.between(0.9, 1));
    cells.deliver(device_);
  }

private:
  /// Returns true if all bricks fitted one batch, in which case `values_` keeps their values.
  bool findWetNodes(const Progress& progress)
  {
    const std::size_t batches =
      (bricks_.size() + tuning::kBricksPerBatch - 1) / tuning::kBricksPerBatch;
    for (std::size_t batch = 0; batch < batches; ++batch)
    {
      const std::size_t first = batch * bricks_.size() / batches;
      const std::size_t size = (batch + 1) * bricks_.size() / batches - first;
      const Brick* bricks = bricks_.bricks() + first;
      values_ = {};
      values_ = field_.sample(bricks, size, progress.part(batch, batches));
      assign(device_, masks_.data() + first, size, WetNodesOf{ lattice_, bricks, values_.data() });
    }
    return batches == 1;
  }

  /// Writes the exclusive prefix sum of the counts to `starts`, and returns the total.
  std::size_t scan(const CountAtPlace& counts, std::int64_t* starts)
  {
    device_.exclusiveSum(counts.places + 1, counts, starts);
    std::int64_t total = 0;
    device_.download(starts + counts.places, 1, &total);
    return total;
  }

  Device& device_;
  MeshParameters parameters_;
  Lattice lattice_;
  Progress progress_;
  Field<Device> field_;
  BrickSet<Device> bricks_;
  BufferOf<Device, NodeMask> masks_;
  BufferOf<Device, BrickValues> values_;
};

template <class Device>
void buildMesh(Search<Device>& search, const DensityParameters& sph, const double* volumes,
  const MeshParameters& parameters, const MeshAllocator& allocate, const Progress& progress)
{
  const CloudSummary cloud = parameters.whole.value_or(search.summary());
  const int dimension = search.dimensionFor(sph);
  if (search.survey().sources == 0 || cloud.largestRadius == 0)
  {
    allocate({ 0, 0, dimension == 2 ? 2 : 3, 0 });
    return;
  }
  const Lattice lattice =
    planLattice(parameters.cellSize, cloud, dimension, search.parameters().box);
  Mesher<Device>(search, sph, volumes, parameters, lattice, progress).run(allocate);
}

} // namespace spindrift::mesh

// The field whose level set is the surface, f(x) = sum_j V_j W(|x - x_j|, H_j), at bricks' nodes.
//
// A brick's centre is a query of the traversal, and each neighbor adds to all its nodes.
#pragma once

#include "core/analyses/mesh/brick_set.h"
#include "core/analyses/mesh/splat.h"
#include "core/analyses/resample.h"

namespace spindrift::mesh
{

template <class Adder>
struct AddToBrick
{
  Adder adder;
  Lattice lattice;
  double levelsPerUnit;
  const SourceKernel<double>* kernels;
  /// Whether an earlier pass has left sums to add to.
  bool resumes;
  BrickValues* values;

  SPINDRIFT_HD BrickValues begin(PointId brick) const
  {
    return resumes ? values[brick] : BrickValues{};
  }

  SPINDRIFT_HD void add(BrickValues& sums, const Neighbor<double>& neighbor) const
  {
    const auto [scale, inverseSupport] = kernels[neighbor.slot];
    // This test also rejects a particle with a support radius of 0.
    if (scale > 0)
    {
      const Position offset = lattice.fromSpace(neighbor.offset);
      const auto inSupports = [by = inverseSupport](double length)
      { return static_cast<float>(length * by); };
      adder(sums,
        { { inSupports(offset[0]), inSupports(offset[1]), inSupports(offset[2]) },
          { inSupports(lattice.axes[0].cell), inSupports(lattice.axes[1].cell),
            inSupports(lattice.axes[2].cell) },
          static_cast<float>(lesser(scale * levelsPerUnit, 1e30)),
          lattice.dimension == 3 ? kBrickSide : 1 });
    }
  }

  SPINDRIFT_HD static void fold(BrickValues& /*sums*/) {}

  SPINDRIFT_HD void finish(const BrickValues& sums, PointId brick) const { values[brick] = sums; }
};

struct CentreOfBrick
{
  Lattice lattice;
  const Brick* bricks;

  SPINDRIFT_HD Position operator()(std::size_t index) const
  {
    const auto middle = [&](int axis)
    { return static_cast<double>(kBrickSide * bricks[index][axis]) + 0.5 * (kBrickSide - 1); };
    return lattice.positionOf({ middle(0), middle(1), middle(2) });
  }
};

template <class Points>
struct FirstBrickOfSlot
{
  Lattice lattice;
  Points points;
  double support;

  SPINDRIFT_HD Brick operator()(std::size_t slot) const
  {
    const auto [x, y, z] = lattice.fromSpace(points.load(static_cast<Slot>(slot)).position());
    return { lattice.axes[0].firstBrick(x, support), lattice.axes[1].firstBrick(y, support),
      lattice.axes[2].firstBrick(z, support) };
  }
};

template <class Device>
class Field
{
public:
  Field(Search<Device>& search, const DensityParameters& sph, const double* volumes,
    const MeshParameters& parameters, const Lattice& lattice)
    : search_(search)
    , device_(search.device())
    , parameters_(parameters)
    , lattice_(lattice)
    , kernel_(sph.kernel)
  {
    // A float cannot hold a brick's centre exactly, so the search is in double.
    for (auto& list : search.template sortByOctave<double>(lattice.brickRadius()))
    {
      auto kernels = kernelsOf(search, sph, volumes, list.view());
      octaves_.push_back({ std::move(list), std::move(kernels) });
    }
  }

  /// The bricks that hold a node where the field is not 0, or the node just before such a node.
  BrickSet<Device> bricksInReach(const Progress& progress) const
  {
    BufferOf<Device, Brick> all;
    for (const Octave& octave : octaves_)
    {
      const auto& list = octave.list.view();
      const double support = list.grid.reach() - lattice_.brickRadius();
      auto bricks = distinct(list.size, FirstBrickOfSlot<Points>{ lattice_, list.points, support });
      for (int axis = 0; axis < lattice_.dimension; ++axis)
      {
        progress.report(0);
        const std::uint32_t count = lattice_.axes[axis].bricksReached(support);
        bricks = distinct(
          bricks.size() * count, BricksFromEach{ bricks.data(), count, axis, lattice_.axes[axis] });
      }
      all = all.size() == 0 ? std::move(bricks)
                            : distinct(all.size() + bricks.size(),
                                StoredBricks{ all.data(), all.size(), bricks.data() });
    }
    return { device_, all };
  }

  BufferOf<Device, BrickValues> sample(
    const Brick* bricks, std::size_t size, const Progress& progress) const
  {
    checkRoom(parameters_, lattice_, size, sizeof(BrickValues));
    auto values = device_.template allocate<BrickValues>(size);
    const auto centres = tabulate(device_, size, CentreOfBrick{ lattice_, bricks });
    const CloudView cloud{ { nullptr, reinterpret_cast<const double*>(centres.data()) }, nullptr,
      size };
    PairRule rule;
    rule.periods = search_.rule().periods;
    const List queries(device_, cloud, rule,
      search_.gridFor(octaves_.back().list.view().grid.reach(), size),
      tabulate(device_, size, Identity{}));
    for (std::size_t index = 0; index < octaves_.size(); ++index)
    {
      const Octave& octave = octaves_[index];
      rule.radius = octave.list.view().grid.reach();
      Adders<Device>::with(kernel_,
        [&](auto adder)
        {
          device_.template traverse<false>(
            Pass<Points>{ queries.view(), octave.list.view(), rule, 0, nullptr, false },
            AddToBrick<decltype(adder)>{ adder, lattice_, kSurfaceLevel / parameters_.isoValue,
              octave.kernels.data(), index > 0, values.data() },
            progress.part(index, octaves_.size()));
        });
    }
    return values;
  }

private:
  using List = CellList<Device, double>;
  using Points = typename List::Points;

  struct Octave
  {
    List list;
    BufferOf<Device, SourceKernel<double>> kernels;
  };

  template <class BrickOf>
  BufferOf<Device, Brick> distinct(std::size_t size, const BrickOf& brickOf) const
  {
    checkRoom(parameters_, lattice_, size, kBytesPerOfferedBrick);
    return distinctBricks(device_, size, brickOf);
  }

  Search<Device>& search_;
  Device& device_;
  MeshParameters parameters_;
  Lattice lattice_;
  Kernel kernel_;
  std::vector<Octave> octaves_;
};

} // namespace spindrift::mesh

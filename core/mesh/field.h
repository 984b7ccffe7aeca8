// The field whose level set is the surface, f(x) = sum_j V_j W(|x - x_j|, H_j), at bricks' nodes.
//
// A brick's centre is a query of the traversal, and each neighbor adds to all its nodes. Every term
// is rounded to a whole number, so a sum is exact, and the same in any order.
#pragma once

#include "core/mesh/brick_set.h"
#include "core/resample.h"

namespace spindrift::mesh
{

/// Fields are in units that put the surface here.
constexpr float kSurfaceLevel = 0x1p19F;
/// Up to here a float holds every whole number. Larger sums are cut to it.
constexpr float kHighestLevel = 0x1p24F;

struct alignas(16) BrickValues
{
  std::array<float, kBrickNodes> nodes;
};

template <Kernel Shape>
struct AddToBrick
{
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
    const SourceKernel<double> source = kernels[neighbor.slot];
    // Also false for a support of 0.
    if (!(source.scale > 0))
    {
      return;
    }
    const auto scale = static_cast<float>(lesser(source.scale * levelsPerUnit, 1e30));
    const Position offset = lattice.fromSpace(neighbor.offset);
    const auto xs = squaresAlong(lattice.axes[0], offset[0], source.inverseSupport);
    const auto ys = squaresAlong(lattice.axes[1], offset[1], source.inverseSupport);
    const auto zs = squaresAlong(lattice.axes[2], offset[2], source.inverseSupport);
    std::array<float, kBrickPlane> inPlane;
    SPINDRIFT_UNROLL
    for (int y = 0; y < kBrickSide; ++y)
    {
      SPINDRIFT_VECTORIZE
      for (int x = 0; x < kBrickSide; ++x)
      {
        inPlane[kBrickSide * y + x] = roundedSum(xs[x], ys[y]);
      }
    }
    const float nearest = roundedSum(leastOf(xs), leastOf(ys));
    SPINDRIFT_UNROLL
    for (int z = 0; z < kBrickSide; ++z)
    {
      if (roundedSum(nearest, zs[z]) < 1 && (z == 0 || lattice.dimension == 3))
      {
        SPINDRIFT_VECTORIZE
        for (int node = 0; node < kBrickPlane; ++node)
        {
          const float shape =
            kernelShape<Shape>(lesser(1.0F, roundedSum(inPlane[node], zs[z])), 1.0F);
          sums.nodes[kBrickPlane * z + node] += multiplyAdd(scale, shape, kRounder) - kRounder;
        }
      }
    }
  }

  SPINDRIFT_HD static void fold(BrickValues& /*sums*/) {}

  SPINDRIFT_HD void finish(const BrickValues& sums, PointId brick) const { values[brick] = sums; }

private:
  using Squares = std::array<float, kBrickSide>;

  /// A sum with this has no fraction.
  static constexpr float kRounder = 0x1.8p23F;

  /// The squared offsets of a row of nodes from a source, in supports.
  SPINDRIFT_HD static Squares squaresAlong(
    const LatticeAxis& axis, double offset, double inverseSupport)
  {
    const auto centre = static_cast<float>(offset * inverseSupport);
    const auto step = static_cast<float>(axis.cell * inverseSupport);
    Squares squares;
    SPINDRIFT_VECTORIZE
    for (int node = 0; node < kBrickSide; ++node)
    {
      squares[node] =
        power<2>(multiplyAdd(static_cast<float>(node) - 0.5F * (kBrickSide - 1), step, centre));
    }
    return squares;
  }

  SPINDRIFT_HD static float leastOf(const Squares& squares)
  {
    return lesser(lesser(squares[0], squares[1]), lesser(squares[2], squares[3]));
  }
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
    // A brick's centre is no float, so the search is in double.
    for (auto& list : search.template sortByOctave<double>(lattice.brickRadius()))
    {
      auto kernels = kernelsOf(search, sph, volumes, list.view());
      octaves_.push_back({ std::move(list), std::move(kernels) });
    }
  }

  /// The bricks of every node where the field is not 0, and of the nodes just before those.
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
      withKernel(kernel_,
        [&](auto shape)
        {
          device_.template traverse<false>(
            Pass<Points>{ queries.view(), octave.list.view(), rule, 0, nullptr, false },
            AddToBrick<decltype(shape)::value>{ lattice_, kSurfaceLevel / parameters_.isoValue,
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

// The solver, written once for any Device. Each step sorts the fluid and makes three passes: the
// walls' pressure from the fluid, the walls' forces on the fluid, and the forces within the fluid.
//
// The state stays in the order of the ids, and the rates follow from it alone. So a step gives the
// same bytes however its state was reached, and an aborted evaluation can simply be repeated.
#pragma once

#include "core/flow/gauges.h"
#include "core/flow/solver.h"

#include <algorithm>
#include <utility>

namespace spindrift::flow
{

/// The fraction of the support radius that is searched. Beyond it, the kernel's slope is below 1e-8
/// of its peak. The shorter radius keeps lattice particles from lying right at the search radius,
/// where the search needs the slow, exact test.
constexpr double kSearchedSupport = 1 - 0x1p-10;

struct IdFrom
{
  PointId first;

  SPINDRIFT_HD PointId operator()(std::size_t index) const
  {
    return first + static_cast<PointId>(index);
  }
};

template <class Points>
struct FieldOfSlot
{
  Points points;
  const Field* fields;

  SPINDRIFT_HD Field operator()(std::size_t slot) const
  {
    return fields[points.load(static_cast<Slot>(slot)).id];
  }
};

template <class Points>
struct WallOfSlot
{
  Points points;
  Walls walls;

  SPINDRIFT_HD WallParticle operator()(std::size_t slot) const
  {
    const PointId wall = points.load(static_cast<Slot>(slot)).id - walls.firstId;
    return { walls.masses[wall], walls.readings[wall].pressure };
  }
};

struct StartAtRest
{
  Particles particles;
  Vector gravity;
  float depth;

  SPINDRIFT_HD void operator()(std::size_t id) const
  {
    const float head = static_cast<float>(kGravity) * depth + dot(gravity, particles.positions[id]);
    particles.remainders[id] = {};
    particles.fields[id] =
      particles.predicted[id] = { {}, static_cast<float>(kWaterDensity) * head };
  }
};

struct WriteFluid
{
  Scheme scheme;
  const Vector* source;
  PresentField present;
  float* positions;
  float* velocities;
  float* densities;
  float* pressures;

  SPINDRIFT_HD void operator()(std::size_t id) const
  {
    const Field field = present(id);
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      write(positions, 3 * id + axis, source[id][axis]);
      write(velocities, 3 * id + axis, field.velocity[axis]);
    }
    write(densities, id, scheme.densityAt(field.pressure));
    write(pressures, id, field.pressure);
  }

private:
  SPINDRIFT_HD static void write(float* values, std::size_t index, float value)
  {
    if (values != nullptr)
    {
      values[index] = value;
    }
  }
};

template <class Device>
class SolverOn final : public Solver
{
public:
  SolverOn(Device device, const DamBreakSetup& setup, double timeStep)
    : device_(std::move(device))
    , setup_(setup)
    , scheme_(setup, particleMassOf(setup))
    , timeStep_(static_cast<float>(timeStep))
    , size_(countFluid(setup))
    , remainders_(device_.template allocate<Vector>(size_))
    , fields_(device_.template allocate<Field>(size_))
    , predicted_(device_.template allocate<Field>(size_))
    , sortedFields_(device_.template allocate<Field>(size_))
    , rates_(device_.template allocate<Field>(size_))
  {
    rule_.radius = kSearchedSupport * setup.supportRadius();
    placeFixedPoints();
    placeSolids();
    restart();
    fluid_ = sorted(0, size_, gridFor(size_));
  }

  std::int64_t step() const override { return step_; }

  void advanceTo(std::int64_t step, const Progress& progress) override
  {
    const auto steps = static_cast<std::size_t>(step - step_);
    for (std::size_t taken = 0; taken < steps; ++taken)
    {
      evaluate(progress.part(taken, steps));
      device_.forEachCostly(
        size_, Advance{ particles(), rates_.data(), solids_, lag() + timeStep_ / 2, timeStep_ });
      moveTo(step_ + 1);
    }
    device_.synchronize();
  }

  void read(const FluidOutputs& outputs, const Progress& progress) override
  {
    evaluate(progress);
    const std::array<Staged<Device, float>, 4> staged{ { { device_, outputs.positions },
      { device_, outputs.velocities }, { device_, outputs.densities },
      { device_, outputs.pressures } } };
    device_.forEach(size_,
      WriteFluid{ scheme_, positions_.data(), present(), staged[0].data(), staged[1].data(),
        staged[2].data(), staged[3].data() });
    for (const auto& array : staged)
    {
      array.deliver(device_);
    }
    device_.synchronize();
  }

  std::optional<GaugeSample> measure(const Progress& progress) override
  {
    evaluate(progress);
    traverse(*probes_, *fluid_,
      ReadFluid{ scheme_, sortedFields_.data(), firstProbe(), probeReadings_.data() }, progress);
    const Slabs slabs(setup_);
    const int front = gauges_->frontSlab(
      device_.histogram(size_, SlabOfParticle{ slabs, positions_.data() }, slabs.count));
    const Totals totals =
      device_.sum(size_, TotalsOfParticle{ scheme_, slabs, front, positions_.data(), present() });
    if (totals.unphysical > 0 && step_ > 0)
    {
      return std::nullopt;
    }
    return gauges_->sample(totals, downloaded(device_, probeReadings_));
  }

  void restart() override
  {
    device_.upload(placeFluid(setup_).data(), size_, positions_.data());
    device_.forEach(
      size_, StartAtRest{ particles(), scheme_.gravity, static_cast<float>(setup_.depth()) });
    moveTo(0);
  }

  Checkpoint save() const override
  {
    Checkpoint checkpoint{ step_, std::vector<std::byte>(size_ * Checkpoint::kBytesPerParticle) };
    forEachStateArray([&](std::byte* array, std::size_t bytes, std::size_t offset)
      { device_.download(array, bytes, checkpoint.bytes.data() + offset); });
    return checkpoint;
  }

  void restore(const Checkpoint& checkpoint) override
  {
    forEachStateArray([&](std::byte* array, std::size_t bytes, std::size_t offset)
      { device_.upload(checkpoint.bytes.data() + offset, bytes, array); });
    moveTo(checkpoint.step);
  }

private:
  using List = CellList<Device, float>;
  using Points = typename List::Points;

  template <class T>
  using Buffer = BufferOf<Device, T>;

  PointId firstWall() const { return static_cast<PointId>(size_); }
  PointId firstProbe() const { return static_cast<PointId>(size_ + wallMasses_.size()); }
  Walls walls() const { return { firstWall(), wallMasses_.data(), wallReadings_.data() }; }

  CloudView cloud() const
  {
    return { { reinterpret_cast<const float*>(positions_.data()) }, nullptr, positions_.size() };
  }

  /// The time by which the fields lag behind the positions.
  float lag() const { return step_ == 0 ? 0 : timeStep_ / 2; }
  PresentField present() const { return { fields_.data(), rates_.data(), lag() }; }

  Particles particles() const
  {
    return { positions_.data(), remainders_.data(), fields_.data(), predicted_.data() };
  }

  template <class Use>
  void forEachStateArray(const Use& use) const
  {
    static_assert(Checkpoint::kBytesPerParticle == 2 * sizeof(Vector) + 2 * sizeof(Field));
    std::size_t offset = 0;
    const auto next = [&](auto* array)
    {
      const std::size_t bytes = size_ * sizeof(*array);
      use(reinterpret_cast<std::byte*>(array), bytes, std::exchange(offset, offset + bytes));
    };
    next(positions_.data());
    next(remainders_.data());
    next(fields_.data());
    next(predicted_.data());
  }

  void moveTo(std::int64_t step)
  {
    step_ = step;
    evaluated_ = false;
  }

  CellGrid gridFor(std::size_t points) const
  {
    Bounds bounds{ {}, {} };
    for (std::size_t axis = 0; axis <= setup_.up(); ++axis)
    {
      bounds.upper[axis] = axis == setup_.up() ? ceilingOf(setup_) : setup_.tank[2 * axis + 1];
    }
    return { bounds, {}, reachOf(rule_.radius), points };
  }

  List sorted(PointId first, std::size_t count, const CellGrid& grid)
  {
    return { device_, cloud(), rule_, grid, tabulate(device_, count, IdFrom{ first }) };
  }

  template <class Operation>
  void traverse(
    const List& queries, const List& sources, const Operation& operation, const Progress& progress)
  {
    device_.template traverse<false>(
      Pass<Points>{ queries.view(), sources.view(), rule_ }, operation, progress);
  }

  void placeFixedPoints()
  {
    const WallLayout wallLayout = placeWalls(setup_);
    const ProbeLayout probeLayout = placeProbes(setup_);
    const std::size_t wallCount = wallLayout.positions.size();
    const std::size_t probeCount = probeLayout.positions.size();
    wallMasses_ = uploaded(device_, wallLayout.masses);
    wallReadings_ = device_.template allocate<Reading>(wallCount);
    sortedWalls_ = device_.template allocate<WallParticle>(wallCount);
    probeReadings_ = device_.template allocate<Reading>(probeCount);
    positions_ = device_.template allocate<Vector>(size_ + wallCount + probeCount);
    device_.upload(wallLayout.positions.data(), wallCount, positions_.data() + firstWall());
    device_.upload(probeLayout.positions.data(), probeCount, positions_.data() + firstProbe());
    walls_ = sorted(firstWall(), wallCount, gridFor(size_ + wallCount));
    probes_ = sorted(firstProbe(), probeCount, gridFor(probeCount));

    const auto shares = device_.template allocate<float>(probeCount);
    traverse(
      *probes_, *walls_, ReadWalls{ scheme_, walls(), firstProbe(), shares.data() }, Progress());
    gauges_.emplace(setup_, probeLayout.columnStarts, downloaded(device_, shares));
  }

  void placeSolids()
  {
    const auto rounded = [](const Box& box)
    {
      SolidBox solid{};
      std::copy(box.begin(), box.end(), solid.begin());
      return solid;
    };
    std::vector<SolidBox> boxes(setup_.obstacles.size());
    std::transform(setup_.obstacles.begin(), setup_.obstacles.end(), boxes.begin(), rounded);
    obstacles_ = uploaded(device_, boxes);
    solids_ = { rounded(setup_.tank), obstacles_.data(), boxes.size() };
    solids_.tank[2 * setup_.up() + 1] = std::numeric_limits<float>::infinity();
  }

  /// Brings the cell list and the rates up to the present state.
  void evaluate(const Progress& progress)
  {
    if (evaluated_)
    {
      return;
    }
    device_.repeat(evaluation_, size_, progress, [&](const Progress& own) { computeRates(own); });
    evaluated_ = true;
  }

  void computeRates(const Progress& progress)
  {
    fluid_->refill(device_, cloud(), rule_, tabulate(device_, size_, IdFrom{ 0 }));
    assign(device_, sortedFields_.data(), size_,
      FieldOfSlot<Points>{ fluid_->view().points, predicted_.data() });
    traverse(*walls_, *fluid_,
      ReadFluid{ scheme_, sortedFields_.data(), firstWall(), wallReadings_.data() },
      progress.part(0, 3));
    assign(device_, sortedWalls_.data(), sortedWalls_.size(),
      WallOfSlot<Points>{ walls_->view().points, walls() });
    traverse(*fluid_, *walls_,
      WallRates{ scheme_, predicted_.data(), sortedWalls_.data(), rates_.data() },
      progress.part(1, 3));
    traverse(*fluid_, *fluid_,
      FluidRates{ scheme_, predicted_.data(), sortedFields_.data(), rates_.data() },
      progress.part(2, 3));
  }

  Device device_;
  DamBreakSetup setup_;
  Scheme scheme_;
  float timeStep_;
  std::size_t size_;
  PairRule rule_;

  std::int64_t step_ = 0;
  /// The positions of the fluid, then the walls, then the probes.
  Buffer<Vector> positions_;
  Buffer<Vector> remainders_;
  Buffer<Field> fields_;
  Buffer<Field> predicted_;

  bool evaluated_ = false;
  std::optional<List> fluid_;
  Buffer<Field> sortedFields_;
  Buffer<Field> rates_;
  typename Device::Recording evaluation_;

  std::optional<List> walls_;
  Buffer<float> wallMasses_;
  Buffer<Reading> wallReadings_;
  Buffer<WallParticle> sortedWalls_;
  Buffer<SolidBox> obstacles_;
  Solids solids_{};

  std::optional<List> probes_;
  Buffer<Reading> probeReadings_;
  std::optional<Gauges> gauges_;
};

} // namespace spindrift::flow

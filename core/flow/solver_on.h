// The solver, written once for any Device. Each step sorts the fluid, finds the walls around each
// particle, sums the forces within the fluid, and reads the loads on the floating bodies.
//
// The state stays in the order of the ids, and the rates follow from it alone. So a step gives the
// same bytes however its state was reached, and an aborted evaluation can simply be repeated.
#pragma once

#include "core/flow/body_terms.h"
#include "core/flow/gauges.h"
#include "core/flow/motion.h"
#include "core/flow/solids_on.h"

#include <algorithm>
#include <utility>

namespace spindrift::flow
{

/// The fraction of the support radius that is searched. Beyond it, the kernel's slope is below 1e-8
/// of its peak. The shorter radius keeps lattice particles from lying right at the search radius,
/// where the search needs the slow, exact test.
constexpr double kSearchedSupport = 1 - 0x1p-10;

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

struct IsLost
{
  Abyss abyss;
  const Vector* positions;

  SPINDRIFT_HD bool operator()(std::size_t id) const { return abyss.holds(positions[id]); }
};

struct StopParticle
{
  Particles particles;
  /// Null if the particles keep theirs.
  const float* pressures;

  SPINDRIFT_HD void operator()(std::size_t id) const
  {
    const float pressure = pressures != nullptr ? pressures[id] : particles.fields[id].pressure;
    particles.remainders[id] = {};
    particles.fields[id] = particles.predicted[id] = { {}, pressure };
  }
};

struct ShakeParticle
{
  Particles particles;
  float speed;

  SPINDRIFT_HD void operator()(std::size_t id) const
  {
    const auto partOf = [&](std::size_t axis)
    { return speed * (static_cast<float>(scramble(3 * id + axis) & 0xffffU) * 0x1p-15F - 1); };
    particles.fields[id].velocity =
      particles.predicted[id].velocity = { partOf(0), partOf(1), partOf(2) };
  }
};

/// The numbers of one of the FluidOutputs.
struct FluidValue
{
  enum Quantity
  {
    kPosition,
    kVelocity,
    kDensity,
    kPressure
  };

  Quantity quantity;
  Scheme scheme;
  Abyss abyss;
  const Vector* positions;
  const Field* present;

  SPINDRIFT_HD float operator()(std::size_t index) const
  {
    const std::size_t id = quantity <= kVelocity ? index / 3 : index;
    if (abyss.holds(positions[id]))
    {
      return std::numeric_limits<float>::quiet_NaN();
    }
    return quantity == kPosition ? positions[id][index % 3]
      : quantity == kVelocity    ? present[id].velocity[index % 3]
      : quantity == kDensity     ? scheme.densityAt(present[id].pressure)
                                 : present[id].pressure;
  }
};

template <class Device>
class SolverOn final : public Solver
{
public:
  SolverOn(Device device, const Scene& scene)
    : device_(std::move(device))
    , scene_(scene)
    , scheme_(scene, false)
    , timeStep_(static_cast<float>(scene.timeStep))
    , size_(scene.positions.size())
    , solids_(device_, scene)
    , probes_(uploaded(device_, scene.probes))
  {
    rule_.radius = kSearchedSupport * scene.supportRadius;
    allocate(size_, positions_, remainders_, fields_, predicted_, sortedFields_, rates_, planes_,
      rooms_, leeways_, facings_, isLost_);
    Bounds bounds = scene.bounds;
    bounds.lower[scene.up()] = scene.abyss - 3 * scene.supportRadius;
    abyss_ = { scene.up(), static_cast<float>(scene.abyss), rounded(bounds.lower) };
    restart();
    fluid_.emplace(device_, cloud(), rule_, CellGrid(bounds, {}, reachOf(rule_.radius), size_),
      tabulate(device_, size_, Identity{}));
    allocate(fluid_->view().grid.cellCount(), cellFacings_);
    allocate(RegionFacings::wordsFor(size_), regionFacings_);
  }

  std::int64_t step() const override { return step_; }

  void advanceTo(std::int64_t step, const Progress& progress) override
  {
    const auto steps = static_cast<std::size_t>(step - step_);
    for (std::size_t taken = 0; taken < steps; ++taken)
    {
      evaluate(progress.part(taken, steps));
      const float length = stepLength();
      const float kick = step_ == 0 ? length / 2 : length;
      device_.forEachCostly(size_,
        Advance{ particles(), rates_.data(), guard(), abyss_, leeways_.data(), kick, length, kept(),
          pressureOfHead(kSuctionAtWalls), pressureOfHead(kSuctionElsewhere), solids_.ledger(),
          scheme_.particleMass });
      solids_.advanceBodies(kick, step_ < 0);
      device_.forEach(step_ == -1 ? size_ : 0, StopParticle{ particles(), nullptr });
      moveTo(step_ + 1);
    }
    device_.synchronize();
  }

  void read(const FluidOutputs& outputs, const Progress& progress) override
  {
    evaluate(progress);
    const Buffer<Field> fields = present();
    for (const auto& [quantity, output] :
      { std::pair(FluidValue::kPosition, outputs.positions),
        { FluidValue::kVelocity, outputs.velocities }, { FluidValue::kDensity, outputs.densities },
        { FluidValue::kPressure, outputs.pressures } })
    {
      const Staged<Device, float> staged(device_, output);
      assign(device_, staged.data(), output.size,
        FluidValue{ quantity, scheme_, abyss_, positions_.data(), fields.data() });
      staged.deliver(device_);
    }
    device_.synchronize();
  }

  SolidsNow readSolids(const Progress& progress) override
  {
    evaluate(progress);
    solids_.loadWalls(water(), step_);
    return solids_.now();
  }

  std::variant<GaugeSample, Breakdown> measure(const Progress& progress) override
  {
    if (const std::optional<int> crushed = solids_.bodies().crushed())
    {
      return Breakdown{ crushed };
    }
    evaluate(progress);
    const auto readings = device_.template allocate<Reading>(probes_.size());
    const auto sums = device_.template allocate<ProbeSums>(probes_.size() * kPortionsOn<Device>);
    const Portions<ProbeSums> portions{ sums.data(), probes_.size(), kPortionsOn<Device> };
    device_.forEachCostly(sums.size(), SumAtProbe<Points>{ water(), probes_.data(), portions });
    device_.forEachCostly(probes_.size(),
      ReadProbe{ solids_.rooms(), scheme_.support, probes_.data(), portions, readings.data() });
    solids_.loadWalls(water(), step_);
    progress.report(1);
    const Slabs& slabs = scene_.slabs;
    const int front = slabs.count > 0
      ? frontSlabOf(
          slabs, device_.histogram(size_, SlabOfParticle{ slabs, positions_.data() }, slabs.count))
      : -1;
    const Totals totals = device_.sum(size_,
      TotalsOfParticle{ scheme_, abyss_, slabs, front, positions_.data(), present().data() });
    if (totals.unphysical > 0 && step_ > -scene_.settling.steps)
    {
      return Breakdown{};
    }
    GaugeSample sample = sampleOf(scene_, totals, downloaded(device_, readings));
    solids_.addTo(sample);
    return sample;
  }

  void restart() override
  {
    device_.upload(scene_.positions.data(), size_, positions_.data());
    device_.forEach(size_, StopParticle{ particles(), uploaded(device_, scene_.pressures).data() });
    device_.forEach(scene_.settling.shake > 0 ? size_ : 0,
      ShakeParticle{ particles(), static_cast<float>(scene_.settling.shake) });
    solids_.restart();
    jumpTo(-scene_.settling.steps);
  }

  Checkpoint save() const override
  {
    Checkpoint checkpoint{ step_, std::vector<std::byte>(Checkpoint::bytesFor(scene_)) };
    const std::size_t bodies =
      forEachStateArray([&](std::byte* array, std::size_t bytes, std::size_t offset)
        { device_.download(array, bytes, checkpoint.bytes.data() + offset); });
    std::copy_n(reinterpret_cast<const std::byte*>(solids_.bodies().states().data()),
      checkpoint.bytes.size() - bodies, checkpoint.bytes.data() + bodies);
    return checkpoint;
  }

  void restore(const Checkpoint& checkpoint) override
  {
    const std::size_t bodies =
      forEachStateArray([&](std::byte* array, std::size_t bytes, std::size_t offset)
        { device_.upload(checkpoint.bytes.data() + offset, bytes, array); });
    solids_.restore(checkpoint.bytes.data() + bodies);
    jumpTo(checkpoint.step);
  }

private:
  using List = CellList<Device, float>;
  using Points = typename List::Points;

  template <class T>
  using Buffer = BufferOf<Device, T>;

  template <class... Buffers>
  void allocate(std::size_t size, Buffers&... buffers)
  {
    ((buffers = device_.template allocate<std::remove_pointer_t<decltype(buffers.data())>>(size)),
      ...);
  }

  CloudView cloud() const
  {
    return { { reinterpret_cast<const float*>(positions_.data()) }, nullptr, size_ };
  }

  /// The time by which the fields lag behind the positions.
  float lag() const { return step_ == 0 ? 0 : timeStep_ / 2; }

  bool packs() const { return step_ < scene_.settling.packingSteps - scene_.settling.steps; }

  float stepLength() const
  {
    const Settling& settling = scene_.settling;
    return step_ >= 0 ? timeStep_
                      : static_cast<float>(packs() ? settling.packingStep : settling.timeStep);
  }

  float pressureOfHead(double spacings) const
  {
    return static_cast<float>(spacings * scene_.density * scene_.gravity * scene_.spacing);
  }

  /// See Advance.
  float kept() const
  {
    const bool isLoose = step_ < scene_.settling.looseSteps - scene_.settling.steps;
    const double rate = packs() ? (isLoose ? 0.25 : 1) * std::sqrt(scene_.gravity / scene_.spacing)
                                : scene_.settling.damping;
    return step_ < 0 ? static_cast<float>(std::exp(-rate * stepLength())) : 1;
  }

  Particles particles() const
  {
    return { positions_.data(), remainders_.data(), fields_.data(), predicted_.data() };
  }

  Guard guard() const
  {
    return { planes_.data(), rooms_.data(), solids_.walls().poses, scheme_.support,
      scheme_.clearance, static_cast<float>(std::sqrt(scene_.gravity * scene_.spacing) / 2),
      step_ < 0 ? 0 : scheme_.clearance / 32, !scene_.sheets.empty(), unitOf(scheme_.gravity) };
  }

  SortedWater<Points> water() const
  {
    return { scheme_, fluid_->view(), sortedFields_.data(), facings_.data(), planes_.data(),
      static_cast<float>(-scene_.gravity * scene_.abyss) };
  }

  Buffer<Field> present()
  {
    auto fields = device_.template allocate<Field>(size_);
    device_.forEachCostly(size_,
      StoreValue<Field, PresentField>{
        fields.data(), { particles(), rates_.data(), guard(), lag() } });
    return fields;
  }

  /// Returns the offset of the bodies' states.
  template <class Use>
  std::size_t forEachStateArray(const Use& use) const
  {
    static_assert(Checkpoint::kBytesPerParticle == 2 * sizeof(Vector) + 2 * sizeof(Field));
    std::size_t offset = 0;
    const auto next = [&](const auto& array)
    {
      const std::size_t bytes = array.size() * sizeof(*array.data());
      use(reinterpret_cast<std::byte*>(array.data()), bytes, std::exchange(offset, offset + bytes));
    };
    next(positions_);
    next(remainders_);
    next(fields_);
    next(predicted_);
    return offset;
  }

  void moveTo(std::int64_t step)
  {
    step_ = step;
    evaluated_ = false;
  }

  void jumpTo(std::int64_t step)
  {
    assign(device_, leeways_.data(), size_, Constant<float>{ 0 });
    moveTo(step);
  }

  /// Brings the cell list and the rates up to the present state.
  void evaluate(const Progress& progress)
  {
    if (evaluated_)
    {
      return;
    }
    solids_.poseWalls(step_);
    device_.repeat(packs() ? packing_ : evaluation_, size_, progress,
      [&](const Progress& own) { computeRates(own); });
    evaluated_ = true;
  }

  void beginRates(const Scheme& scheme, const RegionFacings& regions)
  {
    const WallTerms terms{ scheme, Friction(scene_, packs()), solids_.rooms().shadows,
      solids_.walls().poses, solids_.ledger() };
    const Shore<Points> shore{ scheme.support - scheme.clearance, fluid_->view().points,
      sortedFields_.data(), planes_.data(), rooms_.data(), facings_.data(), rates_.data() };
    const auto addWalls = [&](auto hasGround)
    {
      device_.forEachCostly(size_,
        WallRates<Points, decltype(hasGround)::value>{ terms, solids_.wallsWithoutVoxels(),
          solids_.ground(), solids_.creases(), shore, regions, leeways_.data() });
    };
    scene_.sheets.empty() ? addWalls(std::false_type{}) : addWalls(std::true_type{});
    device_.forEachCostly(scene_.voxels.empty() ? 0 : size_,
      BodyRates<Points>{ terms, solids_.walls(), solids_.voxels(), shore });
  }

  void computeRates(const Progress& progress)
  {
    fluid_->refill(device_, cloud(), rule_, tabulate(device_, size_, Identity{}));
    assign(device_, isLost_.data(), size_, IsLost{ abyss_, positions_.data() });
    solids_.clearLoadsOnBodies();
    const Scheme scheme(scene_, packs());
    const Points points = fluid_->view().points;
    assign(device_, sortedFields_.data(), size_, FieldOfSlot<Points>{ points, predicted_.data() });
    assign(device_, regionFacings_.data(), regionFacings_.size(), Constant<std::uint32_t>{ 0 });
    const RegionFacings regions{ regionFacings_.data(),
      static_cast<std::uint32_t>(regionFacings_.size() - 1), 0.499F / scheme_.support };
    beginRates(scheme, regions);
    Pass<Points> pass{ fluid_->view(), fluid_->view(), rule_ };
    pass.skipped = isLost_.data();
    const FluidRates rates{ scheme, predicted_.data(), sortedFields_.data(), rooms_.data(),
      rates_.data() };
    device_.template traverse<false>(pass, rates, progress);
    assign(device_, cellFacings_.data(), cellFacings_.size(),
      FacingsOfCell{ fluid_->view().starts, facings_.data() });
    device_.forEachCostly(size_,
      PartThinWalls<Points>{ water(), rates, solids_.walls().poses, regions, cellFacings_.data() });
    solids_.loadBodies(water());
    solids_.findContacts();
  }

  Device device_;
  const Scene& scene_;
  Scheme scheme_;
  float timeStep_;
  std::size_t size_;
  PairRule rule_;
  Abyss abyss_{};
  SolidsOn<Device> solids_;
  Buffer<Probe> probes_;

  std::int64_t step_ = 0;
  Buffer<Vector> positions_;
  Buffer<Vector> remainders_;
  Buffer<Field> fields_;
  Buffer<Field> predicted_;

  bool evaluated_ = false;
  std::optional<List> fluid_;
  Buffer<Field> sortedFields_;
  Buffer<Field> rates_;
  Buffer<PackedPlanes> planes_;
  Buffer<float> rooms_;
  Buffer<float> leeways_;
  Buffer<bool> isLost_;
  /// By slot.
  Buffer<Facings> facings_;
  Buffer<Facings> cellFacings_;
  Buffer<std::uint32_t> regionFacings_;
  typename Device::Recording evaluation_;
  typename Device::Recording packing_;
};

} // namespace spindrift::flow

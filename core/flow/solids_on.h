// The solids of a scene on a Device: their surfaces, poses and loads.
#pragma once

#include "core/flow/body_loads.h"
#include "core/flow/find_contacts.h"
#include "core/flow/floating_bodies.h"
#include "core/flow/solver.h"

#include <algorithm>

namespace spindrift::flow
{

template <class Device>
class SolidsOn
{
public:
  SolidsOn(Device& device, const Scene& scene)
    : device_(device)
    , scene_(scene)
    , walls_(scene.solids.size() - scene.bodies.size())
    , wallPatches_(std::count_if(scene.patches.begin(), scene.patches.end(),
        [&](const Patch& patch) { return static_cast<std::size_t>(patch.solid) < walls_; }))
    , surfaces_(copyOf(scene.forest, scene.supportRadius))
    , creaseLines_(copyOf(scene.creaseLines, kCreaseReach * scene.supportRadius))
    , creases_(copyOf(scene.creases))
    , sheets_(copyOf(scene.sheets))
    , sheetOfFacet_(copyOf(scene.sheetOfFacet))
    , groundCells_(copyOf(scene.groundCells))
    , groundCovers_(copyOf(scene.groundCovers))
    , solids_(copyOf(scene.solids))
    , patches_(copyOf(scene.patches))
    , balls_(copyOf(scene.balls))
    , voxelGrids_(copyOf(scene.voxelGrids))
    , voxels_(copyOf(scene.voxels))
    , surfacesWithoutVoxels_(rootsWithoutVoxels(scene.forest))
    , besideGroundWithoutVoxels_(rootsWithoutVoxels(scene.besideGround))
    , shadows_(uploaded(device,
        std::vector{ ShadowTable(scene.dimension,
          std::pow(scene.particleVolume, 1.0 / scene.dimension), scene.supportRadius) }))
    , poses_(uploaded(device, scene.startingPoses()))
    , bodies_(scene)
    , sieve_(scene.bodies.size(), scene.supportRadius)
    , sieveWords_(device.template allocate<std::uint64_t>(sieve_.size()))
    , met_(device.template allocate<BodyPatch>(scene.patches.size() - wallPatches_))
    , contacts_(device.template allocate<Contact>(FindContacts::kMostForBall * scene.balls.size()))
    , sides_(device.template allocate<Sides>(kPortionsOn<Device> *
        std::max(met_.size(), std::min(wallPatches_, kMostWallPatchesAtOnce))))
    , pressures_(device.template allocate<float>(scene.patches.size()))
    , words_(
        device.template allocate<std::int64_t>(scene.solids.size() * Ledger::kWordsPerSolid + 1))
  {
    sieve_.words = sieveWords_.data();
    if (!scene.sheets.empty())
    {
      besideGround_.emplace(device, scene.besideGround, scene.dimension, scene.bounds,
        scene.supportRadius, scene.positions.size());
    }
  }

  Walls walls() const { return wallsOf(surfaces_, surfaces_.trees().roots); }
  Walls wallsWithoutVoxels() const { return wallsOf(surfaces_, surfacesWithoutVoxels_.data()); }

  Ground ground() const
  {
    return besideGround_
      ? Ground{ { sheets_.data(), groundCells_.data(), groundCovers_.data(),
                  static_cast<float>(scene_.supportRadius), scene_.dimension == 2 },
          sheetOfFacet_.data(), wallsOf(*besideGround_, besideGroundWithoutVoxels_.data()) }
      : Ground{};
  }

  Creases creases() const
  {
    return { creaseLines_.trees(), creases_.data(), creaseLines_.grid(), poses_.data(),
      shadows_.data(), static_cast<float>(scene_.supportRadius) };
  }

  Voxels voxels() const { return scene_.voxelsAt(voxelGrids_.data(), voxels_.data()); }
  Rooms rooms() const { return { walls(), shadows_.data() }; }
  const FloatingBodies& bodies() const { return bodies_; }

  Ledger ledger() const { return { scene_, words_.data() }; }

  /// Before the rates, loadBodies() and findContacts() add to them.
  void clearLoadsOnBodies()
  {
    clearWords(
      firstWordOfBodies(), scene_.bodies.empty() ? 0 : words_.size() - firstWordOfBodies());
  }

  void restart()
  {
    bodies_.restart();
    poseBodies();
  }

  void restore(const std::byte* states)
  {
    bodies_.restore(states);
    poseBodies();
  }

  /// Puts the moving walls and the mould where they are at a step.
  void poseWalls(std::int64_t step)
  {
    if (scene_.motion)
    {
      movingPose_ = movingPoseAt(step);
      assign(device_, poses_.data() + kMovingGroup, 1, Constant<Pose>{ movingPose_ });
    }
    if (const bool wantsMould = step < 0; wantsMould != hasMould_)
    {
      Pose pose;
      pose.origin[0] = wantsMould ? 0 : kFarAway;
      assign(device_, poses_.data() + kMouldGroup, 1, Constant<Pose>{ pose });
      hasMould_ = wantsMould;
    }
  }

  template <class Points>
  void loadWalls(const SortedWater<Points>& water, std::int64_t step)
  {
    const Acceleration acceleration = scene_.motion ? accelerationBefore(step) : Acceleration{};
    clearWords(0, firstWordOfBodies());
    for (std::size_t first = 0; first < wallPatches_; first += kMostWallPatchesAtOnce)
    {
      const std::size_t count = std::min(kMostWallPatchesAtOnce, wallPatches_ - first);
      device_.forEachCostly(count,
        LoadWallPatch{ patches(), water.scheme, ledger(), first,
          sumAt(water, first, count, acceleration), pressures_.data() });
    }
  }

  template <class Points>
  void loadBodies(const SortedWater<Points>& water)
  {
    device_.forEachCostly(met_.size(),
      ReadBodyPatch{ patches(), water.scheme, ledger(), wallPatches_,
        sumAt(water, wallPatches_, met_.size()), met_.data() });
    device_.forEachCostly(met_.size(),
      LoadBodyPatch{
        patches(), water.scheme, ledger(), wallPatches_, met_.data(), pressures_.data() });
  }

  void findContacts()
  {
    device_.forEachCostly(scene_.balls.size(),
      FindContacts{ walls(), balls_.data(), static_cast<float>(scene_.spacing), contacts_.data(),
        words_.data() + words_.size() - 1 });
  }

  void advanceBodies(double kick, bool settles)
  {
    if (scene_.bodies.empty())
    {
      return;
    }
    const Surroundings around = fetchFrom(firstWordOfBodies());
    settles ? bodies_.hold(around.ledger) : bodies_.advance(around, kick);
    poseBodies();
  }

  // These two need both kinds of load.

  SolidsNow now() const { return { downloaded(device_, poses_), downloaded(device_, pressures_) }; }

  void addTo(GaugeSample& sample)
  {
    const Surroundings around = fetchFrom(0);
    const std::vector<Load> onBodies = bodies_.loadsIn(around);
    for (std::size_t solid = 0; solid < scene_.solids.size(); ++solid)
    {
      const Load load = solid < walls_
        ? around.ledger.loadOn(static_cast<int>(solid), Ledger::kPressure)
        : onBodies[solid - walls_];
      sample.forces.push_back(load.force);
      sample.moments.push_back(load.moment);
    }
    for (const BodyState& state : bodies_.states())
    {
      sample.positions.push_back(state.centre);
      sample.rotations.push_back(180 / kPi * state.rotationVector());
    }
  }

private:
  /// Its square still fits a float.
  static constexpr float kFarAway = 1e18F;
  static constexpr std::size_t kMostWallPatchesAtOnce = 1 << 15;

  template <class T>
  using Input = Staged<Device, const T>;

  template <class T>
  Input<T> copyOf(const std::vector<T>& values)
  {
    return { device_, hostSpan(values) };
  }

  ForestOn<Device> copyOf(const FacetForest& forest, double reach)
  {
    return { device_, forest, scene_.dimension, scene_.bounds, reach, scene_.positions.size() };
  }

  BufferOf<Device, std::int32_t> rootsWithoutVoxels(const FacetForest& forest)
  {
    std::vector<std::int32_t> roots = forest.roots();
    const Voxels onHost = scene_.voxelsAt(scene_.voxelGrids.data(), scene_.voxels.data());
    for (int group = kFirstBodyGroup; group < static_cast<int>(roots.size()); ++group)
    {
      roots[group] = onHost.fill(group) ? FacetTrees::kEmpty : roots[group];
    }
    return uploaded(device_, roots);
  }

  Walls wallsOf(const ForestOn<Device>& forest, const std::int32_t* roots) const
  {
    FacetTrees trees = forest.trees();
    trees.roots = roots;
    Walls walls{ trees, poses_.data(), scene_.flatness(), forest.grid() };
    walls.sieve = sieve_;
    return walls;
  }

  void poseBodies()
  {
    const std::vector<Pose> poses = bodies_.poses();
    device_.upload(poses.data(), poses.size(), poses_.data() + kFirstBodyGroup);
    const std::vector<std::uint64_t> words = sieve_.wordsFor(scene_.forest.view(), poses);
    device_.upload(words.data(), words.size(), sieveWords_.data());
  }

  /// The Ledger's words before `firstWord` stay behind.
  Surroundings fetchFrom(std::size_t firstWord)
  {
    wordsOnHost_.resize(words_.size());
    device_.download(
      words_.data() + firstWord, words_.size() - firstWord, wordsOnHost_.data() + firstWord);
    contactsOnHost_.resize(scene_.bodies.empty() ? 0 : wordsOnHost_.back());
    if (!contactsOnHost_.empty())
    {
      device_.download(contacts_.data(), contactsOnHost_.size(), contactsOnHost_.data());
    }
    return { { scene_, wordsOnHost_.data() }, contactsOnHost_, movingPose_ };
  }

  Patches patches() const { return { rooms(), patches_.data(), solids_.data(), poses_.data() }; }

  template <class Points>
  Portions<Sides> sumAt(const SortedWater<Points>& water, std::size_t first, std::size_t count,
    const Acceleration& ofMovingWalls = {})
  {
    const Portions<Sides> portions{ sides_.data(), count, kPortionsOn<Device> };
    device_.forEachCostly(count * portions.count,
      SumAtPatch<Points>{ patches(), water, ofMovingWalls, first, portions });
    return portions;
  }

  std::size_t firstWordOfBodies() const { return walls_ * Ledger::kWordsPerSolid; }

  void clearWords(std::size_t first, std::size_t count)
  {
    assign(device_, words_.data() + first, count, Constant<std::int64_t>{ 0 });
  }

  RigidMap<double> motionAt(std::int64_t step) const
  {
    return scene_.motion(static_cast<double>(std::max<std::int64_t>(step, 0)) * scene_.timeStep);
  }

  /// The walls' speed jumps at each row of their table. So this is a mean, over about the time in
  /// which sound crosses a support.
  Acceleration accelerationBefore(std::int64_t step) const
  {
    constexpr int steps = 8;
    const std::array maps{ motionAt(step), motionAt(step - 1), motionAt(step - steps),
      motionAt(step - steps - 1) };
    const auto changeOf = [&](const auto& partOf)
    {
      return rounded(1 / (steps * power<2>(scene_.timeStep)) *
        ((partOf(maps[0]) - partOf(maps[1])) - (partOf(maps[2]) - partOf(maps[3]))));
    };
    Acceleration acceleration{ {}, changeOf([](const auto& map) { return map.origin; }) };
    for (std::size_t row = 0; row < 3; ++row)
    {
      acceleration.gradient[row] = changeOf([&](const auto& map) { return map.rotation[row]; });
    }
    return acceleration;
  }

  /// Its velocity and spin take it to the next step's pose.
  Pose movingPoseAt(std::int64_t step) const
  {
    const RigidMap<double> now = motionAt(step);
    const RigidMap<double> next = motionAt(step + 1);
    const MatrixOf<double> turn = next.after(now.inverse()).rotation;
    const Position twice{ turn[2][1] - turn[1][2], turn[0][2] - turn[2][0],
      turn[1][0] - turn[0][1] };
    return Pose::of(
      now, 1 / scene_.timeStep * (next.origin - now.origin), 0.5 / scene_.timeStep * twice);
  }

  Device& device_;
  const Scene& scene_;
  /// The number of solids that do not float.
  std::size_t walls_;
  std::size_t wallPatches_;
  ForestOn<Device> surfaces_;
  ForestOn<Device> creaseLines_;
  Input<Crease> creases_;
  Input<Sheet> sheets_;
  Input<std::int32_t> sheetOfFacet_;
  Input<Quartiles> groundCells_;
  Input<std::uint8_t> groundCovers_;
  std::optional<ForestOn<Device>> besideGround_;
  Input<Solid> solids_;
  Input<Patch> patches_;
  Input<Ball> balls_;
  Input<VoxelGrid> voxelGrids_;
  Input<Voxel> voxels_;
  BufferOf<Device, std::int32_t> surfacesWithoutVoxels_;
  BufferOf<Device, std::int32_t> besideGroundWithoutVoxels_;
  BufferOf<Device, ShadowTable> shadows_;

  BufferOf<Device, Pose> poses_;
  bool hasMould_ = true;
  Pose movingPose_;
  FloatingBodies bodies_;
  BodySieve sieve_;
  BufferOf<Device, std::uint64_t> sieveWords_;
  BufferOf<Device, BodyPatch> met_;
  BufferOf<Device, Contact> contacts_;
  BufferOf<Device, Sides> sides_;
  BufferOf<Device, float> pressures_;
  /// The Ledger's, and then the number of contacts.
  BufferOf<Device, std::int64_t> words_;
  std::vector<std::int64_t> wordsOnHost_;
  std::vector<Contact> contactsOnHost_;
};

} // namespace spindrift::flow

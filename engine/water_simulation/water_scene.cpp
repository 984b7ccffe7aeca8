// Makes a scene of the user's parameters: the solids, the spacing, the water and then the time
// step.
#include "engine/water_simulation/water_scene.h"

#include "core/base/space.h"
#include "core/flow/equations.h"
#include "core/flow/find_contacts.h"
#include "engine/flow/balls.h"
#include "engine/flow/features.h"
#include "engine/flow/round_axes.h"
#include "engine/flow/settling.h"
#include "engine/flow/tree_builder.h"
#include "engine/flow/voxels.h"
#include "engine/host/abortable.h"
#include "engine/host/memory.h"
#include "engine/host/wording.h"
#include "engine/water_simulation/basins.h"
#include "engine/water_simulation/closed_surfaces.h"
#include "engine/water_simulation/filling.h"
#include "engine/water_simulation/motion_table.h"
#include "engine/water_simulation/overlaps.h"
#include "spindrift/require.h"

#include <algorithm>
#include <map>

namespace spindrift
{
namespace flow
{
namespace
{

constexpr std::size_t kMostSolids = 1000;
/// In a larger scene, float positions are less accurate than 1 % of a spacing.
constexpr double kMostSpacingsAcross = 1e5;

constexpr double kBytesPerParticle = WaterSimulationPlan::kBytesPerParticle;
constexpr double kBytesPerFacet = 120;
constexpr double kBytesPerTile = 250;

/// The automatic spacing aims at the usual number of particles, and gives shallow water and small
/// bodies more of them, up to the most.
constexpr std::array kUsualParticles{ 3000.0, 8000.0 };
constexpr double kMostAutomaticParticles = 60000;
constexpr double kFewestOverDepth = 6;
constexpr double kFewestAcrossBody = 3;

void checkValues(const WaterSimulationParameters& given)
{
  const auto inRange = [](const char* name, double value, double least, double most, bool orZero)
  {
    require((value >= least && value <= most) || (orZero && value == 0), name, value,
      text("from ", least, " to ", most, orZero ? ", or 0 for automatic" : ""));
  };
  inRange("Spacing", given.spacing, 1e-9, 1e6, true);
  inRange("FrameInterval", given.frameInterval, 1e-12, 1e12, true);
  inRange("SmoothingRatio", given.smoothingRatio, 1, 4, true);
  inRange("SoundSpeed", given.soundSpeed, 1e-6, 1e6, true);
  inRange("WaterDensity", given.waterDensity, 1e-3, 1e6, false);
  inRange("Viscosity", given.viscosity, 0, 1e6, false);
  inRange("Roughness", given.roughness, 0, 1, false);
  for (const double density : given.bodyDensities)
  {
    inRange("BodyDensity", density, 1e-3 * given.waterDensity, 100 * given.waterDensity, false);
  }
  const std::vector pivots{ given.pivot };
  for (const auto& [name, points] :
    { std::pair("WaterLevels", &given.waterLevels), { "HeightGauges", &given.heightGauges },
      { "PressureGauges", &given.pressureGauges }, { "Pivot", &pivots } })
  {
    if (!std::all_of(
          points->begin(), points->end(), [](const Position& at) { return isFinite(at); }))
    {
      throw Error(text(name, " has a coordinate that is NaN or infinite."));
    }
  }
  if (given.waterLevels.empty() && given.water.empty())
  {
    throw Error("There is no water. Add a point to WaterLevels, at the surface of each basin, or "
                "connect a closed surface as Water.");
  }
  if (given.movingWalls.empty() && !given.motion.empty())
  {
    throw Error("Motion has nothing to move. Connect MovingWalls too.");
  }
}

/// Only viscosity passes a rough bed's drag on to the water above. This much does so for a critical
/// flow as thick as the water is at the start, within the range that Friction corrects for.
double eddyViscosityOf(const Scene& scene)
{
  if (scene.roughness == 0)
  {
    return 0;
  }
  const double width = 4 * scene.spacing;
  const double height = scene.particleVolume / std::pow(width, scene.dimension - 1);
  std::map<std::array<double, 2>, double> columns;
  double depth = scene.spacing;
  for (const auto& [x, y, z] : scene.positions)
  {
    const double row = scene.dimension == 3 ? std::floor(y / width) : 0;
    depth = std::max(depth, columns[{ std::floor(x / width), row }] += height);
  }
  const double coefficient = scene.gravity * power<2>(scene.roughness) / std::cbrt(depth);
  return 2.0 / 3 * coefficient * std::sqrt(scene.gravity * depth) * depth;
}

class Builder
{
public:
  Builder(const WaterSimulationParameters& given, WaterScene::Parts& parts)
    : given_(given)
    , parts_(parts)
    , view_(parts.view)
    , scene_(parts.scene)
  {
    scene_.dimension = view_.dimension;
    scene_.gravity = view_.gravity;
    scene_.density = given.waterDensity;
    scene_.viscosity = given.viscosity;
    scene_.roughness = given.roughness;
    addSolids();
    addWater();
    divideTime();
    addProbes();
    findFeatures(scene_);
    parts.tiles = cutIntoPatches(solidOfFacet_, wet_, scene_);
    fitBalls(scene_);
    report(inspectBodies(scene_));
    fillBodies(scene_);
    findRoundAxes(scene_);
    describe();
    warnOfBodies();
  }

private:
  void addSolids()
  {
    std::vector<Surfaces> groups(kFirstBodyGroup);
    const auto addSolid =
      [&](const Part& part, int group, const Position& origin, const Position& pivot)
    {
      require(scene_.solids.size() < kMostSolids, "The number of solids", kMostSolids + 1,
        text("at most ", kMostSolids, ": append some walls into one, or use fewer bodies"));
      addPart(
        part, origin, scene_.dimension, static_cast<int>(scene_.solids.size()), groups[group]);
      scene_.solids.push_back({ group, rounded(pivot - origin) });
    };
    const Position pivot = view_.fromWorld(given_.pivot);
    for (const Part& part : partsOf(given_.walls, given_.splitsWalls, view_, "Input"))
    {
      addSolid(part, kFixedGroup, {}, pivot);
      water_.bounds = water_.bounds + boundsOf(part);
    }
    for (const Part& part : partsOf(given_.movingWalls, given_.splitsWalls, view_, "MovingWalls"))
    {
      addSolid(part, kMovingGroup, pivot, pivot);
      const MotionTable motion(given_, view_);
      const Bounds bounds = boundsOf(part);
      water_.bounds =
        water_.bounds + motion.sweptBy({ bounds.lower - pivot, bounds.upper - pivot });
      double radius = 0;
      for (const auto& [a, b, c] : part)
      {
        radius =
          std::max({ radius, lengthOf(a - pivot), lengthOf(b - pivot), lengthOf(c - pivot) });
      }
      wallSpeed_ = std::max(wallSpeed_, motion.fastest(radius));
      scene_.motion = motion;
    }
    std::vector<Part> bodies =
      withCavities(partsOf(given_.floatingBodies, true, view_, "FloatingBodies"), view_);
    if (const std::size_t count = given_.bodyDensities.size();
        !bodies.empty() && count != 1 && count != bodies.size())
    {
      throw Error(text("BodyDensity has ", count, " values, and there are ", bodies.size(),
        " floating bodies. Give one for all, or one for each."));
    }
    for (Part& part : bodies)
    {
      const Bulk& bulk = bulks_.emplace_back(orient(part, view_, nameOfBody(bulks_.size())));
      groups.emplace_back();
      addSolid(part, static_cast<int>(groups.size()) - 1, bulk.centroid, bulk.centroid);
      scene_.bodies.push_back({ 0, 0, {}, bulk.centroid });
      highestBody_ = std::max(highestBody_, boundsOf(part).lower[scene_.up()]);
      water_.bounds = water_.bounds + boundsOf(part);
    }
    water_.volumes = withCavities(partsOf(given_.water, true, view_, "Water"), view_);
    for (Part& part : water_.volumes)
    {
      orient(part, view_, text("Part ", &part - water_.volumes.data() + 1, " of Water"));
      addPart(part, {}, scene_.dimension, Surfaces::kUnloaded, groups[kMouldGroup]);
      water_.bounds = water_.bounds + boundsOf(part);
    }
    solidOfFacet_ = plant(groups, scene_);
  }

  static std::string nameOfBody(std::size_t index)
  {
    return text("Body ", index + 1, " of FloatingBodies");
  }

  double powerOf(double length) const { return std::pow(length, scene_.dimension); }
  double rootOf(double volume) const { return std::pow(volume, 1.0 / scene_.dimension); }
  double finestSpacing() const { return water_.bounds.largestExtent() / kMostSpacingsAcross; }

  struct Amount
  {
    double volume = 0;
    double depth = 0;
  };

  /// From a quick flood, at the coarsest spacing from `spacing` on at which all water has room.
  Amount roughAmount(const Barriers& barriers, double spacing, double finest) const
  {
    for (;; spacing /= 2)
    {
      try
      {
        Amount amount;
        for (const Flood& basin : findBasins(barriers, water_, view_, spacing, 2e6))
        {
          amount.volume += static_cast<double>(basin.size()) * powerOf(spacing);
          amount.depth = std::max(amount.depth, basin.extent().extent(scene_.up()));
        }
        return amount;
      }
      catch (const NoRoom&)
      {
        if (spacing / 2 < finest)
        {
          throw;
        }
      }
    }
  }

  double automaticSpacing(const Barriers& barriers) const
  {
    const double size = water_.bounds.largestExtent();
    double spacing = size / 40;
    for (int round = 0; round < 2; ++round)
    {
      const auto [volume, depth] =
        roughAmount(barriers, spacing, std::max(size / 3000, spacing / 100));
      spacing =
        std::min(rootOf(volume / kUsualParticles[scene_.dimension - 2]), depth / kFewestOverDepth);
      for (const Bulk& bulk : bulks_)
      {
        spacing = std::min(spacing, thicknessOf(bulk) / kFewestAcrossBody);
      }
      spacing =
        std::max({ spacing, rootOf(volume / kMostAutomaticParticles), 1.1 * finestSpacing() });
      spacing = depth / std::max(1.0, std::round(depth / spacing));
    }
    return spacing;
  }

  /// That of a cube or a ball. A plate has about a third of it.
  double thicknessOf(const Bulk& bulk) const
  {
    return 2 * scene_.dimension * bulk.volume / bulk.area;
  }

  [[noreturn]] void refuseSpacing(const std::string& particles, double most) const
  {
    throw Error(text("Spacing is ", scene_.spacing, ", which gives ", particles,
      " particles. The free memory holds ", roughCount(most), ". Use a larger Spacing."));
  }

  /// A coarse flood reaches no more than a fine one does, and shows in a moment what is too much.
  void checkAmount(const Barriers& barriers, double most) const
  {
    const double coarse = water_.bounds.largestExtent() / (scene_.dimension == 2 ? 1000 : 100);
    double particles = 0;
    try
    {
      particles = coarse > 4 * scene_.spacing
        ? roughAmount(barriers, coarse, 4 * scene_.spacing).volume / powerOf(scene_.spacing)
        : 0;
    }
    catch (const Aborted&)
    {
      throw;
    }
    catch (const Error&)
    {
      // The flood at the true spacing finds any fault that is real.
      return;
    }
    catch (const TooMuchWater&)
    {
      return;
    }
    if (particles > most)
    {
      refuseSpacing("about " + roughCount(particles), most);
    }
  }

  void addWater()
  {
    for (const Position& level : given_.waterLevels)
    {
      water_.levels.push_back(checkedPlace(level, "WaterLevels", water_.levels.size(), false));
    }
    const Barriers barriers(scene_);
    const double most =
      std::min<double>(freeMemoryGiB() * kBytesPerGiB / kBytesPerParticle, kMaximumPoints);
    std::list<Flood> basins;
    try
    {
      scene_.spacing = given_.spacing > 0 ? given_.spacing : automaticSpacing(barriers);
      require(scene_.spacing >= finestSpacing(), "Spacing", scene_.spacing,
        text("at least ", finestSpacing(),
          " in a geometry of this size, for float positions to resolve it"));
      checkAmount(barriers, most);
      basins = findBasins(barriers, water_, view_, scene_.spacing, most);
    }
    catch (const TooMuchWater&)
    {
      if (scene_.spacing == 0)
      {
        throw Error("Some water is too shallow for an automatic Spacing. Give one, or more depth.");
      }
      refuseSpacing("too many", most);
    }
    isBalanced_ = fill(basins, barriers, scene_);
    for (const Flood& basin : basins)
    {
      wet_ = wet_ + basin.extent();
      depth_ = std::max(depth_, basin.extent().extent(scene_.up()));
    }
    if (scene_.positions.empty())
    {
      throw Error(
        text("The water has no particle at a Spacing of ", scene_.spacing, ". Use a smaller one."));
    }
    for (std::size_t index = 0; index < bulks_.size(); ++index)
    {
      const std::vector<double>& densities = given_.bodyDensities;
      scene_.bodies[index] =
        bodyOf(bulks_[index], densities[densities.size() > 1 ? index : 0], scene_);
      markIfConvex(kFirstBodyGroup + static_cast<int>(index), scene_.flatness(), scene_.forest);
    }
  }

  /// Throws if the place is beside the geometry, or under it. It may be above.
  Position checkedPlace(
    const Position& world, const char* name, std::size_t index, bool isLine) const
  {
    const Position place = view_.fromWorld(world);
    const Bounds& bounds = water_.bounds;
    // A point that is given without the axis across the plane has a 0 there.
    if (const double across = dot(view_.toWorld.turn({ 0, 0, 1 }), world); scene_.dimension == 2 &&
        across != 0 && std::fabs(view_.toWorld.moveBack(world)[2]) > 0.01 * bounds.largestExtent())
    {
      throw Error(text("All inputs lie in one plane, so the case is 2-D, and entry ", index + 1,
        " of ", name, " is off that plane. Move it to ", view_.nameOf(place),
        ". For a terrain, apply Warp By Scalar first."));
    }
    const double slack = 1e-5 * bounds.largestExtent();
    for (std::size_t axis = 0; axis < scene_.up() + (isLine ? 0 : 1); ++axis)
    {
      if (place[axis] < bounds.lower[axis] - slack ||
        place[axis] > bounds.upper[axis] + (axis == scene_.up() ? bounds.largestExtent() : slack))
      {
        throw Error(text("Entry ", index + 1, " of ", name, ", at ", view_.nameOf(place),
          ", is outside the geometry. Move it in among the walls."));
      }
    }
    return place;
  }

  void divideTime()
  {
    const std::size_t up = scene_.up();
    const double ratio = given_.smoothingRatio > 0 ? given_.smoothingRatio
      : scene_.dimension == 2                      ? 2
                                                   : 1.5;
    const double h = ratio * scene_.spacing;
    scene_.supportRadius = 2 * h;
    scene_.abyss = water_.bounds.lower[up] - 2 * scene_.supportRadius;
    scene_.bounds = water_.bounds;
    scene_.bounds.upper[up] = std::max(scene_.bounds.upper[up], wet_.upper[up] + 2 * depth_);

    const double fall = std::max(wet_.upper[up], highestBody_) - water_.bounds.lower[up];
    const double speed = std::max({ 2 * std::sqrt(scene_.gravity * depth_),
      std::sqrt(2 * scene_.gravity * fall), 2 * wallSpeed_ });
    scene_.soundSpeed = given_.soundSpeed > 0 ? given_.soundSpeed : 10 * speed;
    scene_.eddyViscosity = eddyViscosityOf(scene_);
    const double viscousRate = 20 * (scene_.viscosity + scene_.eddyViscosity) / (h * h);
    const double longest = 1 / (1 / longestStepFor(h, scene_.soundSpeed, speed) + viscousRate);
    const double interval = given_.frameInterval > 0 ? given_.frameInterval
                                                     : usualFrameInterval(fall, scene_.gravity / 4);
    parts_.timing = flow::divideTime(interval, longest, scene_.soundSpeed);
    scene_.timeStep = parts_.timing.timeStep();
    const bool settles = !isBalanced_ || leavesLattice(scene_, !water_.levels.empty());
    scene_.settling = settles ? settlingFor(scene_, depth_, longest) : Settling();
    parts_.whyUnstable =
      text(scene_.motion ? "If a moving wall shuts water in, as a gate does in a slot, leave the "
                           "water a gap of more than a spacing. Otherwise: "
                         : "",
        whyUnstable(scene_.soundSpeed, speed, ratio));
  }

  void addProbes()
  {
    for (const Position& gauge : given_.pressureGauges)
    {
      const Position place = checkedPlace(gauge, "PressureGauges", scene_.probes.size(), false);
      // A gauge is often meant to be on a surface.
      scene_.probes.push_back({ rounded(place), scene_.flatness() });
    }
    const std::size_t up = scene_.up();
    const double bottom = water_.bounds.lower[up];
    const double top = std::min(scene_.bounds.upper[up], wet_.upper[up] + 10 * depth_);
    scene_.probePitch = scene_.spacing / 2;
    const Barriers barriers(scene_);
    for (const Position& gauge : given_.heightGauges)
    {
      Position place = checkedPlace(gauge, "HeightGauges", scene_.columnStarts.size(), true);
      scene_.columnStarts.push_back(scene_.probes.size());
      // The probes start at the lowest wall on the line, so that whole ones stand above the bed.
      Position upwards{};
      upwards[up] = 1;
      place[up] = bottom - scene_.spacing;
      const std::vector<double> walls = barriers.crossings(place, upwards, kInfinity, false);
      const double bed =
        walls.empty() ? bottom : place[up] + *std::min_element(walls.begin(), walls.end());
      const double start = bed - std::round((bed - bottom) / scene_.probePitch) * scene_.probePitch;
      for (int cell = 0; (place[up] = start + (cell + 0.5) * scene_.probePitch) < top; ++cell)
      {
        scene_.probes.push_back({ rounded(place), scene_.flatness() });
      }
    }
    scene_.columnStarts.push_back(scene_.probes.size());
  }

  void report(const BodyFaults& faults) const
  {
    const auto nameOf = [](int group)
    { return group < kFirstBodyGroup ? "a wall" : text("body ", group - kFirstBodyGroup + 1); };
    if (faults.duplicate)
    {
      const auto& [group, other, place] = *faults.duplicate;
      throw Error(text(nameOfBody(group - kFirstBodyGroup), ", at ", view_.nameOf(widened(place)),
        ", has the same surface as ", nameOf(other), ". Give each surface only once."));
    }
    if (faults.overlap)
    {
      const auto& [group, other, place] = *faults.overlap;
      throw Error(text(nameOfBody(group - kFirstBodyGroup), " overlaps ", nameOf(other), " at ",
        view_.nameOf(widened(place)), ". Move them apart, until they at most touch."));
    }
    if (faults.overNothing)
    {
      parts_.warnings.push_back(text(nameOfBody(*faults.overNothing - kFirstBodyGroup),
        " has no wall under it, and may fall out of the scene. Move it above the ground."));
    }
  }

  void describe()
  {
    WaterSimulationPlan& plan = parts_.plan;
    plan.dimension = scene_.dimension;
    plan.spacing = scene_.spacing;
    plan.supportRadius = scene_.supportRadius;
    plan.soundSpeed = scene_.soundSpeed;
    plan.frameInterval = parts_.timing.frameInterval;
    plan.particles = scene_.positions.size();
    plan.particleMass = scene_.particleMass();
    plan.volume = static_cast<double>(plan.particles) * scene_.particleVolume;
    plan.bytes = static_cast<std::size_t>(kBytesPerParticle * static_cast<double>(plan.particles) +
      kBytesPerFacet *
        static_cast<double>(solidOfFacet_.size() + scene_.besideGround.facets().size()) +
      static_cast<double>((sizeof(Quartiles) + 1) * scene_.groundCells.size() +
        sizeof(std::int32_t) * scene_.sheetOfFacet.size() + sizeof(Voxel) * scene_.voxels.size() +
        (sizeof(Ball) + FindContacts::kMostForBall * sizeof(Contact)) * scene_.balls.size()) +
      kBytesPerTile * static_cast<double>(parts_.tiles.patches.size()));
    plan.needsDoubles = view_.farthest > kMostSpacingsAcross / 10 * scene_.spacing;
    plan.solids = scene_.solids.size();
    plan.heightGauges = given_.heightGauges.size();
    plan.pressureGauges = given_.pressureGauges.size();
    plan.settlingSteps = scene_.settling.steps;
    plan.samplesPerFrame = parts_.timing.samplesPerFrame;
    plan.stepsPerSample = parts_.timing.stepsPerSample;
    for (const Body& body : scene_.bodies)
    {
      plan.bodyMasses.push_back(body.mass);
    }
    parts_.cells.starts = std::move(parts_.tiles.starts);
    for (const std::int32_t patch : parts_.tiles.patches)
    {
      parts_.cells.solids.push_back(scene_.patches[patch].solid);
    }
  }

  void warnOfBodies() const
  {
    const auto hasPieces = [](const Bulk& bulk) { return bulk.hasPieces; };
    if (const auto joined = std::find_if(bulks_.begin(), bulks_.end(), hasPieces);
        joined != bulks_.end())
    {
      parts_.warnings.push_back(text(nameOfBody(joined - bulks_.begin()),
        " is made of pieces that share corners and faces, and they will move as one. If they are "
        "separate bodies, leave a tiny gap between them. If not, remove the faces between them."));
    }
    const auto isSmall = [&](const Bulk& bulk)
    { return thicknessOf(bulk) < 1.99 * scene_.spacing; };
    if (const auto small = std::find_if(bulks_.begin(), bulks_.end(), isSmall);
        small != bulks_.end())
    {
      parts_.warnings.push_back(text(nameOfBody(small - bulks_.begin()),
        " is too small for the particles to resolve, and will move only roughly as it should. "
        "Use a Spacing below ",
        thicknessOf(*small) / kFewestAcrossBody, "."));
    }
  }

  const WaterSimulationParameters& given_;
  WaterScene::Parts& parts_;
  const View& view_;
  Scene& scene_;
  std::vector<int> solidOfFacet_;
  std::vector<Bulk> bulks_;
  WaterPlaces water_;
  double wallSpeed_ = 0;
  double highestBody_ = -kInfinity;
  Bounds wet_;
  double depth_ = 0;
  bool isBalanced_ = false;
};

} // namespace
} // namespace flow

WaterScene::WaterScene(const WaterSimulationParameters& parameters, ProgressCallback progress)
{
  std::optional<ProgressScope> scope;
  if (progress)
  {
    scope.emplace(std::move(progress));
  }
  const flow::View view(parameters);
  flow::checkValues(parameters);
  const auto parts = std::make_shared<Parts>(Parts{ view, parameters.fingerprint() });
  const flow::Builder builder(parameters, *parts);
  parts_ = parts;
}

const WaterSimulationPlan& WaterScene::plan() const
{
  return parts_->plan;
}

const SolidCells& WaterScene::solidCells() const
{
  return parts_->cells;
}

const std::vector<std::string>& WaterScene::warnings() const
{
  return parts_->warnings;
}

GaugeSample WaterSimulationPlan::blankSample() const
{
  GaugeSample sample;
  sample.heights.resize(heightGauges);
  sample.pressures.resize(pressureGauges);
  sample.forces.resize(solids);
  sample.moments.resize(solids);
  sample.positions.resize(bodyMasses.size());
  sample.rotations.resize(bodyMasses.size());
  return sample;
}

std::int64_t WaterSimulationPlan::framesUpTo(double endTime) const
{
  require(endTime >= 0 && endTime < kInfinity, "EndTime", endTime,
    "positive and finite, or 0 for automatic");
  return flow::countFrames(endTime > 0 ? endTime : 300 * frameInterval, frameInterval);
}

} // namespace spindrift

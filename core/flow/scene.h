// All that the solver needs to know of a case, in SI units and near the origin. The last axis
// points up: y in 2-D, where z is 0, and z in 3-D.
#pragma once

#include "core/base/survey.h"
#include "core/flow/creases.h"
#include "core/flow/ground.h"
#include "core/flow/voxels.h"

namespace spindrift::flow
{

/// How near a particle may come to a wall, in units of the shortest side of its cell.
constexpr double kClearancePerPitch = 0.4;
/// Between walls that face each other, the clearance is this much larger: just under a half. So no
/// particle passes a hole that is narrower than itself.
constexpr float kWedgeClearance = 1.24F;

/// In spacings. See Walls.
constexpr double kFlatness = 0.02;

/// Two facets lie back to back, or on one curved surface, if their normals' cosine is above this.
constexpr float kParallel = 0.7F;

/// A piece of a solid's surface, about a spacing wide, on which the water's pressure is read.
struct Patch
{
  enum Side : std::uint8_t
  {
    kFront = 1,
    kBack = 2
  };

  /// In the coordinates of the solid's group.
  Vector place;
  /// Points to the front, which on a floating body is the outside.
  Vector area;
  std::int32_t solid;
  /// Those that water can reach.
  std::uint8_t sides;
  /// See Burial. It is 0 unless the patch is on a Sheet, and its front is then the upper side.
  float burial;
  /// On a floating body, the Ball::core under it.
  float depth;
};

/// A floating body touches other solids with balls, which lie within it, at its surface.
struct Ball
{
  /// It has passed through a surface whose normal has a larger cosine with `outwards`.
  static constexpr float kPassed = 0.3F;

  /// These two are in the coordinates of the group.
  Vector centre;
  Vector outwards;
  float radius;
  /// Half the body's thickness there, up to the largest radius. What sinks in deeper is through.
  float core;
  int group;
  /// Whether the balls there leave holes that go through the body.
  bool isThin;
};

/// A place at which a gauge reads the water.
struct Probe
{
  Vector place;
  /// How far it may be behind a wall, and still see the water in front.
  float depth;
  /// Whether it is known to be behind one.
  bool isBuried = false;
};

struct Solid
{
  int group;
  /// Moments are taken about this point, in the group's coordinates.
  Vector pivot;
};

/// The origin of a body's group is its centre of mass.
struct Body
{
  double mass;
  /// A very light body gets more inertia while it is wet, since sound would shake it apart.
  double inertialMass;
  /// With that mass.
  MatrixOf<double> inverseInertia;
  Position start;
  /// Takes a moment to its part about the axes around which the body is round. See
  /// floating_bodies.cpp.
  MatrixOf<double> roundAxes{};
};

/// Cuts a tank into slabs along x, counted from the wall behind the water, to find the front.
struct Slabs
{
  double backWall = 0;
  double length = 0;
  int count = 0;
  /// The number of particles in one layer over a slab's floor.
  double layer = 0;
  /// From the leading particle to the water's edge.
  double lead = 0;

  SPINDRIFT_HD double distanceOf(const Vector& position) const
  {
    return std::fabs(position[0] - backWall);
  }

  SPINDRIFT_HD int slabOf(const Vector& position) const
  {
    return static_cast<int>(lesser(distanceOf(position) * (count / length), count - 1.0));
  }
};

/// Before time 0, the water comes to rest in damped steps. In the first of them, the packing steps,
/// it is soft, so that the particles can even out the space between them. In the others, its
/// pressure comes into balance.
struct Settling
{
  std::int64_t steps = 0;
  /// These two are for the steps after the packing steps. The second is a rate.
  double timeStep = 0;
  double damping = 0;
  std::int64_t packingSteps = 0;
  double packingStep = 0;
  /// The speed for which packingStep is stable.
  double packingSpeed = 0;
  /// The first steps are damped less, and start from random velocities up to `shake`. So the
  /// particles leave their lattice now, and not after time 0.
  std::int64_t looseSteps = 0;
  double shake = 0;
};

struct Scene
{
  int dimension = 3;
  double spacing = 0;
  double supportRadius = 0;
  double soundSpeed = 0;
  double timeStep = 0;
  double gravity = 0;
  double density = 0;
  /// Kinematic.
  double viscosity = 0;
  /// That of the turbulence over a rough bed. It counts where it exceeds the artificial viscosity.
  double eddyViscosity = 0;
  /// Manning's n.
  double roughness = 0;
  /// No particle comes nearer to a wall.
  double clearance = 0;

  double particleVolume = 0;
  std::vector<Vector> positions;
  std::vector<float> pressures;
  Settling settling;

  /// Nearly all water stays within these.
  Bounds bounds;
  /// Water below this height has left the scene.
  double abyss = 0;

  FacetForest forest;
  /// Both in the same order, and with the groups of `forest`.
  FacetForest creaseLines{ 2 };
  std::vector<Crease> creases;
  /// These five are empty unless there is uneven ground. See Ground.
  std::vector<Sheet> sheets;
  std::vector<std::int32_t> sheetOfFacet;
  std::vector<Quartiles> groundCells;
  std::vector<std::uint8_t> groundCovers;
  FacetForest besideGround;
  /// Where the moving group is at a time. Empty if there is none.
  std::function<RigidMap<double>(double)> motion;
  /// The floating bodies come last, in `solids` and in `patches`.
  std::vector<Solid> solids;
  std::vector<Patch> patches;
  std::vector<Body> bodies;
  std::vector<Ball> balls;
  /// One for each body.
  std::vector<VoxelGrid> voxelGrids;
  std::vector<Voxel> voxels;

  /// One probe for each pressure gauge, then a column of probes for each height gauge.
  std::vector<Probe> probes;
  /// The index at which each column starts, followed by the total number of probes.
  std::vector<std::size_t> columnStarts;
  double probePitch = 0;
  /// There is no front unless there are slabs.
  Slabs slabs;

  std::size_t up() const { return static_cast<std::size_t>(dimension) - 1; }
  double particleMass() const { return density * particleVolume; }

  /// W at a distance of 0.
  double kernelPeak() const
  {
    return kernelNormalization(Kernel::WendlandC2, dimension) / std::pow(supportRadius, dimension);
  }

  /// For the host.
  Sheets groundCopy() const
  {
    return { sheets.data(), groundCells.data(), groundCovers.data(),
      static_cast<float>(supportRadius), dimension == 2 };
  }

  /// From these copies of `voxelGrids` and `voxels`.
  Voxels voxelsAt(const VoxelGrid* grids, const Voxel* cells) const
  {
    return { grids, cells, static_cast<float>(supportRadius), static_cast<float>(kernelPeak()) };
  }

  std::int32_t sheetOf(std::size_t facet) const
  {
    return sheetOfFacet.empty() ? Sheet::kNone : sheetOfFacet[facet];
  }

  bool areOnOneSheet(std::size_t facet, std::size_t other) const
  {
    return sheetOf(facet) != Sheet::kNone && sheetOf(facet) == sheetOf(other);
  }

  float flatness() const { return static_cast<float>(kFlatness * spacing); }

  /// The pose of each group at time 0, with the mould in place.
  std::vector<Pose> startingPoses() const
  {
    std::vector<Pose> poses(kFirstBodyGroup);
    poses[kMovingGroup] = motion ? Pose::of(motion(0)) : Pose();
    for (const Body& body : bodies)
    {
      poses.emplace_back().origin = rounded(body.start);
    }
    return poses;
  }
};

} // namespace spindrift::flow

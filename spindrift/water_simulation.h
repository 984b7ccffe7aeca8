// Water among any walls, moving walls and floating bodies. docs/water-simulation.md explains each
// parameter and result. Units are SI.
#pragma once

#include "dam_break_results.h"
#include "dam_break_setup.h"
#include "execution.h"

#include <optional>

namespace spindrift
{

/// A surface. It need not be closed or oriented, and its cells need not share their points.
struct WallMesh
{
  std::vector<std::array<double, 3>> points;
  std::vector<std::array<std::int32_t, 3>> triangles;
  /// These count only if all meshes lie in one axis plane, which makes the case 2-D.
  std::vector<std::array<std::int32_t, 2>> lines = {};
};

/// Where the moving walls are at a time.
struct WallPose
{
  double time = 0;
  std::array<double, 3> shift{};
  /// In degrees, about the pivot: first about y, then x, then z.
  std::array<double, 3> angles{};
};

struct WaterSimulationParameters
{
  /// Each mesh is one solid or, with `splitsWalls`, each of its connected parts is.
  std::vector<WallMesh> walls;
  std::vector<WallMesh> movingWalls;
  bool splitsWalls = false;
  std::vector<WallPose> motion;
  std::array<double, 3> pivot{};

  /// Each connected part must be closed, and is one body.
  std::vector<WallMesh> floatingBodies;
  /// One for all bodies, or one for each.
  std::vector<double> bodyDensities{ 500 };

  /// Each point's basin is filled up to it.
  std::vector<std::array<double, 3>> waterLevels;
  /// Closed surfaces, which are filled.
  std::vector<WallMesh> water;

  /// In the x-y plane, gravity along z is taken along y.
  std::array<double, 3> gravity{ 0, 0, -kGravity };
  double waterDensity = kWaterDensity;
  /// Kinematic.
  double viscosity = kWaterViscosity;
  /// Manning's n. 0 is a smooth wall.
  double roughness = 0;

  // For each of these four, 0 is automatic.
  double spacing = 0;
  double frameInterval = 0;
  double smoothingRatio = 0;
  double soundSpeed = 0;

  /// A height gauge is the vertical line through its point.
  std::vector<std::array<double, 3>> heightGauges;
  std::vector<std::array<double, 3>> pressureGauges;

  /// Equal parameters have equal fingerprints, in any process.
  SPINDRIFT_EXPORT std::uint64_t fingerprint() const;
};

struct WaterSimulationPlan
{
  static constexpr double kBytesPerParticle = 280;

  int dimension = 3;
  double spacing = 0;
  double supportRadius = 0;
  double soundSpeed = 0;
  double frameInterval = 0;

  std::size_t particles = 0;
  /// In 2-D, these two are for one metre of width.
  double particleMass = 0;
  double volume = 0;
  /// The approximate memory use of the solver and one frame.
  std::size_t bytes = 0;
  /// Whether float coordinates would be too coarse so far from the origin.
  bool needsDoubles = false;

  /// The fixed walls, then the moving walls, and then the floating bodies.
  std::size_t solids = 0;
  std::vector<double> bodyMasses;
  std::size_t heightGauges = 0;
  std::size_t pressureGauges = 0;

  /// The water comes to rest in these steps, before time 0.
  std::int64_t settlingSteps = 0;
  std::int64_t samplesPerFrame = 0;
  std::int64_t stepsPerSample = 0;

  std::int64_t stepsPerFrame() const { return samplesPerFrame * stepsPerSample; }
  double timeOf(std::int64_t frame) const { return static_cast<double>(frame) * frameInterval; }

  /// A sample of the gauges, with zeros.
  SPINDRIFT_EXPORT GaugeSample blankSample() const;

  /// The number of frames through the first at or past a time. For 0 it is 301.
  SPINDRIFT_EXPORT std::int64_t framesUpTo(double endTime) const;
};

/// The solids' surfaces, cut into cells about a spacing wide. No two cells share a point.
struct SolidCells
{
  /// For each cell the index of its first point, and then the number of points.
  std::vector<std::int64_t> starts;
  /// Each cell's solid, from 0.
  std::vector<std::int32_t> solids;
};

struct SimulatedFrame
{
  /// The particles that have not fallen out of the scene, in ascending order.
  std::vector<PointId> ids;
  std::vector<std::array<double, 3>> positions;
  std::vector<std::array<float, 3>> velocities;
  std::vector<float> densities;
  std::vector<float> pressures;

  /// For the SolidCells.
  std::vector<std::array<double, 3>> solidPoints;
  std::vector<float> solidPressures;
};

/// Checked geometry, filled with water. Copies share their data.
class SPINDRIFT_EXPORT WaterScene
{
public:
  /// Throws an Error that names what is wrong, and where. It simulates nothing.
  explicit WaterScene(const WaterSimulationParameters& parameters, ProgressCallback progress = {});

  const WaterSimulationPlan& plan() const;
  const SolidCells& solidCells() const;
  /// Each is about a result that is likely to mislead, and has the remedy.
  const std::vector<std::string>& warnings() const;

  struct Parts;

private:
  friend class WaterSimulation;
  std::shared_ptr<const Parts> parts_;
};

/// A run whose frames can be asked for in any order, under the rules of DamBreak.
class SPINDRIFT_EXPORT WaterSimulation
{
public:
  explicit WaterSimulation(const WaterScene& scene, Execution execution = {});
  WaterSimulation(const WaterSimulation&) = delete;
  WaterSimulation& operator=(const WaterSimulation&) = delete;
  ~WaterSimulation();

  const WaterScene& scene() const;
  Backend backend() const;
  const std::string& gpuFailure() const;
  const Placement& placement() const;
  std::int64_t stepsTaken() const;
  void setCheckpointBudget(std::size_t bytes);

  SimulatedFrame frame(std::int64_t index);

  /// The samples from time 0 through a frame. Their `front` is 0.
  std::vector<GaugeSample> gauges(std::int64_t lastFrame);

  /// Writes the run up to a frame to a file, whose path is in UTF-8. The file that was there stays
  /// whole until the new one is.
  void save(const std::string& path, std::int64_t frame);

  /// Takes up a saved run, and returns the frame that it had reached. Empty if there is no such
  /// file. Throws if the file is damaged, or is that of other parameters or another back end.
  std::optional<std::int64_t> resume(const std::string& path);

  /// Resumes from a file if it exists. From then on, the run is saved to it at each new frame that
  /// comes `seconds` after the last save. An empty path ends that.
  void keepIn(const std::string& path, double seconds);

  /// Saves to the file of keepIn(), unless there is none or it has got as far already.
  void keep(std::int64_t frame);

private:
  class Run;
  std::unique_ptr<Run> run_;
};

} // namespace spindrift

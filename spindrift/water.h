// Measurements in one frame of an SPH run: water levels, probes, forces and discharge.
// docs/water.md defines them. All arrays are in host memory.
#pragma once

#include "all_gather.h"
#include "detail/cloud_view.h"
#include "execution.h"
#include "fields.h"

namespace spindrift
{

/// A particle's value is `scale`, times its entry in `values` if there are any.
struct ScaledValues
{
  double scale = 0;
  RealInput values = {};
};

struct WaterFrame
{
  /// The fluid has Role::Particle, and the body of forceOnBody() has Role::Query. Other points take
  /// no part.
  Cloud cloud;
  ScaledValues supports;
  /// A particle's volume is its mass over its density.
  ScaledValues masses;
  ScaledValues densities{ 1 };
  /// For forces.
  RealInput pressures;
  /// For the discharge, and for viscous forces.
  RealInput velocities;
  Kernel kernel = Kernel::WendlandC2;
  /// The plane of a 2-D run. Results are then per unit of width, and places are moved into it.
  std::optional<CloudSummary::Plane> plane;
  PeriodicBox box;
  /// If the cloud is spread over ranks, each passes its own part and the same other arguments. All
  /// get the whole result.
  AllGather gather = AllGather();
  /// Only its progress callback is used. All measurements run on the CPU.
  Execution execution;
};

/// Triangles, and for a 2-D run also lines. A triangle's normal follows the right-hand rule. A
/// line's normal points to its right, if x points right and y or z up.
struct WaterSurface
{
  std::vector<std::array<Position, 3>> triangles;
  std::vector<std::array<Position, 2>> lines;
};

/// The fill is the sum of V W over the fluid: 1 under water, and 1/2 at a flat surface or wall.
struct HeightReading
{
  /// The length of the gauge's line that is under water.
  double wetLength = 0;
  /// The coordinate along `up` of the highest place where the fill falls through `levelFill`. On a
  /// dry line it is that of the gauge's point.
  double level = 0;
  double largestFill = 0;
  /// The length of the line along which the fill is over a tenth.
  double dampLength = 0;
};

/// Each gauge is the whole line through its point along `up`. A `levelFill` of 0 stands for 0.5 in
/// 3-D and 0.4 in 2-D, as in DualSPHysics.
SPINDRIFT_EXPORT std::vector<HeightReading> readHeights(const WaterFrame& water,
  const std::vector<Position>& gauges, const Position& up, double levelFill = 0);

struct ProbeReadings
{
  std::vector<double> fills;
  /// For each probe, the kernel-weighted means of all components of all fields, in order. They are
  /// 0 where the fill is below `minimumFill`.
  std::vector<double> values;
};

SPINDRIFT_EXPORT ProbeReadings readProbes(const WaterFrame& water,
  const std::vector<Position>& probes, const std::vector<FieldInput>& fields,
  double minimumFill = 0.5);

struct Load
{
  Position force{};
  Position moment{};
};

/// The artificial viscosity of DualSPHysics's ComputeForces. An `alpha` of 0 leaves it out.
struct ArtificialViscosity
{
  double alpha = 0;
  double soundSpeed = 0;
};

/// The SPH force of the fluid on the body's particles, which need pressures and volumes of their
/// own.
SPINDRIFT_EXPORT Load forceOnBody(
  const WaterFrame& water, const Position& pivot, const ArtificialViscosity& viscosity = {});

enum class WetSides
{
  /// Both sides of an open surface. Of a closed one the outside, unless the water is mostly inside.
  Auto = 0,
  Both = 1
};

struct SurfaceLoad : Load
{
  /// The integrals, over the wet area, of the pressure's square and of the particles' variance
  /// about it. Unless the second is much smaller, the load is not reliable.
  double squaredPressure = 0;
  double scatter = 0;
  /// Under WetSides::Auto, whether closed parts overlap. Their hidden faces add to the load.
  bool hasHiddenFaces = false;
};

/// The integral of the fluid's pressure over the surface. It is exact for a linear pressure.
SPINDRIFT_EXPORT SurfaceLoad forceOnSurface(const WaterFrame& water, const WaterSurface& surface,
  const Position& pivot, WetSides sides = WetSides::Auto);

struct Flux
{
  /// The rate at which `volumeBeyond` grows.
  double discharge = 0;
  double volumeBeyond = 0;
  /// Whether closed parts of a surface overlap. Their hidden faces add to the discharge.
  bool hasHiddenFaces = false;
};

/// Beyond is the side to which the normal points. `origin` is wrapped into a periodic box. Neither
/// function needs `supports`.
SPINDRIFT_EXPORT Flux fluxThroughPlane(
  const WaterFrame& water, const Position& origin, const Position& normal);

/// Beyond is the inside of a closed surface, and the normals' side of an open one.
SPINDRIFT_EXPORT Flux fluxThroughSurface(const WaterFrame& water, const WaterSurface& surface);

} // namespace spindrift

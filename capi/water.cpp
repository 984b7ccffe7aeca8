// The measures of water, and the projection.
#include "spindrift/water.h"

#include "capi/functions.h"
#include "cpu/free_memory.h"
#include "spindrift/projection.h"

namespace spindrift::capi
{
namespace
{

WaterFrame readWater(Call& call, const Execution& execution, bool needsSupport)
{
  WaterFrame water;
  water.cloud = readCloud(call);
  const auto valuesOf = [&](const char* name)
  {
    call.need(name);
    return call.hasNumber(name)
      ? ScaledValues{ call.number(name, 0) }
      : ScaledValues{ 1, readField(call, name, water.cloud.size()).values };
  };
  water.masses = valuesOf("mass");
  water.densities = valuesOf("density");
  if (needsSupport)
  {
    water.supports = valuesOf("support");
    water.kernel = call.choice("kernel", kKernelNames, water.kernel);
  }
  if (call.has("plane"))
  {
    const auto [x, y, z, offset] = call.vector<4>("plane");
    const double length = std::hypot(x, y, z);
    require(length > 0 && length < kInfinity, "The length of plane's normal", length,
      "positive and finite");
    require(std::isfinite(offset), "The offset of plane", offset, "finite");
    water.plane = { { x / length, y / length, z / length }, offset / length };
  }
  water.box = readBox(call);
  water.execution = execution;
  return water;
}

WaterSurface readSurface(Call& call)
{
  WaterSurface surface;
  surface.triangles = call.list<std::array<Position, 3>>("triangles");
  surface.lines = call.list<std::array<Position, 2>>("lines");
  return surface;
}

} // namespace

void waterGauges(Call& call)
{
  const SharedExecution execution(call);
  const WaterFrame water = readWater(call, execution, true);
  const std::vector<Position> gauges = call.list<Position>("height_gauges");
  const std::vector<Position> probes = call.list<Position>("probes");
  const bool isAcrossZ = water.plane && std::fabs(water.plane->normal[2]) == 1;
  const Position up = call.vector<3>("up", isAcrossZ ? Position{ 0, 1, 0 } : Position{ 0, 0, 1 });
  call.need(call.has("probes") ? "probes" : "height_gauges");
  const double levelFill = call.number("level_fill", 0);
  const double minimumFill = call.number("minimum_fill", 0.5);
  const FieldInput field = readField(call, "field", water.cloud.size());
  call.checkAllRead();
  if (call.has("height_gauges"))
  {
    const std::vector<HeightReading> heights = readHeights(water, gauges, up, levelFill);
    call.giveEach("H", heights, &HeightReading::wetLength);
    call.giveEach("Level", heights, &HeightReading::level);
  }
  if (call.has("probes"))
  {
    const ProbeReadings readings = readProbes(water, probes,
      call.has("field") ? std::vector{ field } : std::vector<FieldInput>(), minimumFill);
    call.giveArray("Fill", readings.fills);
    if (call.has("field"))
    {
      call.giveArray("Probe", readings.values, field.components > 1 ? field.components : 0);
    }
  }
}

void fluidForce(Call& call)
{
  const SharedExecution execution(call);
  WaterFrame water = readWater(call, execution, true);
  call.need("pressure");
  water.pressures = call.reals("pressure");
  const Position pivot = call.vector<3>("pivot");
  Load load;
  if (call.has("triangles") || call.has("lines"))
  {
    const WaterSurface surface = readSurface(call);
    const WetSides sides = call.flag("both_sides") ? WetSides::Both : WetSides::Auto;
    call.checkAllRead();
    const SurfaceLoad onSurface = forceOnSurface(water, surface, pivot, sides);
    load = { onSurface.force, onSurface.moment };
    constexpr double mostScatter = 0.5;
    if (onSurface.scatter > mostScatter * mostScatter * onSurface.squaredPressure)
    {
      call.warn("The pressures near the surface are mostly noise, so the force may be off by half "
                "or more. If the run has boundary particles there, give those as the body.");
    }
  }
  else
  {
    water.velocities = call.reals("velocity", 3);
    const ArtificialViscosity viscosity{ call.number("artificial_viscosity", 0),
      call.number("sound_speed", 0) };
    call.checkAllRead();
    load = forceOnBody(water, pivot, viscosity);
  }
  call.giveArray("Force", load.force);
  call.giveArray("Moment", load.moment);
}

void fluidFlux(Call& call)
{
  const SharedExecution execution(call);
  WaterFrame water = readWater(call, execution, false);
  call.need("velocity");
  water.velocities = call.reals("velocity", 3);
  Flux flux;
  if (call.has("normal"))
  {
    const Position point = call.vector<3>("point");
    const Position normal = call.vector<3>("normal");
    call.checkAllRead();
    flux = fluxThroughPlane(water, point, normal);
  }
  else
  {
    call.need(call.has("lines") ? "lines" : "triangles");
    const WaterSurface surface = readSurface(call);
    call.checkAllRead();
    flux = fluxThroughSurface(water, surface);
  }
  call.giveNumber("Discharge", flux.discharge);
  call.giveNumber("VolumeBeyond", flux.volumeBeyond);
}

void project(Call& call)
{
  const Cloud cloud = readCloud(call);
  ProjectionParameters parameters;
  readRadius(call, "support", parameters.search);
  parameters.search.box = readBox(call);
  parameters.sph = readVolumes(call, cloud.size()).sph;
  call.need("resolution");
  parameters.resolution = call.list<std::int32_t, std::int32_t>("resolution");
  parameters.direction = call.vector<3>("direction");
  parameters.region = call.has("region") ? std::optional(call.vector<6>("region")) : std::nullopt;
  parameters.memoryLimit = freeHostBytes();
  const FieldInput field = readField(call, "field", cloud.size());
  const SharedExecution execution(call);
  call.checkAllRead();

  Projection projection(cloud, parameters, execution);
  const ProjectionGrid& grid = projection.grid();
  projection.masses(call.make<double>("masses", grid.size()));
  if (call.has("field"))
  {
    const Span<double> sums = call.make<double>("weighted", field.components, grid.size());
    for (int component = 0; component < field.components; ++component)
    {
      projection.weighted(
        field, component, "field", hostSpan(sums.data + component * grid.size(), grid.size()));
    }
  }
  std::copy(
    grid.axes.begin(), grid.axes.end(), rowsOf<Position>(call.make<double>("axes", 3, 3)).data);
  call.giveArray("origin", grid.origin);
  call.giveArray("spacing", grid.spacing);
  warnOfNonFinite(call, projection.summary().nonFinitePoints);
  warnOfGpuFailure(call, projection.gpuFailure());
}

} // namespace spindrift::capi

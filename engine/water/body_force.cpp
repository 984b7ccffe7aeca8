// Every rank gets the body's particles, which are few, and sums the push of its own fluid on them.
#include "core/base/staging.h"
#include "cpu/device.h"
#include "engine/water/batch.h"
#include "engine/water/load_sum.h"
#include "engine/water/neighborhoods.h"
#include "spindrift/require.h"

namespace spindrift
{
namespace water
{
namespace
{

struct Particle
{
  Position position;
  Position velocity;
  double support;
  double volume;
  double density;
  double pressure;
};

/// The force of a fluid particle on a body's particle, divided by the offset from body to fluid.
double pushBetween(const Particle& body, const Particle& fluid, const Position& offset,
  const WaterView& water, const ArtificialViscosity& viscosity)
{
  const double support = (body.support + fluid.support) / 2;
  const double distance = lengthOf(offset);
  if (!(distance > 0 && distance < support))
  {
    return 0;
  }
  double pressure = body.pressure + fluid.pressure;
  if (const double parting = dot(difference(fluid.velocity, body.velocity), offset); parting < 0)
  {
    const double h = support / 2;
    const double meanDensity = (body.density + fluid.density) / 2;
    pressure -= 2 * viscosity.alpha * viscosity.soundSpeed * h * parting * body.density *
      fluid.density / ((distance * distance + 0.01 * h * h) * meanDensity);
  }
  return -body.volume * fluid.volume * pressure * water.kernelScale(support) *
    kernelSlope(water.frame().kernel, distance / support) / (support * distance);
}

} // namespace
} // namespace water

Load forceOnBody(
  const WaterFrame& frame, const Position& pivot, const ArtificialViscosity& viscosity)
{
  using namespace water;
  const WaterView view(frame);
  checkFinite(pivot, "Pivot");
  require(viscosity.alpha >= 0 && viscosity.alpha < kInfinity, "ArtificialViscosity",
    viscosity.alpha, "the run's alpha, or 0 for none");
  const bool isViscous = viscosity.alpha > 0;
  require(!isViscous || (viscosity.soundSpeed > 0 && viscosity.soundSpeed < kInfinity),
    "SoundSpeed", viscosity.soundSpeed,
    "the run's speed of sound, since ArtificialViscosity is set");
  const RealReader pressures = view.checked(frame.pressures, 1, "pressures");
  const RealReader velocities =
    isViscous ? view.checked(frame.velocities, 3, "velocities") : RealReader();
  const CloudView cloud = view.cloud();
  const auto particleAt = [&](std::size_t id, const Position& position)
  {
    return Particle{ position, isViscous ? velocityAt(velocities, id) : Position{},
      view.support(id), view.volume(id), view.density(id), pressureAt(pressures, id) };
  };

  const cpu::Buffer<PointId> ids = idsOf(view,
    [&](const Batch& batch, const auto& take)
    {
      Batch::Lanes<std::uint8_t> all;
      all.fill(1);
      batch.forEach(Role::Query, all,
        [&](std::size_t lane)
        {
          if (isFinite(cloud.position(batch.idOf(lane))))
          {
            take(batch.idOf(lane));
          }
        });
    });
  const cpu::Device host(view.progress());
  const cpu::Buffer<Particle> own = tabulate(host, ids.size(),
    [&](std::size_t index)
    { return particleAt(ids.data()[index], cloud.position(ids.data()[index])); });
  Span<const Particle> body = hostSpan(own);
  std::vector<Particle> ofAllRanks;
  if (frame.gather.sum(1) > 1)
  {
    ofAllRanks = frame.gather(std::vector(own.data(), own.data() + own.size()));
    body = hostSpan(ofAllRanks);
  }
  const cpu::Buffer<Position> places =
    tabulate(host, body.size, [&](std::size_t index) { return body.data[index].position; });

  const Neighborhoods near(view, hostSpan(places), view.supports().most);
  const Position centre = view.inPlane(pivot);
  const auto parts = view.inChunks<LoadSum>(body.size, 128,
    [&](LoadSum& load, std::size_t place)
    {
      Position force{};
      near.forEachNear(place,
        [&](std::size_t particle, const Position& offset)
        {
          const Particle fluid = particleAt(near.idOf(particle), {});
          accumulate(force, pushBetween(body.data[place], fluid, offset, view, viscosity), offset);
        });
      load.add(difference(places.data()[place], centre), force);
    });
  const LoadSum total = frame.gather.sum(std::accumulate(parts.begin(), parts.end(), LoadSum()));
  return { total.force, total.moment };
}

} // namespace spindrift

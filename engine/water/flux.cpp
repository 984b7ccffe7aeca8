// The discharge is the rate at which volume crosses. Each particle is smeared along the direction
// of crossing only, so none of it is lost beyond a surface that ends at a wall.
#include "engine/water/batch.h"
#include "engine/water/rays.h"
#include "spindrift/detail/text.h"

namespace spindrift
{
namespace water
{
namespace
{

/// How far a particle is smeared, in its spacings.
constexpr double kSmear = 2;
/// How far, in periods, a place may be from a face of the periodic box and still lie on it.
constexpr double kOnFace = 1e-6;

/// A cubic B-spline, whose values at whole distances from each other add up to exactly 1. A lattice
/// therefore gives a steady discharge.
double smearAt(double distance, double spacing)
{
  const double x = std::fabs(distance) / spacing;
  return (clippedPower<3>(2 - x) - 4 * clippedPower<3>(1 - x)) / (6 * spacing);
}

struct FluxSum : Flux
{
  FluxSum operator+(const FluxSum& other) const
  {
    return { { discharge + other.discharge, volumeBeyond + other.volumeBeyond } };
  }
};

/// Only the particles between two planes need a closer look. The others have no discharge, and
/// those behind the first plane are not beyond the surface.
struct Slab
{
  Position normal;
  Range depths;
  /// Whether those past the second plane are beyond the surface.
  bool isFarSideBeyond;
};

/// A wrong mass would smear each particle over the whole surface, which is slow and meaningless.
void refuseOverfilling(const WaterView& water)
{
  constexpr std::size_t samples = 1024;
  constexpr std::size_t fewestOfFluid = 64;
  constexpr double mostFill = 16;
  const CloudView& cloud = water.cloud();
  Bounds bounds;
  double volume = 0;
  std::size_t found = 0;
  for (std::size_t sample = 0; sample < samples && cloud.size > 0; ++sample)
  {
    if (const std::size_t id = scramble(sample) % cloud.size;
        water.isFluid(id) && isFinite(cloud.position(id)))
    {
      bounds = bounds + Bounds{ cloud.position(id), cloud.position(id) };
      volume += water.volume(id);
      ++found;
    }
  }
  if (found < fewestOfFluid)
  {
    return;
  }
  const double spacing = water.spacingOf(volume / static_cast<double>(found));
  // How many particles of that size the bounds can hold, at the most.
  double room = 1;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    room *= 1 + bounds.extent(axis) / spacing;
  }
  if (const double fill =
        static_cast<double>(found) / samples * static_cast<double>(cloud.size) / room;
      fill > mostFill)
  {
    throw Error(text("The particles' volumes fill their bounds at least ", std::llround(fill),
      " times over. Check Mass, DensityArray and Dimension."));
  }
}

/// The fluid's particles, as they cross a surface around `centre`.
class Crossing
{
public:
  Crossing(const WaterView& water, const Position& centre)
    : water_(water)
    , velocities_(water.checked(water.frame().velocities, 3, "velocities"))
  {
    refuseOverfilling(water);
    // A surface on a face of the periodic box counts, on whichever face it is.
    const Position turns = water.periods().turnsOf(difference(centre, originOf(water.frame().box)));
    std::transform(turns.begin(), turns.end(), nudge_.begin(),
      [](double turn) { return turn > 0.5 ? -kOnFace : kOnFace; });
    const Range volumes = sumOfChunks(water,
      [&](std::size_t begin, std::size_t end)
      {
        Batch::Lanes<double> most{};
        forEachBatch(water, begin, end,
          [&](const Batch& batch)
          {
            const Batch::Lanes<double> own = batch.volumes();
            std::transform(most.begin(), most.end(), own.begin(), most.begin(),
              [](double a, double b) { return greater(a, b); });
          });
        return Range{ 0, *std::max_element(most.begin(), most.end()) };
      });
    largestSpacing_ = water.spacingOf(greater(volumes.most, 0.0));
  }

  double largestSpacing() const { return largestSpacing_; }
  double reach() const { return kSmear * largestSpacing_; }
  Position velocityOf(std::size_t id) const { return velocityAt(velocities_, id); }

  /// Whether a place of crossing is within the periodic box. Others repeat those within it.
  bool counts(const Position& place) const
  {
    if (!water_.isPeriodic())
    {
      return true;
    }
    const Position turns =
      along(water_.periods().turnsOf(difference(place, originOf(water_.frame().box))), 1, nudge_);
    return std::all_of(turns.begin(), turns.end(), [](double x) { return x >= 0 && x < 1; });
  }

  /// Collective. dischargeOf(id, position) is called for each image of each particle in the slab.
  template <class IsBeyond, class DischargeOf>
  Flux sum(const Slab& slab, const IsBeyond& isBeyond, const DischargeOf& dischargeOf) const
  {
    const auto look = [&](FluxSum& flux, std::size_t id)
    {
      water_.forEachImage(water_.cloud().position(id), reach(),
        [&](const Position& image, bool isInBox)
        {
          flux.volumeBeyond += isInBox && isBeyond(image) ? water_.volume(id) : 0;
          flux.discharge += dischargeOf(id, image);
        });
    };
    // An image of any particle may be in the slab.
    const Range looked = water_.isPeriodic() ? Range{ -kInfinity, kInfinity } : slab.depths;
    const FluxSum total = sumOfChunks(water_,
      [&](std::size_t begin, std::size_t end)
      {
        FluxSum flux;
        Batch::Lanes<double> far{};
        forEachBatch(water_, begin, end,
          [&](const Batch& batch)
          {
            const auto depths = batch.map(
              [normal = slab.normal](double x, double y, double z)
              {
                // An infinity becomes NaN, which fails every comparison.
                const double depth = dot(normal, { x, y, z });
                return depth + 0 * depth;
              });
            const auto volumes = slab.isFarSideBeyond ? batch.volumes() : Batch::Lanes<double>{};
            Batch::Lanes<std::uint8_t> isInSlab;
            for (std::size_t lane = 0; lane < Batch::kLanes; ++lane)
            {
              far[lane] += depths[lane] > looked.most ? volumes[lane] : 0;
              isInSlab[lane] =
                lesser(depths[lane] - looked.least, looked.most - depths[lane]) >= 0 ? 1 : 0;
            }
            batch.forEach(
              Role::Particle, isInSlab, [&](std::size_t lane) { look(flux, batch.idOf(lane)); });
          });
        flux.volumeBeyond += std::accumulate(far.begin(), far.end(), 0.0);
        return flux;
      });
    return { total.discharge, total.volumeBeyond };
  }

private:
  const WaterView& water_;
  RealReader velocities_;
  Position nudge_{};
  double largestSpacing_;
};

/// Unlike WaterView::wrapped(), it leaves a place on a face of the periodic box on that face.
Position movedIntoBox(const WaterView& water, const Position& place)
{
  Position turns = water.periods().turnsOf(difference(place, originOf(water.frame().box)));
  for (double& turn : turns)
  {
    turn = std::fabs(turn - 0.5) > 0.5 + kOnFace ? std::floor(turn) : 0;
  }
  return turns == Position{} ? place : difference(place, water.periods().displacementBy(turns));
}

/// The part of a particle's discharge that its velocity along the rays carries.
double dischargeAlong(const Rays& rays, const Crossing& crossing, const WaterView& water,
  std::size_t id, const Position& position)
{
  // Several rays share the particle's cross section, so that a surface's edge can divide it.
  constexpr int count = 8;
  const Position at = coordinatesIn(rays.axes, position);
  double spacing = 0;
  double sum = 0;
  rays.forEachFacet(at, crossing.reach(),
    [&](const Facet& facet)
    {
      const double distance = Rays::distancePast(facet, at);
      const double slope =
        (std::fabs(facet.area[1]) + std::fabs(facet.area[2])) / std::fabs(facet.area[0]);
      if (std::fabs(distance) > crossing.reach() + slope * crossing.largestSpacing() / 2 ||
        !crossing.counts(along(position, -distance, rays.axes[0])))
      {
        return;
      }
      spacing = spacing > 0 ? spacing : water.spacingOf(water.volume(id));
      for (int ray = 0; ray < count; ++ray)
      {
        const Position aside{ 0, (ray + 0.5) / count - 0.5, (3 * ray % count + 0.5) / count - 0.5 };
        if (const Position start = along(at, spacing, aside); rays.meets(facet, start))
        {
          sum += std::copysign(smearAt(Rays::distancePast(facet, start), spacing), facet.area[0]);
        }
      }
    });
  return sum != 0 ? sum / count * water.volume(id) * dot(crossing.velocityOf(id), rays.axes[0]) : 0;
}

} // namespace
} // namespace water

Flux fluxThroughPlane(const WaterFrame& frame, const Position& given, const Position& normal)
{
  using namespace water;
  const WaterView view(frame);
  checkFinite(given, "Origin");
  const Position origin = movedIntoBox(view, given);
  const Position forward = view.directionOf(normal, "Normal");
  const Crossing crossing(view, origin);
  const double offset = dot(forward, origin);
  const Slab slab{ forward, { offset - crossing.reach(), offset + crossing.reach() }, true };
  return crossing.sum(
    slab, [&](const Position& position) { return dot(forward, position) > offset; },
    [&](std::size_t id, const Position& position)
    {
      const double distance = dot(forward, position) - offset;
      if (std::fabs(distance) >= crossing.reach() ||
        !crossing.counts(along(position, -distance, forward)))
      {
        return 0.0;
      }
      const double volume = view.volume(id);
      return volume * smearAt(distance, view.spacingOf(volume)) *
        dot(crossing.velocityOf(id), forward);
    });
}

Flux fluxThroughSurface(const WaterFrame& frame, const WaterSurface& surface)
{
  using namespace water;
  const WaterFrame framed = framedAround(surface, frame);
  const WaterView view(framed);
  const Facets facets(view, surface);
  const Crossing crossing(view, facets.centre);
  // u . n is the sum of its parts along three axes, and rays along each axis measure one part.
  // Along the axes of a lattice, that is exact for any surface.
  const Position first =
    view.directionOf(axisMostAcross(frame.plane ? frame.plane->normal : Position{}), "The axis");
  const Edges axes = view.axesAlong(first);
  std::vector<Rays> rays;
  rays.reserve(axes.size());
  for (int axis = 0; axis < view.dimension(); ++axis)
  {
    rays.emplace_back(view, facets, axes[axis], crossing.largestSpacing() / 2);
  }
  const Rays through(
    view, facets, facets.isClosed ? mostFacedDirection(facets) : unit(facets.area), 0);
  const Bounds near = widened(facets.bounds, 2 * crossing.reach());
  const double beyond = facets.isClosed ? -facets.outward : 1;

  const auto isBeyond = [&](const Position& position)
  {
    if (const double depth = dot(through.axes[0], position);
        depth < through.bounds().lower[0] || depth > through.bounds().upper[0])
    {
      return !facets.isClosed && depth > through.bounds().upper[0];
    }
    const Position at = coordinatesIn(through.axes, position);
    // Closed parts may touch or overlap, so the ways in and out are counted. For an open surface
    // the nearest crossing tells the side, and beside the surface its mean plane does.
    double winding = 0;
    double nearest = kInfinity;
    bool isPast = dot(facets.area, difference(position, facets.centre)) > 0;
    through.forEachFacet(at, kInfinity,
      [&](const Facet& facet)
      {
        if (!through.meets(facet, at))
        {
          return;
        }
        const double distance = Rays::distancePast(facet, at);
        winding += distance > 0 ? std::copysign(1, beyond * facet.area[0]) : 0;
        if (std::fabs(distance) < nearest)
        {
          nearest = std::fabs(distance);
          isPast = beyond * distance * facet.area[0] > 0;
        }
      });
    return facets.isClosed ? winding > 0 : isPast;
  };
  const double middle = dot(through.axes[0], along(near.lower, 1, near.upper)) / 2;
  const double half = near.extentAlong(through.axes[0]) / 2;
  Flux flux =
    crossing.sum({ through.axes[0], { middle - half, middle + half }, !facets.isClosed }, isBeyond,
      [&](std::size_t id, const Position& position)
      {
        double discharge = 0;
        for (std::size_t axis = 0; isWithin(near, position) && axis < rays.size(); ++axis)
        {
          discharge += dischargeAlong(rays[axis], crossing, view, id, position);
        }
        return beyond * discharge;
      });
  flux.hasHiddenFaces = overlapsItself(view, facets);
  return flux;
}

} // namespace spindrift

#include "engine/water/neighborhoods.h"

#include "core/base/staging.h"
#include "cpu/device.h"
#include "engine/water/vicinity.h"
#include "spindrift/detail/text.h"

namespace spindrift::water
{

Neighborhoods::Neighborhoods(
  const WaterView& water, const Span<const Position>& places, double reach)
  : water_(water)
  , places_(places)
  , reach_(reach)
{
  if (places.size == 0 || !(reach > 0))
  {
    return;
  }
  if (water.periods().isShortFor(reach))
  {
    throw Error(text("PeriodicBox is ", water.periods().narrowest(),
      " wide, and this measurement needs more than ", water.periods().fewestRadiiInWidth() * reach,
      ". Check SupportRadius, or turn Periodic off for the shortest axis."));
  }
  const Vicinity vicinity(water, places, reach, kCoordinateAxes);
  const CloudView& cloud = water.cloud();
  ids_ = idsOf(water,
    [&](const Batch& batch, const auto& take)
    {
      vicinity.forEachIn(batch,
        [&](std::size_t id)
        {
          if (isFinite(cloud.position(id)))
          {
            take(id);
          }
        });
    });

  const cpu::Device host(water.progress());
  const auto positionOf = [&](std::size_t particle)
  {
    cloud.coordinates.prefetch(3 * idOf(lesser(particle + tuning::kReadsAhead, picked() - 1)));
    return cloud.position(idOf(particle));
  };
  grid_ = CellGrid(vicinity.bounds(), water.frame().box, reach, picked());
  starts_ = cpu::Buffer<Slot>(std::size_t{ grid_.cellCount() } + 1);
  host.sortIntoCells(
    tabulate(host, picked(), [&](std::size_t index) { return grid_.keyOf(positionOf(index)); }),
    ids_, starts_);
  positions_ = tabulate(host, picked(), positionOf);
  refuseCrowding();
}

void Neighborhoods::refuseCrowding() const
{
  constexpr std::size_t sample = 16;
  constexpr double mostCandidates = 1e5;
  constexpr double mostInAll = 1e10;
  double mean = 0;
  for (std::size_t index = 0; index < sample; ++index)
  {
    forEachRun(scramble(index) % places_.size,
      [&](std::size_t begin, std::size_t end)
      { mean += static_cast<double>(end - begin) / sample; });
  }
  if (mean > mostCandidates && mean * static_cast<double>(places_.size) > mostInAll)
  {
    throw Error(text("SupportRadius is far too large: each place would take in about ",
      std::llround(mean), " particles. Set it to a few times the particles' spacing."));
  }
}

void Neighborhoods::forEachPlace(const std::function<void(std::size_t)>& visit) const
{
  water_.inChunks<char>(places_.size, std::clamp<std::size_t>(places_.size / 256, 1, 64),
    [&](char& /*nothing*/, std::size_t place) { visit(place); });
}

} // namespace spindrift::water

#include "engine/water/neighborhoods.h"
#include "spindrift/require.h"

namespace spindrift
{

ProbeReadings readProbes(const WaterFrame& frame, const std::vector<Position>& probes,
  const std::vector<FieldInput>& fields, double minimumFill)
{
  using namespace water;
  const WaterView view(frame);
  require(minimumFill > 0 && minimumFill < 1, "MinimumFill", minimumFill, "between 0 and 1");
  std::vector<Position> places;
  for (const Position& probe : probes)
  {
    if (!isFinite(probe))
    {
      checkFinite(probe, text("Probe ", places.size() + 1, " of Probes"));
    }
    places.push_back(view.inPlane(probe));
  }
  std::vector<RealReader> readers;
  // Each probe's fill comes before its sums.
  std::size_t width = 1;
  for (const FieldInput& field : fields)
  {
    require(field.components > 0, "A field's components", field.components, "positive");
    readers.push_back(view.checked(field.values, field.components, "A field"));
    width += field.components;
  }
  if (probes.empty())
  {
    return {};
  }

  const Neighborhoods near(view, hostSpan(places), view.supports().most);
  std::vector<double> sums(places.size() * width, 0);
  near.forEachPlace(
    [&](std::size_t probe)
    {
      // The neighbors' values lie far apart. Asked for at once, they arrive together.
      near.forEachNear(probe,
        [&](std::size_t particle, const Position& /*offset*/)
        {
          view.prefetchVolume(near.idOf(particle));
          for (std::size_t field = 0; field < fields.size(); ++field)
          {
            readers[field].prefetch(near.idOf(particle) * fields[field].components);
          }
        });
      near.forEachNear(probe,
        [&](std::size_t particle, const Position& offset)
        {
          const std::size_t id = near.idOf(particle);
          const double share = view.shareOf(id, offset);
          double* sum = &sums[probe * width];
          *sum++ += share;
          for (std::size_t field = 0; share > 0 && field < fields.size(); ++field)
          {
            const std::size_t components = fields[field].components;
            for (std::size_t component = 0; component < components; ++component)
            {
              *sum++ += share * readers[field][id * components + component];
            }
          }
        });
    });
  const std::vector<double> ofRanks = frame.gather(sums);
  std::fill(sums.begin(), sums.end(), 0);
  for (std::size_t index = 0; index < ofRanks.size(); ++index)
  {
    sums[index % sums.size()] += ofRanks[index];
  }

  ProbeReadings readings;
  for (auto row = sums.begin(); row != sums.end(); row += static_cast<std::ptrdiff_t>(width))
  {
    const double fill = readings.fills.emplace_back(*row);
    std::transform(row + 1, row + static_cast<std::ptrdiff_t>(width),
      std::back_inserter(readings.values),
      [&](double sum) { return fill >= minimumFill ? sum / fill : 0; });
  }
  return readings;
}

} // namespace spindrift

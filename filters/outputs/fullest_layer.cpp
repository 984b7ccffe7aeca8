#include "filters/outputs/fullest_layer.h"

#include "core/base/survey.h"
#include "spindrift/symmetric_matrix.h"

#include <algorithm>

namespace spindrift::filters
{
namespace
{

constexpr std::size_t kSamples = 4096;
constexpr double kMostLayers = 256;
constexpr double kGoodShare = 0.5;

} // namespace

Position originInFullLayer(const ParticleSet& particles, const CloudSummary& cloud,
  const Position& origin, const Position& normal)
{
  const Bounds bounds = Bounds::from(cloud.bounds);
  double lowest = 0;
  double height = 0;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    lowest += std::min(normal[axis] * bounds.lower[axis], normal[axis] * bounds.upper[axis]);
    height += std::fabs(normal[axis]) * bounds.extent(axis);
  }
  const double thickness = std::max(cloud.typicalRadius, height / kMostLayers);
  if (cloud.sources == 0 || !(height > thickness && height < kInfinity))
  {
    return origin;
  }
  const auto layers = static_cast<std::int32_t>(height / thickness);
  const auto layerOf = [&](const Position& position)
  { return clampedWhole((dot(normal, position) - lowest) / height * layers, layers - 1); };

  const CloudView points = viewOf(particles.cloud());
  const auto weight = static_cast<double>(points.size);
  std::vector<double> counts(layers);
  std::vector<double> offsets(layers);
  for (std::size_t sample = 0; sample < kSamples && points.size > 0; ++sample)
  {
    if (const std::size_t id = scramble(sample) % points.size; points.is(id, kSources))
    {
      const Position position = points.position(id);
      counts[layerOf(position)] += weight;
      offsets[layerOf(position)] += weight * (dot(normal, position) - dot(normal, origin));
    }
  }
  counts = particles.comm().totals(counts);
  const auto fullest = std::max_element(counts.begin(), counts.end()) - counts.begin();
  Position moved = origin;
  if (counts[layerOf(origin)] < kGoodShare * counts[fullest])
  {
    accumulate(moved, particles.comm().totals(offsets)[fullest] / counts[fullest], normal);
  }
  return moved;
}

} // namespace spindrift::filters

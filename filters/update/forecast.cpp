#include "filters/update/forecast.h"

#include "engine/host/memory.h"
#include "engine/host/wording.h"
#include "spindrift/detail/text.h"

namespace spindrift::filters
{
namespace
{

constexpr double kSlowNeighbors = 1000;

} // namespace

Forecast::Forecast(const ParticleSet& input, const SearchParameters& parameters, double freeGiB)
  : criterion(parameters.criterion)
  , maximumMeanNeighbors(parameters.maximumMeanNeighbors)
{
  SearchParameters unlimited = parameters;
  // Lift the limit, but pass an invalid value on so that it is still refused.
  unlimited.maximumMeanNeighbors = maximumMeanNeighbors > 0 ? kInfinity : maximumMeanNeighbors;
  const WholeCloud whole(
    input.cloud(), unlimited, input.comm().gatherer(), currentProgress().paused());
  cloud = whole.summary();
  particles = static_cast<double>(whole.particles());
  const WholeCloud::Estimate estimate = whole.estimateNeighbors();
  meanNeighbors = estimate.meanNeighbors;
  pairs = entries() * estimate.pairsPerEntry;
  bytes = particles * bytesPerPoint(input.coordinates()->GetDataTypeSize(), true);
  allowedBytes = input.comm().totals({ freeGiB * kBytesPerGiB }).front();
}

std::string Forecast::describe() const
{
  return text(radiusIsAutomatic ? text("The automatic radius is ", cloud.largestRadius, ". ") : "",
    "Expect about ", roughCount(meanNeighbors), " neighbors per point, ",
    isSymmetric(criterion) ? roughCount(std::round(pairs)) + " pairs, " : "", "and ",
    roughBytes(bytes), " of memory.");
}

std::string Forecast::warning() const
{
  if (particles == 0)
  {
    return cloud.sources == 0 ? "The input has no points." : "No point has one of the QueryTypes.";
  }
  if (timeGrowsWithNeighbors && meanNeighbors > maximumMeanNeighbors)
  {
    return text("That would be refused, since MaximumMeanNeighbors is ", maximumMeanNeighbors, ".");
  }
  if (bytes > allowedBytes)
  {
    return text("That is more than the ", roughBytes(allowedBytes), " that it may take.");
  }
  if (timeGrowsWithNeighbors && meanNeighbors > kSlowNeighbors)
  {
    return "That many neighbors are slow, and seldom needed: 50 are usual.";
  }
  return meanNeighbors < fewestNeighbors ? "That is too few neighbors for a useful result." : "";
}

} // namespace spindrift::filters

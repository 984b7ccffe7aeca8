#include "core/search/flatness.h"

#include "spindrift/symmetric_matrix.h"

#include <algorithm>

namespace spindrift
{
namespace
{

/// Any three points lie in a plane, and a few more may do so by chance.
constexpr std::int64_t kFewestParticles = 10;
constexpr std::size_t kSampleSize = 32;
/// A sample defines its plane less accurately than the cloud does, so its tolerance is this many
/// times as large.
constexpr double kSampleMargin = 32;
/// The noise relative to the largest coordinate. It covers coordinates read from text with six
/// digits, and the error of a plane through such points.
constexpr double kRelativeNoise = 1e-4;
constexpr double kThicknessPerRadius = 1e-2;
/// The rounding error of the offsets, relative to the largest extent. With a distant stray point it
/// can exceed the allowed thickness.
constexpr double kRelativeRounding = 1e-14;

/// Grows `subspace` from `dimension` directions to a line and then to a plane, until all points are
/// within `tolerance` of it. Returns its dimension, or 3 if even the plane is not enough.
int span(Subspace& subspace, double tolerance, const FindFarthest& findFarthest, int dimension = 0)
{
  subspace.origin = findFarthest(subspace).position;
  for (; dimension < 3; ++dimension)
  {
    const FarthestPoint farthest = findFarthest(subspace);
    if (farthest.squaredOffset < 0 || isWithin(farthest.squaredOffset, tolerance * subspace.scale))
    {
      return dimension;
    }
    if (dimension < 2)
    {
      subspace.directions[dimension] =
        scaled(subspace.offsetOf(farthest.position), 1 / std::sqrt(farthest.squaredOffset));
    }
  }
  return 3;
}

/// The plane of a subspace or, if the subspace is a line, one of the planes that contain it.
CloudSummary::Plane planeOf(const Subspace& subspace, int dimension)
{
  const auto& [first, second] = subspace.directions;
  const Position normal = unit(cross(first, dimension == 2 ? second : axisMostAcross(first)));
  const double largest = *std::max_element(
    normal.begin(), normal.end(), [](double a, double b) { return std::fabs(a) < std::fabs(b); });
  const double sign = largest > 0 ? 1 : -1;
  return { scaled(normal, sign), sign * dot(normal, subspace.origin) };
}

/// A crystal's cell may hold a single atom, or a row of them. 0 if no image is in reach.
int dimensionWithImages(
  const CloudSummary& summary, const Periods& periods, const FindFarthest& findFarthest)
{
  const Bounds bounds = Bounds::from(summary.bounds);
  const double radius = summary.largestRadius;
  Subspace subspace{ {}, {}, 1 / greater(bounds.largestExtent(), radius) };
  int edges = 0;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    if (bounds.extentAlong(periods.duals[axis]) + radius / periods.length[axis] >= 1)
    {
      if (edges == 2)
      {
        return 3;
      }
      subspace.directions[edges] = unit(subspace.offsetOf(periods.edges[axis]));
      ++edges;
    }
  }
  return edges > 0
    ? span(subspace, kThicknessPerRadius * summary.typicalRadius, findFarthest, edges)
    : 0;
}

} // namespace

void findDimension(CloudSummary& summary, const Periods& periods, std::int64_t particles,
  const Sampler& sample, const FindFarthest& findFarthest)
{
  const Bounds bounds = Bounds::from(summary.bounds);
  const int axes = bounds.dimension(summary.typicalRadius);
  summary.dimension = axes;
  summary.tiltedPlane.reset();
  if (const int dimension = periods.isShortFor(summary.largestRadius)
        ? dimensionWithImages(summary, periods, findFarthest)
        : 0;
      dimension > 0)
  {
    summary.dimension = dimension;
    return;
  }
  double size = bounds.largestExtent();
  for (const double bound : summary.bounds)
  {
    size = std::max(size, std::fabs(bound));
  }
  const double tolerance =
    std::min(kRelativeNoise * size, kThicknessPerRadius * summary.typicalRadius);
  const Subspace corner{ bounds.lower, {}, 1 / bounds.largestExtent() };
  if (axes == 1 || particles < kFewestParticles || !std::isnormal(corner.scale) ||
    !(tolerance > kRelativeRounding * bounds.largestExtent()))
  {
    return;
  }

  const auto inSample = [points = sample(kSampleSize)](const Subspace& from)
  {
    FarthestPoint farthest;
    for (const auto& [position, radius, isQuery] : points)
    {
      if (!std::isnan(radius))
      {
        farthest = farthest + FarthestPoint{ squaredLength(from.offsetOf(position)), position };
      }
    }
    return farthest;
  };
  if (Subspace ofSample = corner; span(ofSample, kSampleMargin * tolerance, inSample) >= axes)
  {
    return;
  }
  Subspace ofCloud = corner;
  if (const int dimension = span(ofCloud, tolerance, findFarthest);
      dimension > 0 && dimension < axes)
  {
    summary.dimension = dimension;
    summary.tiltedPlane = axes == 3 ? std::optional(planeOf(ofCloud, dimension)) : std::nullopt;
  }
}

} // namespace spindrift

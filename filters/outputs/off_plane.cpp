#include "filters/outputs/off_plane.h"

#include "core/base/survey.h"
#include "engine/host/wording.h"
#include "filters/parallel/tasks.h"
#include "spindrift/detail/text.h"
#include "spindrift/symmetric_matrix.h"

#include <numeric>

namespace spindrift::filters
{
namespace
{

/// How far a target may lie off the plane, in radii. The weight has fallen by about a tenth there.
constexpr double kFarthestOffset = 0.1;

} // namespace

CloudSummary::Plane planeOf(const CloudSummary& cloud)
{
  const Bounds bounds = Bounds::from(cloud.bounds);
  const int axis =
    std::min({ 1, 2, 0 }, [&](int a, int b) { return bounds.extent(a) < bounds.extent(b); });
  CloudSummary::Plane plane{ {}, bounds.lower.at(axis) + bounds.extent(axis) / 2 };
  plane.normal.at(axis) = 1;
  return cloud.tiltedPlane.value_or(plane);
}

std::string warningOfTargetsOffPlane(
  const CloudSummary& cloud, const ParticleSet& targets, vtkDataArray* isWet)
{
  // Blocks that are 2-D simulations in different planes have no common one.
  const CloudSummary::Plane plane = planeOf(cloud);
  const double thickness = Bounds::from(cloud.bounds).extentAlong(plane.normal);
  if (cloud.dimension != 2 ||
    !(cloud.tiltedPlane || thickness < kFarthestOffset * cloud.typicalRadius))
  {
    return {};
  }
  const CloudView points = viewOf(targets.cloud());
  const char* flags = spanOf<char>(isWet).data;
  const auto counts = inStretches<std::int64_t>(points.size,
    [&](std::int64_t& count, std::size_t id)
    {
      const double offset = std::fabs(dot(plane.normal, points.position(id)) - plane.offset);
      count += flags[id] != 0 && offset > kFarthestOffset * cloud.typicalRadius ? 1 : 0;
    });
  const std::int64_t total = targets.comm().total(std::reduce(counts.begin(), counts.end()));
  return total == 0
    ? ""
    : text("Samples that count as fluid lie off the particles' plane: ", grouped(total),
        ". The fluid has no thickness, so an integral over them has no meaning. "
        "Keep the target in that plane, or set Dimension.");
}

} // namespace spindrift::filters

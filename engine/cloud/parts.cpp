#include "engine/cloud/parts.h"

#include "core/base/survey.h"
#include "cpu/device.h"
#include "spindrift/symmetric_matrix.h"

namespace spindrift
{

std::vector<double> boundNearestDistances(const Cloud& part, SearchParameters parameters,
  const std::function<Position(const Position&)>& imageOf, const FindNearest& findNearest)
{
  const cpu::Device host;
  const CloudView view = viewOf(part);
  parameters.box = {};
  parameters.queries = kMaximumPoints;
  parameters.maximumMeanNeighbors = kInfinity;
  // One extra neighbor, since rounding in imageOf() may separate a duplicate point from its
  // particle, which then counts as a neighbor.
  ++parameters.neighbors;
  if (host.sum(view.size, SurveyPoint{ view }).sources <= parameters.neighbors)
  {
    return {};
  }
  const auto images =
    tabulate(host, view.size, [&](std::size_t id) { return imageOf(view.position(id)); });
  std::vector<double> bounds(view.size);
  findNearest(
    { hostSpan(images.data()->data(), 3 * view.size), part.roles }, parameters, hostSpan(bounds));
  return bounds;
}

std::vector<PointId> cropMesh(const CloudView& points, Span<PointId>& cells, int pointsPerCell,
  const KeepsCell& keeps, const Progress& progress)
{
  constexpr std::size_t cellsBetweenPolls = 16384;
  const auto corners = static_cast<std::size_t>(pointsPerCell);
  std::vector<PointId> newIds(points.size, -1);
  std::vector<PointId> oldIds;
  std::size_t kept = 0;
  for (std::size_t cell = 0; cell < cells.size / corners; ++cell)
  {
    if (cell % cellsBetweenPolls == 0)
    {
      progress.poll();
    }
    const PointId* ids = cells.data + cell * corners;
    Position centre{};
    std::for_each_n(ids, corners,
      [&](PointId id) { accumulate(centre, 1.0 / pointsPerCell, points.position(id)); });
    std::for_each_n(ids, keeps(centre, hostSpan(ids, corners)) ? corners : 0,
      [&](PointId id)
      {
        if (newIds[id] < 0)
        {
          newIds[id] = static_cast<PointId>(oldIds.size());
          oldIds.push_back(id);
        }
        cells.data[kept++] = newIds[id];
      });
  }
  cells.size = kept;
  return oldIds;
}

} // namespace spindrift

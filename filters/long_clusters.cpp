// Each rank sorts one stretch of the period, and the first joins what they found.
#include "filters/long_clusters.h"

#include <algorithm>
#include <tuple>

namespace spindrift::filters
{
namespace
{

/// Members of one cluster that follow each other along the axis.
struct Run
{
  std::int64_t cluster;
  double first;
  double last;
  double mass;
  double moment;
  double widestGap;
  double massBeforeGap;

  void append(const Run& next)
  {
    for (const auto& [gap, before] :
      { std::pair(next.first - last, 0.0), std::pair(next.widestGap, next.massBeforeGap) })
    {
      if (gap > widestGap)
      {
        widestGap = gap;
        massBeforeGap = mass + before;
      }
    }
    last = next.last;
    mass += next.mass;
    moment += next.moment;
  }
};

void append(std::vector<Run>& runs, const Run& next)
{
  if (runs.empty() || runs.back().cluster != next.cluster)
  {
    runs.push_back(next);
    return;
  }
  runs.back().append(next);
}

} // namespace

std::map<std::int64_t, double> unwrappedMoments(
  const Team& team, std::vector<ClusterMember> members, double period)
{
  Route::IdsByRank stretches(team.size());
  for (std::size_t index = 0; index < members.size(); ++index)
  {
    checkAbort(index);
    const auto rank = static_cast<int>((members[index].offset / period + 0.5) * team.size());
    stretches[std::clamp(rank, 0, team.size() - 1)].push_back(static_cast<PointId>(index));
  }
  members = Route(team, stretches).forward(members);
  sortAbortably(members,
    [](const ClusterMember& a, const ClusterMember& b)
    { return std::tie(a.cluster, a.offset, a.mass) < std::tie(b.cluster, b.offset, b.mass); });
  std::vector<Run> parts;
  for (const auto& [cluster, offset, mass] : members)
  {
    append(parts, { cluster, offset, offset, mass, mass * offset, 0, 0 });
  }

  parts = Route::toFirst(team, parts.size()).forward(parts);
  std::stable_sort(
    parts.begin(), parts.end(), [](const Run& a, const Run& b) { return a.cluster < b.cluster; });
  std::vector<Run> wholes;
  for (const Run& part : parts)
  {
    append(wholes, part);
  }
  std::map<std::int64_t, double> moments;
  for (const Run& run : wholes)
  {
    const bool isCutInside = run.widestGap > run.first + period - run.last;
    moments[run.cluster] = run.moment + (isCutInside ? period * run.massBeforeGap : 0);
  }
  return moments;
}

} // namespace spindrift::filters

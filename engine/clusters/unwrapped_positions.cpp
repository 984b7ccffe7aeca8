#include "engine/clusters/unwrapped_positions.h"

#include "core/base/staging.h"
#include "cpu/device.h"
#include "engine/host/abortable.h"

#include <unordered_map>

namespace spindrift
{
namespace
{

/// The centres of the clusters of a rank's points, which it asks the first rank for.
class OwnCentres
{
public:
  OwnCentres(
    const SharedCloud& shared, const PointId* clusterIds, const std::vector<ClusterCentre>& centres)
    : centres_(centres)
  {
    if (shared.ranks.isSerial())
    {
      return;
    }
    std::vector<PointId> wanted;
    for (std::size_t id = 0; id < shared.owned; ++id)
    {
      checkAbort(id);
      if (clusterIds[id] >= 0 && fetched_.try_emplace(clusterIds[id]).second)
      {
        wanted.push_back(clusterIds[id]);
      }
    }
    std::vector<ClusterCentre> answers;
    for (const PointId cluster : shared.ranks.toRoot(wanted))
    {
      answers.push_back(centres[cluster]);
    }
    answers = shared.ranks.fromRoot(answers, wanted.size());
    for (std::size_t index = 0; index < wanted.size(); ++index)
    {
      fetched_[wanted[index]] = answers[index];
    }
  }

  const ClusterCentre& operator[](PointId cluster) const
  {
    return fetched_.empty() ? centres_[cluster] : fetched_.at(cluster);
  }

private:
  const std::vector<ClusterCentre>& centres_;
  std::unordered_map<PointId, ClusterCentre> fetched_;
};

} // namespace

std::vector<double> unwrapPositions(const SharedCloud& shared, const PointId* clusterIds,
  const std::vector<ClusterCentre>& centres, const UnwrappedClusters& longOnes,
  const RealOutput& positions)
{
  auto squaredDistances = newVector<double>(shared.owned);
  cpu::Device host;
  const RealWriter writer = StagedOutput<cpu::Device>(host, positions).writer();
  const CloudView cloud = viewOf(shared.cloud);
  const Periods periods(shared.parameters.box);
  const Position boxStart = originOf(shared.parameters.box);
  const OwnCentres centreOf(shared, clusterIds, centres);
  const auto store = [&](std::size_t id, const Position& turns)
  {
    const Position position = difference(cloud.position(id), periods.displacementBy(turns));
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      writer.set(3 * id + axis, position[axis]);
    }
    return position;
  };

  inParallel(shared.owned,
    [&](std::size_t begin, std::size_t end)
    {
      for (std::size_t id = begin; id < end; ++id)
      {
        const Position own = cloud.position(id);
        const Position centre = clusterIds[id] >= 0 ? centreOf[clusterIds[id]].position : own;
        const Position turns =
          isFinite(centre) ? periods.nearestTurns(difference(own, centre)) : Position{};
        squaredDistances[id] = squaredLength(difference(store(id, turns), centre));
      }
    });

  const auto turnsOutOfBox = [&](const Position& position)
  { return periods.nearestTurns(difference(position, periods.wrapped(position, boxStart))); };
  for (std::size_t member = 0; member < longOnes.ids.size(); ++member)
  {
    checkAbort(member);
    const auto id = static_cast<std::size_t>(longOnes.ids[member]);
    if (id >= shared.owned)
    {
      break;
    }
    const auto& [centre, percolates] = centreOf[clusterIds[id]];
    const Position own = cloud.position(id);
    Position turns = periods.nearestTurns(difference(own, longOnes.positions[member]));
    accumulate(turns, 1, turnsOutOfBox(centre));
    squaredDistances[id] = squaredLength(difference(longOnes.positions[member], centre));
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      // A cluster has no ends along such an edge, so its particles stay in the box.
      if (percolates[axis])
      {
        turns[axis] = turnsOutOfBox(own)[axis];
        squaredDistances[id] = kNaN;
      }
    }
    store(id, turns);
  }
  return squaredDistances;
}

} // namespace spindrift

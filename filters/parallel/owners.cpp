#include "filters/parallel/owners.h"

#include "filters/parallel/tasks.h"

#include <algorithm>
#include <numeric>

namespace spindrift::filters
{
namespace
{

/// Points are redistributed if a rank's bounding box holds more than this many times the mean
/// number of points per rank.
constexpr double kMostShares = 1.5;
constexpr double kSamplePerRank = 512;

struct Census
{
  std::size_t sources = 0;
  std::size_t takingPart = 0;
  std::size_t duplicates = 0;

  Census operator+(const Census& other) const
  {
    return { sources + other.sources, takingPart + other.takingPart,
      duplicates + other.duplicates };
  }
};

/// Draws each point with the same probability, whatever the order of the points.
std::vector<Position> sampleOf(const Space& space, const CloudView& cloud, double chance)
{
  std::vector<Position> sample;
  for (std::size_t id = 0; id < cloud.size; ++id)
  {
    if (static_cast<double>(scramble(id) >> 11U) < chance * 0x1p53 &&
      cloud.role(id) != Role::Hidden)
    {
      sample.push_back(space.wrapped(cloud.position(id)));
    }
  }
  return sample;
}

bool isCompactAndEven(const Communicator& comm, const Space& space, const CloudView& cloud,
  const std::vector<Position>& sample)
{
  // The sampled points within each rank's bounding box. The extra last entry is the sample's size.
  std::vector<double> inBoxes(comm.size() + 1, 0);
  for (const Patch& patch : comm.all(coverWithPatches(space, cloud, {}, comm.rank())))
  {
    inBoxes[patch.rank] = static_cast<double>(std::count_if(sample.begin(), sample.end(),
      [&](const Position& position) { return space.isWithin(patch.box, boxOf(position), 0); }));
  }
  inBoxes.back() = static_cast<double>(sample.size());
  inBoxes = comm.totals(inBoxes);
  return *std::max_element(inBoxes.begin(), inBoxes.end() - 1) <=
    kMostShares * inBoxes.back() / comm.size();
}

/// A k-d tree over the ranks. A range of ranks is split at its middle rank, and the cutting plane
/// is stored at that rank's index.
class Cuts
{
public:
  Cuts(std::vector<Position> sample, int ranks)
    : cuts_(ranks)
  {
    cut(sample.begin(), sample.end(), 0, ranks);
  }

  int ownerOf(const Position& position) const
  {
    int first = 0;
    for (auto last = static_cast<int>(cuts_.size()); last - first > 1;)
    {
      const int middle = (first + last) / 2;
      (position[cuts_[middle].axis] < cuts_[middle].at ? last : first) = middle;
    }
    return first;
  }

private:
  struct Cut
  {
    std::size_t axis = 0;
    double at = kInfinity;
  };

  void cut(
    std::vector<Position>::iterator begin, std::vector<Position>::iterator end, int first, int last)
  {
    if (last - first == 1 || begin == end)
    {
      return;
    }
    Bounds box;
    std::for_each(begin, end, [&](const Position& position) { box = box + boxOf(position); });
    const std::size_t axis = longestAxis(box);
    const int middle = (first + last) / 2;
    const auto split = begin + (end - begin) * (middle - first) / (last - first);
    std::nth_element(begin, split, end,
      [axis](const Position& a, const Position& b) { return a[axis] < b[axis]; });
    cuts_[middle] = { axis, (*split)[axis] };
    cut(begin, split, first, middle);
    cut(split, end, middle, last);
  }

  std::vector<Cut> cuts_;
};

} // namespace

std::optional<Route> routeToOwners(const Communicator& comm, const Space& space,
  const CloudView& cloud, std::size_t fewest, bool keepsCopiesTogether)
{
  const auto surveys = inStretches<Census>(cloud.size,
    [&](Census& census, std::size_t id)
    {
      census.sources += cloud.is(id, kSources) ? 1 : 0;
      census.takingPart += cloud.is(id, kTakingPart) ? 1 : 0;
      census.duplicates += cloud.is(id, rolesOf(Role::Duplicate)) ? 1 : 0;
    });
  const auto [sources, shown, duplicates] = std::reduce(surveys.begin(), surveys.end());
  const auto total = static_cast<double>(comm.total(static_cast<std::int64_t>(shown)));
  const auto sample = sampleOf(space, cloud, kSamplePerRank * comm.size() / total);
  const bool mustMove = (shown > 0 && sources < fewest) || (keepsCopiesTogether && duplicates > 0);
  if (!comm.any(mustMove) && isCompactAndEven(comm, space, cloud, sample))
  {
    return std::nullopt;
  }

  const Cuts cuts(comm.all(sample), comm.size());
  Route::IdsByRank ids(comm.size());
  for (std::size_t id = 0; id < cloud.size; ++id)
  {
    checkAbort(id);
    const bool stays = cloud.role(id) == Role::Hidden;
    ids[stays ? comm.rank() : cuts.ownerOf(space.wrapped(cloud.position(id)))].push_back(
      static_cast<PointId>(id));
  }
  return Route(comm, ids);
}

} // namespace spindrift::filters

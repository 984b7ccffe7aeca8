#include "filters/parallel/region.h"

#include "core/search/levels.h"
#include "filters/parallel/tasks.h"

#include <algorithm>
#include <map>
#include <numeric>

namespace spindrift::filters
{
namespace
{

constexpr int kMostSplitsOfClass = 5;

struct Member
{
  Position position;
  double reach;
};

using Members = std::vector<Member>::iterator;

void split(Members first, Members last, int splitsLeft, int rank, std::vector<Patch>& patches)
{
  Patch patch{ {}, 0, rank };
  std::for_each(first, last,
    [&](const Member& member) {
      patch = { patch.box + boxOf(member.position), std::max(patch.reach, member.reach), rank };
    });
  if (splitsLeft == 0 || patch.box.largestExtent() == 0)
  {
    patches.push_back(patch);
    return;
  }
  const auto middle = first + (last - first) / 2;
  std::nth_element(first, middle, last,
    [axis = longestAxis(patch.box)](const Member& a, const Member& b)
    { return a.position[axis] < b.position[axis]; });
  split(first, middle, splitsLeft - 1, rank, patches);
  split(middle, last, splitsLeft - 1, rank, patches);
}

} // namespace

std::vector<Patch> coverWithPatches(
  const Space& space, const CloudView& cloud, const Lengths& reaches, int rank)
{
  const Position anchor = space.anchorOf(cloud);
  std::vector<Patch> patches;
  if (!reaches.values)
  {
    const auto boxes = inStretches<Bounds>(cloud.size,
      [&](Bounds& box, std::size_t id)
      {
        if (cloud.role(id) != Role::Hidden)
        {
          box = box + boxOf(space.nearTo(anchor, cloud.position(id)));
        }
      });
    const Bounds box = std::reduce(boxes.begin(), boxes.end());
    patches.resize(box.lower[0] <= box.upper[0] ? 1 : 0, { box, reaches.constant, rank });
    return patches;
  }

  std::map<std::int64_t, std::vector<Member>> classes;
  for (std::size_t id = 0; id < cloud.size; ++id)
  {
    if (cloud.role(id) != Role::Hidden)
    {
      classes[SizeClasses::rank(reaches[id])].push_back(
        { space.nearTo(anchor, cloud.position(id)), reaches[id] });
    }
  }
  for (auto& [sizeClass, members] : classes)
  {
    split(
      members.begin(), members.end(), classes.size() > 1 ? kMostSplitsOfClass : 0, rank, patches);
  }
  return patches;
}

} // namespace spindrift::filters

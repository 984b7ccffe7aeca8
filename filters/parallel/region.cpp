#include "filters/parallel/region.h"

#include "core/levels.h"

#include <algorithm>
#include <complex>
#include <map>
#include <optional>

namespace spindrift::filters
{
namespace
{

constexpr std::size_t kAnchorSample = 1024;
constexpr int kMostSplitsOfClass = 5;

struct Member
{
  Position position;
  double reach;
};

using Members = std::vector<Member>::iterator;

void include(Patch& patch, const Member& member)
{
  patch.box = patch.box + boxOf(member.position);
  patch.reach = std::max(patch.reach, member.reach);
}

void split(Members first, Members last, int splitsLeft, int rank, std::vector<Patch>& patches)
{
  Patch patch{ {}, 0, rank };
  std::for_each(first, last, [&](const Member& member) { include(patch, member); });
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

Space::Space(const PeriodicBox& box, const std::array<double, 6>& bounds)
  : periods_(box)
{
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    if (box.periodic[axis])
    {
      centre_[axis] = box.bounds[2 * axis] + periods_.length[axis] / 2;
      slack_[axis] = 0x1p-46 *
        std::max({ -bounds[2 * axis], bounds[2 * axis + 1], std::fabs(centre_[axis]),
          periods_.length[axis] });
    }
  }
}

Position Space::nearTo(const Position& anchor, const Position& position) const
{
  const Position offset = periods_.separation(position, anchor);
  Position image = position;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    if (periods_.length[axis] < kInfinity)
    {
      image[axis] = anchor[axis] + offset[axis];
    }
  }
  return image;
}

Position Space::anchorOf(const CloudView& cloud) const
{
  Position anchor{};
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    const double period = periods_.length[axis];
    if (period == kInfinity)
    {
      continue;
    }
    std::complex<double> sum;
    for (std::size_t id = 0; id < cloud.size; id += 1 + cloud.size / kAnchorSample)
    {
      if (cloud.role(id) != Role::Hidden)
      {
        sum += std::polar(1.0, 2 * kPi * std::remainder(cloud.position(id)[axis], period) / period);
      }
    }
    anchor[axis] = std::arg(sum) / (2 * kPi) * period;
  }
  return anchor;
}

double Space::squaredGap(const Bounds& a, const Bounds& b) const
{
  Position gap{};
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    double between = std::max(a.lower[axis] - b.upper[axis], b.lower[axis] - a.upper[axis]);
    if (const double period = periods_.length[axis]; period < kInfinity && between > 0)
    {
      between -= period * std::floor(between / period);
      between =
        std::min(between, period - between - a.extent(axis) - b.extent(axis)) - slack_[axis];
    }
    gap[axis] = std::max(between, 0.0);
  }
  return squaredLength(gap);
}

std::size_t longestAxis(const Bounds& box)
{
  const Position extents{ box.extent(0), box.extent(1), box.extent(2) };
  return std::max_element(extents.begin(), extents.end()) - extents.begin();
}

std::vector<Patch> coverWithPatches(
  const Space& space, const CloudView& cloud, const Lengths& reaches, int rank)
{
  const Position anchor = space.anchorOf(cloud);
  std::optional<Patch> whole;
  std::map<std::int64_t, std::vector<Member>> classes;
  for (std::size_t id = 0; id < cloud.size; ++id)
  {
    if (cloud.role(id) == Role::Hidden)
    {
      continue;
    }
    const Member member{ space.nearTo(anchor, cloud.position(id)), reaches[id] };
    if (reaches.values)
    {
      classes[SizeClasses::rank(member.reach)].push_back(member);
    }
    else
    {
      include(whole ? *whole : whole.emplace(Patch{ {}, 0, rank }), member);
    }
  }
  std::vector<Patch> patches(whole ? 1 : 0, whole.value_or(Patch()));
  for (auto& [sizeClass, members] : classes)
  {
    split(
      members.begin(), members.end(), classes.size() > 1 ? kMostSplitsOfClass : 0, rank, patches);
  }
  return patches;
}

} // namespace spindrift::filters

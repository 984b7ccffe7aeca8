// The particles are wrapped into the box, and those near a lower face get a periodic image beyond
// the upper face. A non-periodic search then finds fragments: contiguous parts of clusters.
//
// Joints connect the fragments. An image joins its own fragment to its original's, with a known
// shift. A halo particle joins the fragments of two ranks, with no shift. The first rank traverses
// this graph to find each fragment's shift. A joint that contradicts those shifts closes a loop
// around the box, so its cluster percolates.
#include "engine/clusters/unwrapped_clusters.h"

#include "core/base/space.h"
#include "engine/host/abortable.h"
#include "engine/host/memory.h"

#include <map>
#include <tuple>

namespace spindrift
{
namespace
{

/// A displacement along each axis, in periods.
using Turns = std::array<std::int64_t, 3>;

Turns operator+(const Turns& a, const Turns& b)
{
  return { a[0] + b[0], a[1] + b[1], a[2] + b[2] };
}

Turns operator-(const Turns& a)
{
  return { -a[0], -a[1], -a[2] };
}

/// States that fragment `second` must be moved by `shift` more than fragment `first`. Fragments are
/// numbered consecutively over all ranks.
struct Joint
{
  auto parts() const { return std::tie(first, second, shift); }

  std::int64_t first;
  std::int64_t second;
  Turns shift;
  std::int64_t cluster;
};

struct Image
{
  /// The index of the image's original among the members: the particles that are being unwrapped.
  std::size_t member;
  Turns shift;
};

std::vector<Image> imagesOf(
  const std::vector<Position>& wrapped, const PeriodicBox& box, double reach)
{
  const Periods periods(box);
  std::vector<Image> images;
  for (std::size_t member = 0; member < wrapped.size(); ++member)
  {
    checkAbort(member);
    unsigned nearFaces = 0;
    for (unsigned axis = 0; axis < 3; ++axis)
    {
      const bool isNear = box.periodic[axis] &&
        dot(periods.duals[axis], difference(wrapped[member], originOf(box))) *
            periods.length[axis] <=
          reach;
      nearFaces |= isNear ? 1U << axis : 0;
    }
    // Make one image for each non-empty subset of the near faces.
    for (unsigned faces = nearFaces; faces != 0; faces = (faces - 1) & nearFaces)
    {
      images.push_back({ member, { faces & 1U, faces >> 1U & 1U, faces >> 2U } });
    }
  }
  return images;
}

Position moved(Position position, const Turns& shift, const Periods& periods)
{
  const auto along = [&](std::size_t axis) { return static_cast<double>(shift[axis]); };
  accumulate(position, 1, periods.displacementBy({ along(0), along(1), along(2) }));
  return position;
}

/// An upper bound on the rounding error that wrapping and shifting add to a distance. The search
/// radius grows by this much, so that no link is lost.
double roundingOf(const SharedCloud& shared, const std::vector<PointId>& ids)
{
  const CloudView cloud = viewOf(shared.cloud);
  const PeriodicBox& box = shared.parameters.box;
  const Periods periods(box);
  double largest = 0;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    if (box.periodic[axis] || periods.isTilted)
    {
      largest = std::max({ largest, -box.bounds[2 * axis], box.bounds[2 * axis + 1],
        periods.isTilted ? std::sqrt(squaredLength(periods.edges[axis])) : 0 });
      for (const PointId id : ids)
      {
        largest = std::max(largest, std::fabs(cloud.coordinates[std::size_t{ 3 } * id + axis]));
      }
    }
  }
  return 16 * std::numeric_limits<double>::epsilon() * periods.skew() * periods.skew() * largest;
}

template <class T, class Values>
std::vector<T> picked(const Values& values, bool exist, const std::vector<PointId>& ids)
{
  std::vector<T> result(exist ? ids.size() : 0);
  std::transform(ids.begin(), ids.begin() + result.size(), result.begin(),
    [&](PointId id) { return values[id]; });
  return result;
}

/// The fragment of each member, followed by that of each image. Fragments are numbered
/// consecutively over all ranks.
std::vector<std::int64_t> findFragments(const SharedCloud& shared, const UnwrappedClusters& members,
  const std::vector<Image>& images, double rounding)
{
  const std::size_t size = members.ids.size() + images.size();
  requireMemory(
    static_cast<double>(size) * (sizeof(Position) + bytesPerPoint(sizeof(double), true)),
    "unwrapping the clusters");
  const Periods periods(shared.parameters.box);
  std::vector<Position> positions = members.positions;
  std::vector<PointId> ids = members.ids;
  for (const auto& [member, shift] : images)
  {
    positions.push_back(moved(members.positions[member], shift, periods));
    ids.push_back(members.ids[member]);
  }
  SearchParameters open = shared.parameters;
  open.box = {};
  open.maximumMeanNeighbors = kInfinity;
  const bool hasRadii = takesRadii(open.criterion);
  const auto radii = picked<double>(readerOf(open.radii), hasRadii, ids);
  open.radii = hostSpan(radii);
  (hasRadii ? open.skin : open.radius) += rounding;
  for (TypeCutoff& cutoff : open.typeCutoffs)
  {
    cutoff.radius += rounding;
  }
  const auto types = picked<std::int32_t>(open.types.data, !open.typeCutoffs.empty(), ids);
  open.types = hostSpan(types);

  std::vector<PointId> fragments(size);
  auto roles = picked<Role>(shared.cloud.roles.data, shared.cloud.roles.size > 0, ids);
  // A copy may lie a period from its original, so it must find its own links.
  std::replace(roles.begin(), roles.end(), Role::Duplicate, Role::Particle);
  std::replace(roles.begin(), roles.end(), Role::DuplicateQuery, Role::Query);
  const Cloud cloud{ hostSpan(reinterpret_cast<const double*>(positions.data()), 3 * size),
    hostSpan(roles) };
  const PointId count =
    NeighborSearch(cloud, open, shared.execution).clusters({ hostSpan(fragments), {}, true });
  const std::int64_t first = shared.ranks.totalBefore(count);
  std::vector<std::int64_t> numbers(size);
  std::transform(fragments.begin(), fragments.end(), numbers.begin(),
    [first](PointId fragment) { return first + fragment; });
  return numbers;
}

/// This rank's joints, without repeats.
std::vector<Joint> findJoints(const SharedCloud& shared, const PointId* clusterIds,
  const std::vector<PointId>& ids, const std::vector<Image>& images,
  const std::vector<std::int64_t>& fragments)
{
  std::vector<Joint> joints;
  for (std::size_t index = 0; index < images.size(); ++index)
  {
    const auto& [member, shift] = images[index];
    joints.push_back(
      { fragments[ids.size() + index], fragments[member], shift, clusterIds[ids[member]] });
  }
  if (!shared.ranks.isSerial())
  {
    std::vector<std::int64_t> ofPoint(shared.cloud.size(), -1);
    for (std::size_t member = 0; member < ids.size(); ++member)
    {
      ofPoint[ids[member]] = fragments[member];
    }
    const std::vector<std::int64_t> atOwners = shared.ranks.ofHalo(ofPoint);
    for (std::size_t id = shared.owned; id < shared.cloud.size(); ++id)
    {
      if (ofPoint[id] >= 0)
      {
        joints.push_back({ ofPoint[id], atOwners[id - shared.owned], {}, clusterIds[id] });
      }
    }
    // A rank gets back shifts only for the fragments in its own joints. So join each fragment that
    // reaches into another rank's halo to itself.
    const Span<const PointId> sent = shared.ranks.idsInOtherHalos();
    for (std::size_t index = 0; index < sent.size; ++index)
    {
      if (const PointId id = sent.data[index]; ofPoint[id] >= 0)
      {
        joints.push_back({ ofPoint[id], ofPoint[id], {}, clusterIds[id] });
      }
    }
  }
  sortAbortably(joints, [](const Joint& a, const Joint& b) { return a.parts() < b.parts(); });
  joints.erase(std::unique(joints.begin(), joints.end(),
                 [](const Joint& a, const Joint& b) { return a.parts() == b.parts(); }),
    joints.end());
  return joints;
}

/// Traverses the joints breadth first, and returns the shifts of each joint's two fragments. Joints
/// that contradict those shifts are reported in `percolating`.
std::vector<std::array<Turns, 2>> walk(
  const std::vector<Joint>& joints, std::vector<std::pair<PointId, int>>& percolating)
{
  std::multimap<std::int64_t, std::pair<std::int64_t, Turns>> ways;
  for (const Joint& joint : joints)
  {
    ways.insert({ joint.first, { joint.second, joint.shift } });
    ways.insert({ joint.second, { joint.first, -joint.shift } });
  }
  std::map<std::int64_t, Turns> shifts;
  std::vector<std::array<Turns, 2>> answers;
  for (const Joint& joint : joints)
  {
    std::vector<std::int64_t> reached(shifts.try_emplace(joint.first).second ? 1 : 0, joint.first);
    for (std::size_t place = 0; place < reached.size(); ++place)
    {
      checkAbort(shifts.size());
      const Turns own = shifts[reached[place]];
      for (auto [way, end] = ways.equal_range(reached[place]); way != end; ++way)
      {
        if (const auto& [next, shift] = way->second; shifts.try_emplace(next, own + shift).second)
        {
          reached.push_back(next);
        }
      }
    }
    const auto [first, second] =
      answers.emplace_back(std::array{ shifts[joint.first], shifts[joint.second] });
    for (int axis = 0; axis < 3; ++axis)
    {
      if (first[axis] + joint.shift[axis] != second[axis])
      {
        percolating.emplace_back(joint.cluster, axis);
      }
    }
  }
  return answers;
}

} // namespace

UnwrappedClusters unwrapClusters(const SharedCloud& shared, const PointId* clusterIds,
  const std::vector<PointId>& clusters, Roles roles)
{
  const PeriodicBox& box = shared.parameters.box;
  const CloudView cloud = viewOf(shared.cloud);
  const Space space(box, shared.summary.bounds);
  UnwrappedClusters result;
  for (std::size_t id = 0; id < cloud.size; ++id)
  {
    checkAbort(id);
    if (isAmong(cloud.givenRole(id), roles) &&
      std::binary_search(clusters.begin(), clusters.end(), clusterIds[id]))
    {
      result.ids.push_back(static_cast<PointId>(id));
      result.positions.push_back(space.wrapped(cloud.position(id)));
    }
  }
  const double rounding = roundingOf(shared, result.ids);
  const std::vector<Image> images =
    imagesOf(result.positions, box, shared.summary.largestRadius + 2 * rounding);
  const std::vector<std::int64_t> fragments = findFragments(shared, result, images, rounding);
  const std::vector<Joint> joints = findJoints(shared, clusterIds, result.ids, images, fragments);

  const auto answers =
    shared.ranks.fromRoot(walk(shared.ranks.toRoot(joints), result.percolating), joints.size());
  std::map<std::int64_t, Turns> shifts;
  for (std::size_t index = 0; index < joints.size(); ++index)
  {
    shifts[joints[index].first] = answers[index][0];
    shifts[joints[index].second] = answers[index][1];
  }
  const Periods periods(box);
  for (std::size_t member = 0; member < result.ids.size(); ++member)
  {
    checkAbort(member);
    if (const auto shift = shifts.find(fragments[member]); shift != shifts.end())
    {
      result.positions[member] = moved(result.positions[member], shift->second, periods);
    }
  }
  return result;
}

} // namespace spindrift

// The particles are wrapped into the box, and those near a lower face get a periodic image beyond
// the upper face. A non-periodic search then finds fragments: contiguous parts of clusters.
//
// Joints connect the fragments. An image joins its own fragment to its original's, with a known
// shift. A halo particle joins the fragments of two ranks, with no shift. The first rank traverses
// this graph to find each fragment's shift. A joint that contradicts those shifts closes a loop
// around the box, so its cluster percolates.
#include "filters/outputs/unwrapped_clusters.h"

#include "filters/update/memory.h"

#include <map>
#include <tuple>

namespace spindrift::filters
{
namespace
{

/// A displacement along each axis, in periods.
using Shift = std::array<std::int64_t, 3>;

Shift operator+(const Shift& a, const Shift& b)
{
  return { a[0] + b[0], a[1] + b[1], a[2] + b[2] };
}

Shift operator-(const Shift& a)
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
  Shift shift;
  std::int64_t cluster;
};

struct Image
{
  /// The index of the image's original among the members: the particles that are being unwrapped.
  std::size_t member;
  Shift shift;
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

Position moved(Position position, const Shift& shift, const Periods& periods)
{
  const auto along = [&](std::size_t axis) { return static_cast<double>(shift[axis]); };
  accumulate(position, 1, periods.displacementBy({ along(0), along(1), along(2) }));
  return position;
}

/// An upper bound on the rounding error that wrapping and shifting add to a distance. The search
/// radius grows by this much, so that no link is lost.
double roundingOf(const RankSearch& search, const std::vector<PointId>& ids)
{
  const CloudView cloud = viewOf(search.cloud());
  const PeriodicBox& box = search.parameters().box;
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

/// The fragment of each member, followed by that of each image. Fragments are numbered
/// consecutively over all ranks.
std::vector<std::int64_t> findFragments(const RankSearch& search, const UnwrappedClusters& members,
  const std::vector<Image>& images, double rounding)
{
  const std::size_t size = members.ids.size() + images.size();
  requireMemory(
    static_cast<double>(size) * (sizeof(Position) + bytesPerPoint(sizeof(double), true)),
    "unwrapping the clusters");
  const Periods periods(search.parameters().box);
  std::vector<Position> positions = members.positions;
  std::vector<PointId> ids = members.ids;
  for (const auto& [member, shift] : images)
  {
    positions.push_back(moved(members.positions[member], shift, periods));
    ids.push_back(members.ids[member]);
  }
  SearchParameters open = search.parameters();
  open.box = {};
  open.maximumMeanNeighbors = kInfinity;
  const DataArray radii =
    search.radii() != nullptr ? picked(search.radii(), hostSpan(ids)) : nullptr;
  open.radii = realInput(radii);
  (radii ? open.skin : open.radius) += rounding;
  for (TypeCutoff& cutoff : open.typeCutoffs)
  {
    cutoff.radius += rounding;
  }
  std::vector<std::int32_t> types(open.typeCutoffs.empty() ? 0 : size);
  pickItems(
    open.types.data, hostSpan(ids.data(), types.size()), sizeof(std::int32_t), types.data());
  open.types = hostSpan(types);

  std::vector<PointId> fragments(size);
  std::vector<Role> roles(search.cloud().roles.size > 0 ? size : 0);
  pickItems(
    search.cloud().roles.data, hostSpan(ids.data(), roles.size()), sizeof(Role), roles.data());
  // A copy may lie a period from its original, so it must find its own links.
  std::replace(roles.begin(), roles.end(), Role::Duplicate, Role::Particle);
  std::replace(roles.begin(), roles.end(), Role::DuplicateQuery, Role::Query);
  const Cloud cloud{ hostSpan(reinterpret_cast<const double*>(positions.data()), 3 * size),
    hostSpan(roles) };
  const PointId count =
    NeighborSearch(cloud, open, search.execution()).clusters({ hostSpan(fragments), {}, true });
  const std::int64_t first = search.comm().totalBefore(count);
  std::vector<std::int64_t> numbers(size);
  std::transform(fragments.begin(), fragments.end(), numbers.begin(),
    [first](PointId fragment) { return first + fragment; });
  return numbers;
}

/// This rank's joints, without repeats.
std::vector<Joint> findJoints(const RankSearch& search, const PointId* clusterIds,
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
  if (!search.comm().isSerial())
  {
    std::vector<std::int64_t> ofPoint(search.size(), -1);
    for (std::size_t member = 0; member < ids.size(); ++member)
    {
      ofPoint[ids[member]] = fragments[member];
    }
    const std::vector<std::int64_t> atOwners = search.haloRoute().forward(ofPoint);
    for (std::size_t id = search.owned(); id < search.size(); ++id)
    {
      if (ofPoint[id] >= 0)
      {
        joints.push_back({ ofPoint[id], atOwners[id - search.owned()], {}, clusterIds[id] });
      }
    }
    // A rank gets back shifts only for the fragments in its own joints. So join each fragment that
    // reaches into another rank's halo to itself.
    for (const PointId id : search.haloRoute().sentIds())
    {
      if (ofPoint[id] >= 0)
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
std::vector<std::array<Shift, 2>> walk(
  const std::vector<Joint>& joints, std::vector<std::pair<PointId, int>>& percolating)
{
  std::multimap<std::int64_t, std::pair<std::int64_t, Shift>> ways;
  for (const Joint& joint : joints)
  {
    ways.insert({ joint.first, { joint.second, joint.shift } });
    ways.insert({ joint.second, { joint.first, -joint.shift } });
  }
  std::map<std::int64_t, Shift> shifts;
  std::vector<std::array<Shift, 2>> answers;
  for (const Joint& joint : joints)
  {
    std::vector<std::int64_t> reached(shifts.try_emplace(joint.first).second ? 1 : 0, joint.first);
    for (std::size_t place = 0; place < reached.size(); ++place)
    {
      checkAbort(shifts.size());
      const Shift own = shifts[reached[place]];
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

UnwrappedClusters unwrapClusters(const RankSearch& search, const PointId* clusterIds,
  const std::vector<PointId>& clusters, Roles roles)
{
  const PeriodicBox& box = search.parameters().box;
  const CloudView cloud = viewOf(search.cloud());
  const Space space(box, search.summary().bounds);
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
  const double rounding = roundingOf(search, result.ids);
  const std::vector<Image> images =
    imagesOf(result.positions, box, search.summary().largestRadius + 2 * rounding);
  const std::vector<std::int64_t> fragments = findFragments(search, result, images, rounding);
  const std::vector<Joint> joints = findJoints(search, clusterIds, result.ids, images, fragments);

  const Route toRoot = Route::toRoot(search.comm(), joints.size());
  const auto answers = toRoot.backward(walk(toRoot.forward(joints), result.percolating));
  std::map<std::int64_t, Shift> shifts;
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

} // namespace spindrift::filters

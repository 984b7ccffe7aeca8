#include "engine/flow/steep_walls.h"

#include "core/analyses/forest.h"
#include "core/base/space.h"
#include "engine/host/abortable.h"

#include <map>
#include <numeric>

namespace spindrift::flow
{
namespace
{

/// Of a normal's upward part. Below the first a facet is upright, and below the second it is steep.
constexpr double kLeastLean = 1e-3;
constexpr double kMostLean = 0.25;
/// These are in units of the support radius. Through a thinner ridge, water feels the water beyond.
constexpr double kLeastThickness = 0.45;
constexpr double kLeastHeight = 1;
constexpr double kLeastLength = 2;

/// Looks into the ground from the middle of a steep facet's slope, and as far down. A lid or a
/// bridge above is no ground, so only the facet's own mesh counts.
bool hasGroundBehind(std::int32_t index, const Forest& meshes, const Scene& scene)
{
  const Facet& facet = scene.forest.facets()[index];
  const std::size_t up = scene.up();
  Position upwards{};
  upwards[up] = 1;
  const Position normal = widened(facet.normal);
  const Position uphill = upwards - normal[up] * normal;
  const Position inwards = unitOf(uphill - uphill[up] * upwards);
  const Position centroid = centroidOf(facet);
  const Bounds bounds = boundsOf(facet);
  const double rise = (bounds.lower[up] + bounds.upper[up]) / 2 - centroid[up];
  const Position behind = centroid + rise / uphill[up] * uphill +
    kLeastThickness * scene.supportRadius * (inwards - upwards);
  bool isCovered = false;
  scene.forest.forEachCrossing(kFixedGroup, behind, upwards, 0, kInfinity,
    [&](std::int32_t above, double /*distance*/)
    { isCovered = isCovered || meshes.rootOf(above) == meshes.rootOf(index); });
  return isCovered;
}

/// Connected steep facets. They are all wall or all ground, since each seam stirs the water.
struct Face
{
  std::vector<std::int32_t> facets;
  Bounds bounds;

  bool isWall(const Forest& meshes, const Scene& scene) const
  {
    const double length =
      scene.dimension == 2 ? kInfinity : std::hypot(bounds.extent(0), bounds.extent(1));
    if (bounds.extent(scene.up()) < kLeastHeight * scene.supportRadius ||
      length < kLeastLength * scene.supportRadius)
    {
      return false;
    }
    double excessOfThin = 0;
    for (const std::int32_t index : facets)
    {
      checkAbort();
      const Facet& facet = scene.forest.facets()[index];
      const Vector side = facet.b - facet.a;
      const double size = lengthOf(scene.dimension == 2 ? side : cross(side, facet.c - facet.a));
      excessOfThin += hasGroundBehind(index, meshes, scene) ? -size : size;
    }
    return excessOfThin > 0;
  }
};

} // namespace

std::vector<bool> findSteepWalls(const Joints& joints, const Scene& scene)
{
  const std::vector<Facet>& facets = scene.forest.facets();
  const auto leanOf = [&](std::int32_t facet)
  { return std::fabs(facets[facet].normal[scene.up()]); };
  const auto isSteep = [&](std::int32_t facet)
  { return leanOf(facet) >= kLeastLean && leanOf(facet) < kMostLean; };
  std::vector<bool> isWall(facets.size());
  std::vector<std::int32_t> steep;
  scene.forest.view().forEachIn(kFixedGroup,
    [&](const Facet& facet)
    {
      const auto index = static_cast<std::int32_t>(&facet - facets.data());
      checkAbort(index);
      isWall[index] = leanOf(index) < kLeastLean;
      if (isSteep(index))
      {
        steep.push_back(index);
      }
    });
  if (steep.empty())
  {
    return isWall;
  }

  std::vector<std::int32_t> parents(facets.size());
  std::iota(parents.begin(), parents.end(), 0);
  std::vector<std::int32_t> meshParents = parents;
  const Forest forest{ parents.data() };
  const Forest meshes{ meshParents.data() };
  joints.forEach(
    [&](const Joint& joint)
    {
      const auto [one, other] = joint.facets;
      if (std::min(leanOf(one), leanOf(other)) >= kLeastLean)
      {
        meshes.join(one, other);
      }
      if (isSteep(one) && isSteep(other))
      {
        forest.join(one, other);
      }
    });

  std::map<std::int32_t, Face> faces;
  for (const std::int32_t index : steep)
  {
    checkAbort(index);
    Face& face = faces[forest.rootOf(index)];
    face.facets.push_back(index);
    face.bounds = face.bounds + boundsOf(facets[index]);
  }
  for (const auto& [root, face] : faces)
  {
    if (face.isWall(meshes, scene))
    {
      for (const std::int32_t index : face.facets)
      {
        isWall[index] = true;
      }
    }
  }
  return isWall;
}

} // namespace spindrift::flow

#include "engine/flow/balls.h"

#include "engine/host/abortable.h"

#include <algorithm>
#include <map>

namespace spindrift::flow
{
namespace
{

/// These are in spacings. A ball may stop so far short of its patch.
constexpr float kShortfall = 0.03F;
constexpr float kCornerDepth = 0.1F;
constexpr float kCornerPitch = 0.4F;
/// The cosine of the angle between two facets that make a corner.
constexpr float kSharp = 0.9F;

class Fitter
{
public:
  explicit Fitter(Scene& scene)
    : scene_(scene)
    , trees_(scene.forest.view())
    , spacing_(static_cast<float>(scene.spacing))
  {
  }

  void addUnder(Patch& patch, int group)
  {
    const Vector outwards = unitOf(patch.area);
    patch.depth = coreUnder(group, patch.place, outwards);
    float depth = patch.depth;
    float radius = radiusAt(group, patch.place, outwards, depth);
    // Beside an edge only a smaller ball reaches the patch.
    for (int round = 0; round < 4 && radius < depth - kShortfall * spacing_; ++round)
    {
      depth = radius;
      radius = radiusAt(group, patch.place, outwards, depth);
    }
    add({ patch.place - depth * outwards, outwards, radius, patch.depth, group,
      patch.depth < kLargestBall * spacing_ });
  }

  /// Without these, a box would stand on less than its base, and tip too soon.
  void addInCorners(int group)
  {
    for (const auto& [cell, corner] : cornersOf(group))
    {
      if (const std::optional<Vector> outwards = outwardsAt(group, corner))
      {
        const float depth = std::min(kCornerDepth * spacing_, coreUnder(group, corner, *outwards));
        add({ corner - depth * *outwards, *outwards, radiusAt(group, corner, *outwards, depth),
          kLargestBall * spacing_, group, false });
      }
    }
  }

private:
  void add(const Ball& ball)
  {
    checkAbort();
    if (ball.radius > 0)
    {
      scene_.balls.push_back(ball);
    }
  }

  /// See Ball::core.
  float coreUnder(int group, const Vector& place, const Vector& outwards) const
  {
    double depth = kLargestBall * spacing_;
    scene_.forest.forEachCrossing(group, widened(place), widened(-1.0F * outwards), 0, 2 * depth,
      [&](std::int32_t other, double distance)
      {
        const bool leaves = dot(trees_.facets[other].normal, outwards) < 0;
        depth = leaves ? std::min(depth, distance / 2) : depth;
      });
    return static_cast<float>(depth);
  }

  float radiusAt(int group, const Vector& place, const Vector& outwards, float depth) const
  {
    return trees_.distanceFrom(group, place - depth * outwards, depth);
  }

  /// In each cell of a lattice, the facets' corner that is farthest from the centre of mass.
  std::map<Vector, Vector> cornersOf(int group) const
  {
    std::map<Vector, Vector> corners;
    trees_.forEachIn(group,
      [&](const Facet& facet)
      {
        for (const Vector& corner : { facet.a, facet.b, facet.c })
        {
          const auto [x, y, z] = 1 / (kCornerPitch * spacing_) * corner;
          Vector& kept =
            corners.try_emplace({ std::floor(x), std::floor(y), std::floor(z) }, corner)
              .first->second;
          kept = dot(corner, corner) > dot(kept, kept) ? corner : kept;
        }
      });
    return corners;
  }

  /// Empty unless the surface is sharp there.
  std::optional<Vector> outwardsAt(int group, const Vector& corner) const
  {
    const float reach = scene_.flatness() / 10;
    std::vector<Vector> normals;
    const auto isKnown = [&](const Vector& normal)
    {
      return std::any_of(normals.begin(), normals.end(),
        [&](const Vector& other) { return dot(other, normal) > kSharp; });
    };
    Vector sum{};
    trees_.forEachNear(group, corner, reach,
      [&](const Facet& facet)
      {
        if (lengthOf(trees_.separation(facet, corner).offset) < reach && !isKnown(facet.normal))
        {
          normals.push_back(facet.normal);
          sum = sum + facet.normal;
        }
      });
    return normals.size() > 1 && lengthOf(sum) > 0 ? std::optional(unitOf(sum)) : std::nullopt;
  }

  Scene& scene_;
  FacetTrees trees_;
  float spacing_;
};

} // namespace

void fitBalls(Scene& scene)
{
  Fitter fitter(scene);
  for (Patch& patch : scene.patches)
  {
    if (const int group = scene.solids[patch.solid].group; group >= kFirstBodyGroup)
    {
      fitter.addUnder(patch, group);
    }
  }
  for (int group = kFirstBodyGroup; group < scene.forest.view().groups; ++group)
  {
    fitter.addInCorners(group);
  }
}

} // namespace spindrift::flow

// An edge that two facets share is a crease where it is sharp, and where its faces are wide, flat
// and in the open. So fine roughness has none, and nor has the foot of a box on the floor.
#include "engine/flow/creases.h"

#include "engine/flow/tree_builder.h"
#include "engine/host/abortable.h"

#include <map>

namespace spindrift::flow
{
namespace
{

constexpr double kLeastAngle = 25 * kPi / 180;
constexpr double kMostAngle = 135 * kPi / 180;
/// Edges that follow each other are joined while their faces agree to this cosine.
constexpr double kAlike = 0.996;
/// These two are in units of the support radius.
constexpr double kLeastFaceWidth = 0.55;
constexpr double kTolerance = 0.03;

struct Edge
{
  Position from;
  Position to;
  /// The unit vectors that lead from the edge straight into its faces.
  std::array<Position, 2> faces;

  /// Between the faces' normals.
  double angle() const { return std::acos(clamped(-dot(faces[0], faces[1]), -1.0, 1.0)); }
  Position normal() const { return -1.0 * unitOf(faces[0] + faces[1]); }

  bool isLike(const Edge& other) const
  {
    const auto agree = [&](int first)
    {
      return dot(faces[0], other.faces[first]) > kAlike &&
        dot(faces[1], other.faces[1 - first]) > kAlike;
    };
    return agree(0) || agree(1);
  }
};

class CreaseFinder
{
public:
  CreaseFinder(const Joints& joints, int group, const Scene& scene)
    : scene_(scene)
    , group_(group)
    , width_(kLeastFaceWidth * scene.supportRadius)
    , tolerance_(kTolerance * scene.supportRadius)
  {
    for (const Edge& edge : sharpEdges(joints))
    {
      checkAbort();
      addOpenStretchesOf(edge);
    }
  }

  std::vector<Facet> lines;
  std::vector<Crease> creases;

private:
  /// Those in a straight row come as one.
  std::vector<Edge> sharpEdges(const Joints& joints) const
  {
    std::vector<Edge> edges;
    std::multimap<Vector, std::size_t> edgesByEnd;
    joints.forEach(
      [&](const Joint& joint)
      {
        // The joints ascend, so none of the rest starts before this one.
        edgesByEnd.erase(edgesByEnd.begin(), edgesByEnd.lower_bound(joint.from));
        const Edge edge{ widened(joint.from), widened(joint.to), joint.faces };
        if (const double angle = edge.angle(); !(angle > kLeastAngle && angle < kMostAngle) ||
            scene_.areOnOneSheet(joint.facets[0], joint.facets[1]))
        {
          return;
        }
        const auto [begin, stop] = edgesByEnd.equal_range(joint.from);
        const auto before = std::find_if(
          begin, stop, [&](const auto& entry) { return edges[entry.second].isLike(edge); });
        edgesByEnd.emplace(joint.to, before != stop ? before->second : edges.size());
        if (before != stop)
        {
          edges[before->second].to = edge.to;
        }
        else
        {
          edges.push_back(edge);
        }
      });
    return edges;
  }

  void addOpenStretchesOf(const Edge& edge)
  {
    const Position way = edge.to - edge.from;
    const auto pieces = static_cast<int>(std::min(lengthOf(way) / scene_.spacing, 1e4)) + 1;
    const auto at = [&](double piece) { return edge.from + piece / pieces * way; };
    for (int start = 0, piece = 0; piece <= pieces; ++piece)
    {
      if (piece < pieces && isOpenAt(edge, at(piece + 0.5)))
      {
        continue;
      }
      if (piece > start)
      {
        add(edge, at(start), at(piece));
      }
      start = piece + 1;
    }
  }

  void add(const Edge& edge, const Position& first, const Position& last)
  {
    const Position along =
      scene_.dimension == 2 ? Position{ 0, 0, 1 } : unitOf(edge.to - edge.from);
    const Vector from = rounded(first - overrunAt(edge, first, -1.0 * along) * along);
    const Vector to = rounded(last + overrunAt(edge, last, along) * along);
    const auto angle = static_cast<float>(edge.angle());
    lines.push_back({ from, to, to, rounded(edge.normal()) });
    creases.push_back({ rounded(along), std::cos(angle / 2), std::sin(angle / 2),
      static_cast<float>(std::min((kMostAngle - angle) / (kMostAngle - kPi / 2), 1.0)) });
  }

  /// A crease fades out behind a wall that it runs into, across a joint with the next crease, and
  /// before a corner.
  double overrunAt(const Edge& edge, const Position& end, const Position& direction) const
  {
    const double fade = kCreaseFade * scene_.supportRadius;
    if (scene_.dimension == 2 ||
      !isFree(end + 3 * tolerance_ * edge.normal() - tolerance_ * direction, direction, fade))
    {
      return 2 * fade;
    }
    return isWithin(fade / 4, end + fade * direction) ? fade / 2 : 0;
  }

  bool isOpenAt(const Edge& edge, const Position& place) const
  {
    const Position normal = edge.normal();
    const auto isOpen = [&](const Position& face)
    {
      return isWithin(tolerance_, place + width_ * face) &&
        isWithin(tolerance_, place + width_ / 2 * face) &&
        isFree(place + 3 * tolerance_ * normal, face, kCreaseReach * scene_.supportRadius);
    };
    return mayBeWet(place + tolerance_ * normal) && isOpen(edge.faces[0]) &&
      isOpen(edge.faces[1]) && isFree(place + tolerance_ * normal, normal, width_);
  }

  /// The outer edges of a tank would only cost time.
  bool mayBeWet(const Position& place) const
  {
    bool isInside = true;
    for (int axis = 0; axis < scene_.dimension; ++axis)
    {
      isInside = isInside && place[axis] > scene_.bounds.lower[axis] &&
        place[axis] < scene_.bounds.upper[axis];
    }
    return isInside || group_ != kFixedGroup;
  }

  bool isFree(const Position& from, const Position& direction, double length) const
  {
    return !scene_.forest.blocks(group_, from, direction, 0, length);
  }

  /// Of a surface.
  bool isWithin(double distance, const Position& place) const
  {
    const auto most = static_cast<float>(distance);
    return scene_.forest.view().distanceFrom(group_, rounded(place), most) < most;
  }

  const Scene& scene_;
  int group_;
  double width_;
  double tolerance_;
};

} // namespace

void findCreases(const Joints& joints, int group, Scene& scene)
{
  const CreaseFinder found(joints, group, scene);
  for (const std::int32_t index : addGroup(found.lines, scene.creaseLines))
  {
    scene.creases.push_back(found.creases[index]);
  }
}

} // namespace spindrift::flow

// The arguments and results of the engine. Enumeration values are stored in users' state files.
#pragma once

#include "periodic_box.h"
#include "span.h"

#include <array>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <vector>

namespace spindrift
{

using PointId = std::int32_t;

constexpr std::size_t kMaximumPoints = std::numeric_limits<PointId>::max();

/// Between these radii the squares in the pair rule neither overflow nor vanish.
constexpr double kMinimumRadius = 1e-150;
constexpr double kMaximumRadius = 1e150;

/// A query is a point that gets results, and a source is one that counts as a neighbor.
enum class Role : std::uint8_t
{
  /// Both a query and a source.
  Particle = 0,
  /// A copy of a particle. It is nobody's neighbor, and gets the results of the particle at its
  /// position. If there is no such particle, it gets the results that one would have there, but
  /// stays invisible to the other points.
  Duplicate = 1,
  /// Takes no part: count 0 and NaN density.
  Hidden = 2,
  /// Only a source. It gets the results of a hidden point.
  Source = 3,
  /// Only a query. Its own mass is not part of its density.
  Query = 4,
  /// A copy of a Query, as a Duplicate is of a Particle.
  DuplicateQuery = 5
};

struct Cloud
{
  /// x, y and z of each point in turn.
  RealInput coordinates;
  /// One role per point. Empty: all are particles.
  Span<const Role> roles;

  std::size_t size() const { return sizeOf(coordinates) / 3; }
};

/// Selects r in the rule that j is a neighbor of i if their distance is at most r.
enum class Criterion
{
  /// radius
  Radius = 0,
  /// (radii[i] + radii[j]) + skin
  Contact = 1,
  /// radiusScale * radii[i]. It is not symmetric, so it has no pair list.
  Support = 2,
  /// The distance from i to its k-th nearest particle, with k = `neighbors`. The k-th particle is
  /// always a neighbor. Otherwise this criterion behaves like Support.
  Nearest = 3
};

/// Two points of these types, in either order, are neighbors up to this distance.
struct TypeCutoff
{
  int first = 0;
  int second = 0;
  double radius = 0;
};

struct SearchParameters
{
  Criterion criterion = Criterion::Radius;
  double radius = 0;
  RealInput radii;
  double skin = 0;
  double radiusScale = 1;
  PeriodicBox box;
  double maximumMeanNeighbors = 20000;
  /// The name of `radius`, `radii` or `neighbors` in error messages.
  std::string radiusName = "Radius";
  PointId neighbors = 0;
  /// Under Nearest, the points from this id on serve only as sources, and get a radius of 0.
  std::size_t queries = kMaximumPoints;
  /// Whether the box may be shorter than twice the radius. Every image within the radius is then a
  /// neighbor, and the search gives only counts, the table, pairs and the density.
  bool allowsShortBox = false;
  /// If there are any, points whose types are not listed together are never neighbors. They need
  /// Criterion::Radius, with a `radius` that is at least the largest cutoff. The search then gives
  /// only counts, the table, pairs and clusters.
  std::vector<TypeCutoff> typeCutoffs = {};
  /// Each point's type, for `typeCutoffs`.
  Span<const std::int32_t> types = {};
};

constexpr bool isSymmetric(Criterion criterion)
{
  return criterion == Criterion::Radius || criterion == Criterion::Contact;
}

enum class Kernel
{
  CubicSpline = 0,
  QuarticSpline = 1,
  QuinticSpline = 2,
  WendlandC2 = 3,
  WendlandC4 = 4,
  WendlandC6 = 5,
  Poly6 = 6
};

struct DensityParameters
{
  Kernel kernel = Kernel::WendlandC2;
  /// 1, 2 or 3. With 0 the dimension is detected, so a cloud in a plane gets 2 and one on a line 1.
  int dimension = 0;
  double mass = 1;
  /// One mass per point. Empty: all have `mass`.
  RealInput masses;
  /// The name of `mass` or `masses` in error messages.
  std::string massName = "Mass";
};

struct alignas(8) Pair
{
  PointId first;
  PointId second;
};

/// The vector from a pair's first point to its second is x[second] - x[first], plus this many of
/// each of the box's edges.
using Shift = std::array<std::int32_t, 3>;

/// One entry per pair in each array. All but `pairs` may be left empty.
struct PairOutputs
{
  Span<Pair> pairs;
  RealOutput distances;
  /// Under Contact: the sum of the two radii minus the distance.
  RealOutput overlaps;
  /// 1 where the image lies across a periodic face.
  Span<std::uint8_t> crossesBoundary;
  Span<Shift> shifts = {};
};

struct NeighborTotals
{
  /// The sum of the neighbor counts: the length of the neighbor table.
  std::int64_t entries = 0;
  /// The length of the pair list. 0 under Criterion::Support.
  std::int64_t pairs = 0;
};

struct CloudSummary
{
  /// The points x for which normal . x = offset.
  struct Plane
  {
    /// A unit vector whose largest component is positive.
    std::array<double, 3> normal{};
    double offset = 0;
  };

  /// The number of points with a NaN or infinite coordinate, not counting hidden points. Such
  /// points take no part.
  std::int64_t nonFinitePoints = 0;
  /// The number of points with a radius of 0. Under Criterion::Support their density is NaN.
  std::int64_t zeroRadii = 0;
  /// The largest r of the pair rule.
  double largestRadius = 0;
  /// 1 for a cloud on a line, 2 for a cloud in a plane, and otherwise 3. A single position gives 3.
  int dimension = 3;
  /// Under Support and Nearest, the median radius, rounded up by at most a quarter. Under the other
  /// criteria, `largestRadius`.
  double typicalRadius = 0;
  /// The bounding box of the points that take part, in the order of PeriodicBox::bounds.
  std::array<double, 6> bounds{};
  /// The plane that holds the cloud. Empty if there is none, or if its normal is a coordinate axis.
  std::optional<Plane> tiltedPlane = {};
  /// The number of points that count as neighbors.
  std::int64_t sources = 0;
};

/// Called on the caller's thread with the completed fraction of a call. Return false to abort.
using ProgressCallback = std::function<bool(double)>;

/// A cudaStream_t. Null is the default stream.
struct Stream
{
  void* handle = nullptr;
};

} // namespace spindrift

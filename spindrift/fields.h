// The arguments and results of the analyses that go beyond neighbors and density.
#pragma once

#include "parameters.h"

#include <optional>
#include <vector>

namespace spindrift
{

/// A field, with each point's components stored together.
struct FieldInput
{
  RealInput values;
  int components = 1;
};

/// A particle's volume is its mass over its density.
struct VolumeParameters
{
  DensityParameters sph;
  /// One density per point. If empty, the SPH density is computed.
  RealInput densities;
  /// The name of `densities` in error messages.
  std::string densityName = "DensityArray";
  /// One volume per point, as from NeighborSearch::volumes(). If given, they replace the masses and
  /// the densities.
  Span<const double> volumes = {};
};

/// Any array may be left empty. The last three need a field of three components.
struct GradientOutputs
{
  /// For each component of the field, its derivatives along x, y and z.
  RealOutput gradient;
  /// The number of directions in which the neighbors spread. Along the others the gradient is 0.
  Span<std::uint8_t> rank;
  RealOutput divergence;
  RealOutput vorticity;
  RealOutput qCriterion;
};

struct SurfaceOutputs
{
  /// From 0 within the fluid to 1 at its surface. It is 1/2 about one particle spacing down.
  RealOutput measure;
  /// Outward unit normals. They are 0 where the measure is 0 or no direction is outward.
  RealOutput normals;
};

struct ResampleParameters
{
  VolumeParameters volumes;
  std::vector<FieldInput> fields;
};

struct ResampleOutputs
{
  /// Whether to divide by the weight, which keeps a uniform field uniform up to the surface.
  bool normalize = true;
  /// The sum of V W: about 1 within the fluid, and 0 beyond its reach.
  RealOutput weights;
  /// One array for each input field. The values are 0 where the weight is 0.
  std::vector<RealOutput> fields;
};

struct MeshParameters
{
  /// From 1/32 of the largest support radius to twice that radius. 0 selects a quarter of the
  /// median support radius.
  double cellSize = 0;
  /// The surface is where the sum of V W has this value.
  double isoValue = 0.6;
  int smoothingIterations = 0;
  /// A step that needs more bytes than this is refused.
  double memoryLimit = std::numeric_limits<double>::infinity();
  /// For a part of a cloud: the whole cloud's summary, so that all parts get the same lattice.
  std::optional<CloudSummary> whole = {};
};

struct MeshSize
{
  std::size_t points = 0;
  std::size_t cells = 0;
  /// 3 for triangles, or 2 for the lines around a fluid in a plane.
  int pointsPerCell = 3;
  /// The cell size that was used. It is reduced a little to fit a periodic box.
  double cellSize = 0;
};

struct MeshOutputs
{
  /// x, y and z of each point in turn.
  RealOutput points;
  /// Outward unit normals.
  RealOutput normals;
  /// The points of each cell in turn, anticlockwise from outside.
  Span<PointId> cells;
};

/// Provides the arrays for a mesh. If it is called again, the earlier ones are no longer needed.
using MeshAllocator = std::function<MeshOutputs(const MeshSize&)>;

/// Any array may be left empty.
struct ClusterOutputs
{
  /// Each point's cluster. Clusters are numbered from 0 by decreasing size, and ties by lowest
  /// point id. It is -1 for a point that takes no part, or whose cluster is too small.
  Span<PointId> ids;
  /// The number of particles in the point's cluster, even if the cluster is too small to get an id.
  Span<PointId> sizes;
  /// A point of Role::Source always links the queries that have it as a neighbor. If this is true,
  /// it also counts as a member of their cluster.
  bool includeSources = false;
  /// In host memory: how many points have 0, 1, 2, ... neighbors. The last entry includes all
  /// larger counts. This costs less here than a call of count(), except in a dense cloud.
  Span<std::uint32_t> countHistogram = {};
};

} // namespace spindrift

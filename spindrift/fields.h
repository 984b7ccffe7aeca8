// The arguments and results of the analyses that go beyond neighbors and density.
#pragma once

#include "parameters.h"

#include <optional>
#include <vector>

namespace spindrift
{

/// The components of each point in turn.
struct FieldInput
{
  RealInput values;
  int components = 1;
};

/// A particle's volume is its mass over its density.
struct VolumeParameters
{
  DensityParameters sph;
  /// One density per point. Empty: the SPH density is summed.
  RealInput densities;
  /// What messages call `densities`.
  std::string densityName = "DensityArray";
  /// One per point, as from NeighborSearch::volumes(), in place of masses and densities.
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
  /// Outward and of unit length; 0 where the measure is 0 or no direction is outward.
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
  /// One for each field. Where the weight is 0, so are they.
  std::vector<RealOutput> fields;
};

struct MeshParameters
{
  /// From 1/32 of the largest support radius to twice it. 0 is a quarter of the median.
  double cellSize = 0;
  /// The surface is where the sum of V W has this value.
  double isoValue = 0.6;
  int smoothingIterations = 0;
  /// A step that needs more bytes than this is refused.
  double memoryLimit = std::numeric_limits<double>::infinity();
  /// For a part of a cloud: the summary of the whole, so that all parts get the same lattice.
  std::optional<CloudSummary> whole = {};
};

struct MeshSize
{
  std::size_t points = 0;
  std::size_t cells = 0;
  /// 3 for triangles, or 2 for the lines around a fluid in a plane.
  int pointsPerCell = 3;
  /// As used. A periodic box makes it a little smaller, to fit.
  double cellSize = 0;
};

struct MeshOutputs
{
  /// x, y and z of each point in turn.
  RealOutput points;
  /// Outward, and of unit length.
  RealOutput normals;
  /// The points of each cell in turn, anticlockwise from outside.
  Span<PointId> cells;
};

/// Provides the arrays for a mesh. If it is called again, the earlier ones are no longer needed.
using MeshAllocator = std::function<MeshOutputs(const MeshSize&)>;

/// Either array may be left empty.
struct ClusterOutputs
{
  /// 0 is the largest cluster, and of equal ones that with the lowest point id comes first. -1 for
  /// a point that takes no part, or whose cluster is too small.
  Span<PointId> ids;
  /// The particles in the point's cluster, however small.
  Span<PointId> sizes;
  /// A point of Role::Source links the queries that it is a neighbor of. With this, it is also a
  /// member of their cluster.
  bool includeSources = false;
};

} // namespace spindrift

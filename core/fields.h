// The arguments and results of the analyses that go beyond neighbors and density.
#pragma once

#include "core/parameters.h"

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

/// Either array may be left empty.
struct ClusterOutputs
{
  /// 0 is the largest cluster, and of equal ones that with the lowest point id comes first. -1 for
  /// a point that takes no part, or whose cluster is too small.
  Span<PointId> ids;
  /// The particles in the point's cluster, however small.
  Span<PointId> sizes;
};

} // namespace spindrift

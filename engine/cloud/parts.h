// Helpers for both GPU pieces and MPI ranks, which search a part of a cloud as if it were whole.
#pragma once

#include "core/base/progress.h"
#include "spindrift/detail/cloud_view.h"
#include "spindrift/fields.h"

namespace spindrift
{

/// Replaces an automatic dimension with that of the whole cloud, since a thin part may look flat.
inline DensityParameters withDimensionOf(const CloudSummary& whole, DensityParameters sph)
{
  sph.dimension = sph.dimension != 0 ? sph.dimension : whole.dimension;
  return sph;
}

/// A part cannot compute the densities of its halo, since it lacks the halo's own neighbors. So the
/// volumes are found first, and the returned parameters give them in place of masses and densities.
inline VolumeParameters withVolumes(DensityParameters sph, const Span<const double>& volumes)
{
  sph.masses = {};
  VolumeParameters parameters{ std::move(sph), {} };
  parameters.volumes = volumes;
  return parameters;
}

/// Runs a search under Criterion::Nearest, and stores its distances.
using FindNearest =
  std::function<void(const Cloud&, const SearchParameters&, const Span<double>& distances)>;

/// For each point of a part, an upper bound on the distance to its k-th neighbor in the whole
/// cloud, found by searching within the part. The bounds tell how wide a halo the part needs.
/// imageOf() must bring the part's points together across the periodic faces. Empty if the part has
/// too few sources.
SPINDRIFT_EXPORT std::vector<double> boundNearestDistances(const Cloud& part,
  SearchParameters parameters, const std::function<Position(const Position&)>& imageOf,
  const FindNearest& findNearest);

/// Decides whether to keep a cell of a mesh, given its centre and the ids of its points.
using KeepsCell = std::function<bool(const Position& centre, const Span<const PointId>& ids)>;

/// Each part builds its mesh somewhat beyond its own region, and crops it with this. The cells that
/// are kept move to the front of `cells`, which is shortened, and their points are numbered anew.
/// Returns the old id of each new point.
SPINDRIFT_EXPORT std::vector<PointId> cropMesh(const CloudView& points, Span<PointId>& cells,
  int pointsPerCell, const KeepsCell& keeps, const Progress& progress);

} // namespace spindrift

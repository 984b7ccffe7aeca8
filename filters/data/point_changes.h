// Whether the points were moved, scaled or clipped after they were described. ParaView's filters
// pass the description on unchanged.
#pragma once

#include "filters/data/particle_set.h"
#include "filters/data/stored_description.h"

namespace spindrift::filters
{

/// Collective. The bounds and the number of all points, on all ranks.
NotedPoints extentOf(const ParticleSet& particles);

class PointChanges
{
public:
  /// Collective. Finds no change unless the field data holds the notes of all shares of the points.
  explicit PointChanges(const ParticleSet& particles);

  /// The bounds changed in a way that removing points does not explain.
  bool areMoved() const;

  /// The factor by which the same points have grown along all axes, unless it is 1.
  std::optional<double> scale() const;

  /// The points filled this length along the axis, and those that are left fill much less of it.
  bool areClipped(std::size_t axis, double length) const;

private:
  double tolerance() const;

  NotedPoints then_;
  NotedPoints now_;
};

/// Collective. A warning if the points were scaled and the described lengths, `label`, were not.
std::string warningOfScale(const ParticleSet& particles, const std::string& label);

} // namespace spindrift::filters

// Where a projection looks, which cells it has, and how a periodic box repeats among them.
#pragma once

#include "core/base/survey.h"
#include "spindrift/projection.h"

namespace spindrift::projection
{

/// The frame of a grid. Its coordinates are lengths along the grid's axes.
struct View
{
  View(const ProjectionParameters& parameters, const Bounds& cloud, double largestRadius);

  /// The coordinates of a particle, after wrapping it into the box.
  SPINDRIFT_HD Position coordinatesOf(const Position& position) const
  {
    return alignedWith(axes, isPeriodic ? periods.wrapped(position, boxStart) : position);
  }

  bool repeatsAlong(std::size_t axis) const { return repeats[axis][axis] > 0; }

  /// 2 for a picture, and 3 for a volume.
  std::size_t gridAxes;
  Edges axes;
  Periods periods;
  bool isPeriodic;
  /// The box is centred on the region, if there is one.
  Position boxStart;
  /// The edges of the box by which the grid repeats. Row k has no component after the k-th, so a
  /// rectangle with the diagonal's lengths tiles the space. A row is zero if its axis is open.
  Edges repeats{};

private:
  void findRepeats(bool takesWholeDepth);
};

/// A grid in the coordinates of its view.
struct Frame
{
  /// `kernels` are the bounds of the particles' supports, in the view's coordinates.
  Frame(const View& gridView, const ProjectionParameters& parameters, const Bounds& kernels,
    double largestRadius);

  View view;
  ProjectionGrid grid;
  /// The first corner of the grid.
  Position start{};
  /// A picture takes the particles whose third coordinate is in this range.
  double nearest = -kInfinity;
  double farthest = kInfinity;
};

} // namespace spindrift::projection

#include "core/analyses/projection/view.h"

#include "spindrift/require.h"

#include <algorithm>

namespace spindrift::projection
{
namespace
{

/// A component of a unit vector that is below this is taken for rounding noise.
constexpr double kNoise = 1e-9;
constexpr double kMostImages = 4096;
/// Keeps rounding from pushing the outermost of very small particles off the grid.
constexpr double kMargin = 1 + 1e-5;

Position directionAcross(const Bounds& cloud, double radius)
{
  const Position extents{ cloud.extent(0), cloud.extent(1), cloud.extent(2) };
  Position direction{};
  direction[cloud.dimension(radius) == 2
      ? std::min_element(extents.begin(), extents.end()) - extents.begin()
      : 2] = 1;
  return direction;
}

double largestComponent(const Position& vector)
{
  return *std::max_element(
    vector.begin(), vector.end(), [](double a, double b) { return std::fabs(a) < std::fabs(b); });
}

/// The second axis points up z, or else up y. A column is the same from both ends, so the first
/// axis is free to run up the coordinate axis that is nearest to it.
Edges axesAlong(const Position& direction)
{
  const double largest = largestComponent(direction);
  const Position sight =
    unit({ direction[0] / largest, direction[1] / largest, direction[2] / largest });
  const bool isAlongZ = std::hypot(sight[0], sight[1]) < kNoise;
  const Position right = unit(cross(isAlongZ ? Position{ 0, 1, 0 } : Position{ 0, 0, 1 }, sight));
  const double sign = largestComponent(right) < 0 ? -1 : 1;
  return { scaled(right, sign), cross(sight, right), scaled(sight, sign) };
}

Bounds boundsAlong(const Edges& axes, const Bounds& box)
{
  Bounds bounds;
  for (unsigned corner = 0; corner < 8; ++corner)
  {
    const auto end = [&](unsigned axis)
    { return (corner >> axis & 1U) != 0 ? box.upper[axis] : box.lower[axis]; };
    const Position aligned = alignedWith(axes, { end(0), end(1), end(2) });
    bounds = bounds + Bounds{ aligned, aligned };
  }
  return bounds;
}

/// One period along the axes that repeat. The others hold all kernels, in cells of equal sides.
Bounds boundsOfAllMass(const View& view, const std::array<int, 3>& cells, Bounds kernels)
{
  const Position boxStart = alignedWith(view.axes, view.boxStart);
  if (kernels.lower[0] > kernels.upper[0])
  {
    kernels = { boxStart, boxStart };
  }
  double side = 0;
  for (std::size_t axis = 0; axis < view.gridAxes; ++axis)
  {
    const double length =
      view.repeatsAlong(axis) ? view.repeats[axis][axis] : kMargin * kernels.extent(axis);
    side = greater(side, length / cells[axis]);
  }
  // Without particles, any size will do.
  side = side > 0 ? side : 1;
  for (std::size_t axis = 0; axis < view.gridAxes; ++axis)
  {
    const bool repeats = view.repeatsAlong(axis);
    const double length = repeats ? view.repeats[axis][axis] : side * cells[axis];
    kernels.lower[axis] =
      repeats ? boxStart[axis] : kernels.lower[axis] - (length - kernels.extent(axis)) / 2;
    kernels.upper[axis] = kernels.lower[axis] + length;
  }
  return kernels;
}

} // namespace

View::View(const ProjectionParameters& parameters, const Bounds& cloud, double largestRadius)
  : gridAxes(parameters.resolution.size())
  , axes(axesAlong(gridAxes == 3             ? Position{ 0, 0, 1 }
        : parameters.direction == Position{} ? directionAcross(cloud, largestRadius)
                                             : parameters.direction))
  , periods(parameters.search.box)
  , isPeriodic(periods.narrowest() < kInfinity)
  , boxStart(isPeriodic ? originOf(parameters.search.box) : Position{})
{
  if (const auto& region = parameters.region)
  {
    boxStart = periods.displacementBy({ -0.5, -0.5, -0.5 });
    accumulate(boxStart, 0.5, Bounds::from(*region).lower);
    accumulate(boxStart, 0.5, Bounds::from(*region).upper);
  }
  findRepeats(gridAxes == 2 && !parameters.region);
}

void View::findRepeats(bool takesWholeDepth)
{
  Edges edges{};
  bool looksAlongEdge = false;
  for (std::size_t index = 0; index < 3; ++index)
  {
    Position& edge = edges[index] = alignedWith(axes, periods.edges[index]);
    const double noise = kNoise * std::sqrt(squaredLength(edge));
    std::replace_if(
      edge.begin(), edge.end(), [=](double part) { return std::fabs(part) < noise; }, 0);
    looksAlongEdge = looksAlongEdge || (edge[0] == 0 && edge[1] == 0 && edge[2] != 0);
  }
  std::array<int, 3> claims{};
  for (Position edge : edges)
  {
    // A column through a whole period is the same at any depth.
    edge[2] = takesWholeDepth && looksAlongEdge ? 0 : edge[2];
    const std::size_t last = edge[2] != 0 ? 2 : edge[1] != 0 ? 1 : 0;
    if (edge[last] != 0 && last < gridAxes)
    {
      // Two edges that end on one axis have no common period along it.
      repeats[last] = ++claims[last] == 1 ? scaled(edge, edge[last] < 0 ? -1 : 1) : Position{};
    }
  }
  // An image that is moved along an open axis could miss the grid.
  for (std::size_t row = 1; row < 3; ++row)
  {
    for (std::size_t axis = 0; axis < row; ++axis)
    {
      repeats[row] = repeats[row][axis] == 0 || repeatsAlong(axis) ? repeats[row] : Position{};
    }
  }
}

Frame::Frame(const View& gridView, const ProjectionParameters& parameters, const Bounds& kernels,
  double largestRadius)
  : view(gridView)
{
  std::copy(parameters.resolution.begin(), parameters.resolution.end(), grid.cells.begin());
  const Bounds covered = parameters.region
    ? boundsAlong(view.axes, Bounds::from(*parameters.region))
    : boundsOfAllMass(view, grid.cells, kernels);
  start = covered.lower;
  double images = 1;
  for (std::size_t axis = 0; axis < view.gridAxes; ++axis)
  {
    grid.spacing[axis] = covered.extent(axis) / grid.cells[axis];
    const double farthestEnd = greater(-covered.lower[axis], covered.upper[axis]);
    if (!(grid.spacing[axis] > 1e-14 * farthestEnd && std::isnormal(grid.measure())))
    {
      throw Error(text("The grid would run from ", covered.lower[axis], " to ", covered.upper[axis],
        " along its axis ", axis + 1, ", which cannot be divided into ", grid.cells[axis],
        " cells. Set Region to a box around the particles, or rescale the data."));
    }
    images *= view.repeatsAlong(axis)
      ? (covered.extent(axis) + 2 * largestRadius) / view.repeats[axis][axis]
      : 1;
  }
  if (images > kMostImages)
  {
    throw Error(
      text("The grid and a support radius of ", largestRadius, " span more than ", kMostImages,
        " images of the periodic box. Check that the radius, Region and PeriodicBox have "
        "the same unit."));
  }
  if (view.gridAxes == 2)
  {
    start[2] += covered.extent(2) / 2;
  }
  if (view.gridAxes == 2 && parameters.region)
  {
    nearest = covered.lower[2];
    farthest = covered.upper[2];
  }
  grid.axes = view.axes;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    accumulate(grid.origin, start[axis], view.axes[axis]);
  }
}

} // namespace spindrift::projection

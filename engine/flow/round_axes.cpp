// A body is round about an axis if the push of its voxels has hardly any lever about it. So facets
// that are too small for the water to feel do not count.
#include "engine/flow/round_axes.h"

namespace spindrift::flow
{
namespace
{

using Matrix = MatrixOf<double>;

/// Of the mean squared lever, over the mean squared distance from the axis. An ellipse has this
/// much if its axes differ by 1.4 %.
constexpr double kMostLeverage = 1e-4;

constexpr Matrix kIdentity = RigidMap<double>{}.rotation;

Matrix sumOf(const Matrix& a, double scale, const Matrix& b)
{
  return { a[0] + scale * b[0], a[1] + scale * b[1], a[2] + scale * b[2] };
}

Matrix productOf(const Matrix& a, const Matrix& b)
{
  return { transposeTimes(b, a[0]), transposeTimes(b, a[1]), transposeTimes(b, a[2]) };
}

Matrix outerSquareOf(const Position& a)
{
  return { a[0] * a, a[1] * a, a[2] * a };
}

/// Takes the eigenvalues under 1/2 to 0 and the others to 1, by McWeeny's iteration.
Matrix nearestProjectionTo(Matrix matrix)
{
  for (int round = 0; round < 8; ++round)
  {
    const Matrix square = productOf(matrix, matrix);
    matrix = sumOf(square, 2, sumOf(square, -1, productOf(square, matrix)));
  }
  return matrix;
}

} // namespace

void findRoundAxes(Scene& scene)
{
  const Voxels voxels = scene.voxelsAt(scene.voxelGrids.data(), scene.voxels.data());
  std::vector<Matrix> levers(scene.bodies.size());
  std::vector<Matrix> limits(scene.bodies.size());
  for (const Patch& patch : scene.patches)
  {
    const int group = scene.solids[patch.solid].group;
    if (const int body = group - kFirstBodyGroup; body >= 0 && voxels.fill(group))
    {
      const Vector place = patch.place + static_cast<float>(scene.clearance) * unitOf(patch.area);
      const Position push = widened(voxels.sumsAt(group, place, {}).push);
      const Position arm = widened(place);
      const double area = lengthOf(widened(patch.area));
      const double weight = dot(push, push) > 0 ? area / dot(push, push) : 0;
      levers[body] = sumOf(levers[body], weight, outerSquareOf(cross(arm, push)));
      limits[body] = sumOf(
        limits[body], -kMostLeverage * area, sumOf(outerSquareOf(arm), -dot(arm, arm), kIdentity));
    }
  }
  for (std::size_t body = 0; body < scene.bodies.size(); ++body)
  {
    if (voxels.fill(kFirstBodyGroup + static_cast<int>(body)))
    {
      scene.bodies[body].roundAxes = nearestProjectionTo(
        productOf(limits[body], inverseOfSymmetric(sumOf(limits[body], 1, levers[body]))));
    }
  }
}

} // namespace spindrift::flow

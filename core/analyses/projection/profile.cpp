#include "core/analyses/projection/profile.h"

#include <numeric>

namespace spindrift::projection
{
namespace
{

constexpr int kRadialSteps = 256;
constexpr int kStepsInColumn = 32;

/// A function of the radius, by its values at kRadialSteps + 1 radii from 0 to 1.
using Radial = std::vector<double>;

double radiusAt(int step)
{
  return static_cast<double>(step) / kRadialSteps;
}

Radial shapeOf(Kernel kernel, bool asColumn)
{
  Radial shape(kRadialSteps + 1, 0);
  for (int step = 0; step < kRadialSteps; ++step)
  {
    const double squared = power<2>(radiusAt(step));
    const double slice = std::sqrt(1 - squared) / kStepsInColumn;
    for (int depth = 0; asColumn && depth < kStepsInColumn; ++depth)
    {
      shape[step] += slice * kernelShape(kernel, squared + power<2>((depth + 0.5) * slice), 1.0);
    }
    shape[step] = asColumn ? shape[step] : kernelShape(kernel, squared, 1.0);
  }
  return shape;
}

double valueAt(const Radial& shape, double radius)
{
  const double place = lesser(radius, 1.0) * kRadialSteps;
  const int step = lesser(static_cast<int>(place), kRadialSteps - 1);
  return shape[step] + (place - step) * (shape[step + 1] - shape[step]);
}

/// The integral over the unit ball of a fitted profile times r^exponent.
double momentOf(const FittedProfile& profile, int axes, int exponent)
{
  constexpr int steps = 2048;
  double sum = 0;
  for (int step = 0; step < steps; ++step)
  {
    const double radius = (step + 0.5) / steps;
    sum +=
      profile.at(static_cast<float>(1 - radius * radius)) * std::pow(radius, axes - 1 + exponent);
  }
  return axes * unitBall(axes) * sum / steps;
}

/// Fits t^2 p(t) to the shape's root by least squares. The root is also the weight, which is midway
/// between the absolute error of the shape and that of its root.
FittedProfile fitTo(const Radial& shape, int axes)
{
  constexpr int terms = FittedProfile::kTerms;
  std::array<std::array<double, terms + 1>, terms> equations{};
  for (int step = 0; step < kRadialSteps; ++step)
  {
    const double root = std::sqrt(greater(shape[step], 0.0));
    const double t = 1 - power<2>(radiusAt(step));
    std::array<double, terms + 1> sample{ t * t };
    for (int term = 1; term <= terms; ++term)
    {
      sample[term] = term < terms ? t * sample[term - 1] : root;
    }
    for (int row = 0; row < terms; ++row)
    {
      for (int column = 0; column <= terms; ++column)
      {
        equations[row][column] += root * sample[row] * sample[column];
      }
    }
  }
  // The normal equations are positive definite, so the elimination needs no pivoting.
  for (int pivot = 0; pivot < terms; ++pivot)
  {
    for (int row = 0; row < terms; ++row)
    {
      const double factor = row == pivot ? 0 : equations[row][pivot] / equations[pivot][pivot];
      for (int column = 0; column <= terms; ++column)
      {
        equations[row][column] -= factor * equations[pivot][column];
      }
    }
  }
  FittedProfile profile{};
  for (int term = 0; term < terms; ++term)
  {
    profile.terms[term] = static_cast<float>(equations[term][terms] / equations[term][term]);
  }
  profile.integral = static_cast<float>(momentOf(profile, axes, 0));
  profile.variance = momentOf(profile, axes, 2) / profile.integral / axes;
  return profile;
}

std::vector<double> accumulated(const Radial& shape, int axes)
{
  const int steps = tableSteps(axes);
  const std::array<int, 4> strides{ 1, steps + 1, power<2>(steps + 1), power<3>(steps + 1) };
  const auto indexAlong = [&](int axis, int node) { return node / strides[axis] % (steps + 1); };
  std::vector<double> table(strides[axes]);
  // Each node starts with the mass of the cell that ends at it, by the midpoint rule.
  for (int node = 0; node < strides[axes]; ++node)
  {
    double squared = 0;
    for (int axis = 0; axis < axes; ++axis)
    {
      const int index = indexAlong(axis, node);
      squared += index > 0 ? power<2>((index - 0.5) / steps) : 1;
    }
    table[node] = valueAt(shape, std::sqrt(squared));
  }
  const double whole = (1 << axes) * std::accumulate(table.begin(), table.end(), 0.0);
  for (int axis = 0; axis < axes; ++axis)
  {
    for (int node = 0; node < strides[axes]; ++node)
    {
      table[node] /= axis == 0 ? whole : 1;
      table[node] += indexAlong(axis, node) > 0 ? table[node - strides[axis]] : 0;
    }
  }
  return table;
}

} // namespace

Profile::Profile(Kernel kernel, int dimension, int axes)
{
  const Radial shape = shapeOf(kernel, dimension > axes);
  fitted = fitTo(shape, axes);
  cumulative = accumulated(shape, axes);
}

} // namespace spindrift::projection

#include "engine/argument_checks.h"

#include "core/kernels.h"

namespace spindrift
{
namespace
{

void checkLength(double length, const std::string& name)
{
  require(length >= 0 && length < kInfinity, name, length, "a finite length that is not negative");
  require(length == 0 || (length >= kMinimumRadius && length <= kMaximumRadius), name, length,
    text("between ", kMinimumRadius, " and ", kMaximumRadius, ": rescale the data"));
}

void checkPositive(double value, const std::string& name)
{
  require(value > 0 && value < kInfinity, name, value, "positive and finite");
}

} // namespace

void refuseDeviceMemory(bool usesDeviceMemory)
{
  if (usesDeviceMemory)
  {
    throw Error("An array is in device memory, and the job runs on the CPU. Set Backend to GPU, "
                "or pass host memory.");
  }
}

void checkCloud(const Cloud& cloud)
{
  checkPointCount(cloud.size());
  checkArray(cloud.coordinates, 3 * cloud.size(), "coordinates");
  checkOptionalArray(cloud.roles, cloud.size(), "roles");
}

void checkBox(const PeriodicBox& box)
{
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    const double lower = box.bounds[2 * axis];
    const double upper = box.bounds[2 * axis + 1];
    if (box.periodic[axis] && !(upper > lower && upper - lower < kInfinity))
    {
      throw Error(text("PeriodicBox runs from ", lower, " to ", upper, " in ", "xyz"[axis],
        ". Give that axis the finite bounds of the simulation's box, or turn Periodic off for "
        "it."));
    }
  }
}

void checkSearch(const SearchParameters& parameters, std::size_t points)
{
  switch (parameters.criterion)
  {
    case Criterion::Radius:
      checkLength(parameters.radius, parameters.radiusName);
      break;
    case Criterion::Contact:
      checkLength(parameters.skin, "Skin");
      checkArray(parameters.radii, points, parameters.radiusName);
      break;
    case Criterion::Support:
      checkPositive(parameters.radiusScale, "SupportRadiusScale");
      checkArray(parameters.radii, points, parameters.radiusName);
      break;
    default:
      throw Error(text("Criterion ", static_cast<int>(parameters.criterion), " does not exist."));
  }
  checkBox(parameters.box);
  require(parameters.maximumMeanNeighbors > 0, "MaximumMeanNeighbors",
    parameters.maximumMeanNeighbors, "positive");
}

void checkDensity(
  const DensityParameters& density, const SearchParameters& search, std::size_t points)
{
  if (search.criterion == Criterion::Contact)
  {
    throw Error("Contact gives no support radius. For a density, use Criterion Radius or Support.");
  }
  if (search.criterion == Criterion::Radius)
  {
    checkPositive(search.radius, search.radiusName);
  }
  const int kernel = static_cast<int>(density.kernel);
  require(kernel >= 0 && kernel < kKernelCount, "Kernel", kernel,
    text("from 0 (Cubic Spline) to ", kKernelCount - 1, " (Poly6)"));
  require(density.dimension >= 0 && density.dimension <= 3, "Dimension", density.dimension,
    "0 (Auto), 1, 2 or 3");
  checkOptionalArray(density.masses, points, density.massName);
  if (sizeOf(density.masses) == 0)
  {
    checkPositive(density.mass, density.massName);
  }
}

void checkPairOutputs(const PairOutputs& outputs, Criterion criterion, std::size_t pairs)
{
  if (criterion == Criterion::Support)
  {
    throw Error("Criterion Support is not symmetric, so it has no pairs. Ask for the table.");
  }
  if (criterion != Criterion::Contact && sizeOf(outputs.overlaps) > 0)
  {
    throw Error("Overlaps exist under Criterion Contact only.");
  }
  checkArray(outputs.pairs, pairs, "pairs");
  checkOptionalArray(outputs.distances, pairs, "distances");
  checkOptionalArray(outputs.overlaps, pairs, "overlaps");
  checkOptionalArray(outputs.crossesBoundary, pairs, "crossesBoundary");
}

} // namespace spindrift

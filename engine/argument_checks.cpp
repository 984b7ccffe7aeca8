#include "engine/argument_checks.h"

#include "core/search/type_cutoffs.h"
#include "spindrift/analysis.h"
#include "spindrift/kernels.h"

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

void checkTiltedBox(const PeriodicBox& box)
{
  constexpr double mostSkew = 1000;
  const Periods periods(box);
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    const double length = std::sqrt(squaredLength(periods.edges[axis]));
    if (box.periodic[axis] &&
      !(length >= kMinimumRadius && length <= kMaximumRadius &&
        length <= mostSkew * periods.length[axis]))
    {
      const auto edge = [&](std::size_t index)
      {
        const Position& vector = (*box.edges)[index];
        return text("(", vector[0], ", ", vector[1], ", ", vector[2], ")");
      };
      throw Error(text("The periodic box has the edges ", edge(0), ", ", edge(1), " and ", edge(2),
        ". A periodic edge must be finite, not zero, and at most ", mostSkew,
        " times as long as the box is wide across it. Check the file's cell, or PeriodicBox and "
        "PeriodicTilt."));
    }
  }
  if (!isFinite(originOf(box)))
  {
    throw Error("The corner of the tilted box is not finite. Check PeriodicBox.");
  }
}

void checkTypeCutoffs(const SearchParameters& parameters, std::size_t points)
{
  if (parameters.criterion != Criterion::Radius)
  {
    throw Error("TypeCutoffs need the Criterion Radius, with the largest cutoff as the radius.");
  }
  checkArray(parameters.types, points, "types");
  TabulatedCutoffs{ parameters };
}

void checkDimension(int dimension)
{
  require(dimension >= 0 && dimension <= 3, "Dimension", dimension, "0 (Auto), 1, 2 or 3");
}

void checkCriterion(const char* analysis, Criteria allowed, const SearchParameters& search)
{
  if (!search.typeCutoffs.empty())
  {
    throw Error(text(analysis, " does not take TypeCutoffs. Only pairs and clusters do."));
  }
  const Criterion criterion = search.criterion;
  if ((allowed & criteriaOf(criterion)) != 0)
  {
    return;
  }
  constexpr std::array names{ "Radius", "Contact", "Support", "Nearest" };
  std::string choices;
  for (std::size_t index = 0; index < names.size(); ++index)
  {
    choices +=
      (allowed & criteriaOf(index)) == 0 ? "" : text(choices.empty() ? "" : " or ", names[index]);
  }
  throw Error(text(criterion == Criterion::Contact && allowed == kBallCriteria
      ? "Contact gives no support radius. "
      : "",
    analysis, " does not take the Criterion ", names.at(static_cast<std::size_t>(criterion)),
    ". Use ", choices, "."));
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
  if (isTilted(box))
  {
    checkTiltedBox(box);
    return;
  }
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
  if (!parameters.typeCutoffs.empty())
  {
    checkTypeCutoffs(parameters, points);
  }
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
    case Criterion::Nearest:
      require(parameters.neighbors > 0 && !(parameters.neighbors > parameters.maximumMeanNeighbors),
        parameters.radiusName, parameters.neighbors,
        text("from 1 to MaximumMeanNeighbors, which is ", parameters.maximumMeanNeighbors));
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
  if (search.criterion == Criterion::Radius)
  {
    checkPositive(search.radius, search.radiusName);
  }
  const int kernel = static_cast<int>(density.kernel);
  require(kernel >= 0 && kernel < kKernelCount, "Kernel", kernel,
    text("from 0 (Cubic Spline) to ", kKernelCount - 1, " (Poly6)"));
  checkDimension(density.dimension);
  checkOptionalArray(density.masses, points, density.massName);
  if (sizeOf(density.masses) == 0)
  {
    checkPositive(density.mass, density.massName);
  }
}

void checkPairOutputs(const PairOutputs& outputs, Criterion criterion, std::size_t pairs)
{
  if (!isSymmetric(criterion))
  {
    throw Error(
      "Criterion Support is not symmetric, nor is Nearest, so it has no pairs. Ask for the table.");
  }
  if (criterion != Criterion::Contact && sizeOf(outputs.overlaps) > 0)
  {
    throw Error("Overlaps exist under Criterion Contact only.");
  }
  checkArray(outputs.pairs, pairs, "pairs");
  checkOptionalArray(outputs.distances, pairs, "distances");
  checkOptionalArray(outputs.overlaps, pairs, "overlaps");
  checkOptionalArray(outputs.crossesBoundary, pairs, "crossesBoundary");
  checkOptionalArray(outputs.shifts, pairs, "shifts");
}

void checkVolumes(
  const VolumeParameters& volumes, const SearchParameters& search, std::size_t points)
{
  checkCriterion("An SPH sum", kBallCriteria, search);
  checkDensity(volumes.sph, search, points);
  checkOptionalArray(volumes.densities, points, volumes.densityName);
  checkOptionalArray(volumes.volumes, points, "volumes");
}

void checkField(const FieldInput& field, std::size_t points)
{
  require(field.components >= 1, "A field's number of components", field.components, "at least 1");
  checkArray(field.values, points * field.components, "A field");
}

void checkAnalysis(const AnalysisJob& job, const SearchParameters& search, std::size_t points)
{
  checkCriterion(job.name, job.criteria, search);
  if (job.needs == Needs::Masses)
  {
    checkDensity(job.weights.sph, search, points);
  }
  else if (job.needs == Needs::Volumes)
  {
    checkVolumes(job.weights, search, points);
  }
  else
  {
    checkDimension(job.weights.sph.dimension);
  }
  job.code().check(job.arrays, search);
  for (const AnalysisArray& array : job.arrays)
  {
    const int most =
      array.isReduction() ? ReductionArray::kMostEntries : std::numeric_limits<int>::max();
    require(array.components >= 1 && array.components <= most,
      text("The number of ", array.isReduction() ? "entries" : "components", " of ", array.name),
      array.components, text("from 1 to ", most));
    if (array.size > 0 || array.use == AnalysisArray::Use::Input)
    {
      array.visit([&](const auto& span) { checkArray(span, array.sizeFor(points), array.name); });
    }
  }
  require(job.sweeps >= 1, text("The number of sweeps of ", job.name), job.sweeps, "at least 1");
}

void checkClusters(
  const ClusterOutputs& outputs, PointId minimumSize, Criterion criterion, std::size_t points)
{
  if (!isSymmetric(criterion))
  {
    throw Error("Criterion Support is not symmetric, nor is Nearest, so it has no clusters. Use "
                "Radius or Contact.");
  }
  require(minimumSize >= 1, "MinimumSize", minimumSize, "at least 1");
  // The sorts that number the clusters need a table with two more entries than there are points.
  checkPointCount(points + 2);
  checkOptionalArray(outputs.ids, points, "ids");
  checkOptionalArray(outputs.sizes, points, "sizes");
}

void checkMesh(const MeshParameters& parameters)
{
  constexpr int mostIterations = 100;
  checkLength(parameters.cellSize, "CellSize");
  checkPositive(parameters.isoValue, "IsoValue");
  require(parameters.smoothingIterations >= 0 && parameters.smoothingIterations <= mostIterations,
    "SmoothingIterations", parameters.smoothingIterations, text("from 0 to ", mostIterations));
  require(parameters.memoryLimit > 0, "memoryLimit", parameters.memoryLimit, "positive");
}

void checkMeshOutputs(const MeshOutputs& outputs, const MeshSize& size)
{
  checkArray(outputs.points, 3 * size.points, "points");
  checkArray(outputs.normals, 3 * size.points, "normals");
  checkArray(outputs.cells, size.pointsPerCell * size.cells, "cells");
}

void checkResample(
  const ResampleParameters& parameters, const Cloud& targets, const ResampleOutputs& outputs)
{
  checkCloud(targets);
  checkArray(outputs.weights, targets.size(), "weights");
  require(outputs.fields.size() == parameters.fields.size(), "The number of output fields",
    static_cast<double>(outputs.fields.size()),
    text(parameters.fields.size(), ", as for the inputs"));
  for (std::size_t field = 0; field < outputs.fields.size(); ++field)
  {
    checkArray(outputs.fields[field], targets.size() * parameters.fields[field].components,
      text("Output field ", field));
  }
}

} // namespace spindrift

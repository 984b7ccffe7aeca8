#include "core/base/value_checks.h"

#include "spindrift/analysis.h"
#include "spindrift/detail/text.h"
#include "spindrift/errors.h"

#include <algorithm>

namespace spindrift
{

void checkValues(const ValueSurvey& survey, const std::string& name)
{
  if (survey.firstBadId != ValueSurvey::kNone)
  {
    throw Error(text(name, " holds ", survey.firstBadValue, " at point ", survey.firstBadId,
      ". Its values must be finite and not negative: mend them, or choose another array."));
  }
}

void checkDensities(const ValueSurvey& survey, const std::string& name)
{
  if (survey.zeros > 0)
  {
    throw Error(text(name, " is 0 at ", survey.zeros,
      " points, which leaves them no volume. Remove those, or choose no array to have it summed."));
  }
}

void checkRadii(const ValueSurvey& survey, const SearchParameters& parameters)
{
  checkValues(survey, parameters.radiusName);
  const bool support = !isSymmetric(parameters.criterion);
  const double scale = parameters.criterion == Criterion::Support ? parameters.radiusScale : 1;
  const bool tooLarge = scale * survey.largest > kMaximumRadius;
  if (tooLarge || (support && scale * survey.smallestPositive < kMinimumRadius))
  {
    throw Error(text(parameters.radiusName, " gives a radius of ",
      scale * (tooLarge ? survey.largest : survey.smallestPositive), ", outside ", kMinimumRadius,
      " to ", kMaximumRadius, ". Rescale the data."));
  }
}

void checkHasNeighbors(const SearchParameters& parameters, std::int64_t particles)
{
  if (parameters.neighbors >= particles)
  {
    const bool isUnnamed = parameters.radiusName == SearchParameters().radiusName;
    throw Error(text(isUnnamed ? "neighbors" : parameters.radiusName, " is ", parameters.neighbors,
      ", and the input has only ", particles,
      " particles that count as neighbors. Ask for fewer than that, or give a radius."));
  }
}

void checkBoxFitsRadius(const SearchParameters& parameters, double largestRadius)
{
  const Periods periods(parameters.box);
  if (!periods.isShortFor(largestRadius))
  {
    return;
  }
  const auto axis =
    std::min_element(periods.length.begin(), periods.length.end()) - periods.length.begin();
  throw Error(text("PeriodicBox is ", periods.narrowest(),
    periods.isTilted ? " wide across its faces in " : " long in ", "xyz"[axis], ", and ",
    parameters.radiusName, " reaches ", largestRadius,
    ". A periodic axis must be longer than twice the radius, except for pairs and densities: use a "
    "smaller radius or a longer box, or turn Periodic off for that axis."));
}

void checkTurns(const PeriodicBox& box, const CloudSummary& cloud)
{
  constexpr double mostTurns = 5e8;
  const Periods periods(box);
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    const double farthest = greater(-cloud.bounds[2 * axis], cloud.bounds[2 * axis + 1]);
    if (farthest > mostTurns / periods.skew() * periods.narrowest())
    {
      throw Error(text("A point is ", farthest, " from the origin in ", "xyz"[axis],
        ", which is too far to count its images in a periodic box that is ", periods.narrowest(),
        " wide. Remove such points, or move the cloud nearer to the origin."));
    }
  }
}

void checkBoxFitsCloud(const SearchParameters& parameters, const CloudSummary& cloud)
{
  constexpr double mostImages = 1e6;
  if (!parameters.allowsShortBox)
  {
    checkBoxFitsRadius(parameters, cloud.largestRadius);
  }
  const Periods periods(parameters.box);
  if (!periods.isTilted && !periods.isShortFor(cloud.largestRadius))
  {
    return;
  }
  checkTurns(parameters.box, cloud);
  double images = 1;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    images *= 1 + 2 * cloud.largestRadius / periods.length[axis];
  }
  if (images > mostImages)
  {
    throw Error(text("PeriodicBox is only ", periods.narrowest(), " wide, and ",
      parameters.radiusName, " reaches ", cloud.largestRadius, ". That spans more than ",
      mostImages, " images of the box. Check that both have the same unit."));
  }
}

void refuseOutOfRange(const std::string& quantity, bool isFloat)
{
  throw Error(text("A ", quantity, " is outside the range of ", isFloat ? "float" : "double",
    ". Rescale the data", isFloat ? ", or use points in double precision." : "."));
}

void refuseValueOf(const AnalysisArray& array)
{
  if (array.isReduction())
  {
    throw Error(text("The analysis has added to an entry of ", array.name,
      " that does not exist. Its entries run from 0 to ", array.components - 1, "."));
  }
  refuseOutOfRange(text("value of ", array.name), array.type == AnalysisArray::Type::Float);
}

} // namespace spindrift

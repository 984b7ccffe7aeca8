#include "core/base/value_checks.h"

#include "spindrift/analysis.h"
#include "spindrift/detail/text.h"
#include "spindrift/errors.h"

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
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    if (periods.length[axis] <= 2 * largestRadius)
    {
      throw Error(text("PeriodicBox is ", periods.length[axis], " long in ", "xyz"[axis], ", and ",
        parameters.radiusName, " reaches ", largestRadius,
        ". A periodic axis must be longer than twice the radius: use a smaller radius or a longer "
        "box, or turn Periodic off for that axis."));
    }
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

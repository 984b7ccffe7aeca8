#include "engine/water/water_view.h"

#include "engine/argument_checks.h"
#include "spindrift/require.h"

namespace spindrift::water
{
namespace
{

std::string wordsFor(const Position& vector)
{
  return text("(", vector[0], ", ", vector[1], ", ", vector[2], ")");
}

/// The most that a support radius may exceed the geometric mean of those that a measurement uses.
constexpr double kMostSupportRatio = 16;

struct SupportSurvey
{
  SupportSurvey operator+(const SupportSurvey& other) const
  {
    return { range + other.range, exponents + other.exponents, count + other.count };
  }

  /// The geometric mean, to within a factor of 1.5.
  double typical() const { return std::exp2(exponents / count + 0.5); }

  Range range;
  double exponents = 0;
  double count = 0;
};

} // namespace

void refuseNonFinite(const char* what, std::size_t id)
{
  throw Error(text("The ", what, " of point ", id,
    " is not finite. Mend the values, or remove such points with Threshold."));
}

void checkFinite(const Position& vector, const std::string& name)
{
  if (!isFinite(vector))
  {
    throw Error(text(name, " is ", wordsFor(vector), ". It must be three finite numbers."));
  }
}

WaterView::WaterView(const WaterFrame& frame)
  : frame_(frame)
  , cloud_(viewOf(frame.cloud))
  , supports_(positive(frame.supports, "support radius"))
  , masses_(positive(frame.masses, "mass"))
  , densities_(positive(frame.densities, "density"))
  , isPeriodic_(spindrift::isPeriodic(frame.box))
  , progress_(frame.execution.progress)
{
  checkCloud(frame.cloud);
  checkBox(frame.box);
  if (anyOnDevice(frame.cloud.coordinates, frame.cloud.roles))
  {
    throw Error("The cloud is in device memory. Water is measured in host arrays.");
  }
  const int kernel = static_cast<int>(frame.kernel);
  require(kernel >= 0 && kernel < kKernelCount, "Kernel", kernel, "one of the kernels");
  periods_ = Periods(frame.box);
  normalization_ = kernelNormalization(frame.kernel, dimension());
}

void WaterView::Positive::refuse(std::size_t id, double value) const
{
  throw Error(text("The ", name, values ? text(" of point ", id) : "", " is ", value,
    ". It must be positive and finite."));
}

WaterView::Positive WaterView::positive(const ScaledValues& given, const char* name) const
{
  return { given.scale, sizeOf(given.values) > 0 ? checked(given.values, 1, name) : RealReader(),
    name };
}

RealReader WaterView::checked(
  const RealInput& values, int components, const std::string& name) const
{
  checkArray(values, cloud_.size * components, name);
  if (onDevice(values))
  {
    throw Error(text(name, " is in device memory. Water is measured in host arrays."));
  }
  return readerOf(values);
}

Range WaterView::supports() const
{
  if (frame_.gather.sum(int{ static_cast<bool>(supports_.values) }) == 0)
  {
    return { support(0), support(0) };
  }
  return sum<Range>(
    [&](Range& range, std::size_t id) {
      range = cloud_.is(id, kCounted) ? range + Range{ support(id), support(id) } : range;
    });
}

Range WaterView::supportsOf(const std::function<bool(const Position&, double)>& mayReach) const
{
  if (frame_.gather.sum(int{ static_cast<bool>(supports_.values) }) == 0)
  {
    return supports();
  }
  const auto survey = sum<SupportSurvey>(
    [&](SupportSurvey& some, std::size_t id)
    {
      if (isFluid(id) && cloud_.is(id, kCounted) &&
        (isPeriodic_ || mayReach(cloud_.position(id), support(id))))
      {
        some = some + SupportSurvey{ { support(id), support(id) }, std::logb(support(id)), 1 };
      }
    });
  if (survey.count > 0 && survey.range.most > kMostSupportRatio * survey.typical())
  {
    throw Error(text("A particle with a support radius of ", survey.range.most,
      " reaches the place of measurement, where most radii are less than a tenth of that. Remove "
      "such strays with Threshold, or set one SupportRadius."));
  }
  return survey.range;
}

Position WaterView::inPlane(const Position& place) const
{
  const auto& plane = frame_.plane;
  return plane ? along(place, plane->offset - dot(plane->normal, place), plane->normal) : place;
}

Position WaterView::directionOf(const Position& direction, const std::string& name) const
{
  checkFinite(direction, name);
  const auto& plane = frame_.plane;
  const Position within =
    plane ? along(direction, -dot(plane->normal, direction), plane->normal) : direction;
  if (!(lengthOf(within) > 1e-6 * lengthOf(direction)))
  {
    throw Error(text(name, " is ", wordsFor(direction), ". It must be a direction",
      plane ? " within the plane of the 2-D run." : "."));
  }
  return unit(within);
}

Edges WaterView::axesAlong(const Position& first) const
{
  const Position last =
    frame_.plane ? frame_.plane->normal : unit(cross(first, axisMostAcross(first)));
  return { first, cross(last, first), last };
}

} // namespace spindrift::water

#include "engine/flow/timing.h"

#include "spindrift/require.h"

#include <algorithm>
#include <cmath>

namespace spindrift::flow
{
namespace
{

/// The fraction of a smoothing length that a wave may cross in one step. With one evaluation per
/// step, a wave becomes unstable once its phase advances by 0.58 radians per step, and the waves of
/// water in a corner have high frequencies.
constexpr double kCourant = 0.3;

constexpr double kFewestSamplesPerFrame = 10;
constexpr double kMostStepsPerSample = 8;

constexpr double kMostFrames = 1e6;
constexpr double kMostStepsPerFrame = 1e7;

/// The largest of 1, 2 and 5 times a power of ten that is not above the value.
double roundDown(double value)
{
  const double exponent = std::floor(std::log10(value));
  // Dividing by an exact power of ten gives the same double as the decimal literal would.
  const auto scaled = [&](double digit)
  { return exponent < 0 ? digit / std::pow(10.0, -exponent) : digit * std::pow(10.0, exponent); };
  return scaled(value >= scaled(5) ? 5 : value >= scaled(2) ? 2 : 1);
}

} // namespace

double longestStepFor(double smoothingLength, double soundSpeed, double speed)
{
  return kCourant * smoothingLength / (soundSpeed + speed);
}

Timing divideTime(double frameInterval, double longestStep, double soundSpeed)
{
  const double steps = std::ceil(frameInterval / longestStep);
  if (!(steps <= kMostStepsPerFrame))
  {
    throw Error(text("A frame would take ", steps, " steps, and the limit is ", kMostStepsPerFrame,
      ". FrameInterval is ", frameInterval, " and SoundSpeed is ", soundSpeed, ": lower either."));
  }
  const double perSample =
    std::clamp(std::floor(steps / kFewestSamplesPerFrame), 1.0, kMostStepsPerSample);
  return { frameInterval,
    static_cast<std::int64_t>(std::max(kFewestSamplesPerFrame, std::ceil(steps / perSample))),
    static_cast<std::int64_t>(perSample) };
}

std::int64_t countFrames(double endTime, double frameInterval)
{
  // The margin keeps rounding from adding a frame if the end time is a whole number of intervals.
  const double lastFrame = std::ceil(endTime / frameInterval * (1 - 1e-12));
  if (!(lastFrame < kMostFrames))
  {
    throw Error(
      text("EndTime is ", endTime, " and FrameInterval is ", frameInterval, ", which gives ",
        lastFrame + 1, " frames. The limit is ", kMostFrames, ": use a longer FrameInterval."));
  }
  return static_cast<std::int64_t>(lastFrame) + 1;
}

double usualFrameInterval(double depth, double gravity)
{
  return roundDown(0.05 * std::sqrt(depth / gravity));
}

std::string whyUnstable(double soundSpeed, double speed, double smoothingRatio)
{
  const double enough = 5 * speed;
  return soundSpeed < enough
    ? text("SoundSpeed is ", soundSpeed, " m/s, too low for this water: give at least ", enough,
        ", or 0 for automatic.")
    : text("The likely cause is too few neighbors, or water that is crushed between solids: raise "
           "SmoothingRatio from ",
        smoothingRatio, ", or use a smaller Spacing.");
}

} // namespace spindrift::flow

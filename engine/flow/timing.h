// The time step is fixed, so it needs no readback from the device, and every frame and sample falls
// on a step.
#pragma once

#include "core/flow/scene.h"

#include <string>

namespace spindrift::flow
{

struct Timing
{
  double frameInterval = 0;
  std::int64_t samplesPerFrame = 0;
  std::int64_t stepsPerSample = 0;

  std::int64_t stepsPerFrame() const { return samplesPerFrame * stepsPerSample; }
  double timeStep() const { return frameInterval / static_cast<double>(stepsPerFrame()); }
};

/// For water that is never faster than `speed`.
double longestStepFor(double smoothingLength, double soundSpeed, double speed);

/// Throws if a frame would take too many steps. `soundSpeed` is for the message.
Timing divideTime(double frameInterval, double longestStep, double soundSpeed);

/// From time 0 through the first frame at or past the end time. Throws if there are too many.
std::int64_t countFrames(double endTime, double frameInterval);

/// A round interval in which water of this depth moves visibly, but not far.
double usualFrameInterval(double depth, double gravity);

/// The likely cause of an instability, and its remedy.
std::string whyUnstable(double soundSpeed, double speed, double smoothingRatio);

} // namespace spindrift::flow

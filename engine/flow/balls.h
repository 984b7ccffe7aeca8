#pragma once

#include "core/flow/scene.h"

namespace spindrift::flow
{

/// A radius, in spacings. Balls of this size overlap enough to stop any tip.
constexpr float kLargestBall = 0.6F;

/// Gives the floating bodies their balls, and their patches a depth.
void fitBalls(Scene& scene);

} // namespace spindrift::flow

#pragma once

#include "core/flow/scene.h"

namespace spindrift::flow
{

/// Gives the floating bodies their balls, and their patches a depth.
void fitBalls(Scene& scene);

} // namespace spindrift::flow

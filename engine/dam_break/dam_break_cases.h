#pragma once

#include "spindrift/dam_break_plan.h"

namespace spindrift
{

/// A case's geometry, and its default for each of the parameters that may be left 0.
struct CaseDefaults
{
  DamBreakSetup setup;
  double endTime = 0;
};

/// Throws if there is no such case, or if a custom geometry makes no sense.
CaseDefaults defaultsOf(const DamBreakParameters& parameters);

} // namespace spindrift

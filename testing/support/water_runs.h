// A fixture that runs a water simulation on each back end.
#pragma once

#include "testing/support/backends.h"
#include "testing/support/water_scenes.h"

namespace spindrift::test
{

constexpr double kWeight = kWaterDensity * kGravity;

class WaterRuns : public OnEachBackend
{
protected:
  struct Outcome
  {
    WaterSimulationPlan plan;
    SimulatedFrame last;
    std::vector<GaugeSample> samples;
  };

  Outcome run(WaterSimulationParameters given, double spacing, double endTime)
  {
    given.spacing = spacing;
    given.frameInterval = endTime;
    const WaterScene scene(given);
    WaterSimulation simulation(scene, execution());
    return { scene.plan(), simulation.frame(1), simulation.gauges(1) };
  }

  static double lateForce(const Outcome& outcome, std::size_t solid, std::size_t axis)
  {
    return lateMean(
      outcome.samples, [=](const GaugeSample& sample) { return sample.forces[solid][axis]; });
  }

  static double lateHeight(const Outcome& outcome, std::size_t body)
  {
    return lateMean(
      outcome.samples, [=](const GaugeSample& sample) { return sample.positions[body][2]; });
  }
};

} // namespace spindrift::test

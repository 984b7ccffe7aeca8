#pragma once

#include "engine/flow/timing.h"
#include "engine/water_simulation/geometry.h"

namespace spindrift
{

struct SPINDRIFT_HIDDEN WaterScene::Parts
{
  flow::View view;
  std::uint64_t fingerprint;
  flow::Scene scene{};
  flow::Timing timing{};
  flow::Tiles tiles{};
  SolidCells cells{};
  WaterSimulationPlan plan{};
  std::string whyUnstable{};
  std::vector<std::string> warnings{};
};

} // namespace spindrift

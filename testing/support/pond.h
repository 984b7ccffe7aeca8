// A small scene that is quick to prepare, for tests of filling and of refusals.
#pragma once

#include "testing/support/water_scenes.h"

namespace spindrift::test
{

inline WaterSimulationParameters pond()
{
  WaterSimulationParameters given;
  given.walls = { tank(1, 0.5, 0.5) };
  given.waterLevels = { { 0.1, 0.1, 0.3 } };
  given.spacing = 0.05;
  return given;
}

template <class Change>
std::string refusalOf(const Change& change)
{
  WaterSimulationParameters given = pond();
  change(given);
  try
  {
    const WaterScene scene(given);
  }
  catch (const Error& error)
  {
    return error.what();
  }
  return "accepted";
}

} // namespace spindrift::test

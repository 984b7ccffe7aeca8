// The file of a saved run. docs/water-simulation.md has its format.
#pragma once

#include "engine/flow/time_line.h"
#include "engine/water_simulation/water_scene.h"

namespace spindrift::flow
{

/// Writes a file beside `path`, and renames it when it is on the disk.
void writeRun(const std::string& path, std::uint64_t fingerprint, const SavedRun& run);

/// Empty if there is no such file. Throws unless it is a whole run of this scene.
std::optional<SavedRun> readRun(const std::string& path, const WaterScene::Parts& parts);

} // namespace spindrift::flow

#include "cpu/free_memory.h"

#include "cpu/control_groups.h"
#include "cpu/process_limits.h"

#include <algorithm>

namespace spindrift
{

double freeHostBytes(int processes, const std::string& root)
{
  const double machine = 1024 *
    cpu::numberIn(std::filesystem::path(root) / "proc/meminfo", "MemAvailable:")
      .value_or(kInfinity);
  const double shared = std::min(machine, cpu::memoryLeftInGroups(root));
  return std::max(0.0, std::min(shared / processes, cpu::roomUnderUlimits(root.c_str())));
}

} // namespace spindrift

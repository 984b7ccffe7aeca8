#include "engine/free_memory.h"

#include "cpu/process_limits.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>

namespace spindrift
{
namespace
{

using cpu::numberIn;
using Path = std::filesystem::path;

constexpr double kKiB = 1024;

/// What the two versions of control groups call things.
struct Hierarchy
{
  const char* entry;
  const char* mount;
  const char* limit;
  const char* usage;
  std::array<const char*, 2> caches;
};

constexpr std::array<Hierarchy, 2> kHierarchies{ {
  { "::/", "sys/fs/cgroup", "memory.max", "memory.current", { "inactive_file", "active_file" } },
  { ":memory:/", "sys/fs/cgroup/memory", "memory.limit_in_bytes", "memory.usage_in_bytes",
    { "total_inactive_file", "total_active_file" } },
} };

double roomInGroup(const Hierarchy& names, const Path& group)
{
  const double limit = numberIn(group / names.limit).value_or(kInfinity);
  // Version 1 writes "none" as nearly 2^63.
  if (limit > 0x1p62)
  {
    return kInfinity;
  }
  double used = numberIn(group / names.usage).value_or(0);
  for (const char* cache : names.caches)
  {
    used -= numberIn(group / "memory.stat", cache).value_or(0);
  }
  return limit - used;
}

double roomInGroups(const Path& root)
{
  double room = kInfinity;
  std::ifstream memberships(root / "proc/self/cgroup");
  for (std::string line; std::getline(memberships, line);)
  {
    for (const Hierarchy& names : kHierarchies)
    {
      const std::string entry = names.entry;
      if (const std::size_t at = line.find(entry); at != std::string::npos)
      {
        // Any ancestor may have the limit, and a container sees its own group as the top.
        Path group = root / names.mount;
        room = std::min(room, roomInGroup(names, group));
        for (const Path& child : Path(line.substr(at + entry.size())))
        {
          room = std::min(room, roomInGroup(names, group /= child));
        }
      }
    }
  }
  return room;
}

} // namespace

double freeHostBytes(int processes, const std::string& root)
{
  const double machine =
    kKiB * numberIn(Path(root) / "proc/meminfo", "MemAvailable:").value_or(kInfinity);
  return std::max(0.0,
    std::min(
      std::min(machine, roomInGroups(root)) / processes, cpu::roomUnderUlimits(root.c_str())));
}

} // namespace spindrift

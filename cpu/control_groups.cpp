#include "cpu/control_groups.h"

#include "cpu/process_limits.h"

#include <algorithm>
#include <fstream>
#include <sstream>

namespace spindrift::cpu
{
namespace
{

using Path = std::filesystem::path;

/// The least value that limitOf(folder) gives for the process's groups and their ancestors.
template <class LimitOf>
double tightest(const Path& root, const std::string& controller, const LimitOf& limitOf)
{
  double limit = kInfinity;
  std::ifstream memberships(root / "proc/self/cgroup");
  for (std::string line; std::getline(memberships, line);)
  {
    // A line is "number:controllers:/path". Version 2 lists no controllers.
    std::istringstream fields(line.substr(line.find(':') + 1));
    std::string controllers;
    std::string path;
    std::getline(std::getline(fields, controllers, ':'), path);
    if (!controllers.empty() &&
      ("," + controllers + ",").find("," + controller + ",") == std::string::npos)
    {
      continue;
    }
    // Starts at the top of the hierarchy, since a container sees its own group there.
    Path group = root / "sys/fs/cgroup" / (controllers.empty() ? "" : controller);
    limit = std::min(limit, limitOf(group));
    for (const Path& child : Path(path).relative_path())
    {
      limit = std::min(limit, limitOf(group /= child));
    }
  }
  return limit;
}

double memoryLeftIn(const Path& group)
{
  double limit = kInfinity;
  for (const char* name : { "memory.max", "memory.high", "memory.limit_in_bytes" })
  {
    limit = std::min(limit, numberIn(group / name).value_or(kInfinity));
  }
  // Version 1 writes "no limit" as a number near 2^63.
  if (limit > 0x1p62)
  {
    return kInfinity;
  }
  const auto usedInVersion1 = numberIn(group / "memory.usage_in_bytes");
  double used = usedInVersion1 ? *usedInVersion1 : numberIn(group / "memory.current").value_or(0);
  for (const std::string cache : { "inactive_file", "active_file" })
  {
    used -= numberIn(group / "memory.stat", usedInVersion1 ? "total_" + cache : cache).value_or(0);
  }
  return limit - used;
}

double coresOf(const Path& group)
{
  // Quota and period are in microseconds. "No quota" is "max" in version 2, and -1 in version 1.
  double quota = numberIn(group / "cpu.cfs_quota_us").value_or(0);
  double period = numberIn(group / "cpu.cfs_period_us").value_or(0);
  std::ifstream file(group / "cpu.max");
  file.imbue(std::locale::classic());
  file >> quota >> period;
  return quota > 0 && period > 0 ? quota / period : kInfinity;
}

} // namespace

double memoryLeftInGroups(const std::string& root)
{
  return tightest(root, "memory", memoryLeftIn);
}

double coresUnderQuota(const std::string& root)
{
  return tightest(root, "cpu", coresOf);
}

} // namespace spindrift::cpu

// The limits that the machine, `ulimit`, and control groups of version 1 or 2 put on this process.
#include "platform/system.h"

#include <sys/resource.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <optional>
#include <sstream>

namespace spindrift::platform
{
namespace
{

using Path = std::filesystem::path;

/// Reads the number after the word `key` in a file of /proc or /sys, or the first number if `key`
/// is empty. Returns nothing if there is no number there, as with "max".
std::optional<double> numberIn(const Path& path, const std::string& key = {})
{
  std::ifstream file(path);
  file.imbue(std::locale::classic());
  for (std::string word; word != key && file >> word;)
  {
  }
  double number = 0;
  return file >> number ? std::optional(number) : std::nullopt;
}

double roomUnder(int resource, const std::string& root, const char* usedKiB)
{
  rlimit limit{};
  return getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY
    ? kInfinity
    : static_cast<double>(limit.rlim_cur) -
      1024 * numberIn(Path(root) / "proc/self/status", usedKiB).value_or(0);
}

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

double sharedBytesLeft(const std::string& root)
{
  const auto machineKiB = numberIn(Path(root) / "proc/meminfo", "MemAvailable:");
  return std::min(1024 * machineKiB.value_or(kInfinity), tightest(root, "memory", memoryLeftIn));
}

double ownBytesLeft(const std::string& root)
{
  return std::min(roomUnder(RLIMIT_AS, root, "VmSize:"), roomUnder(RLIMIT_DATA, root, "VmData:"));
}

double coresUnderQuota(const std::string& root)
{
  return tightest(root, "cpu", coresOf);
}

} // namespace spindrift::platform

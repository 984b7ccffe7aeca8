#include "cpu/process_limits.h"

#include "spindrift/portability.h"

#include <sys/resource.h>

#include <algorithm>
#include <fstream>

namespace spindrift::cpu
{
namespace
{

double roomUnder(int resource, const char* root, const char* usedKiB)
{
  rlimit limit{};
  return getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY
    ? kInfinity
    : static_cast<double>(limit.rlim_cur) -
      1024 * numberIn(std::filesystem::path(root) / "proc/self/status", usedKiB).value_or(0);
}

} // namespace

std::optional<double> numberIn(const std::filesystem::path& path, const std::string& key)
{
  std::ifstream file(path);
  file.imbue(std::locale::classic());
  for (std::string word; word != key && file >> word;)
  {
  }
  double number = 0;
  return file >> number ? std::optional(number) : std::nullopt;
}

double roomUnderUlimits(const char* root)
{
  return std::min(roomUnder(RLIMIT_AS, root, "VmSize:"), roomUnder(RLIMIT_DATA, root, "VmData:"));
}

} // namespace spindrift::cpu

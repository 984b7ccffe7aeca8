#include "engine/host/wording.h"

#include "engine/host/memory.h"
#include "spindrift/detail/text.h"

#include <cmath>
#include <iomanip>

namespace spindrift
{

std::string grouped(std::int64_t count)
{
  return count < 1000
    ? text(count)
    : text(grouped(count / 1000), ",", std::setfill('0'), std::setw(3), count % 1000);
}

std::string roughCount(double count)
{
  if (count < 100)
  {
    return text(std::setprecision(count < 1 ? 2 : 3), count);
  }
  const double unit = std::pow(10.0, std::floor(std::log10(count)) - 2);
  const double rounded = std::round(count / unit) * unit;
  return rounded < 1e6 ? grouped(std::llround(rounded))
    : rounded < 1e9    ? roughCount(rounded / 1e6) + " million"
    : rounded < 1e12   ? roughCount(rounded / 1e9) + " billion"
                       : text(rounded);
}

std::string roughBytes(double bytes)
{
  const double gibibytes = bytes / kBytesPerGiB;
  return gibibytes < 1 ? roughCount(1024 * gibibytes) + " MiB" : roughCount(gibibytes) + " GiB";
}

std::string describeRun(const Placement& placement, double seconds)
{
  return text("Took ",
    seconds < 1 ? roughCount(1000 * seconds) + " ms" : roughCount(seconds) + " s", " on the ",
    placement.device, ".",
    placement.whyNoGpu.empty() ? "" : " Why not the GPU: ", placement.whyNoGpu);
}

} // namespace spindrift

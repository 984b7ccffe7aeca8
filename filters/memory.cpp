#include "filters/memory.h"

#include <vtksys/SystemInformation.hxx>

namespace spindrift::filters
{

double freeMemoryGiB()
{
  vtksys::SystemInformation system;
  system.RunMemoryCheck();
  return static_cast<double>(system.GetAvailablePhysicalMemory()) / 1024;
}

} // namespace spindrift::filters

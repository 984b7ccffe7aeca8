#include "core/search/nearest/finder_on.h"
#include "cpu/device.h"

namespace spindrift::nearest
{

template Distances<cpu::Device> findDistances(Search<cpu::Device>&, const Progress&);

} // namespace spindrift::nearest

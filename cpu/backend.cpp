#include "cpu/backend.h"

#include "core/searcher_on.h"
#include "cpu/device.h"

namespace spindrift::cpu
{

std::unique_ptr<BackendSearcher> makeSearcher(
  const Cloud& cloud, const SearchParameters& parameters, const Progress& progress)
{
  return std::make_unique<SearcherOn<Device>>(Device(progress), cloud, parameters, progress);
}

} // namespace spindrift::cpu

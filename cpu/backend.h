#pragma once

#include "core/searcher.h"

#include <memory>

namespace spindrift::cpu
{

std::unique_ptr<Searcher> makeSearcher(const Cloud& cloud, const SearchParameters& parameters);

} // namespace spindrift::cpu

#pragma once

#include "engine/host/abortable.h"

#include <vector>

namespace spindrift::filters
{

/// Calls visit(result, index) for each index, on the engine's threads. Each chunk of consecutive
/// indices has its own result, and the results are returned in order.
template <class Result, class Visit>
std::vector<Result> inStretches(std::size_t size, const Visit& visit)
{
  constexpr std::size_t stretch = 16384;
  std::vector<Result> results((size + stretch - 1) / stretch);
  inParallel(
    size,
    [&](std::size_t begin, std::size_t end)
    {
      Result result{};
      for (std::size_t index = begin; index < end; ++index)
      {
        visit(result, index);
      }
      results[begin / stretch] = std::move(result);
    },
    stretch);
  return results;
}

} // namespace spindrift::filters

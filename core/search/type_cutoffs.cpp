#include "core/search/type_cutoffs.h"

#include "spindrift/detail/text.h"
#include "spindrift/errors.h"

#include <algorithm>

namespace spindrift
{
namespace
{

constexpr std::size_t kMostTypes = 1024;
constexpr double kNever = -1;

} // namespace

TabulatedCutoffs::TabulatedCutoffs(const SearchParameters& parameters)
{
  for (const TypeCutoff& cutoff : parameters.typeCutoffs)
  {
    types.insert(types.end(), { cutoff.first, cutoff.second });
  }
  std::sort(types.begin(), types.end());
  types.erase(std::unique(types.begin(), types.end()), types.end());
  if (types.size() > kMostTypes)
  {
    throw Error(text("TypeCutoffs lists ", types.size(), " types. The limit is ", kMostTypes, "."));
  }

  const std::size_t side = types.size() + 1;
  const auto placeOf = [&](int type) -> std::size_t
  { return std::lower_bound(types.begin(), types.end(), type) - types.begin(); };
  cutoffs.assign(side * side, kNever);
  for (const auto& [first, second, radius] : parameters.typeCutoffs)
  {
    double& entry = cutoffs[placeOf(first) * side + placeOf(second)];
    const auto refuse = [&, one = first, other = second, given = radius](const std::string& rest) {
      throw Error(text("TypeCutoffs gives ", given, " for the types ", one, " and ", other, rest));
    };
    if (!(radius == 0 || (radius >= kMinimumRadius && radius <= kMaximumRadius)))
    {
      refuse(text(". Use 0, or a length from ", kMinimumRadius, " to ", kMaximumRadius, "."));
    }
    if (radius > parameters.radius)
    {
      refuse(text(", and the search's radius is ", parameters.radius, ". Use the largest cutoff."));
    }
    if (entry != kNever && entry != radius)
    {
      refuse(text(", and also ", entry, ". List each pair of types once."));
    }
    cutoffs[placeOf(second) * side + placeOf(first)] = entry = radius;
  }
}

} // namespace spindrift

#include "filters/data/type_pairs.h"

#include "spindrift/detail/cloud_view.h"
#include "spindrift/require.h"

#include <algorithm>
#include <set>

namespace spindrift::filters
{
namespace
{

bool isType(double value)
{
  return value == std::trunc(value) && std::fabs(value) <= std::numeric_limits<std::int32_t>::max();
}

} // namespace

void setTypeCutoffs(SearchParameters& parameters, const std::vector<double>& values)
{
  if (values.empty() || values.size() % 3 != 0)
  {
    throw Error(text("Criterion is Type Pairs, and TypeCutoffs has ", values.size(),
      " numbers. Give two types and a radius for each pair of types that can be neighbors."));
  }
  parameters.radiusName = "TypeCutoffs";
  for (std::size_t first = 0; first < values.size(); first += 3)
  {
    const auto typeAt = [&](std::size_t index)
    {
      require(isType(values[index]), "A type in TypeCutoffs", values[index], "a whole number");
      return static_cast<int>(values[index]);
    };
    parameters.typeCutoffs.push_back({ typeAt(first), typeAt(first + 1), values[first + 2] });
    parameters.radius = std::max(parameters.radius, values[first + 2]);
  }
}

DataArray wholeTypes(const ParticleSet& particles, vtkDataArray* types, const std::string& label)
{
  const RealReader given = readerOf(realInput(types));
  const CloudView cloud = viewOf(particles.cloud());
  DataArray whole = newArray(VTK_TYPE_INT32, nullptr, cloud.size);
  std::int32_t* values = spanOf<std::int32_t>(whole).data;
  for (std::size_t id = 0; id < cloud.size; ++id)
  {
    checkAbort(id);
    const bool isHidden = cloud.givenRole(id) == Role::Hidden;
    if (!isHidden && !isType(given[id]))
    {
      throw Error(text(label, " holds ", given[id], " at point ", id,
        ". Types are whole numbers of up to 31 bits: choose another array."));
    }
    values[id] = isHidden ? 0 : static_cast<std::int32_t>(given[id]);
  }
  return whole;
}

std::string warningOfAbsentTypes(
  const ParticleSet& particles, const SearchParameters& parameters, const std::string& label)
{
  const std::int32_t* begin = parameters.types.data;
  const std::int32_t* end = begin + parameters.types.size;
  std::set<int> listed;
  for (const TypeCutoff& cutoff : parameters.typeCutoffs)
  {
    listed.insert({ cutoff.first, cutoff.second });
  }
  std::vector<int> own;
  std::copy_if(listed.begin(), listed.end(), std::back_inserter(own),
    [&](int type) { return std::find(begin, end, type) != end; });
  const std::vector<int> all = particles.comm().all(own);
  const std::set<int> present(all.begin(), all.end());
  const bool hasPoints = particles.comm().any(begin != end);
  const bool anyApplies = std::any_of(parameters.typeCutoffs.begin(), parameters.typeCutoffs.end(),
    [&](const TypeCutoff& cutoff)
    { return present.count(cutoff.first) > 0 && present.count(cutoff.second) > 0; });
  return anyApplies || !hasPoints
    ? ""
    : text("No entry of TypeCutoffs has two types that occur, so there are no pairs. ", label,
        " has other types.");
}

} // namespace spindrift::filters

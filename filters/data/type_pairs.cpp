#include "filters/data/type_pairs.h"

#include "filters/data/type_values.h"
#include "spindrift/detail/cloud_view.h"
#include "spindrift/require.h"

#include <algorithm>

namespace spindrift::filters
{
namespace
{

/// Collective. Those of the `listed` types that a point on any rank has, unless it is hidden.
std::set<int> occurringOf(
  std::set<int> listed, const ParticleSet& particles, const std::int32_t* types)
{
  const CloudView cloud = viewOf(particles.cloud());
  std::vector<int> own;
  for (std::size_t id = 0; !listed.empty() && id < cloud.size; ++id)
  {
    checkAbort(id);
    if (cloud.givenRole(id) != Role::Hidden && listed.erase(types[id]) > 0)
    {
      own.push_back(types[id]);
    }
  }
  const std::vector<int> all = particles.comm().all(own);
  return { all.begin(), all.end() };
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
      require(
        isListableType(values[index]), "A type in TypeCutoffs", values[index], "a whole number");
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
    if (!isHidden && !isListableType(given[id]))
    {
      throw Error(text(label, " holds ", given[id], " at point ", id,
        ". Types are whole numbers of up to 31 bits: choose another array."));
    }
    values[id] = isHidden ? 0 : static_cast<std::int32_t>(given[id]);
  }
  return whole;
}

std::string warningOfAbsentTypes(const ParticleSet& particles, const SearchParameters& parameters,
  const std::string& label, std::set<int>& settled)
{
  std::set<int> listed;
  for (const TypeCutoff& cutoff : parameters.typeCutoffs)
  {
    listed.insert({ cutoff.first, cutoff.second });
  }
  const std::set<int> present = occurringOf(listed, particles, parameters.types.data);
  if (!particles.comm().any(particles.size() > 0))
  {
    return {};
  }
  std::string absent;
  for (const int type : listed)
  {
    if (settled.insert(type).second && present.count(type) == 0)
    {
      absent += text(absent.empty() ? "" : " or ", type);
    }
  }
  if (std::none_of(parameters.typeCutoffs.begin(), parameters.typeCutoffs.end(),
        [&](const TypeCutoff& cutoff)
        { return present.count(cutoff.first) > 0 && present.count(cutoff.second) > 0; }))
  {
    return text("No entry of TypeCutoffs has two types that occur, so there are no pairs. ", label,
      " has other types.");
  }
  return absent.empty() ? ""
                        : text(label, " gives the type ", absent,
                            " to no point that takes part, so those entries of TypeCutoffs find no "
                            "pairs. Correct them, "
                            "unless such points come at another time.");
}

} // namespace spindrift::filters

#include "filters/part_outputs.h"

#include "filters/parallel/common_type.h"

#include <vtkNew.h>
#include <vtkPointData.h>

#include <algorithm>
#include <numeric>

namespace spindrift::filters
{
namespace
{

/// Integers of differing types meet as doubles, and so do bits.
DataArray plainForAll(const Team& team, vtkDataArray* array, const std::string& name)
{
  DataArray plain;
  if (array != nullptr)
  {
    plain = converted(array, array->GetDataType() == VTK_BIT ? VTK_DOUBLE : array->GetDataType());
  }
  plain = inCommonType(team, plain, "The point array \"" + name + "\"");
  plain->SetName(name.c_str());
  return plain;
}

} // namespace

DataArray globalIdsOf(const ParticleSet& particles, const PartSearch& search)
{
  DataArray ids = search.bring(particles.globalIds());
  const Span<vtkTypeInt64> values = spanOf<vtkTypeInt64>(ids);
  const bool isWide = std::any_of(values.data, values.data + values.size,
    [](vtkTypeInt64 id) { return id != static_cast<PointId>(id); });
  return search.team().any(isWide) ? ids : converted(ids, VTK_TYPE_INT32);
}

void bringPointData(const ParticleSet& particles, const PartSearch& search, vtkPointData* target)
{
  const Team& team = search.team();
  vtkNew<vtkPointData> atHome;
  particles.copyPointDataTo(atHome);
  const char* ghostName = vtkDataSetAttributes::GhostArrayName();
  for (const std::string& name : particles.namesOfArrays([](int /*type*/) { return true; }))
  {
    if (name != ghostName)
    {
      vtkDataArray* array = particles.size() > 0 ? atHome->GetArray(name.c_str()) : nullptr;
      target->AddArray(search.bring(plainForAll(team, array, name)));
    }
  }
  for (int role = 0; role < vtkDataSetAttributes::NUM_ATTRIBUTES; ++role)
  {
    vtkDataArray* array = atHome->GetAttribute(role);
    const bool isNamed = array != nullptr && array->GetName() != nullptr;
    for (const std::string& name :
      team.firstTexts(std::vector<std::string>(isNamed ? 1 : 0, isNamed ? array->GetName() : "")))
    {
      target->SetActiveAttribute(name.c_str(), role);
    }
  }

  const DataArray ghosts = newArray(VTK_UNSIGNED_CHAR, ghostName, search.size());
  const CloudView cloud = viewOf(search.cloud());
  unsigned char* flags = spanOf<unsigned char>(ghosts).data;
  for (std::size_t id = 0; id < cloud.size; ++id)
  {
    const Role role = id < search.owned() ? cloud.givenRole(id) : Role::Duplicate;
    flags[id] = role == Role::Particle ? 0
      : role == Role::Duplicate        ? vtkDataSetAttributes::DUPLICATEPOINT
                                       : vtkDataSetAttributes::HIDDENPOINT;
  }
  target->AddArray(ghosts);
}

NeighborTable takeTableHome(const ParticleSet& particles, const PartSearch& search,
  vtkDataArray* counts, const NeighborTable& ofPart)
{
  const auto entries =
    static_cast<std::size_t>(spanOf<std::int64_t>(ofPart.offsets).data[search.owned()]);
  DataArray rows =
    picked(globalIdsOf(particles, search), hostSpan(spanOf<PointId>(ofPart.ids).data, entries));
  rows->SetName(ofPart.ids->GetName());
  const std::optional<Route>& route = search.routeToOwners();
  if (!route)
  {
    return { ofPart.offsets, rows };
  }

  const DataArray countsAtHome = search.takeHome(counts);
  const PointId* lengths = spanOf<PointId>(countsAtHome).data;
  const DataArray returned = route->backwardRows(spanOf<PointId>(counts).data, rows);
  NeighborTable table{ newArrayLike(ofPart.offsets, particles.size()),
    newArrayLike(rows, returned->GetNumberOfTuples()) };
  std::int64_t* offsets = spanOf<std::int64_t>(table.offsets).data;
  std::exclusive_scan(lengths, lengths + particles.size(), offsets, std::int64_t{ 0 });
  const std::size_t bytes = tupleBytes(rows);
  const auto* next = static_cast<const char*>(returned->GetVoidPointer(0));
  auto* values = static_cast<char*>(table.ids->GetVoidPointer(0));
  std::size_t step = 0;
  for (const PointId id : route->sentIds())
  {
    checkAbort(step++);
    std::copy_n(next, lengths[id] * bytes, values + offsets[id] * bytes);
    next += lengths[id] * bytes;
  }
  return table;
}

} // namespace spindrift::filters

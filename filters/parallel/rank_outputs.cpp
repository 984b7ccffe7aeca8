#include "filters/parallel/rank_outputs.h"

#include "filters/data/global_ids.h"

#include <vtkDataSet.h>
#include <vtkPointData.h>

#include <algorithm>
#include <numeric>

namespace spindrift::filters
{
namespace
{

/// The vtkGhostType array in search order. Halo points are flagged as duplicates.
DataArray ghostFlagsOf(const ParticleSet& particles, const RankSearch& search)
{
  DataArray ghosts =
    newArray(VTK_UNSIGNED_CHAR, vtkDataSetAttributes::GhostArrayName(), search.size());
  const DataArray roles = search.toOwners(roleArrayOf(particles.allPoints()));
  const auto* ofOwned = static_cast<const Role*>(roles->GetVoidPointer(0));
  unsigned char* flags = spanOf<unsigned char>(ghosts).data;
  for (std::size_t id = 0; id < search.size(); ++id)
  {
    const Role role = id < search.owned() ? ofOwned[id] : Role::Duplicate;
    flags[id] = role == Role::Particle ? 0
      : role == Role::Duplicate        ? vtkDataSetAttributes::DUPLICATEPOINT
                                       : vtkDataSetAttributes::HIDDENPOINT;
  }
  return ghosts;
}

} // namespace

DataArray globalIdsOf(const ParticleSet& particles, const RankSearch& search)
{
  DataArray ids = search.toSearchOrder(globalIdsOf(particles));
  const Span<vtkTypeInt64> values = spanOf<vtkTypeInt64>(ids);
  const bool isWide = std::any_of(values.data, values.data + values.size,
    [](vtkTypeInt64 id) { return id != static_cast<PointId>(id); });
  return search.comm().any(isWide) ? ids : converted(ids, VTK_TYPE_INT32);
}

void copyPointDataForRank(
  const ParticleSet& particles, const RankSearch& search, vtkPointData* target)
{
  const bool isSerial = search.comm().isSerial();
  if (isSerial && particles.leavesWithPoints().size() == 1)
  {
    target->ShallowCopy(particles.leavesWithPoints()[0].data->GetPointData());
    return;
  }
  for (ArrayLayout array : particles.layout().arrays)
  {
    if (isSerial)
    {
      target->AddArray(particles.joined(array));
    }
    else if (array.isNumeric())
    {
      // A bit array's values cannot be addressed one by one, so send them as doubles.
      array.type = array.type == VTK_BIT ? VTK_DOUBLE : array.type;
      target->AddArray(search.toSearchOrder(vtkDataArray::SafeDownCast(particles.joined(array))));
    }
  }
  particles.layout().setAttributesIn(target);
  if (!isSerial || particles.allPoints().roles.size > 0)
  {
    target->AddArray(ghostFlagsOf(particles, search));
  }
}

NeighborTable tableInInputOrder(const ParticleSet& particles, const RankSearch& search,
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

  const DataArray countsOfInput = search.toInputOrder(counts);
  const PointId* lengths = spanOf<PointId>(countsOfInput).data;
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

#include "filters/data/global_ids.h"

#include "filters/parallel/shared_keys.h"
#include "spindrift/detail/cloud_view.h"

#include <vtkDataSet.h>
#include <vtkPointData.h>

#include <numeric>

namespace spindrift::filters
{
namespace
{

bool repeat(const Communicator& comm, const CloudView& cloud, const vtkTypeInt64* ids)
{
  std::vector<std::uint64_t> keys;
  keys.reserve(cloud.size);
  for (std::size_t id = 0; id < cloud.size; ++id)
  {
    checkAbort(id);
    if (cloud.role(id) == Role::Particle)
    {
      keys.push_back(ids[id]);
    }
  }
  return isAnyShared(comm, keys);
}

} // namespace

vtkDataArray* givenGlobalIds(const ParticleSet::Leaf& leaf)
{
  vtkDataArray* ids = leaf.data->GetPointData()->GetGlobalIds();
  return ids != nullptr && ids->GetNumberOfValues() == leaf.size ? ids : nullptr;
}

DataArray globalIdsOf(const ParticleSet& particles)
{
  const Communicator& comm = particles.comm();
  std::vector<DataArray> parts;
  for (const ParticleSet::Leaf& leaf : particles.leavesWithPoints())
  {
    parts.emplace_back(givenGlobalIds(leaf));
  }
  if (!comm.any(std::find(parts.begin(), parts.end(), nullptr) != parts.end()))
  {
    DataArray given = endToEnd(parts, VTK_TYPE_INT64, 1);
    // Reflect, Group Datasets and Append Datasets all make ids repeat.
    if (!repeat(comm, viewOf(particles.allPoints()), spanOf<vtkTypeInt64>(given).data))
    {
      return given;
    }
  }
  DataArray places = newArray(VTK_TYPE_INT64, nullptr, particles.size());
  const Span<vtkTypeInt64> values = spanOf<vtkTypeInt64>(places);
  std::iota(values.data, values.data + values.size,
    comm.totalBefore(static_cast<std::int64_t>(values.size)));
  return places;
}

} // namespace spindrift::filters

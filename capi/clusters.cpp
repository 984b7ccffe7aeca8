// The function "cluster_table".
#include "capi/functions.h"
#include "engine/cloud/whole_cloud.h"
#include "engine/clusters/particle_volume.h"
#include "engine/clusters/table.h"
#include "engine/host/abortable.h"
#include "spindrift/detail/cloud_view.h"

#include <algorithm>

namespace spindrift::capi
{
namespace
{

void refuseDevice(bool isOnDevice)
{
  if (isOnDevice)
  {
    throw Error("cluster_table takes arrays in host memory only.");
  }
}

bool hasRole(const Cloud& cloud, Role role)
{
  return std::count(cloud.roles.data, cloud.roles.data + cloud.roles.size, role) > 0;
}

/// As `ids`, but a point that is only a source has the cluster that it links.
std::vector<PointId> withSources(NeighborSearch& search, const Span<PointId>& ids)
{
  std::vector<PointId> groups(ids.size);
  std::vector<PointId> clusterOfGroup(search.clusters({ hostSpan(groups), {}, true }), -1);
  for (std::size_t id = 0; id < ids.size; ++id)
  {
    if (ids.data[id] >= 0)
    {
      clusterOfGroup[groups[id]] = ids.data[id];
    }
  }
  for (PointId& group : groups)
  {
    group = group < 0 ? group : clusterOfGroup[group];
  }
  return groups;
}

void blankNonQueries(const Cloud& cloud, const RealOutput& positions)
{
  const CloudView view = viewOf(cloud);
  std::visit(
    [&](const auto& span)
    {
      for (std::size_t id = 0; id < span.size / 3; ++id)
      {
        std::fill_n(span.data + 3 * id, view.is(id, kQueries) ? 0 : 3, kNaN);
      }
    },
    positions);
}

/// One positive number, or one value for each point.
void readAmount(
  Call& call, const char* name, const Cloud& cloud, double& number, RealInput& perPoint)
{
  if (call.hasNumber(name))
  {
    number = call.number(name, 0);
    require(number > 0 && number < kInfinity, name, number, "positive and finite");
  }
  else if (call.has(name))
  {
    require(call.columnsOf(name) == 1, text("The number of columns of ", name),
      call.columnsOf(name), "1");
    perPoint = readField(call, name, cloud.size()).values;
    refuseDevice(formOf(perPoint).memory == Memory::Device);
    checkHostValues(cloud, perPoint, name, kQueries);
  }
}

template <class T>
ClusterColumns::Add<T> columnsOf(const Call& call)
{
  return [&call](const char* name, std::size_t rows, int components)
  { return call.make<T>(text("table ", name), rows, components == 1 ? 0 : components); };
}

} // namespace

void clusterTable(Call& call)
{
  const Cloud cloud = readCloud(call);
  SearchParameters parameters = readCriterion(call);
  parameters.box = readBox(call);
  const PointId minimumSize = call.whole("minimum_size", 1);
  const bool unwraps = call.flag("unwrap");
  const int dimension = call.whole("dimension", 0);
  require(dimension >= 0 && dimension <= 3, "dimension", dimension, "1, 2 or 3, or 0 to detect it");
  const Form form = formOf(cloud.coordinates);
  ClusterTableInputs inputs;
  if (call.has("velocity"))
  {
    require(call.columnsOf("velocity") == 3, "The number of columns of velocity",
      call.columnsOf("velocity"), "3");
    inputs.velocities = readField(call, "velocity", cloud.size()).values;
  }
  refuseDevice(form.memory == Memory::Device || onDevice(cloud.roles) ||
    onDevice(parameters.types) || formOf(parameters.radii).memory == Memory::Device ||
    formOf(inputs.velocities).memory == Memory::Device);
  const SharedExecution execution(call);
  const ProgressScope scope(execution.progress);
  NeighborSearch search(cloud, parameters, execution);
  inputs.volume = kNaN;
  readAmount(call, "mass", cloud, inputs.mass, inputs.masses);
  readAmount(call, "particle_volume", cloud, inputs.volume, inputs.volumes);
  call.checkAllRead();

  const Ranks alone;
  SharedCloud shared{ alone, cloud, cloud.size(), parameters, execution, search.summary(), search };
  inputs.dimension = shared.summary.dimension =
    dimension != 0 ? dimension : shared.summary.dimension;
  std::optional<ParticleVolume> estimated;
  if (!call.has("particle_volume") && parameters.criterion == Criterion::Contact)
  {
    inputs.radii = parameters.radii;
  }
  else if (!call.has("particle_volume") && parameters.typeCutoffs.empty() &&
    !hasRole(cloud, Role::Query))
  {
    estimated.emplace(shared);
  }
  const ClusterOutputs labels{ call.make<PointId>("ClusterId", cloud.size()),
    call.make<PointId>("ClusterSize", cloud.size()), false,
    estimated ? estimated->countHistogram() : Span<std::uint32_t>() };
  inputs.clusters = search.clusters(labels, minimumSize);
  const std::vector<PointId> linking =
    hasRole(cloud, Role::Source) ? withSources(search, labels.ids) : std::vector<PointId>();
  inputs.ids = linking.empty() ? Span<const PointId>(labels.ids) : hostSpan(linking);
  inputs.volume = estimated ? estimated->estimate() : inputs.volume;

  ClusterColumns columns{ columnsOf<std::int32_t>(call), columnsOf<double>(call),
    call.has("velocity") };
  RealOutput positions;
  if (unwraps)
  {
    columns.addPositions = [&]
    { return positions = call.makeReals("UnwrappedPosition", cloud.size(), 3, form); };
  }
  tabulateClusters(shared, inputs, columns);
  blankNonQueries(cloud, positions);
  warnOfNonFinite(call, shared.summary.nonFinitePoints);
  warnOfGpuFailure(call, search.gpuFailure());
}

} // namespace spindrift::capi

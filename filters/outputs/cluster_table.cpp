#include "filters/outputs/cluster_table.h"

#include "engine/clusters/table.h"
#include "filters/parallel/cluster_ranks.h"

#include <vtkTable.h>

namespace spindrift::filters
{
namespace
{

template <class Value>
ClusterColumns::Add<Value> columnsOf(vtkTable* table)
{
  return [table](const char* name, std::size_t rows, int components)
  {
    const DataArray column = newArray(vtkTypeTraits<Value>::VTK_TYPE_ID, name, rows, components);
    table->AddColumn(column);
    return spanOf<Value>(column);
  };
}

} // namespace

DataArray fillClusterTable(
  RankSearch& search, const ClusterInputs& inputs, const ClusterLabels& labels, vtkTable* table)
{
  DataArray positions;
  ClusterColumns columns{ columnsOf<std::int32_t>(table), columnsOf<double>(table),
    inputs.velocities != nullptr };
  if (inputs.unwraps)
  {
    columns.addPositions = [&]
    {
      positions =
        newArray(search.coordinates()->GetDataType(), "UnwrappedPosition", search.owned(), 3);
      return realOutput(positions);
    };
  }
  const PointValues volumes = inputs.volumes.value_or(PointValues());
  tabulateClusters(ClusterRanks(search).cloud(),
    { spanOf<PointId>(labels.ids), labels.count, search.summary().dimension, inputs.masses.value,
      realInput(inputs.masses.perPoint), volumes.value, realInput(volumes.perPoint),
      realInput(inputs.volumes ? nullptr : search.radii()), realInput(inputs.velocities) },
    columns);
  return positions;
}

} // namespace spindrift::filters

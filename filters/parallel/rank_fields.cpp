#include "filters/parallel/rank_fields.h"

#include "engine/cloud/parts.h"

#include <algorithm>

namespace spindrift::filters
{
namespace
{

/// Under MPI, computes the volumes. The halo gets its volumes from the ranks that own those points,
/// since their neighbors are missing here. In a serial run the engine computes the volumes itself.
FieldSetup weightsForRank(RankSearch& search, const FieldSetup& asInput)
{
  FieldSetup setup = asInput;
  setup.sph = setupForRank(search, asInput.sph);
  if (search.comm().isSerial())
  {
    return setup;
  }
  search.checkValues(asInput.densities, asInput.densityName);
  setup.densities = search.toSearchOrder(asInput.densities);
  const DataArray volumes = newArray(VTK_DOUBLE, nullptr, search.size());
  search.engine().volumes(setup.parameters().volumes, spanOf<double>(volumes));
  search.refreshHalo(volumes);

  setup.sph.masses = nullptr;
  setup.densities = nullptr;
  setup.volumes = volumes;
  return setup;
}

void clearHalo(const RankSearch& search, vtkDataArray* array)
{
  const std::size_t bytes = tupleBytes(array);
  std::fill_n(static_cast<char*>(array->GetVoidPointer(0)) + search.owned() * bytes,
    (search.size() - search.owned()) * bytes, 0);
}

/// Adds up what the ranks return for each target, in the order of the ranks.
std::vector<double> sumReturned(const Route& route, vtkDataArray* answers, std::size_t targets)
{
  const DataArray returned = route.backward(answers);
  const auto components = static_cast<std::size_t>(answers->GetNumberOfComponents());
  const RealReader values = readerOf(realInput(returned));
  std::vector<double> sums(targets * components, 0);
  std::size_t next = 0;
  for (const PointId target : route.sentIds())
  {
    for (std::size_t component = 0; component < components; ++component)
    {
      sums[target * components + component] += values[next++];
    }
  }
  return sums;
}

} // namespace

SPHSetup setupForRank(const RankSearch& search, const SPHSetup& asInput)
{
  search.checkValues(asInput.masses, asInput.density.massName);
  SPHSetup setup = asInput;
  setup.density = withDimensionOf(search.summary(), asInput.density);
  setup.masses = search.toSearchOrder(asInput.masses);
  setup.density.masses = realInput(setup.masses);
  return setup;
}

FieldSetup fieldsForRank(RankSearch& search, const FieldSetup& asInput)
{
  FieldSetup setup = weightsForRank(search, asInput);
  for (DataArray& field : setup.fields)
  {
    field = search.toSearchOrder(field);
  }
  return setup;
}

FieldSetup ownedFieldsForRank(RankSearch& search, const FieldSetup& asInput)
{
  FieldSetup setup = weightsForRank(search, asInput);
  if (setup.volumes)
  {
    clearHalo(search, setup.volumes);
    for (DataArray& field : setup.fields)
    {
      field = resized(search.toOwners(field), search.size());
      clearHalo(search, field);
    }
  }
  return setup;
}

std::vector<DataArray> resampleAcrossRanks(
  RankSearch& search, const FieldSetup& setup, vtkDataArray* targets, bool normalize)
{
  if (search.comm().isSerial())
  {
    return setup.resample(search.engine(), realInput(targets), normalize);
  }
  const CloudView cloud = viewOf({ realInput(targets), {} });
  const Route route = search.haloMap().routeFor(cloud, {}, HaloMap::Ranks::All, kSources);
  std::vector<DataArray> arrays =
    setup.resample(search.engine(), realInput(route.forward(targets)), false);
  const std::vector<double> weights = sumReturned(route, arrays.back(), cloud.size);
  for (DataArray& array : arrays)
  {
    const bool isWeight = &array == &arrays.back();
    const std::vector<double> sums = isWeight ? weights : sumReturned(route, array, cloud.size);
    array = newArrayLike(array, cloud.size);
    const auto components = static_cast<std::size_t>(array->GetNumberOfComponents());
    std::visit(
      [&](const auto& values)
      {
        for (std::size_t index = 0; index < sums.size(); ++index)
        {
          const double weight = weights[index / components];
          values.data[index] = sums[index] / (normalize && !isWeight && weight > 0 ? weight : 1);
        }
      },
      realOutput(array));
  }
  return arrays;
}

} // namespace spindrift::filters

#include "filters/parallel/rank_analysis.h"

#include "engine/host/memory.h"
#include "filters/parallel/rank_fields.h"

#include <cstring>

namespace spindrift::filters
{
namespace
{

int vtkTypeOf(const AnalysisArray& array)
{
  return array.visit([](const auto& span)
    { return int{ vtkTypeTraits<std::remove_pointer_t<decltype(span.data)>>::VTK_TYPE_ID }; });
}

void bindTo(AnalysisArray& array, vtkDataArray* values)
{
  if (values->GetDataType() == VTK_FLOAT)
  {
    array.type = AnalysisArray::Type::Float;
  }
  array.size = static_cast<std::size_t>(values->GetNumberOfValues());
  array.data = array.size > 0 ? values->GetVoidPointer(0) : nullptr;
}

/// A VTK array that shares an input's memory.
DataArray wrapped(const AnalysisArray& input)
{
  DataArray array = newArray(vtkTypeOf(input), nullptr, 0, input.components);
  array->SetVoidArray(input.data, static_cast<vtkIdType>(input.size), 1);
  return array;
}

DataArray newResult(const RankSearch& search, const AnalysisArray& array)
{
  if (array.isReduction())
  {
    return newArray(vtkTypeOf(array), array.name, array.components);
  }
  const bool isReal = array.type == AnalysisArray::Type::Double;
  return newArray(isReal ? search.coordinates()->GetDataType() : vtkTypeOf(array), array.name,
    search.size(), array.components);
}

/// Sums the reduction in rank order, so that all ranks get bit-identical totals.
void addUpOverRanks(const Communicator& comm, const AnalysisArray& reduction)
{
  reduction.visit(
    [&](const auto& own)
    {
      const auto all = comm.all(std::vector(own.data, own.data + own.size));
      std::fill_n(own.data, own.size, 0);
      for (std::size_t index = 0; index < all.size(); ++index)
      {
        own.data[index % own.size] += all[index];
      }
    });
}

} // namespace

AnalysisResults::AnalysisResults(RankSearch& search, AnalysisJob job, const FieldSetup& weights)
{
  FieldSetup ofRank;
  if (job.needs == Needs::Volumes)
  {
    ofRank = fieldsForRank(search, weights);
  }
  else
  {
    ofRank.sph = setupForRank(search, weights.sph);
  }
  job.weights = ofRank.parameters().volumes;

  std::vector<DataArray> values(job.arrays.size());
  double bytes = 0;
  for (std::size_t index = 0; index < values.size(); ++index)
  {
    AnalysisArray& array = job.arrays[index];
    if (array.use == AnalysisArray::Use::Input)
    {
      values[index] = search.toSearchOrder(wrapped(array));
    }
    // Under MPI the counts are always needed, since MaximumMeanNeighbors applies to the whole
    // cloud.
    else if (array.wanted ||
      (array.use == AnalysisArray::Use::NeighborCounts && !search.comm().isSerial()))
    {
      values[index] = newResult(search, array);
      bytes += static_cast<double>(values[index]->GetNumberOfTuples()) * tupleBytes(values[index]);
    }
    if (values[index])
    {
      bindTo(array, values[index]);
    }
  }
  requireMemory(bytes, "the results");
  search.engine().run(job);

  for (std::size_t index = 0; index < values.size(); ++index)
  {
    const AnalysisArray& array = job.arrays[index];
    if (array.use == AnalysisArray::Use::NeighborCounts)
    {
      search.checkCounts(values[index]);
    }
    if (array.wanted && array.isOutput())
    {
      outputs_.push_back(search.toInputOrder(values[index]));
    }
    else if (array.wanted && array.isReduction())
    {
      addUpOverRanks(search.comm(), array);
      reductions_.push_back(values[index]);
    }
  }
}

vtkDataArray* AnalysisResults::operator[](const AnalysisArray& array) const
{
  for (const DataArray& result : array.isReduction() ? reductions_ : outputs_)
  {
    if (std::strcmp(result->GetName(), array.name) == 0)
    {
      return result;
    }
  }
  return nullptr;
}

void AnalysisResults::addTo(const ParticleSet& particles) const
{
  for (const DataArray& output : outputs_)
  {
    particles.addPointArray(output);
  }
}

} // namespace spindrift::filters

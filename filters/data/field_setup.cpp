#include "filters/data/field_setup.h"

#include "engine/cloud/parts.h"

namespace spindrift::filters
{

ResampleParameters FieldSetup::parameters() const
{
  ResampleParameters result;
  result.volumes = volumes ? withVolumes(sph.density, spanOf<double>(volumes))
                           : VolumeParameters{ sph.density, {} };
  if (densities)
  {
    result.volumes.densities = realInput(densities);
    result.volumes.densityName = densityName;
  }
  for (const DataArray& field : fields)
  {
    result.fields.push_back({ realInput(field), field->GetNumberOfComponents() });
  }
  return result;
}

std::vector<DataArray> FieldSetup::resample(
  NeighborSearch& search, const RealInput& targets, bool normalize) const
{
  const std::size_t size = sizeOf(targets) / 3;
  const DataArray weights = newArray(pointType, "SPHWeight", size);
  ResampleOutputs outputs{ normalize, realOutput(weights), {} };
  std::vector<DataArray> results;
  for (std::size_t index = 0; index < fields.size(); ++index)
  {
    vtkDataArray* field = fields[index];
    results.push_back(newArray(pointType == VTK_FLOAT ? field->GetDataType() : VTK_DOUBLE,
      names[index].c_str(), size, field->GetNumberOfComponents()));
    results.back()->CopyComponentNames(field);
    outputs.fields.push_back(realOutput(results.back()));
  }
  search.resample(targets, outputs);
  results.push_back(weights);
  return results;
}

} // namespace spindrift::filters

#include "vtkRadialDistributionFilter.h"

#include "filters/data/field_data.h"
#include "filters/parallel/rank_analysis.h"
#include "spindrift/analyses/radial_distribution.h"

#include <vtkInformation.h>
#include <vtkObjectFactory.h>
#include <vtkTable.h>

using namespace spindrift::filters;
using spindrift::RadialDistribution;

namespace
{

std::string warningOf(const spindrift::FilledRegion& region, const spindrift::RadialCurves& curves)
{
  const double neighbors = curves.coordination.back();
  if (!(neighbors > 0))
  {
    return {};
  }
  if (region.volume == 0)
  {
    return "g is NaN, since the points' bounding box has no volume in this Dimension. Set "
           "Dimension to Auto, or set Volume.";
  }
  if (region.covered < 0.9 && curves.meanG > 1.1)
  {
    return "g will not level off at 1, since the points fill only a part of PeriodicBox. Check the "
           "box, or set Volume to the volume that the points fill.";
  }
  // The shells of a crystal make the count in a small ball differ from the mean by this much.
  const double mostEven = std::min(2.0, 1 + 3 / std::sqrt(neighbors));
  const bool isEven = curves.meanG > 0.5 && curves.meanG < mostEven;
  if (region.pairsKept == 1 || (region.pairsKept > 0.9 && isEven))
  {
    return {};
  }
  return spindrift::text("g will not level off at 1, since ",
    region.pairsKept > 0.9 ? "the points do not fill their bounding box evenly"
                           : "many points lie within Radius of the cloud's open faces",
    ". If the data is periodic, set Periodic and PeriodicBox. Otherwise set Volume to the volume "
    "that the points fill, and expect g to fall with r.");
}

} // namespace

vtkStandardNewMacro(vtkRadialDistributionFilter);

void vtkRadialDistributionFilter::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "NumberOfBins: " << this->NumberOfBins << "\n"
     << indent << "Volume: " << this->Volume << "\n"
     << indent << "Dimension: " << this->Dimension << "\n";
}

vtkTable* vtkRadialDistributionFilter::GetOutput()
{
  return vtkTable::SafeDownCast(this->GetOutputDataObject(0));
}

int vtkRadialDistributionFilter::FillOutputPortInformation(int /*port*/, vtkInformation* info)
{
  info->Set(vtkDataObject::DATA_TYPE_NAME(), "vtkTable");
  return 1;
}

SearchSetup vtkRadialDistributionFilter::GetSetup(const ParticleSet& particles)
{
  // All blocks share the bins, so use the largest of the blocks' radii for all points.
  SearchSetup setup = this->Superclass::GetSetup(particles);
  setup.parameters.criterion = spindrift::Criterion::Radius;
  return { setup.parameters, nullptr };
}

void vtkRadialDistributionFilter::Execute(
  const ParticleSet& particles, vtkInformationVector* outputVector)
{
  spindrift::require(this->Volume >= 0 && this->Volume < spindrift::kInfinity, "Volume",
    this->Volume, "positive and finite, or 0 for automatic");
  RadialDistribution analysis(this->NumberOfBins);
  analysis.counts.wanted = false;
  SPHSetup setup;
  setup.search = this->GetSetup(particles);
  setup.density.dimension = this->Dimension;
  RankSearch search(particles, setup.search, this->GetExecution());
  const AnalysisResults results(search, analysis, setup);

  spindrift::CloudSummary cloud = search.summary();
  cloud.dimension = this->Dimension != 0 ? this->Dimension : cloud.dimension;
  const spindrift::FilledRegion region = this->Volume > 0
    ? spindrift::FilledRegion{ this->Volume }
    : regionOf(cloud, setup.search.parameters.box);
  const spindrift::RadialCurves curves(spanOf<std::int64_t>(results[analysis.pairs]),
    *spanOf<std::int64_t>(results[analysis.queries]).data, cloud, region.volume);
  this->Warn(warningOf(region, curves));

  vtkTable* table = vtkTable::GetData(outputVector);
  const std::size_t rows = particles.comm().isRoot() ? curves.r.size() : 0;
  const auto addColumn = [&](const char* name, const std::vector<double>& values)
  {
    const DataArray column = newArray(VTK_DOUBLE, name, rows);
    std::copy_n(values.begin(), rows, spanOf<double>(column).data);
    table->AddColumn(column);
  };
  addColumn("r", curves.r);
  addColumn("g", curves.g);
  table->AddColumn(slice(results[analysis.pairs], 0, static_cast<vtkIdType>(rows)));
  addColumn("Coordination", curves.coordination);

  this->Report(particles, search);
  const Fields fields{ table->GetFieldData() };
  passOtherArrays(particles.fieldData(), fields);
  recordSearch(fields, cloud.largestRadius, search.engine().backend());
  recordDimension(fields, cloud.dimension);
  recordVolume(fields, region.volume);
}

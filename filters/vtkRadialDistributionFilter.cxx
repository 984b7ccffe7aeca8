#include "vtkRadialDistributionFilter.h"

#include "filters/data/field_data.h"
#include "filters/parallel/rank_analysis.h"
#include "filters/update/automatic_values.h"
#include "filters/update/forecast.h"
#include "spindrift/analyses/radial_distribution.h"

#include <vtkInformation.h>
#include <vtkObjectFactory.h>
#include <vtkTable.h>

using namespace spindrift::filters;
using spindrift::RadialDistribution;

namespace
{

/// False for a step without queries or sources, or with too few points to span a volume.
bool hasDensity(double density)
{
  return density > 0 && density < spindrift::kInfinity;
}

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

/// The sums over the time steps so far.
struct vtkRadialDistributionFilter::Totals
{
  /// The volume in which `cloud` has the mean density that the queries of all steps saw.
  double volume() const
  {
    return steps == 1
      ? region.volume
      : static_cast<double>(cloud.sources) * static_cast<double>(queries) / densities;
  }

  /// Those of the first step that has a density, or else of the last step.
  spindrift::CloudSummary cloud;
  spindrift::FilledRegion region;
  std::string radiusName;
  spindrift::filters::AutomaticValues notes;

  int steps = 0;
  DataArray pairs;
  std::int64_t queries = 0;
  /// The sum of the sources' density over all queries.
  double densities = 0;
  spindrift::Backend backend = spindrift::Backend::CPU;
};

vtkStandardNewMacro(vtkRadialDistributionFilter);

void vtkRadialDistributionFilter::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "NumberOfBins: " << this->NumberOfBins << "\n"
     << indent << "Volume: " << this->Volume << "\n"
     << indent << "Dimension: " << this->Dimension << "\n"
     << indent << "AllTimeSteps: " << this->AllTimeSteps << "\n";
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

spindrift::FilledRegion vtkRadialDistributionFilter::GetRegion(spindrift::CloudSummary& cloud)
{
  spindrift::require(this->Volume >= 0 && this->Volume < spindrift::kInfinity, "Volume",
    this->Volume, "positive and finite, or 0 for automatic");
  spindrift::require(this->Dimension >= 0 && this->Dimension <= 3, "Dimension", this->Dimension,
    "1, 2 or 3, or 0 to detect it");
  cloud.dimension = this->Dimension != 0 ? this->Dimension : cloud.dimension;
  if (this->Dimension == 0)
  {
    this->GetNotes().note("Dimension", cloud.dimension, Origin::Estimated);
  }
  if (this->Volume > 0)
  {
    return { this->Volume };
  }
  const spindrift::PeriodicBox box = this->GetSearchParameters().box;
  const spindrift::FilledRegion region = regionOf(cloud, box);
  const bool isDescribed = region.pairsKept == 1 && box != this->GetTypedBox();
  this->GetNotes().note(
    "Volume", region.volume, isDescribed ? Origin::Described : Origin::Estimated);
  return region;
}

Forecast vtkRadialDistributionFilter::MakeForecast(const ParticleSet& particles)
{
  Forecast forecast = this->Superclass::MakeForecast(particles);
  spindrift::CloudSummary cloud = forecast.cloud;
  this->GetRegion(cloud);
  return forecast;
}

int vtkRadialDistributionFilter::RequestData(
  vtkInformation* request, vtkInformationVector** inputVector, vtkInformationVector* outputVector)
{
  if (!this->AllTimeSteps)
  {
    return this->Superclass::RequestData(request, inputVector, outputVector);
  }
  return this->RunUpdate(request, outputVector,
    [&]
    {
      Totals totals;
      this->ForEachTimeStep(
        [&](double /*time*/)
        {
          if (this->InputHasPoints())
          {
            this->AddStep(this->ReadParticles(nullptr), totals);
          }
        });
      if (totals.steps == 0)
      {
        throw spindrift::Error("No time step has points, so there is nothing to average.");
      }
      this->GetNotes() = totals.notes;
      this->Tabulate(totals, vtkTable::GetData(outputVector));
    });
}

void vtkRadialDistributionFilter::Execute(
  const ParticleSet& particles, vtkInformationVector* outputVector)
{
  Totals totals;
  this->AddStep(particles, totals);
  vtkTable* table = vtkTable::GetData(outputVector);
  passOtherArrays(particles.fieldData(), { table->GetFieldData() });
  this->Tabulate(totals, table);
}

void vtkRadialDistributionFilter::AddStep(const ParticleSet& particles, Totals& totals)
{
  const bool isFirst = !hasDensity(totals.densities);
  RadialDistribution analysis(this->NumberOfBins);
  analysis.counts.wanted = false;
  SPHSetup setup;
  if (isFirst)
  {
    setup.search = this->GetSetup(particles);
  }
  else
  {
    setup.search.parameters =
      this->GetSearchParameters(particles, totals.cloud.largestRadius, totals.radiusName.c_str());
  }
  setup.density.dimension = this->Dimension;
  RankSearch search(particles, setup.search, this->GetExecution());
  const AnalysisResults results(search, analysis, setup);
  const std::int64_t queries = *spanOf<std::int64_t>(results[analysis.queries]).data;

  spindrift::CloudSummary cloud = search.summary();
  cloud.dimension = isFirst ? cloud.dimension : totals.cloud.dimension;
  const spindrift::FilledRegion region = this->GetRegion(cloud);
  this->Report(particles, search);
  totals.backend = search.engine().backend();
  const double densities =
    static_cast<double>(queries) * static_cast<double>(cloud.sources) / region.volume;
  if (isFirst)
  {
    totals.cloud = cloud;
    totals.region = region;
    totals.radiusName = setup.search.parameters.radiusName;
    totals.notes = this->GetNotes();
    totals.steps = 1;
    totals.pairs = results[analysis.pairs];
    totals.queries = queries;
    totals.densities = densities;
  }
  else if (hasDensity(densities))
  {
    const auto sums = spanOf<std::int64_t>(totals.pairs);
    std::transform(sums.data, sums.data + sums.size,
      spanOf<std::int64_t>(results[analysis.pairs]).data, sums.data, std::plus<>());
    ++totals.steps;
    totals.queries += queries;
    totals.densities += densities;
  }
}

void vtkRadialDistributionFilter::Tabulate(const Totals& totals, vtkTable* table)
{
  const spindrift::RadialCurves curves(
    spanOf<std::int64_t>(totals.pairs), totals.queries, totals.cloud, totals.volume());
  this->Warn(warningOf(totals.region, curves));

  const std::size_t rows = this->GetCommunicator().isRoot() ? curves.r.size() : 0;
  const auto addColumn = [&](const char* name, const std::vector<double>& values)
  {
    const DataArray column = newArray(VTK_DOUBLE, name, rows);
    std::copy_n(values.begin(), rows, spanOf<double>(column).data);
    table->AddColumn(column);
  };
  addColumn("r", curves.r);
  addColumn("g", curves.g);
  table->AddColumn(slice(totals.pairs, 0, static_cast<vtkIdType>(rows)));
  addColumn("Coordination", curves.coordination);

  const Fields fields{ table->GetFieldData() };
  recordSearch(fields, totals.cloud.largestRadius, totals.backend);
  recordDimension(fields, totals.cloud.dimension);
  recordVolume(fields, totals.volume());
}

#include "vtkSPHResampleFilter.h"

#include "engine/argument_checks.h"
#include "filters/data/field_data.h"
#include "filters/data/particle_types.h"
#include "filters/outputs/empty_cells.h"
#include "filters/outputs/fullest_layer.h"
#include "filters/outputs/off_plane.h"
#include "filters/outputs/slice_grid.h"
#include "filters/parallel/rank_fields.h"
#include "vtkSpindriftSliceSource.h"

#include <vtkCompositeDataSet.h>
#include <vtkDataSet.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>
#include <vtkPoints.h>
#include <vtkStreamingDemandDrivenPipeline.h>
#include <vtkStructuredGrid.h>

#include <iomanip>

using namespace spindrift::filters;
using Pipeline = vtkStreamingDemandDrivenPipeline;

namespace
{

constexpr int kTargetPort = 1;

/// Null unless the target is the filter's own plane.
vtkSpindriftSliceSource* sliceOf(vtkAlgorithm* filter)
{
  vtkAlgorithm* producer = filter->GetInputAlgorithm(kTargetPort, 0);
  // ParaView inserts a vtkPVPostFilter after every source, so look behind it.
  return vtkSpindriftSliceSource::SafeDownCast(
    producer->IsA("vtkPVPostFilter") != 0 ? producer->GetInputAlgorithm() : producer);
}

} // namespace

/// The search that is kept between updates, and all the data that it points into.
struct vtkSPHResampleFilter::Prepared
{
  explicit Prepared(ParticleSet input)
    : particles(std::move(input))
  {
  }

  ParticleSet particles;
  FieldSetup setup;
  std::optional<RankSearch> search;
  std::string signature;
  std::vector<std::string> warnings;
};

vtkStandardNewMacro(vtkSPHResampleFilter);

void vtkSPHResampleFilter::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Normalize: " << this->Normalize << "\n"
     << indent << "MinimumWeight: " << this->MinimumWeight << "\n"
     << indent << "HideEmptyCells: " << this->HideEmptyCells << "\n";
}

vtkSPHResampleFilter::vtkSPHResampleFilter()
{
  this->SetNumberOfInputPorts(2);
}

vtkSPHResampleFilter::~vtkSPHResampleFilter() = default;

int vtkSPHResampleFilter::RequestInformation(vtkInformation* /*request*/,
  vtkInformationVector** inputVector, vtkInformationVector* outputVector)
{
  // The output takes its structure from the target, and its time steps too if the particles have
  // none.
  vtkInformation* target = inputVector[kTargetPort]->GetInformationObject(0);
  vtkInformation* output = outputVector->GetInformationObject(0);
  output->CopyEntry(target, Pipeline::WHOLE_EXTENT());
  output->CopyEntry(target, vtkDataObject::ORIGIN());
  output->CopyEntry(target, vtkDataObject::SPACING());
  output->CopyEntry(target, vtkDataObject::DIRECTION());
  if (inputVector[0]->GetInformationObject(0)->Has(Pipeline::TIME_RANGE()) == 0)
  {
    output->CopyEntry(target, Pipeline::TIME_STEPS());
    output->CopyEntry(target, Pipeline::TIME_RANGE());
  }
  return 1;
}

int vtkSPHResampleFilter::RequestUpdateExtent(
  vtkInformation* request, vtkInformationVector** inputVector, vtkInformationVector* outputVector)
{
  // The executive passed the requested extent to both inputs, but it applies only to the target.
  inputVector[0]->GetInformationObject(0)->Remove(Pipeline::UPDATE_EXTENT());
  return this->Superclass::RequestUpdateExtent(request, inputVector, outputVector);
}

int vtkSPHResampleFilter::RequestData(
  vtkInformation* request, vtkInformationVector** inputVector, vtkInformationVector* outputVector)
{
  return this->RunUpdate(request, outputVector,
    [&]
    {
      spindrift::require(this->MinimumWeight > 0, "MinimumWeight", this->MinimumWeight, "positive");
      this->Prepare(vtkDataObject::GetData(inputVector[0]));
      ParticleSet targets(
        this->GetCommunicator(), this->FitTarget(), vtkDataObject::GetData(outputVector));
      this->SelectTargets(targets);
      this->Execute(targets, outputVector);
    });
}

vtkSmartPointer<vtkDataObject> vtkSPHResampleFilter::FitTarget()
{
  vtkDataObject* target = this->GetInputDataObject(kTargetPort, 0);
  vtkSpindriftSliceSource* slice = sliceOf(this);
  const spindrift::CloudSummary& cloud = this->Particles->search->summary();
  const bool follows = slice != nullptr && slice->GetFollowParticles() && cloud.sources > 0;
  std::fill_n(this->OriginAmongParticles, 3, spindrift::kNaN);
  if (slice == nullptr || !(follows || cloud.tiltedPlane))
  {
    return target;
  }
  SliceGrid grid(slice, cloud.bounds);
  if (cloud.tiltedPlane)
  {
    grid.turnInto(*cloud.tiltedPlane);
  }
  else
  {
    const spindrift::Position origin =
      originInFullLayer(this->Particles->particles, cloud, grid.origin(), grid.normal());
    std::copy(origin.begin(), origin.end(), this->OriginAmongParticles);
  }
  if (target->GetNumberOfElements(vtkDataObject::POINT) == 0)
  {
    return target;
  }
  auto fitted = vtkSmartPointer<vtkStructuredGrid>::New();
  fitted->ShallowCopy(target);
  fitted->SetPoints(grid.points());
  return fitted;
}

TypeSelection vtkSPHResampleFilter::GetTypeSelection()
{
  // QueryTypes applies to the target's points (see SelectTargets), and not to the particles.
  TypeSelection selection = this->Superclass::GetTypeSelection();
  selection.queries.clear();
  selection.needsBoth = true;
  return selection;
}

void vtkSPHResampleFilter::SelectTargets(ParticleSet& targets)
{
  TypeSelection selection = this->Superclass::GetTypeSelection();
  if (!selection.queries.empty() && targets.layout().hasPoints &&
    targets.layout().find(selection.array) == nullptr)
  {
    throw spindrift::Error("QueryTypes chooses among the points of the target, which has no " +
      selection.label + ". To choose the particles that are interpolated, use SourceTypes.");
  }
  selection.sources.clear();
  selection.needsBoth = true;
  this->Warn(selectByType(targets, selection));
}

std::string vtkSPHResampleFilter::GetSignature(vtkDataObject* input)
{
  // The modification time identifies the input, since no two VTK objects ever share one.
  std::ostringstream signature;
  signature << std::hexfloat << input->GetMTime();
  for (vtkDataSet* leaf : vtkCompositeDataSet::GetDataSets(input))
  {
    signature << " " << leaf->GetMTime();
  }
  for (const double value : { this->GetSupportRadius(), this->GetSupportRadiusScale(),
         this->GetMass(), this->GetMaximumMeanNeighbors(), this->GetDeviceMemoryLimit() })
  {
    signature << " " << value;
  }
  signature << " " << this->GetKernel() << " " << this->GetKernelIsAutomatic() << " "
            << this->GetSupportRadiusScaleIsAutomatic() << " " << this->GetBoxFromData() << " "
            << this->GetDimension() << " " << this->GetBackend() << " " << this->GetDevice() << " "
            << this->GetController() << " " << this->GetCommunicator().size();
  for (int bound = 0; bound < 6; ++bound)
  {
    signature << " " << this->GetPeriodic()[bound / 2] << " " << this->GetPeriodicBox()[bound]
              << " " << this->GetPeriodicTilt()[bound / 2];
  }
  for (int index = 0; index <= DensityArrayIndex; ++index)
  {
    signature << std::quoted(
      this->GetArrayName(index) != nullptr ? this->GetArrayLabel(index, "The array") : "");
  }
  for (const std::string& name : this->GetPointArrays())
  {
    signature << std::quoted(name);
  }
  signature << std::quoted(this->GetTypeArray() != nullptr ? this->GetTypeArray() : "");
  for (const int type : this->GetSourceTypes())
  {
    signature << " " << type;
  }
  return signature.str();
}

void vtkSPHResampleFilter::Prepare(vtkDataObject* input)
{
  const std::string signature = this->GetSignature(input);
  if (!this->GetCommunicator().any(!this->Particles || this->Particles->signature != signature))
  {
    for (const std::string& warning : this->Particles->warnings)
    {
      this->Warn(warning);
    }
    return;
  }
  this->Particles.reset();
  auto prepared = std::make_unique<Prepared>(this->ReadParticles(nullptr));
  const ParticleSet& particles = prepared->particles;
  const FieldSetup asInput = this->GetFieldSetup(particles, true);
  RankSearch& search =
    prepared->search.emplace(particles, asInput.sph.search, this->GetExecution());
  prepared->setup = ownedFieldsForRank(search, asInput);
  search.engine().setFields(prepared->setup.parameters());
  prepared->signature = signature;
  prepared->warnings = this->GetWarnings();
  this->Particles = std::move(prepared);
  ++this->NumberOfPreparations;
}

void vtkSPHResampleFilter::Execute(
  const ParticleSet& targets, vtkInformationVector* /*outputVector*/)
{
  Prepared& prepared = *this->Particles;
  std::vector<DataArray> results =
    resampleAcrossRanks(*prepared.search, prepared.setup, targets.coordinates(), this->Normalize);
  for (std::size_t index = 0; !this->GetQueryTypes().empty() && index < results.size(); ++index)
  {
    setWhereNoQuery(targets, results[index], 0);
  }
  results.push_back(flagsOf(results.back(), kValidPointMask, VTK_CHAR, this->MinimumWeight));
  for (const DataArray& array : results)
  {
    targets.addPointArray(array);
  }
  const std::string& scalars = prepared.setup.scalars;
  targets.setActiveScalars(scalars.empty() ? results.front()->GetName() : scalars.c_str());
  if (this->HideEmptyCells)
  {
    for (const ParticleSet::Leaf& target : targets.leaves())
    {
      hideEmptyCells(target.data);
    }
  }
  if (this->GetDimension() == 0)
  {
    this->Warn(warningOfTargetsOffPlane(prepared.search->summary(), targets, results.back()));
  }
  passOtherArrays(prepared.particles.fieldData(), targets.fieldData());
  this->ReportSPH(targets, *prepared.search);
}

#include "vtkSpindriftWaterFilter.h"

#include "cpu/recycler.h"
#include "filters/data/description.h"
#include "filters/data/fluid_selection.h"
#include "filters/data/glance.h"
#include "filters/data/lost_description.h"
#include "filters/data/particle_types.h"
#include "filters/data/water_step.h"
#include "filters/outputs/off_plane.h"
#include "filters/outputs/time_table.h"
#include "filters/update/automatic_values.h"
#include "filters/update/forecast.h"
#include "spindrift/require.h"

#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkStreamingDemandDrivenPipeline.h>
#include <vtkTable.h>

using spindrift::Error;
using spindrift::ParticleDescription;
using spindrift::text;
using namespace spindrift::filters;

namespace
{

using Plane = spindrift::CloudSummary::Plane;

/// Fewer points than this may lie on a line or in a plane by chance.
constexpr std::int64_t kFewestForDimension = 50;

std::string listOf(const std::vector<int>& types)
{
  std::string words;
  for (const int type : types)
  {
    words += text(words.empty() ? "" : ", ", type);
  }
  return words;
}

} // namespace

struct vtkSpindriftWaterFilter::Series
{
  TimeTable table;
  /// 0 until a step has points.
  int dimension = 0;
  std::optional<Plane> plane;
  bool hasFluid = false;
};

struct vtkSpindriftWaterFilter::Trusted
{
  std::vector<double> key;
  SPHSetup setup;
  spindrift::filters::AutomaticValues notes;
};

vtkSpindriftWaterFilter::vtkSpindriftWaterFilter()
  : Recycling(std::make_unique<spindrift::cpu::Recycling>())
{
}

vtkSpindriftWaterFilter::~vtkSpindriftWaterFilter() = default;

void vtkSpindriftWaterFilter::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "AllTimeSteps: " << this->AllTimeSteps << "\n"
     << indent << "VelocityArray: " << this->DescribeArray(VelocityArrayIndex) << "\n";
}

void vtkSpindriftWaterFilter::SetVelocityArray(const char* name)
{
  this->SetArrayName(VelocityArrayIndex, name);
}

const char* vtkSpindriftWaterFilter::GetVelocityArray()
{
  return this->GetArrayName(VelocityArrayIndex);
}

vtkTable* vtkSpindriftWaterFilter::GetOutput()
{
  return vtkTable::SafeDownCast(this->GetOutputDataObject(0));
}

vtkDataObject* vtkSpindriftWaterFilter::GetOptionalInput(int port)
{
  return this->GetNumberOfInputConnections(port) > 0 ? this->GetInputDataObject(port, 0) : nullptr;
}

int vtkSpindriftWaterFilter::FillInputPortInformation(int port, vtkInformation* info)
{
  info->Set(vtkAlgorithm::INPUT_IS_OPTIONAL(), port > 0 ? 1 : 0);
  return this->Superclass::FillInputPortInformation(port, info);
}

int vtkSpindriftWaterFilter::FillOutputPortInformation(int port, vtkInformation* info)
{
  info->Set(vtkDataObject::DATA_TYPE_NAME(), port == 0 ? "vtkTable" : "vtkPolyData");
  return 1;
}

int vtkSpindriftWaterFilter::RequestUpdateExtent(
  vtkInformation* request, vtkInformationVector** inputVector, vtkInformationVector* outputVector)
{
  // The executive passes on the whole extent of the first input, which the others may not have.
  using Pipeline = vtkStreamingDemandDrivenPipeline;
  for (int port = 1; port < this->GetNumberOfInputPorts(); ++port)
  {
    if (vtkInformation* input = inputVector[port]->GetInformationObject(0))
    {
      input->Remove(Pipeline::UPDATE_EXTENT());
    }
  }
  return this->Superclass::RequestUpdateExtent(request, inputVector, outputVector);
}

int vtkSpindriftWaterFilter::RequestData(vtkInformation* request,
  vtkInformationVector** /*inputVector*/, vtkInformationVector* outputVector)
{
  this->Steps = std::make_unique<Series>();
  this->NumberOfTimeSteps = 0;
  const int result = this->RunUpdate(request, outputVector,
    [&]
    {
      spindrift::require(this->GetBackend() >= AUTO && this->GetBackend() <= CPU, "Backend",
        this->GetBackend(), "0 (Auto), 1 (GPU) or 2 (CPU)");
      Series& series = *this->Steps;
      this->GetNotes().clear();
      this->Begin();
      this->ForEachTimeStep(
        [&](double time)
        {
          series.table.addRow(time);
          if (this->InputHasPoints())
          {
            this->Execute(this->ReadParticles(nullptr), outputVector);
          }
        });
      this->Finish(series.table, outputVector);
      if (series.dimension != 0 && !series.hasFluid && this->AllTimeSteps)
      {
        this->Warn("No point is fluid in any time step. Check TypeArray and SourceTypes.");
      }
      vtkTable* table = vtkTable::GetData(outputVector);
      series.table.writeTo(table, this->GetCommunicator().isRoot());
      recordDimension({ table->GetFieldData() }, series.plane ? 2 : 3);
      this->ReportPlacement({ "CPU", {} });
      this->NumberOfTimeSteps = static_cast<int>(series.table.rows());
    });
  this->Steps.reset();
  return result;
}

void vtkSpindriftWaterFilter::Execute(
  const ParticleSet& particles, vtkInformationVector* /*outputVector*/)
{
  WaterStep step = [&]
  {
    try
    {
      return this->ReadWater(particles);
    }
    catch (const spindrift::Aborted&)
    {
      throw;
    }
    catch (const Error& error)
    {
      // A failed update gives no warnings, and this one tells why a value is missing.
      const auto& warnings = this->GetWarnings();
      const auto cause = std::find_if(warnings.begin(), warnings.end(), tellsOfDroppedDescription);
      if (cause == warnings.end())
      {
        throw;
      }
      throw Error(text(error.what(), " ", *cause));
    }
  }();
  this->Steps->hasFluid = this->Steps->hasFluid || step.roles.hasFluid();
  this->Measure(particles, step, this->Steps->table);
}

Forecast vtkSpindriftWaterFilter::MakeForecast(const ParticleSet& particles)
{
  if (particles.layout().hasPoints)
  {
    this->ReadWater(particles);
  }
  return this->MakeSPHForecast(particles, 0);
}

MassUse vtkSpindriftWaterFilter::GetMassUse()
{
  return MassUse::Volumes;
}

// ReadWater() selects the particles.
TypeSelection vtkSpindriftWaterFilter::GetTypeSelection()
{
  return {};
}

NonFluidRoles vtkSpindriftWaterFilter::GetNonFluidRoles()
{
  return {};
}

WaterChoice vtkSpindriftWaterFilter::GetChoice(
  const ParticleSet& /*particles*/, const BlockDescriptions& blocks)
{
  const TypeSelection selection = this->Superclass::GetTypeSelection();
  if (!selection.queries.empty())
  {
    throw Error("QueryTypes lists types, but this filter gives no results on particles. Choose the "
                "fluid with SourceTypes.");
  }
  if (const ParticleDescription shared = blocks.shared();
      selection.sources.empty() && !shared.typeArray.empty() && !shared.fluidTypes.empty())
  {
    this->GetNotes().note(
      "Fluid", text('"', shared.typeArray, "\" ", listOf(shared.fluidTypes)), Origin::Described);
  }
  return { { selection.array, selection.label, selection.sources }, {} };
}

DataArray vtkSpindriftWaterFilter::GetRequiredArray(const ParticleSet& particles, int index,
  const char* property, const char* what, int components, const std::vector<std::string>& names)
{
  if (const char* name = this->GetArrayName(index))
  {
    const std::string label = this->GetArrayLabel(index, property);
    DataArray array = particles.pointField(name, label);
    spindrift::require(array->GetNumberOfComponents() == components,
      "The number of components of " + label, array->GetNumberOfComponents(), text(components));
    return array;
  }
  for (const std::string& name : names)
  {
    if (const ArrayLayout* array = particles.layout().find(name);
        array != nullptr && array->isNumeric() && array->components == components)
    {
      this->GetNotes().note(property, text('"', name, '"'), Origin::Default);
      return particles.pointField(name, text(property, " \"", name, "\""));
    }
  }
  throw Error(text("The particles' ", what, " is needed, and the input has no point array named ",
    names[0], " or ", names[1], ". Load that array, or choose one as ", property, "."));
}

DataArray vtkSpindriftWaterFilter::GetDescribedOrRequiredArray(const ParticleSet& particles,
  int index, const char* property, ArrayPart part, const char* what,
  const std::vector<std::string>& names)
{
  if (this->GetArrayName(index) == nullptr)
  {
    if (DataArray described = this->GetArrayInUse(particles, index, property, part).values)
    {
      return described;
    }
  }
  return this->GetRequiredArray(
    particles, index, property, what, part == ArrayPart::Velocities ? 3 : 1, names);
}

DataArray vtkSpindriftWaterFilter::GetVelocities(const ParticleSet& particles)
{
  return this->GetDescribedOrRequiredArray(particles, VelocityArrayIndex, "VelocityArray",
    ArrayPart::Velocities, "velocity", { "Velocity", "Vel", "velocity" });
}

SPHSetup vtkSpindriftWaterFilter::GetCheckedSetup(
  const ParticleSet& particles, const BlockDescriptions& blocks)
{
  const auto hasMass = [](const auto& block) { return block.mass.has_value(); };
  if (this->GetMass() == 0 && this->GetMassArray() == nullptr &&
    std::none_of(blocks.all().begin(), blocks.all().end(), hasMass) &&
    !blocks.array(ArrayPart::Masses).values)
  {
    throw Error("The particles' mass is needed, and the input describes none. Set Mass or "
                "MassArray, here or in Particle Setup.");
  }

  // Checking a description against the points takes longer than the measurement. What spoils one is
  // a filter upstream, so one check serves until the pipeline or the description changes.
  const ParticleDescription shared = blocks.shared();
  auto* producer = vtkDemandDrivenPipeline::SafeDownCast(this->GetInputExecutive(0, 0));
  const std::vector<double> key{ static_cast<double>(producer->GetPipelineMTime()),
    shared.supportRadius.value_or(0), shared.mass.value_or(0), shared.spacing.value_or(0),
    shared.kernel ? static_cast<double>(*shared.kernel) : -1, this->GetSupportRadius(),
    this->GetMass(), this->GetKernelIsAutomatic() ? -1.0 : this->GetKernel() };
  const bool hasPlainValues = this->GetMassArray() == nullptr &&
    this->GetSupportRadiusArray() == nullptr &&
    (this->GetSupportRadius() != 0 || shared.supportRadius) &&
    (this->GetMass() != 0 || shared.mass);
  if (particles.comm().any(
        !hasPlainValues || !this->TrustedSetup || this->TrustedSetup->key != key))
  {
    const auto others = std::exchange(this->GetNotes(), {});
    SPHSetup setup = this->GetSetup(particles);
    const auto own = std::exchange(this->GetNotes(), others);
    this->GetNotes().add(own);
    const bool isTrusted =
      hasPlainValues && !setup.masses && !setup.search.radii && this->GetWarnings().empty();
    this->TrustedSetup =
      isTrusted ? std::make_unique<Trusted>(Trusted{ key, setup, own }) : nullptr;
    return setup;
  }
  this->GetNotes().add(this->TrustedSetup->notes);
  SPHSetup setup = this->TrustedSetup->setup;
  setup.search.parameters.box = this->GetSearchParameters().box;
  return setup;
}

void vtkSpindriftWaterFilter::FindPlane(
  const ParticleSet& particles, const SPHSetup& setup, int described)
{
  const int typed = this->GetDimension();
  spindrift::require(typed == 0 || typed == 2 || typed == 3, "Dimension", typed, "2, 3 or Auto");
  Series& series = *this->Steps;
  int dimension = typed != 0 ? typed : described;
  if (dimension == 0 && !setup.search.radii &&
    Glance(particles).isSolid(setup.search.parameters.radius))
  {
    dimension = 3;
  }
  if (dimension != 3)
  {
    const spindrift::CloudSummary cloud = spindrift::WholeCloud(particles.allPoints(),
      setup.search.parameters, particles.comm().gatherer(), spindrift::currentProgress().paused())
                                            .summary();
    const bool tells = cloud.sources >= kFewestForDimension && cloud.dimension > 1;
    if (dimension == 2 && tells && cloud.dimension == 3)
    {
      throw Error("The run is taken as 2-D, but its points are not in one plane. Set Dimension to "
                  "3, or take the blocks one by one with Extract Block.");
    }
    if (dimension == 0)
    {
      dimension = tells || series.dimension == 0 ? std::max(cloud.dimension, 2) : series.dimension;
    }
    series.plane = tells || !series.plane ? planeOf(cloud) : series.plane;
  }
  if (series.dimension != 0 && series.dimension != dimension)
  {
    throw Error("The points lie in a plane at some times only. Set Dimension.");
  }
  series.dimension = dimension;
  series.plane = dimension == 2 ? series.plane : std::nullopt;
  if (typed == 0)
  {
    this->GetNotes().note(
      "Dimension", dimension, described != 0 ? Origin::Described : Origin::Estimated);
  }
}

WaterStep vtkSpindriftWaterFilter::ReadWater(const ParticleSet& particles)
{
  const BlockDescriptions blocks(particles);
  WaterStep step{ WaterRoles(particles, blocks, this->GetChoice(particles, blocks)) };
  const SPHSetup setup = this->GetCheckedSetup(particles, blocks);
  this->FindPlane(particles, setup, blocks.shared().dimension.value_or(0));
  const spindrift::SearchParameters& search = setup.search.parameters;

  spindrift::WaterFrame& frame = step.frame;
  frame.cloud = { particles.cloud().coordinates, step.roles.roles() };
  frame.supports = { setup.search.radii ? search.radiusScale : search.radius,
    step.hold(setup.search.radii) };
  frame.masses = { setup.masses ? 1 : setup.density.mass, step.hold(setup.masses) };
  spindrift::require(frame.supports.scale > 0 && frame.supports.scale < spindrift::kInfinity,
    setup.search.radii ? "SupportRadiusScale" : search.radiusName, frame.supports.scale,
    "positive and finite");
  spindrift::require(frame.masses.scale > 0 && frame.masses.scale < spindrift::kInfinity,
    setup.density.massName, frame.masses.scale, "positive and finite");
  const std::vector<double> radii = particles.comm().each(
    setup.search.radii && particles.size() > 0 ? setup.search.radii->GetRange()[1] : 0);
  step.largestSupport =
    frame.supports.scale * (setup.search.radii ? *std::max_element(radii.begin(), radii.end()) : 1);
  frame.densities = { 1,
    step.hold(this->GetDescribedOrRequiredArray(particles, DensityArrayIndex, "DensityArray",
      ArrayPart::Densities, "density", { "Density", "Rhop", "density", "rho" })) };
  frame.kernel = setup.density.kernel;
  frame.plane = this->Steps->plane;
  frame.box = search.box;
  frame.gather = particles.comm().gatherer();
  frame.execution = this->GetExecution();
  return step;
}

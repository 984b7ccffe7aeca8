#include "vtkSpindriftFilter.h"

#include "engine/argument_checks.h"
#include "engine/host/memory.h"
#include "engine/host/wording.h"
#include "filters/data/coarse_coordinates.h"
#include "filters/data/described_box.h"
#include "filters/data/description.h"
#include "filters/data/fluid_selection.h"
#include "filters/data/lost_description.h"
#include "filters/data/particle_types.h"
#include "filters/data/repeated_points.h"
#include "filters/data/series_layout.h"
#include "filters/data/shared_work.h"
#include "filters/data/stacked_images.h"
#include "filters/parallel/executive.h"
#include "filters/parallel/node_share.h"
#include "filters/parallel/piece_request.h"
#include "filters/parallel/rank_search.h"
#include "filters/update/automatic_values.h"
#include "filters/update/consumers.h"
#include "filters/update/failed_updates.h"
#include "filters/update/forecast.h"
#include "filters/update/printing.h"
#include "filters/update/progress_events.h"
#include "filters/update/steady_arrays.h"
#include "filters/update/time_steps.h"
#include "filters/update/update.h"
#include "spindrift/detail/text.h"

#include <vtkDataObject.h>
#include <vtkDataSetAttributes.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkMultiProcessController.h>
#include <vtkStreamingDemandDrivenPipeline.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <string_view>

using spindrift::text;
using namespace spindrift::filters;

namespace
{

/// The Spindrift filter that makes a filter's only input, or null.
vtkSpindriftFilter* producerFor(vtkAlgorithm* filter)
{
  const auto above = [](vtkAlgorithm* algorithm)
  {
    return algorithm->GetNumberOfInputPorts() == 1 && algorithm->GetNumberOfInputConnections(0) == 1
      ? algorithm->GetInputAlgorithm()
      : nullptr;
  };
  vtkAlgorithm* producer = above(filter);
  // ParaView puts one of these behind every filter. It leaves the points alone.
  if (producer != nullptr && producer->IsA("vtkPVPostFilter") != 0)
  {
    producer = above(producer);
  }
  return vtkSpindriftFilter::SafeDownCast(producer);
}

} // namespace

static_assert(vtkSpindriftFilter::AUTO == static_cast<int>(spindrift::Backend::Auto) &&
  vtkSpindriftFilter::GPU == static_cast<int>(spindrift::Backend::GPU) &&
  vtkSpindriftFilter::CPU == static_cast<int>(spindrift::Backend::CPU));

vtkSpindriftFilter::vtkSpindriftFilter()
  : Comm(std::make_unique<Communicator>())
  , Layouts(std::make_unique<SeriesLayout>())
  , BoxInUse(std::make_unique<spindrift::PeriodicBox>())
  , Notes(std::make_unique<spindrift::filters::AutomaticValues>())
  , Placement(std::make_unique<spindrift::Placement>())
  , Workspace(std::make_unique<spindrift::Workspace>())
{
}

vtkSpindriftFilter::~vtkSpindriftFilter() = default;

void vtkSpindriftFilter::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Backend: " << this->Backend << "\n";
  os << indent << "TypeArray: " << this->DescribeArray(TypeArrayIndex) << "\n";
  printValues(os, indent, "QueryTypes", this->QueryTypes);
  printValues(os, indent, "SourceTypes", this->SourceTypes);
  printValues(os, indent, "Periodic", this->Periodic);
  printValues(os, indent, "PeriodicBox", this->PeriodicBox);
  printValues(os, indent, "PeriodicTilt", this->PeriodicTilt);
  os << indent << "BoxFromData: " << this->BoxFromData << "\n";
  os << indent << "MaximumMeanNeighbors: " << this->MaximumMeanNeighbors << "\n";
  os << indent << "Device: " << this->Device << "\n";
  os << indent << "DeviceMemoryLimit: " << this->DeviceMemoryLimit << "\n";
  os << indent << "DryRun: " << this->DryRun << "\n";
  os << indent << "Controller: " << this->Controller.Get() << "\n";
}

void vtkSpindriftFilter::SetTypeArray(const char* name)
{
  this->SetArrayName(TypeArrayIndex, name);
}

const char* vtkSpindriftFilter::GetTypeArray()
{
  return this->GetArrayName(TypeArrayIndex);
}

void vtkSpindriftFilter::SetQueryTypes(const std::vector<int>& types)
{
  if (this->QueryTypes != types)
  {
    this->QueryTypes = types;
    this->Modified();
  }
}

void vtkSpindriftFilter::AddQueryType(int type)
{
  this->QueryTypes.push_back(type);
  this->Modified();
}

void vtkSpindriftFilter::ClearQueryTypes()
{
  this->SetQueryTypes({});
}

void vtkSpindriftFilter::SetSourceTypes(const std::vector<int>& types)
{
  if (this->SourceTypes != types)
  {
    this->SourceTypes = types;
    this->Modified();
  }
}

void vtkSpindriftFilter::AddSourceType(int type)
{
  this->SourceTypes.push_back(type);
  this->Modified();
}

void vtkSpindriftFilter::ClearSourceTypes()
{
  this->SetSourceTypes({});
}

void vtkSpindriftFilter::SetController(vtkMultiProcessController* controller)
{
  if (this->Controller != controller)
  {
    this->Controller = controller;
    this->Modified();
  }
}

vtkMultiProcessController* vtkSpindriftFilter::GetController()
{
  return this->Controller;
}

vtkIdType vtkSpindriftFilter::GetNumberOfBytesSent()
{
  return static_cast<vtkIdType>(this->Comm->bytesSent());
}

int vtkSpindriftFilter::GetFailedUpdates()
{
  return spindrift::filters::failuresOf(this);
}

void vtkSpindriftFilter::SetExecutive(vtkExecutive* executive)
{
  this->Superclass::SetExecutive(collectiveInPlaceOf(executive));
}

int vtkSpindriftFilter::ModifyRequest(vtkInformation* request, int when)
{
  if (request->Has(vtkDemandDrivenPipeline::REQUEST_DATA()) != 0)
  {
    const bool waits = when == vtkExecutive::BeforeForward;
    if (waits)
    {
      this->InheritedWork.reset();
    }
    if (vtkSpindriftFilter* producer = producerFor(this))
    {
      producer->Heir = waits ? this : nullptr;
    }
  }
  return this->Superclass::ModifyRequest(request, when);
}

int vtkSpindriftFilter::FillInputPortInformation(int /*port*/, vtkInformation* info)
{
  info->Set(vtkAlgorithm::INPUT_REQUIRED_DATA_TYPE(), "vtkDataSet");
  info->Append(vtkAlgorithm::INPUT_REQUIRED_DATA_TYPE(), "vtkCompositeDataSet");
  return 1;
}

int vtkSpindriftFilter::RequestDataObject(vtkInformation* /*request*/,
  vtkInformationVector** inputVector, vtkInformationVector* outputVector)
{
  // Only the first output can take its type from an input, and it takes that of the last input. The
  // executive creates the other outputs from their ports' declared types.
  const std::string_view declared =
    this->GetOutputPortInformation(0)->Get(vtkDataObject::DATA_TYPE_NAME());
  if (!this->PassesInput() && declared != "vtkDataObject")
  {
    return 1;
  }
  vtkDataObject* input = vtkDataObject::GetData(inputVector[this->GetNumberOfInputPorts() - 1]);
  if (input == nullptr)
  {
    return 0;
  }
  vtkDataObject* output = vtkDataObject::GetData(outputVector);
  if (output == nullptr || std::strcmp(output->GetClassName(), input->GetClassName()) != 0)
  {
    outputVector->GetInformationObject(0)->Set(
      vtkDataObject::DATA_OBJECT(), vtk::TakeSmartPointer(input->NewInstance()));
  }
  return 1;
}

int vtkSpindriftFilter::RequestInformation(vtkInformation* /*request*/,
  vtkInformationVector** /*inputVector*/, vtkInformationVector* outputVector)
{
  if (this->RunsOverTime())
  {
    removeTimeSteps(outputVector);
  }
  return 1;
}

int vtkSpindriftFilter::RequestUpdateExtent(vtkInformation* /*request*/,
  vtkInformationVector** inputVector, vtkInformationVector* /*outputVector*/)
{
  // Request the whole extent whatever is asked for downstream, since the points of a sub-extent
  // have neighbors outside it.
  using Pipeline = vtkStreamingDemandDrivenPipeline;
  vtkInformation* input = inputVector[0]->GetInformationObject(0);
  if (input->Has(Pipeline::WHOLE_EXTENT()) != 0)
  {
    input->Set(Pipeline::UPDATE_EXTENT(), input->Get(Pipeline::WHOLE_EXTENT()), 6);
  }
  if (this->RunsOverTime() && this->DryRun == NO_DRY_RUN)
  {
    requestFirstTimeStep(this);
  }
  return 1;
}

int vtkSpindriftFilter::ComputePipelineMTime(vtkInformation* request,
  vtkInformationVector** inputVector, vtkInformationVector* outputVector, int port,
  vtkMTimeType* time)
{
  spindrift::filters::watchConsumersOf(this);
  return this->Superclass::ComputePipelineMTime(request, inputVector, outputVector, port, time);
}

int vtkSpindriftFilter::RequestData(vtkInformation* request, vtkInformationVector** /*inputVector*/,
  vtkInformationVector* outputVector)
{
  return this->RunUpdate(request, outputVector,
    [&]
    {
      vtkDataObject* output = this->PassesInput() ? vtkDataObject::GetData(outputVector) : nullptr;
      const ParticleSet particles = this->ReadParticles(output);
      this->Execute(particles, outputVector);
      if (this->Heir != nullptr && this->PassesInput())
      {
        this->Heir->InheritedWork = particles.sharedWork();
      }
    });
}

namespace
{

/// What a warning has in common with the same warning in another time step.
std::string withoutNumbers(std::string warning)
{
  const auto isOfNumber = [](char letter)
  { return std::string_view("0123456789.+-e").find(letter) != std::string_view::npos; };
  warning.erase(std::remove_if(warning.begin(), warning.end(), isOfNumber), warning.end());
  return warning;
}

} // namespace

void vtkSpindriftFilter::ForEachTimeStep(const std::function<void(double time)>& work)
{
  if (!this->RunsOverTime())
  {
    work(timeOfInput(this, *this->Comm));
    return;
  }
  this->Warn(warningOfTimeRange(this));
  forEachTimeStep(this, *this->Comm,
    [&](double time, double start, double end)
    {
      this->SetStage(start, end);
      const auto earlier = static_cast<std::ptrdiff_t>(this->Warnings.size());
      work(time);
      const auto first = this->Warnings.begin();
      const auto isRepeated = [&](const std::string& warning)
      {
        return std::any_of(first, first + earlier,
          [&](const std::string& other)
          { return withoutNumbers(other) == withoutNumbers(warning); });
      };
      this->Warnings.erase(
        std::remove_if(first + earlier, this->Warnings.end(), isRepeated), this->Warnings.end());
    });
}

bool vtkSpindriftFilter::InputHasPoints()
{
  return this->Comm->any(
    this->GetInputDataObject(0, 0)->GetNumberOfElements(vtkDataObject::POINT) > 0);
}

ParticleSet vtkSpindriftFilter::ReadParticles(vtkDataObject* output)
{
  const Communicator& comm = *this->Comm;
  vtkInformation* input = this->GetInputInformation(0, 0);
  // A process that serves one part of VTK's piece request by itself must not run the input at other
  // time steps, since the input may be collective.
  const bool mayLook = this->DryRun == NO_DRY_RUN &&
    (!comm.isSerial() || vtkStreamingDemandDrivenPipeline::GetUpdateNumberOfPieces(input) <= 1);
  PointLayout layout = this->Layouts->layoutOf(comm, input, mayLook);
  ParticleSet particles(
    comm, vtkDataObject::GetData(input), output, std::move(layout), std::move(this->InheritedWork));
  // A forecast must not wait for CUDA to start.
  if (this->DryRun == NO_DRY_RUN)
  {
    particles.sharedWork()->planOn([this] { return this->GetExecution(); });
  }
  this->Notes->clear();
  this->PrepareSearch(particles);
  return particles;
}

void vtkSpindriftFilter::PrepareSearch(ParticleSet& particles)
{
  const BlockDescriptions blocks(particles);
  const BoxChoice choice = this->BoxFromData ? chooseBox(particles, blocks, this->GetTypedBox())
                                             : BoxChoice{ this->GetTypedBox() };
  *this->BoxInUse = choice.box;
  this->Warn(choice.warning);
  this->Warn(warningOfLostDescription(this, particles));
  if (choice.isDescribed)
  {
    this->Notes->note("PeriodicBox", wordsFor(choice.box), Origin::Described);
  }
  this->Warn(markRepeatedPoints(particles, choice.box));

  this->DescribedTypeArray = blocks.shared().typeArray;
  const TypeSelection selection = this->GetTypeSelection();
  if (this->GetTypeArray() != nullptr || !selection.queries.empty() || !selection.sources.empty())
  {
    this->Warn(selectByType(particles, selection));
    if (this->GetTypeArray() == nullptr)
    {
      this->Notes->noteArray("TypeArray", selection.array);
    }
    return;
  }
  const FluidSelection fluid = selectFluid(particles, blocks, this->GetNonFluidRoles());
  this->Warn(fluid.warning);
  if (!fluid.words.empty())
  {
    this->Notes->note("Types", fluid.words, Origin::Described);
  }
}

TypeSelection vtkSpindriftFilter::GetTypeSelection()
{
  if (this->QueryTypes.empty() && this->SourceTypes.empty())
  {
    return {};
  }
  const std::string array = this->GetTypeArrayInUse();
  if (array.empty())
  {
    throw spindrift::Error(text(this->QueryTypes.empty() ? "SourceTypes" : "QueryTypes",
      " lists types, and TypeArray is None. Choose the point array of types, or empty the list."));
  }
  return { array,
    this->GetTypeArray() != nullptr ? this->GetArrayLabel(TypeArrayIndex, "TypeArray")
                                    : text("TypeArray \"", array, "\" (described)"),
    this->QueryTypes, this->SourceTypes };
}

NonFluidRoles vtkSpindriftFilter::GetNonFluidRoles()
{
  return {};
}

std::string vtkSpindriftFilter::GetTypeArrayInUse()
{
  return this->GetTypeArray() != nullptr ? this->GetTypeArray() : this->DescribedTypeArray;
}

ArrayInUse vtkSpindriftFilter::GetArrayInUse(
  const ParticleSet& particles, int index, const char* property, ArrayPart part)
{
  ArrayInUse array;
  if (const char* name = this->GetArrayName(index))
  {
    array.name = name;
    array.label = this->GetArrayLabel(index, property);
    array.values = part == ArrayPart::Velocities ? particles.pointField(name, array.label)
                                                 : particles.pointArray(name, array.label);
    return array;
  }
  array = BlockDescriptions(particles).array(part);
  if (array.values)
  {
    this->Notes->noteArray(property, array.name, array.scale);
  }
  return array;
}

void vtkSpindriftFilter::NoteMasses(const PointValues& masses) const
{
  if (masses.perPoint)
  {
    this->Notes->noteArray("Mass", masses.array);
  }
  else
  {
    this->Notes->note(
      "Mass", masses.value, masses.isDescribed ? Origin::Described : Origin::Default);
  }
}

spindrift::PeriodicBox vtkSpindriftFilter::GetTypedBox() const
{
  spindrift::PeriodicBox box;
  std::copy_n(this->Periodic, 3, box.periodic.begin());
  std::copy_n(this->PeriodicBox, 6, box.bounds.begin());
  if (!isPeriodic(box))
  {
    return box;
  }
  const auto& [xy, xz, yz] = this->PeriodicTilt;
  for (const double tilt : this->PeriodicTilt)
  {
    spindrift::require(std::isfinite(tilt), "PeriodicTilt", tilt, "finite");
  }
  return withTilt(box, { xy, xz, yz });
}

Description vtkSpindriftFilter::Describe(const ParticleSet& particles)
{
  return { particles, this->GetSearchParameters().box,
    [this](const std::string& message) { this->Warn(message); } };
}

int vtkSpindriftFilter::RunUpdate(
  vtkInformation* request, vtkInformationVector* outputVector, const std::function<void()>& work)
{
  this->Warnings.clear();
  *this->Comm = communicatorFor(this->Controller, request, outputVector);
  const int pieces = vtkStreamingDemandDrivenPipeline::GetUpdateNumberOfPieces(
    requestedOutput(request, outputVector));
  if (pieces > 1 && this->Comm->isSerial())
  {
    this->Warn(text("The data is split into ", pieces,
      " pieces that are not one to each rank, so each is searched alone, and results near their "
      "borders are incomplete. Ask for one piece on each rank."));
  }
  this->SetStage(0, 1);
  this->RunReport.clear();
  this->AutomaticValues.clear();
  const auto onShareOfNode = [this](const std::function<void()>& job)
  {
    const NodeShare share = shareNode(*this->Comm);
    this->LocalRank = share.localRank;
    const spindrift::MemoryShare memory(share.localRanks);
    spindrift::withThreads(share.threads, job);
  };
  const char* memoryRemedy = "Use fewer points or a smaller radius.";
  if (this->DryRun != NO_DRY_RUN)
  {
    this->ForecastRadius = 0;
    this->ForecastText.clear();
    this->ForecastWarning.clear();
    // In a dry run, a failure becomes the forecast's warning, and is not reported as an error.
    if (const auto failure = attempt(*this->Comm, memoryRemedy,
          [&]
          {
            const spindrift::ProgressScope scope(progressEventsOf(this));
            onShareOfNode([this] { this->RunDry(); });
          }))
    {
      this->ForecastWarning = failure->message;
    }
    return 1;
  }
  return runUpdate(this, *this->Comm, request, outputVector, memoryRemedy,
    [&]
    {
      const double seconds = secondsOf([&] { onShareOfNode(work); });
      if (!this->RunsOverTime())
      {
        this->KeepArraysSteady(outputVector);
      }
      this->Comm->checkOthers();
      this->RunReport = spindrift::describeRun(*this->Placement, seconds);
      this->AutomaticValues = this->Notes->lines();
      for (std::size_t index = 0; this->Comm->isRoot() && index < this->Warnings.size(); ++index)
      {
        vtkWarningMacro(<< this->Warnings[index]);
      }
    });
}

void vtkSpindriftFilter::KeepArraysSteady(vtkInformationVector* outputVector)
{
  auto* pipeline = vtkDemandDrivenPipeline::SafeDownCast(this->GetExecutive());
  this->ArraysOfOutputs.resize(this->GetNumberOfOutputPorts());
  for (int port = this->PassesInput() ? 1 : 0; port < this->GetNumberOfOutputPorts(); ++port)
  {
    this->ArraysOfOutputs[port].applyTo(
      vtkDataObject::GetData(outputVector, port), pipeline->GetPipelineMTime());
  }
}

void vtkSpindriftFilter::RunDry()
{
  spindrift::require(this->DryRun == FORECAST || this->DryRun == AUTOMATIC_RADIUS, "DryRun",
    this->DryRun, "0, 1 or 2");
  const ParticleSet particles = this->ReadParticles(nullptr);
  if (this->DryRun == AUTOMATIC_RADIUS)
  {
    this->ForecastRadius = this->GetSearchParameters(particles, 0, "Radius").radius;
    return;
  }
  const Forecast forecast = this->MakeForecast(particles);
  this->ForecastRadius = forecast.cloud.largestRadius;
  this->ForecastText = forecast.describe();
  this->AutomaticValues = this->Notes->lines();
  this->Warn(warningOfCoarseCoordinates(particles, forecast.cloud.typicalRadius));
  // The panel has room for only one warning, so the last one is shown.
  this->Warn(forecast.warning());
  this->ForecastWarning = this->Warnings.empty() ? "" : this->Warnings.back();
}

Forecast vtkSpindriftFilter::MakeForecast(const ParticleSet& particles)
{
  return { particles, this->GetSearchParameters(particles, 0, "Radius"), this->GetFreeMemoryGiB() };
}

double vtkSpindriftFilter::GetFreeMemoryGiB() const
{
  return spindrift::freeMemoryGiB();
}

void vtkSpindriftFilter::Warn(const std::string& message)
{
  if (!message.empty() &&
    std::find(this->Warnings.begin(), this->Warnings.end(), message) == this->Warnings.end())
  {
    this->Warnings.push_back(message);
  }
}

void vtkSpindriftFilter::CheckResultName(const char* property, const std::string& name)
{
  if (name.empty() || name == kNeighborCount || name == vtkDataSetAttributes::GhostArrayName())
  {
    throw spindrift::Error(
      text(property, " is \"", name, "\", which is empty or has another use. Choose another."));
  }
}

spindrift::SearchParameters vtkSpindriftFilter::GetSearchParameters() const
{
  spindrift::SearchParameters parameters;
  parameters.box = *this->BoxInUse;
  parameters.allowsShortBox = this->TakesEveryImage();
  parameters.maximumMeanNeighbors = this->MaximumMeanNeighbors;
  return parameters;
}

spindrift::SearchParameters vtkSpindriftFilter::GetSearchParameters(
  const ParticleSet& particles, double radius, const char* property) const
{
  Description description(particles, this->GetSearchParameters().box, [](const std::string&) {});
  spindrift::SearchParameters parameters =
    this->GetSearchSetup(description, radius, property, false).parameters;
  parameters.criterion = spindrift::Criterion::Radius;
  parameters.radii = {};
  return parameters;
}

SearchSetup vtkSpindriftFilter::GetSearchSetup(
  Description& description, double radius, const char* property, bool symmetric) const
{
  SearchSetup setup{ this->GetSearchParameters(), nullptr };
  spindrift::SearchParameters& parameters = setup.parameters;
  parameters.radius = radius;
  parameters.radiusName = property;
  if (radius != 0)
  {
    return setup;
  }
  const PointValues radii = description.radii(property, this->GetRadiiInBox());
  parameters.radius = radii.value;
  parameters.radiusName +=
    radii.isDescribed ? " (from the field array SpindriftRadius)" : " (automatic)";
  this->Notes->note(property, text(radii.perPoint ? "each block's own, up to " : "", radii.value),
    radii.isDescribed && !description.isContradicted() ? Origin::Described : Origin::Estimated);
  if (radii.perPoint)
  {
    setup.radii = radii.perPoint;
    parameters.radii = realInput(setup.radii);
    parameters.criterion =
      symmetric ? spindrift::Criterion::Contact : spindrift::Criterion::Support;
    // Contact adds the two points' radii, so halve them. The halves add up to the radius exactly.
    const auto values = spanOf<double>(setup.radii);
    std::for_each_n(values.data, symmetric ? values.size : 0, [](double& value) { value /= 2; });
  }
  return setup;
}

SearchSetup vtkSpindriftFilter::GetNearestSetup(int neighbors) const
{
  SearchSetup setup{ this->GetSearchParameters(), nullptr };
  setup.parameters.criterion = spindrift::Criterion::Nearest;
  setup.parameters.radiusName = "TargetNeighbors";
  setup.parameters.neighbors = neighbors;
  return setup;
}

spindrift::Execution vtkSpindriftFilter::GetExecution()
{
  spindrift::require(this->DeviceMemoryLimit >= 0, "DeviceMemoryLimit", this->DeviceMemoryLimit,
    "a size in GiB, or 0 for none");
  spindrift::Execution execution;
  execution.deviceMemoryLimit = this->DeviceMemoryLimit > 0
    ? this->DeviceMemoryLimit * spindrift::kBytesPerGiB
    : spindrift::kInfinity;
  execution.backend = static_cast<spindrift::Backend>(this->Backend);
  execution.wrapDevice = this->Device == -1 && !this->Comm->isSerial();
  execution.device = execution.wrapDevice ? this->LocalRank : this->Device;
  execution.workspace = this->Workspace.get();
  execution.progress = [this](double share)
  {
    spindrift::currentProgress().between(this->StageStart, this->StageEnd).report(share);
    return true;
  };
  return execution;
}

void vtkSpindriftFilter::SetStage(double start, double end)
{
  this->StageStart = start;
  this->StageEnd = end;
}

void vtkSpindriftFilter::WarnOfStaleTable(const ParticleSet& particles, vtkDataArray* counts)
{
  if (this->Comm->any(particles.hasTableWithOtherCounts(counts)))
  {
    this->Warn("The input's NeighborOffset and NeighborIds do not match the new NeighborCount. "
               "Read the table from the filter that made it.");
  }
}

void vtkSpindriftFilter::Report(const ParticleSet& particles, const RankSearch& search)
{
  this->NumberOfHaloPoints = static_cast<vtkIdType>(search.size() - search.owned());
  *this->Placement = search.placement();
  recordSearch(particles.fieldData(), search.summary().largestRadius, search.engine().backend());
  if (const std::int64_t count = search.summary().nonFinitePoints; count > 0)
  {
    this->Warn(
      text("Points with a NaN or infinite coordinate: ", count, ". They have no neighbors."));
  }
  this->Warn(warningOfCoarseCoordinates(search.particles(), search.summary().typicalRadius));
  this->Warn(warningOfStackedImages(search.summary(), search.parameters().box));
  warnOfGpuFailure(this, search.engine().gpuFailure());
}

void vtkSpindriftFilter::ReportPlacement(const spindrift::Placement& placement)
{
  *this->Placement = placement;
}

void vtkSpindriftFilter::SetArrayName(int index, const char* name)
{
  this->SetInputArrayToProcess(
    index, 0, 0, vtkDataObject::FIELD_ASSOCIATION_POINTS, name != nullptr ? name : "");
}

const char* vtkSpindriftFilter::GetArrayName(int index)
{
  const char* name = this->GetInputArrayInformation(index)->Get(vtkDataObject::FIELD_NAME());
  return name == nullptr || *name == '\0' || std::strcmp(name, "None") == 0 ? nullptr : name;
}

const char* vtkSpindriftFilter::DescribeArray(int index)
{
  const char* name = this->GetArrayName(index);
  return name != nullptr ? name : "(none)";
}

std::string vtkSpindriftFilter::GetArrayLabel(int index, const char* property)
{
  std::string label = text(property, " \"", this->GetArrayName(index), "\"");
  if (this->GetInputArrayInformation(index)->Get(vtkDataObject::FIELD_ASSOCIATION()) !=
    vtkDataObject::FIELD_ASSOCIATION_POINTS)
  {
    throw spindrift::Error(text(label,
      " is not chosen from the point data. Choose a point array; in pvpython, as ['POINTS', "
      "name]."));
  }
  return label;
}

#include "vtkWaterSimulationFilter.h"

#include "engine/host/wording.h"
#include "engine/water_simulation/forecast.h"
#include "filters/data/wall_meshes.h"
#include "filters/outputs/water_outputs.h"
#include "filters/parallel/piece_request.h"
#include "filters/update/printing.h"
#include "filters/update/progress_events.h"
#include "filters/update/solver_times.h"
#include "filters/update/update.h"
#include "filters/update/whole_inputs.h"

#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>
#include <vtkStreamingDemandDrivenPipeline.h>
#include <vtkTable.h>

#include <algorithm>
#include <tuple>
#include <utility>

using namespace spindrift::filters;
using spindrift::Error;
using spindrift::text;
using spindrift::WaterSimulationParameters;

namespace
{

constexpr const char* kMemoryRemedy = "Use a larger Spacing, or less CheckpointMemory.";

} // namespace

struct vtkWaterSimulationFilter::Case
{
  const spindrift::WaterScene& scene() const { return built ? *built : throw Error(error); }

  FrameTimes times(double endTime) const
  {
    return { scene().plan().framesUpTo(endTime), scene().plan().frameInterval };
  }

  std::vector<vtkMTimeType> modifiedTimes;
  /// 0 if the inputs could not be read, or are empty.
  std::uint64_t fingerprint = 0;
  std::optional<spindrift::WaterScene> built;
  std::string error;
  std::vector<std::string> warnings;
};

struct vtkWaterSimulationFilter::Run
{
  Run(const Case& wanted, const spindrift::Execution& execution)
    : simulation(wanted.scene(), execution)
    , fingerprint(wanted.fingerprint)
    , unsaid(wanted.warnings)
  {
  }

  spindrift::WaterSimulation simulation;
  std::uint64_t fingerprint;
  std::vector<std::string> unsaid;
};

vtkStandardNewMacro(vtkWaterSimulationFilter);

vtkWaterSimulationFilter::vtkWaterSimulationFilter()
{
  this->SetNumberOfInputPorts(FLOATING_BODIES + 1);
}

vtkWaterSimulationFilter::~vtkWaterSimulationFilter() = default;

void vtkWaterSimulationFilter::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  printValues(os, indent, "WaterLevels", this->WaterLevels);
  printValues(os, indent, "BodyDensity", this->BodyDensity);
  printValues(os, indent, "Pivot", this->Pivot);
  printValues(os, indent, "Gravity", this->Gravity);
  os << indent << "SplitWalls: " << this->SplitWalls << "\n"
     << indent << "WaterDensity: " << this->WaterDensity << "\n"
     << indent << "Viscosity: " << this->Viscosity << "\n"
     << indent << "Roughness: " << this->Roughness << "\n"
     << indent << "RunFile: " << this->RunFile << "\n"
     << indent << "SaveInterval: " << this->SaveInterval << "\n"
     << indent << "DryRun: " << this->DryRun << "\n";
}

void vtkWaterSimulationFilter::SetWaterLevels(const std::vector<double>& values)
{
  this->SetList(this->WaterLevels, values);
}

void vtkWaterSimulationFilter::SetBodyDensity(const std::vector<double>& values)
{
  this->SetList(this->BodyDensity, values);
}

vtkIdType vtkWaterSimulationFilter::GetParticleCount() const
{
  const bool isBuilt = this->PresentCase && this->PresentCase->built;
  return isBuilt ? static_cast<vtkIdType>(this->PresentCase->scene().plan().particles) : 0;
}

vtkTypeInt64 vtkWaterSimulationFilter::GetStepsTaken() const
{
  return this->PresentRun ? this->PresentRun->simulation.stepsTaken() : 0;
}

int vtkWaterSimulationFilter::FillInputPortInformation(int port, vtkInformation* info)
{
  info->Set(INPUT_IS_OPTIONAL(), 1);
  info->Set(INPUT_REQUIRED_DATA_TYPE(), port == MOTION ? "vtkTable" : "vtkDataSet");
  if (port != MOTION)
  {
    info->Append(INPUT_REQUIRED_DATA_TYPE(), "vtkCompositeDataSet");
    info->Set(INPUT_IS_REPEATABLE(), 1);
  }
  return 1;
}

WaterSimulationParameters vtkWaterSimulationFilter::GetParameters(
  std::vector<std::string>& warnings)
{
  WaterSimulationParameters given;
  for (const auto& [port, name, meshes] : { std::tuple(WALLS, "Input", &given.walls),
         { WATER, "Water", &given.water }, { MOVING_WALLS, "MovingWalls", &given.movingWalls },
         { FLOATING_BODIES, "FloatingBodies", &given.floatingBodies } })
  {
    for (int index = 0; index < this->GetNumberOfInputConnections(port); ++index)
    {
      const std::size_t before = meshes->size();
      appendMeshes(this->GetInputDataObject(port, index), name, *meshes);
      if (meshes->size() == before)
      {
        throw Error(text("Dataset ", index + 1, " of ", name, " is empty. Mend or disconnect it."));
      }
    }
    if (changesWithTime(this, port))
    {
      warnings.push_back(text(name,
        " changes with time, and only its first time is used. To move walls, give MovingWalls and "
        "Motion. To choose another time, apply Force Time."));
    }
  }
  if (this->GetNumberOfInputConnections(MOTION) > 0)
  {
    auto* table = vtkTable::SafeDownCast(this->GetInputDataObject(MOTION, 0));
    given.motion =
      table != nullptr ? motionIn(table, warnings) : throw Error("Motion is no table.");
  }
  given.splitsWalls = this->SplitWalls;
  std::copy_n(this->Pivot, 3, given.pivot.begin());
  given.bodyDensities = this->BodyDensity;
  given.waterLevels = entriesOf<3>(this->WaterLevels, "WaterLevels");
  std::copy_n(this->Gravity, 3, given.gravity.begin());
  given.waterDensity = this->WaterDensity;
  given.viscosity = this->Viscosity;
  given.roughness = this->Roughness;
  given.spacing = this->Spacing;
  given.frameInterval = this->FrameInterval;
  given.smoothingRatio = this->SmoothingRatio;
  given.soundSpeed = this->SoundSpeed;
  given.heightGauges = entriesOf<3>(this->HeightGauges, "HeightGauges");
  given.pressureGauges = entriesOf<3>(this->PressureGauges, "PressureGauges");
  return given;
}

void vtkWaterSimulationFilter::WarnOfRounding(double spacing, std::vector<std::string>& warnings)
{
  double rounding = 0;
  for (const int port : { WALLS, WATER, MOVING_WALLS, FLOATING_BODIES })
  {
    for (int index = 0; index < this->GetNumberOfInputConnections(port); ++index)
    {
      rounding = std::max(rounding, roundingOf(this->GetInputDataObject(port, index)));
    }
  }
  if (rounding > spacing / 4)
  {
    warnings.push_back(text("An input has float coordinates far from the origin, which are off by "
                            "up to ",
      rounding, " m, and Spacing is ", spacing,
      " m. Export the geometry with an origin nearby, or with double coordinates."));
  }
}

const vtkWaterSimulationFilter::Case& vtkWaterSimulationFilter::PrepareCase()
{
  Case fresh;
  fresh.modifiedTimes = modifiedTimesOf(this);
  const Case* old = this->PresentCase.get();
  if (old != nullptr && old->modifiedTimes == fresh.modifiedTimes)
  {
    return *old;
  }
  try
  {
    const WaterSimulationParameters given = this->GetParameters(fresh.warnings);
    fresh.fingerprint = given.fingerprint();
    fresh.built = old != nullptr && old->built && old->fingerprint == fresh.fingerprint
      ? old->scene()
      : spindrift::WaterScene(given);
    const std::vector<std::string>& more = fresh.scene().warnings();
    fresh.warnings.insert(fresh.warnings.end(), more.begin(), more.end());
    this->WarnOfRounding(fresh.scene().plan().spacing, fresh.warnings);
  }
  catch (const spindrift::Aborted&)
  {
    throw;
  }
  catch (const Error& error)
  {
    fresh.error = error.what();
  }
  this->PresentCase = std::make_unique<Case>(std::move(fresh));
  return *this->PresentCase;
}

int vtkWaterSimulationFilter::RequestInformation(vtkInformation* /*request*/,
  vtkInformationVector** /*inputVector*/, vtkInformationVector* outputVector)
{
  FrameTimes times;
  if (this->DryRun == 0)
  {
    updateWholeInputs(this);
    // RequestData reports any error. A failure here would leave the old outputs in place.
    attempt(Communicator(), kMemoryRemedy,
      [&]
      {
        const spindrift::ProgressScope scope(progressEventsOf(this));
        times = this->PrepareCase().times(this->EndTime);
      });
  }
  times.announce(outputVector);
  return 1;
}

int vtkWaterSimulationFilter::RequestUpdateExtent(vtkInformation* /*request*/,
  vtkInformationVector** /*inputVector*/, vtkInformationVector* /*outputVector*/)
{
  requestWholeInputs(this);
  return 1;
}

int vtkWaterSimulationFilter::RequestData(vtkInformation* request,
  vtkInformationVector** /*inputVector*/, vtkInformationVector* outputVector)
{
  vtkInformation* asked = requestedOutput(request, outputVector);
  const bool isFirstPiece = vtkStreamingDemandDrivenPipeline::GetUpdatePiece(asked) == 0;
  if (this->DryRun != 0)
  {
    if (isFirstPiece)
    {
      this->Forecast();
    }
    return 1;
  }
  this->RunReport.clear();
  const Communicator comm = communicatorFor(nullptr, request, outputVector);
  return runUpdate(this, comm, request, outputVector, kMemoryRemedy,
    [&]
    {
      const Case& wanted = this->PrepareCase();
      const std::vector<std::uint64_t> fingerprints = comm.each(wanted.fingerprint);
      if (std::count(fingerprints.begin(), fingerprints.end(), wanted.fingerprint) != comm.size())
      {
        throw Error(
          "An input is divided among the ranks, and each rank needs all of it. Save it to "
          "one file, and open that.");
      }
      const FrameTimes times = wanted.times(this->EndTime);
      if (!times.areAnnouncedIn(asked))
      {
        // RequestInformation was aborted.
        times.announce(outputVector);
      }
      const std::int64_t frame = times.requestedOf(asked);
      if (isFirstPiece)
      {
        const double seconds =
          secondsOf([&] { this->Execute(wanted, frame, frame + 1 == times.frames, outputVector); });
        this->RunReport = spindrift::describeRun(this->PresentRun->simulation.placement(), seconds);
      }
      else
      {
        fillEmptyWaterOutputs(wanted.scene().plan(), vtkPolyData::GetData(outputVector),
          vtkPolyData::GetData(outputVector, SOLIDS), vtkTable::GetData(outputVector, GAUGES));
      }
      times.stamp(frame, outputVector);
    });
}

void vtkWaterSimulationFilter::Forecast()
{
  std::vector<std::string> warnings;
  this->ForecastText.clear();
  const std::optional<Failure> failure = attempt(Communicator(), kMemoryRemedy,
    [&]
    {
      this->ForecastText = spindrift::flow::forecastOf(this->GetParameters(warnings), this->EndTime,
        static_cast<spindrift::Backend>(this->Backend), warnings);
    });
  this->ForecastWarning = failure ? failure->message : warnings.empty() ? "" : warnings.front();
}

vtkWaterSimulationFilter::Run& vtkWaterSimulationFilter::PrepareRun(const Case& wanted)
{
  std::unique_ptr<Run>& run = this->PresentRun;
  if (!run || run->fingerprint != wanted.fingerprint || !this->IsRunInPlace())
  {
    // The GPU may not have room for two runs.
    if (run && run->simulation.backend() == spindrift::Backend::GPU && this->Backend != CPU)
    {
      run.reset();
    }
    run = std::make_unique<Run>(wanted, solverExecution(this->Backend, this->Device));
    this->NoteNewRun();
  }
  return *run;
}

void vtkWaterSimulationFilter::Execute(
  const Case& wanted, std::int64_t frame, bool isLast, vtkInformationVector* outputs)
{
  const std::size_t budget = checkpointBytes(this->CheckpointMemory);
  Run& run = this->PrepareRun(wanted);
  run.simulation.setCheckpointBudget(budget);
  run.simulation.keepIn(this->RunFile, this->SaveInterval);
  fillWaterOutputs(run.simulation, frame, vtkPolyData::GetData(outputs),
    vtkPolyData::GetData(outputs, SOLIDS), vtkTable::GetData(outputs, GAUGES));
  if (isLast)
  {
    run.simulation.keep(frame);
  }
  for (const std::string& warning : std::exchange(run.unsaid, {}))
  {
    vtkWarningMacro(<< warning);
  }
  this->WarnOfGpuFailure(run.simulation.gpuFailure());
}

#include "vtkDamBreakSource.h"

#include "engine/argument_checks.h"
#include "engine/host/memory.h"
#include "engine/host/wording.h"
#include "filters/outputs/dam_break_outputs.h"
#include "filters/parallel/piece_request.h"
#include "filters/update/printing.h"
#include "filters/update/solver_times.h"
#include "filters/update/update.h"

#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>
#include <vtkStreamingDemandDrivenPipeline.h>
#include <vtkTable.h>

#include <algorithm>
#include <iomanip>

using namespace spindrift::filters;
using spindrift::DamBreakCase;
using spindrift::DamBreakPlan;
using spindrift::Error;
using spindrift::text;
using Pipeline = vtkStreamingDemandDrivenPipeline;

static_assert(vtkDamBreakSource::COLUMN_2D == static_cast<int>(DamBreakCase::Column2D) &&
  vtkDamBreakSource::LOBOVSKY_2D == static_cast<int>(DamBreakCase::Lobovsky2D) &&
  vtkDamBreakSource::KLEEFSMAN_3D == static_cast<int>(DamBreakCase::Kleefsman3D) &&
  vtkDamBreakSource::CUSTOM == static_cast<int>(DamBreakCase::Custom));

namespace
{

double gibibytesOf(const DamBreakPlan& plan)
{
  return static_cast<double>(plan.bytes) / spindrift::kBytesPerGiB;
}

void checkMemory(const DamBreakPlan& plan)
{
  if (const double freeGiB = spindrift::freeMemoryGiB(); gibibytesOf(plan) > freeGiB)
  {
    throw Error(text("Spacing is ", plan.setup.spacing, ", which gives ", plan.particles,
      " particles. With the walls they need ", gibibytesOf(plan), " GiB, and the free memory is ",
      freeGiB, " GiB. Use a larger Spacing."));
  }
}

FrameTimes timesOf(const DamBreakPlan& plan)
{
  return { plan.frames, plan.setup.frameInterval };
}

} // namespace

vtkStandardNewMacro(vtkDamBreakSource);

vtkDamBreakSource::vtkDamBreakSource()
{
  this->SetNumberOfInputPorts(0);
}

vtkDamBreakSource::~vtkDamBreakSource() = default;

void vtkDamBreakSource::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Case: " << this->Case << "\n"
     << indent << "Dimension: " << this->Dimension << "\n";
  printValues(os, indent, "TankSize", this->TankSize);
  printValues(os, indent, "WaterSize", this->WaterSize);
  printValues(os, indent, "Obstacles", this->Obstacles);
}

void vtkDamBreakSource::SetObstacles(const std::vector<double>& values)
{
  this->SetList(this->Obstacles, values);
}

spindrift::DamBreakParameters vtkDamBreakSource::GetParameters() const
{
  spindrift::DamBreakParameters parameters;
  parameters.testCase = static_cast<DamBreakCase>(this->Case);
  parameters.spacing = this->Spacing;
  parameters.endTime = this->EndTime;
  parameters.frameInterval = this->FrameInterval;
  parameters.smoothingRatio = this->SmoothingRatio;
  parameters.soundSpeed = this->SoundSpeed;
  if (this->Case == CUSTOM)
  {
    parameters.dimension = this->Dimension;
    std::copy_n(this->TankSize, 3, parameters.tankSize.begin());
    std::copy_n(this->WaterSize, 3, parameters.waterSize.begin());
    parameters.obstacles = entriesOf<6>(this->Obstacles, "Obstacles");
    parameters.heightGauges = entriesOf<2>(this->HeightGauges, "HeightGauges");
    parameters.pressureGauges = entriesOf<3>(this->PressureGauges, "PressureGauges");
  }
  return parameters;
}

vtkIdType vtkDamBreakSource::GetParticleCount() const
{
  try
  {
    return static_cast<vtkIdType>(spindrift::planDamBreak(this->GetParameters()).particles);
  }
  catch (const Error&)
  {
    return 0;
  }
}

std::string vtkDamBreakSource::Describe() const
{
  try
  {
    const DamBreakPlan plan = spindrift::planDamBreak(this->GetParameters());
    return text(spindrift::grouped(static_cast<std::int64_t>(plan.particles)), " particles, ",
      std::setprecision(4), plan.setup.spacing, " m apart, in about ",
      spindrift::grouped(std::llround(std::ceil(1024 * gibibytesOf(plan)))), " MiB. ",
      spindrift::grouped(plan.frames), " frames of ", spindrift::grouped(plan.stepsPerFrame()),
      " steps, to ", plan.timeOf(plan.frames - 1), " s.");
  }
  catch (const Error& error)
  {
    return error.what();
  }
}

vtkTypeInt64 vtkDamBreakSource::GetStepsTaken() const
{
  return this->Run ? this->Run->damBreak().stepsTaken() : 0;
}

int vtkDamBreakSource::RequestInformation(vtkInformation* /*request*/,
  vtkInformationVector** /*inputVector*/, vtkInformationVector* outputVector)
{
  FrameTimes times;
  // RequestData reports any error. A failure here would leave the old outputs in place.
  attempt(
    Communicator(), "", [&] { times = timesOf(spindrift::planDamBreak(this->GetParameters())); });
  times.announce(outputVector);
  return 1;
}

int vtkDamBreakSource::RequestData(vtkInformation* request, vtkInformationVector** /*inputVector*/,
  vtkInformationVector* outputVector)
{
  vtkInformation* asked = requestedOutput(request, outputVector);
  this->RunReport.clear();
  return runUpdate(this, communicatorFor(nullptr, request, outputVector), request, outputVector,
    "Use a larger Spacing, or less CheckpointMemory.",
    [&]
    {
      const DamBreakPlan plan = spindrift::planDamBreak(this->GetParameters());
      const std::int64_t frame = timesOf(plan).requestedOf(asked);
      if (Pipeline::GetUpdatePiece(asked) == 0)
      {
        const double seconds = secondsOf([&] { this->Execute(plan, frame, outputVector); });
        this->RunReport = spindrift::describeRun(this->Run->damBreak().placement(), seconds);
      }
      else
      {
        DamBreakOutputs::fillEmpty(plan, vtkPolyData::GetData(outputVector),
          vtkPolyData::GetData(outputVector, SOLIDS), vtkTable::GetData(outputVector, GAUGES));
      }
      timesOf(plan).stamp(frame, outputVector);
    });
}

void vtkDamBreakSource::Execute(
  const DamBreakPlan& plan, std::int64_t frame, vtkInformationVector* outputVector)
{
  const std::size_t budget = checkpointBytes(this->CheckpointMemory);
  this->PrepareRun(plan);

  spindrift::DamBreak& damBreak = this->Run->damBreak();
  damBreak.setCheckpointBudget(budget);
  this->Run->fill(frame, vtkPolyData::GetData(outputVector),
    vtkPolyData::GetData(outputVector, SOLIDS), vtkTable::GetData(outputVector, GAUGES));
  this->WarnOfGpuFailure(damBreak.gpuFailure());
}

void vtkDamBreakSource::PrepareRun(const DamBreakPlan& plan)
{
  if (this->Run && this->Run->damBreak().plan().setup == plan.setup && this->IsRunInPlace())
  {
    return;
  }
  checkMemory(plan);
  // The old run is kept until the new one is set up, so that a bad property loses nothing. The
  // exception is when both would be on the GPU, which may not have room for the two.
  if (this->Run && this->Run->damBreak().backend() == spindrift::Backend::GPU &&
    (this->Backend == AUTO || this->Backend == GPU))
  {
    this->Run.reset();
  }
  this->Run = std::make_unique<DamBreakOutputs>(
    this->GetParameters(), solverExecution(this->Backend, this->Device));
  this->NoteNewRun();
}

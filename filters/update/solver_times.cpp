#include "filters/update/solver_times.h"

#include "engine/host/abortable.h"
#include "engine/host/memory.h"
#include "spindrift/require.h"

#include <vtkAlgorithm.h>
#include <vtkDataObject.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkStreamingDemandDrivenPipeline.h>

#include <algorithm>

namespace spindrift::filters
{

using Pipeline = vtkStreamingDemandDrivenPipeline;

void FrameTimes::announce(vtkInformationVector* outputs) const
{
  std::vector<double> times(frames);
  for (std::int64_t frame = 0; frame < frames; ++frame)
  {
    times[frame] = static_cast<double>(frame) * interval;
  }
  const std::array<double, 2> range{ times.front(), times.back() };
  for (int port = 0; port < outputs->GetNumberOfInformationObjects(); ++port)
  {
    vtkInformation* info = outputs->GetInformationObject(port);
    info->Set(Pipeline::TIME_STEPS(), times.data(), static_cast<int>(times.size()));
    info->Set(Pipeline::TIME_RANGE(), range.data(), 2);
    info->Set(vtkAlgorithm::CAN_HANDLE_PIECE_REQUEST(), 1);
  }
}

bool FrameTimes::areAnnouncedIn(vtkInformation* output) const
{
  return output->Length(Pipeline::TIME_STEPS()) == frames;
}

std::int64_t FrameTimes::requestedOf(vtkInformation* output) const
{
  const double time =
    output->Has(Pipeline::UPDATE_TIME_STEP()) != 0 ? output->Get(Pipeline::UPDATE_TIME_STEP()) : 0;
  require(!std::isnan(time), "The requested time", time, "a number of seconds");
  return std::llround(std::clamp(time / interval, 0.0, static_cast<double>(frames - 1)));
}

void FrameTimes::stamp(std::int64_t frame, vtkInformationVector* outputs) const
{
  for (int port = 0; port < outputs->GetNumberOfInformationObjects(); ++port)
  {
    vtkDataObject::GetData(outputs, port)
      ->GetInformation()
      ->Set(vtkDataObject::DATA_TIME_STEP(), static_cast<double>(frame) * interval);
  }
}

Execution solverExecution(int backend, int device)
{
  Execution execution;
  execution.backend = static_cast<Backend>(backend);
  execution.device = device;
  execution.progress = [](double share)
  {
    currentProgress().report(share);
    return true;
  };
  return execution;
}

std::size_t checkpointBytes(double gibibytes)
{
  require(gibibytes >= 0 && gibibytes <= 1e6, "CheckpointMemory", gibibytes, "from 0 to 1e+06 GiB");
  return static_cast<std::size_t>(gibibytes * kBytesPerGiB);
}

} // namespace spindrift::filters

#include "filters/data/series_layout.h"

#include "engine/host/abortable.h"
#include "filters/update/failed_updates.h"
#include "filters/update/update.h"

#include <vtkDataObject.h>
#include <vtkInformation.h>
#include <vtkInformationExecutivePortKey.h>
#include <vtkStreamingDemandDrivenPipeline.h>

#include <utility>

namespace spindrift::filters
{
namespace
{

using Pipeline = vtkStreamingDemandDrivenPipeline;

/// The time limit for trying other time steps. Empty files are read at once. An empty step that is
/// slow comes from a filter on a large dataset, and such filters keep the arrays anyway.
constexpr double kMostSecondsOfLooking = 2;
constexpr int kStepsOfRange = 16;

/// The input's time steps. Filters such as Temporal Interpolator give only a range, which is then
/// sampled evenly.
std::vector<double> timesOf(vtkInformation* input)
{
  if (const double* steps = input->Get(Pipeline::TIME_STEPS()))
  {
    return { steps, steps + input->Length(Pipeline::TIME_STEPS()) };
  }
  const double* range = input->Get(Pipeline::TIME_RANGE());
  std::vector<double> times;
  for (int step = 0; range != nullptr && range[0] < range[1] && step <= kStepsOfRange; ++step)
  {
    times.push_back(std::min(range[0] + (range[1] - range[0]) * step / kStepsOfRange, range[1]));
  }
  return times;
}

/// The times that are 1, 2, 4 and so on steps after and before `now`, up to the last and the first.
std::vector<double> timesAround(const std::vector<double>& times, double now)
{
  const std::ptrdiff_t last = static_cast<std::ptrdiff_t>(times.size()) - 1;
  const std::ptrdiff_t here = std::lower_bound(times.begin(), times.end(), now) - times.begin();
  std::vector<double> around;
  for (std::ptrdiff_t distance = 1; distance <= 2 * last; distance *= 2)
  {
    for (const std::ptrdiff_t step : { here + distance, here - distance })
    {
      const double time = times[std::clamp<std::ptrdiff_t>(step, 0, last)];
      if (time != now && std::find(around.begin(), around.end(), time) == around.end())
      {
        around.push_back(time);
      }
    }
  }
  return around;
}

/// The layout of another time step that has points. `hasPoints` is false if none was found.
PointLayout layoutOfAnotherStep(const Communicator& comm, vtkInformation* input)
{
  const std::vector<double> times = timesOf(input);
  if (comm.any(times.size() < 2))
  {
    return {};
  }
  const bool asksForTime = input->Has(Pipeline::UPDATE_TIME_STEP()) != 0;
  vtkInformation* ofData = vtkDataObject::GetData(input)->GetInformation();
  const double now = asksForTime ? input->Get(Pipeline::UPDATE_TIME_STEP())
    : ofData->Has(vtkDataObject::DATA_TIME_STEP()) != 0
    ? ofData->Get(vtkDataObject::DATA_TIME_STEP())
    : times.front();
  const auto runAt = [input](double time)
  {
    input->Set(Pipeline::UPDATE_TIME_STEP(), time);
    return Pipeline::PRODUCER()->GetExecutive(input)->Update(Pipeline::PRODUCER()->GetPort(input));
  };

  PointLayout layout;
  double seconds = 0;
  // All ranks use the first rank's list of times, so that they stay in step.
  for (const double time :
    comm.all(comm.isRoot() ? timesAround(times, now) : std::vector<double>()))
  {
    bool hasRun = false;
    seconds += secondsOf([&] { hasRun = runAt(time) != 0; });
    layout = commonLayoutOf(comm, vtkDataObject::GetData(input));
    if (layout.hasPoints || comm.any(!hasRun || seconds > kMostSecondsOfLooking || isAborted()))
    {
      break;
    }
  }
  runAt(now);
  if (!asksForTime)
  {
    input->Remove(Pipeline::UPDATE_TIME_STEP());
  }
  return layout;
}

} // namespace

PointLayout SeriesLayout::layoutOf(const Communicator& comm, vtkInformation* input, bool mayLook)
{
  auto* producer = vtkDemandDrivenPipeline::SafeDownCast(Pipeline::PRODUCER()->GetExecutive(input));
  const vtkMTimeType state = producer != nullptr ? producer->GetPipelineMTime() : 0;
  const PointLayout own = commonLayoutOf(comm, vtkDataObject::GetData(input));
  PointLayout found = own;
  const bool isNew = !own.hasPoints && comm.any(!known_.hasPoints || knownAt_ != state);
  if (isNew && comm.any(std::exchange(lookedAt_, state) != state) &&
    !comm.any(!mayLook || producer == nullptr || hasFailedUpTo(producer->GetAlgorithm())))
  {
    found = layoutOfAnotherStep(comm, input);
  }
  if (found.hasPoints)
  {
    known_ = found;
    knownAt_ = state;
    return found;
  }
  // With no step that has points, a layout from before the pipeline changed is better than none.
  const bool isKnown = !comm.any(!known_.hasPoints);
  return isKnown && (!isNew || own.arrays.empty()) ? known_ : own;
}

} // namespace spindrift::filters

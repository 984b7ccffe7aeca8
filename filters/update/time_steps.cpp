#include "filters/update/time_steps.h"

#include "filters/update/abortable.h"
#include "filters/update/failed_updates.h"
#include "spindrift/detail/text.h"

#include <vtkAlgorithm.h>
#include <vtkCommand.h>
#include <vtkDataObject.h>
#include <vtkInformation.h>
#include <vtkInformationExecutivePortKey.h>
#include <vtkInformationVector.h>
#include <vtkOutputWindow.h>
#include <vtkSmartPointer.h>
#include <vtkStreamingDemandDrivenPipeline.h>

namespace spindrift::filters
{
namespace
{

using Pipeline = vtkStreamingDemandDrivenPipeline;

std::vector<double> stepsOf(vtkAlgorithm* filter)
{
  vtkInformation* input = filter->GetInputInformation(0, 0);
  const double* steps = input->Get(Pipeline::TIME_STEPS());
  return { steps, steps + input->Length(Pipeline::TIME_STEPS()) };
}

/// The particles come last, since another input may run their reader at a time of its own.
std::vector<vtkInformation*> inputsOf(vtkAlgorithm* filter)
{
  std::vector<vtkInformation*> inputs;
  for (int port = filter->GetNumberOfInputPorts() - 1; port >= 0; --port)
  {
    if (filter->GetNumberOfInputConnections(port) > 0)
    {
      inputs.push_back(filter->GetInputInformation(port, 0));
    }
  }
  return inputs;
}

/// Notes whether VTK reports an error while it lives. Many readers then still claim success.
class ErrorWatch
{
public:
  ErrorWatch()
    : window_(vtkOutputWindow::GetInstance())
    , tag_(window_->AddObserver(vtkCommand::ErrorEvent, this, &ErrorWatch::note))
  {
  }

  ErrorWatch(const ErrorWatch&) = delete;
  ErrorWatch& operator=(const ErrorWatch&) = delete;
  ~ErrorWatch() { window_->RemoveObserver(tag_); }

  bool hasSeenError() const { return hasSeenError_; }

private:
  void note() { hasSeenError_ = true; }

  vtkSmartPointer<vtkOutputWindow> window_;
  unsigned long tag_;
  bool hasSeenError_ = false;
};

/// Collective. Runs the input's producer, unless its data is already of this time.
void bringTo(double time, vtkInformation* input, const Communicator& comm)
{
  // The producer may be collective, so a rank that has failed must not be missing there.
  comm.checkOthers();
  input->Set(Pipeline::UPDATE_TIME_STEP(), time);
  vtkExecutive* producer = Pipeline::PRODUCER()->GetExecutive(input);
  ErrorWatch watch;
  const bool hasRun = producer->Update(Pipeline::PRODUCER()->GetPort(input)) != 0;
  if (input->Get(vtkAlgorithm::ABORTED()) != 0)
  {
    throw Aborted();
  }
  if (!hasRun || watch.hasSeenError() || hasFailedUpTo(producer->GetAlgorithm()))
  {
    throw Error("The input failed. Mend it, or leave the step out with Extract Time Steps.");
  }
}

} // namespace

void removeTimeSteps(vtkInformationVector* outputs)
{
  for (int port = 0; port < outputs->GetNumberOfInformationObjects(); ++port)
  {
    outputs->GetInformationObject(port)->Remove(Pipeline::TIME_STEPS());
    outputs->GetInformationObject(port)->Remove(Pipeline::TIME_RANGE());
  }
}

void requestFirstTimeStep(vtkAlgorithm* filter)
{
  if (const std::vector<double> steps = stepsOf(filter); !steps.empty())
  {
    for (vtkInformation* input : inputsOf(filter))
    {
      input->Set(Pipeline::UPDATE_TIME_STEP(), steps.front());
    }
  }
}

double timeOfInput(vtkAlgorithm* filter, const Communicator& comm)
{
  vtkInformation* data = filter->GetInputDataObject(0, 0)->GetInformation();
  const bool hasTime = data->Has(vtkDataObject::DATA_TIME_STEP()) != 0;
  return comm
    .first(hasTime ? std::optional(data->Get(vtkDataObject::DATA_TIME_STEP())) : std::nullopt)
    .value_or(0);
}

std::string warningOfTimeRange(vtkAlgorithm* filter)
{
  const double* range = filter->GetInputInformation(0, 0)->Get(Pipeline::TIME_RANGE());
  return range != nullptr && range[0] < range[1] && stepsOf(filter).empty()
    ? "AllTimeSteps is on, but the input has a range of time and no steps, so one time was used. "
      "Give it steps, for example with Temporal Interpolator's Discrete Time Step Interval."
    : "";
}

void forEachTimeStep(vtkAlgorithm* filter, const Communicator& comm,
  const std::function<void(double time, double start, double end)>& work)
{
  // All ranks use the first rank's list, so that they stay in step.
  const std::vector<double> steps =
    comm.all(comm.isRoot() ? stepsOf(filter) : std::vector<double>());
  if (steps.empty())
  {
    work(timeOfInput(filter, comm), 0, 1);
    return;
  }
  const auto share = [&](std::size_t step)
  { return static_cast<double>(step) / static_cast<double>(steps.size()); };
  for (std::size_t step = 0; step < steps.size(); ++step)
  {
    currentProgress().report(share(step));
    try
    {
      for (vtkInformation* input : inputsOf(filter))
      {
        bringTo(steps[step], input, comm);
      }
      work(steps[step], share(step), share(step + 1));
    }
    catch (const Aborted&)
    {
      throw;
    }
    catch (const Error& error)
    {
      throw Error(text(error.what(), " This is at time ", steps[step], "."));
    }
  }
}

} // namespace spindrift::filters

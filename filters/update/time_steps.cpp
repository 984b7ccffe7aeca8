#include "filters/update/time_steps.h"

#include "engine/host/abortable.h"
#include "filters/update/consumers.h"
#include "filters/update/failed_updates.h"
#include "spindrift/detail/text.h"

#include <vtkAlgorithm.h>
#include <vtkCommand.h>
#include <vtkDataObject.h>
#include <vtkInformation.h>
#include <vtkInformationDoubleKey.h>
#include <vtkInformationExecutivePortKey.h>
#include <vtkInformationExecutivePortVectorKey.h>
#include <vtkInformationVector.h>
#include <vtkOutputWindow.h>
#include <vtkSmartPointer.h>
#include <vtkStreamingDemandDrivenPipeline.h>

#include <algorithm>
#include <set>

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

/// The outputs that feed an algorithm, directly or not. Those above `barrier` are left out.
std::set<vtkInformation*> outputsAbove(vtkAlgorithm* algorithm, vtkAlgorithm* barrier = nullptr)
{
  std::set<vtkInformation*> outputs;
  for (std::vector<vtkAlgorithm*> open{ algorithm }; !open.empty();)
  {
    vtkAlgorithm* next = open.back();
    open.pop_back();
    for (int port = 0; next != barrier && port < next->GetNumberOfInputPorts(); ++port)
    {
      for (int index = 0; index < next->GetNumberOfInputConnections(port); ++index)
      {
        vtkAlgorithm* producer = next->GetInputAlgorithm(port, index);
        if (producer != nullptr && outputs.insert(next->GetInputInformation(port, index)).second)
        {
          open.push_back(producer);
        }
      }
    }
  }
  return outputs;
}

/// The time that an output was asked for before the loop over time began.
vtkInformationDoubleKey* formerTimeKey()
{
  static auto* const key = vtkInformationDoubleKey::MakeKey("FORMER_TIME", "Spindrift");
  return key;
}

/// While it lives, the filter's inputs are at times of its own. Afterwards, an update that names no
/// time gives each the time that it had before.
class Excursion
{
public:
  explicit Excursion(vtkAlgorithm* filter)
  {
    for (vtkInformation* output : outputsAbove(filter))
    {
      // Another filter over time, on the same inputs, may have taken the note already.
      auto* key =
        output->Has(formerTimeKey()) != 0 ? formerTimeKey() : Pipeline::UPDATE_TIME_STEP();
      if (output->Has(key) != 0)
      {
        times_.emplace_back(output, output->Get(key));
      }
      output->Remove(formerTimeKey());
    }
  }

  Excursion(const Excursion&) = delete;
  Excursion& operator=(const Excursion&) = delete;

  ~Excursion()
  {
    for (const auto& [output, time] : times_)
    {
      output->Set(Pipeline::UPDATE_TIME_STEP(), time);
    }
  }

private:
  std::vector<std::pair<vtkInformation*, double>> times_;
};

/// Whether something downstream may take both the filter's output and data from above the filter.
bool isBypassed(vtkAlgorithm* filter)
{
  const std::set<vtkInformation*> own = outputsAbove(filter);
  if (!seesDownstream())
  {
    return std::any_of(own.begin(), own.end(),
      [](vtkInformation* output) { return Pipeline::CONSUMERS()->Length(output) > 1; });
  }
  for (vtkExecutive* consumer : downstreamOf(filter))
  {
    for (vtkInformation* output : outputsAbove(consumer->GetAlgorithm(), filter))
    {
      if (own.count(output) > 0)
      {
        return true;
      }
    }
  }
  return false;
}

/// Collective. The first step is read before the loop begins, maybe long before. That another
/// reader than ours has failed at it shows only by an empty input.
bool mayHaveFailed(vtkAlgorithm* filter, const Communicator& comm)
{
  const std::set<vtkInformation*> outputs = outputsAbove(filter);
  const auto isOfOtherReader = [](vtkInformation* output)
  {
    const std::string_view name =
      Pipeline::PRODUCER()->GetExecutive(output)->GetAlgorithm()->GetClassName();
    return name.find("Reader") != std::string_view::npos && name != "vtkParticleFileReader";
  };
  return comm.any(
           filter->GetInputDataObject(0, 0)->GetNumberOfElements(vtkDataObject::POINT) == 0) &&
    std::any_of(outputs.begin(), outputs.end(), isOfOtherReader);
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
  void note(vtkObject* /*window*/, unsigned long /*event*/, void* message)
  {
    // VTK's XML readers say this of the sound file that its writers make of an empty dataset.
    const std::string_view words = message != nullptr ? static_cast<const char*>(message) : "";
    hasSeenError_ = hasSeenError_ || words.find("No Points element") == std::string_view::npos;
  }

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
    for (vtkInformation* output : outputsAbove(filter))
    {
      const double* own = output->Get(Pipeline::TIME_STEPS());
      if (output->Has(formerTimeKey()) == 0 && own != nullptr)
      {
        const bool wasAsked = output->Has(Pipeline::UPDATE_TIME_STEP()) != 0;
        output->Set(formerTimeKey(), wasAsked ? output->Get(Pipeline::UPDATE_TIME_STEP()) : *own);
      }
    }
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
  const Excursion excursion(filter);
  const auto share = [&](std::size_t step)
  { return static_cast<double>(step) / static_cast<double>(steps.size()); };
  for (std::size_t step = 0; step < steps.size(); ++step)
  {
    currentProgress().report(share(step));
    try
    {
      // A reader repeats its error only if it has been at another step since.
      if (step == 0 && steps.size() > 1 && mayHaveFailed(filter, comm))
      {
        vtkInformation* input = filter->GetInputInformation(0, 0);
        input->Set(Pipeline::UPDATE_TIME_STEP(), steps[1]);
        Pipeline::PRODUCER()->GetExecutive(input)->Update(Pipeline::PRODUCER()->GetPort(input));
      }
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
  // The consumer that is waiting for this update will not ask for its time again.
  const bool isAwaited = comm.any(isBypassed(filter));
  for (int port = 0; isAwaited && port < filter->GetNumberOfOutputPorts(); ++port)
  {
    if (vtkInformation* output = filter->GetOutputInformation(port);
        output->Has(Pipeline::UPDATE_TIME_STEP()) != 0)
    {
      for (vtkInformation* input : inputsOf(filter))
      {
        bringTo(output->Get(Pipeline::UPDATE_TIME_STEP()), input, comm);
      }
      break;
    }
  }
}

} // namespace spindrift::filters

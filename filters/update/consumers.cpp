#include "filters/update/consumers.h"

#include <vtkAlgorithm.h>
#include <vtkCommand.h>
#include <vtkExecutive.h>
#include <vtkInformation.h>
#include <vtkInformationExecutivePortVectorKey.h>
#include <vtkInformationIntegerKey.h>
#include <vtkNew.h>
#include <vtkStreamingDemandDrivenPipeline.h>
#include <vtkWeakPointer.h>

#include <algorithm>
#include <utility>

namespace spindrift::filters
{
namespace
{

using Key = vtkInformationExecutivePortVectorKey;
/// A consumer and its input port, for each connection.
using Connections = std::multiset<std::pair<vtkExecutive*, int>>;

/// The consumers of an output that are watched, and so are alive. Some may have been disconnected.
Key* watchedKey()
{
  // This is no leak: VTK owns its keys.
  static auto* const key = new Key("WATCHED_CONSUMERS", "Spindrift");
  return key;
}

Connections connectionsIn(Key* key, vtkInformation* output)
{
  Connections connections;
  for (int index = 0; index < key->Length(output); ++index)
  {
    connections.emplace(key->GetExecutives(output)[index], key->GetPorts(output)[index]);
  }
  return connections;
}

/// Takes a consumer off an output's lists when it is deleted.
class Unlister : public vtkCommand
{
public:
  static Unlister* New() { return new Unlister; }

  void Execute(vtkObject* consumer, unsigned long /*event*/, void* /*data*/) override
  {
    for (Key* key : { vtkExecutive::CONSUMERS(), watchedKey() })
    {
      for (const auto& [listed, port] : output ? connectionsIn(key, output) : Connections())
      {
        if (listed == consumer)
        {
          key->Remove(output, listed, port);
        }
      }
    }
  }

  vtkWeakPointer<vtkInformation> output;
};

/// How many references to an output were not those of its watched consumers, at the last look.
vtkInformationIntegerKey* otherReferencesKey()
{
  static auto* const key = vtkInformationIntegerKey::MakeKey("OTHER_REFERENCES", "Spindrift");
  return key;
}

/// Each living connection holds a reference to the output. So the connections that are new since
/// the last look are alive if the references have grown by as many. Otherwise nothing tells which
/// are, and all are taken off the list. VTK needs it only if the number of output ports changes.
std::set<vtkExecutive*> livingConsumersOf(vtkInformation* output)
{
  const Connections watched = connectionsIn(watchedKey(), output);
  std::set<vtkExecutive*> living;
  Connections fresh;
  int others = output->GetReferenceCount();
  for (const auto& connection : connectionsIn(vtkExecutive::CONSUMERS(), output))
  {
    if (watched.count(connection) > 0)
    {
      living.insert(connection.first);
      --others;
    }
    else
    {
      fresh.insert(connection);
    }
  }
  // At first, only the producer holds one.
  const int before = std::max(output->Get(otherReferencesKey()), 1);
  const bool areAlive = others - before >= static_cast<int>(fresh.size());
  for (const auto& [consumer, port] : fresh)
  {
    if (!areAlive)
    {
      vtkExecutive::CONSUMERS()->Remove(output, consumer, port);
      continue;
    }
    vtkNew<Unlister> unlister;
    unlister->output = output;
    consumer->AddObserver(vtkCommand::DeleteEvent, unlister);
    watchedKey()->Append(output, consumer, port);
    living.insert(consumer);
    --others;
  }
  output->Set(otherReferencesKey(), others);
  return living;
}

void addConsumersOf(vtkExecutive* executive, std::set<vtkExecutive*>& found)
{
  for (int port = 0; port < executive->GetNumberOfOutputPorts(); ++port)
  {
    for (vtkExecutive* consumer : livingConsumersOf(executive->GetOutputInformation(port)))
    {
      if (found.insert(consumer).second)
      {
        addConsumersOf(consumer, found);
      }
    }
  }
}

/// Gives access to protected members of VTK's executives.
struct ExecutiveState : vtkStreamingDemandDrivenPipeline
{
  using vtkStreamingDemandDrivenPipeline::ContinueExecuting;
  using vtkStreamingDemandDrivenPipeline::DataRequest;
};

} // namespace

bool seesDownstream()
{
  return true;
}

bool hasSent(vtkExecutive* executive, vtkInformation* requestForData)
{
  // Each executive sends its own request object upstream, so the pointer identifies the sender.
  auto* pipeline = vtkDemandDrivenPipeline::SafeDownCast(executive);
  return pipeline != nullptr && pipeline->*(&ExecutiveState::DataRequest) == requestForData;
}

bool isLooping(vtkExecutive* executive)
{
  auto* pipeline = vtkStreamingDemandDrivenPipeline::SafeDownCast(executive);
  return pipeline != nullptr && pipeline->*(&ExecutiveState::ContinueExecuting) != 0;
}

std::set<vtkExecutive*> downstreamOf(vtkAlgorithm* algorithm)
{
  std::set<vtkExecutive*> found;
  addConsumersOf(algorithm->GetExecutive(), found);
  return found;
}

} // namespace spindrift::filters

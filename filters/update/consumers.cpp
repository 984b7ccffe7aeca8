#include "filters/update/consumers.h"

#include <vtkAlgorithm.h>
#include <vtkCommand.h>
#include <vtkExecutive.h>
#include <vtkInformation.h>
#include <vtkInformationExecutivePortVectorKey.h>
#include <vtkNew.h>
#include <vtkWeakPointer.h>

#include <utility>

namespace spindrift::filters
{
namespace
{

using Key = vtkInformationExecutivePortVectorKey;
/// A consumer and its input port. Sorted, with one entry for each connection.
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

std::set<vtkExecutive*> livingConsumersOf(vtkInformation* output)
{
  const Connections listed = connectionsIn(vtkExecutive::CONSUMERS(), output);
  const Connections watched = connectionsIn(watchedKey(), output);
  // The producer holds one reference to the output, and each living connection holds another.
  const bool areAllAlive = static_cast<std::size_t>(output->GetReferenceCount()) > listed.size();
  std::set<vtkExecutive*> living;
  for (const auto& connection : listed)
  {
    const auto [consumer, port] = connection;
    const bool isWatched = watched.count(connection) > 0;
    if (consumer != nullptr && (isWatched || areAllAlive))
    {
      living.insert(consumer);
      if (!isWatched)
      {
        vtkNew<Unlister> unlister;
        unlister->output = output;
        consumer->AddObserver(vtkCommand::DeleteEvent, unlister);
        watchedKey()->Append(output, consumer, port);
      }
    }
  }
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

} // namespace

std::set<vtkExecutive*> downstreamOf(vtkAlgorithm* algorithm)
{
  std::set<vtkExecutive*> found;
  addConsumersOf(algorithm->GetExecutive(), found);
  return found;
}

} // namespace spindrift::filters

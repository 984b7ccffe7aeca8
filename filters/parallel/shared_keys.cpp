#include "filters/parallel/shared_keys.h"

#include "engine/host/memory.h"
#include "spindrift/detail/atomics.h"

namespace spindrift::filters
{
namespace
{

using Keys = std::vector<std::uint64_t>;

/// Whether the keys strictly ascend, within each rank and from one rank to the next. Ids usually
/// do, and then none can repeat.
bool ascend(const Communicator& comm, const Keys& keys)
{
  const auto isUnordered = [](const Keys& some)
  { return std::adjacent_find(some.begin(), some.end(), std::greater_equal<>()) != some.end(); };
  const Keys ends = comm.all(keys.size() > 1 ? Keys{ keys.front(), keys.back() } : keys);
  return !comm.any(isUnordered(ends) || isUnordered(keys));
}

std::vector<std::uint8_t> areSharedHere(const Keys& keys)
{
  // A hash table of 1-based indices into `keys`, where 0 is an empty slot. It is at most half full.
  const std::size_t slots = 2 * keys.size();
  requireMemory(static_cast<double>(slots) * sizeof(std::uint32_t), "the check for copies");
  std::vector<std::uint32_t> table = newVector<std::uint32_t>(slots);
  std::vector<std::uint8_t> shared = newVector<std::uint8_t>(keys.size());
  const auto insert = [&](std::size_t index)
  {
    for (std::size_t slot = scramble(keys[index]) % slots;; slot = slot + 1 < slots ? slot + 1 : 0)
    {
      if (replaceIfEqual<std::uint32_t>(&table[slot], 0, index + 1))
      {
        return;
      }
      if (const std::size_t other = loadRelaxed(&table[slot]) - 1; keys[other] == keys[index])
      {
        storeRelaxed<std::uint8_t>(&shared[index], 1);
        storeRelaxed<std::uint8_t>(&shared[other], 1);
        return;
      }
    }
  };
  inParallel(
    keys.size(),
    [&](std::size_t begin, std::size_t end)
    {
      for (std::size_t index = begin; index < end; ++index)
      {
        insert(index);
      }
    },
    kStepsBetweenChecks);
  return shared;
}

} // namespace

Route routeByKey(const Communicator& comm, const Keys& keys)
{
  Route::IdsByRank ids(comm.size());
  for (std::size_t index = 0; index < keys.size(); ++index)
  {
    checkAbort(index);
    // Use another hash than areSharedHere() does, or each rank would fill only some of its slots.
    ids[scramble(~keys[index]) % ids.size()].push_back(static_cast<PointId>(index));
  }
  return { comm, ids };
}

std::vector<std::uint8_t> areShared(const Communicator& comm, const Keys& keys)
{
  if (ascend(comm, keys))
  {
    return std::vector<std::uint8_t>(keys.size());
  }
  if (comm.isSerial())
  {
    return areSharedHere(keys);
  }
  const Route route = routeByKey(comm, keys);
  const std::vector<std::uint8_t> answers = route.backward(areSharedHere(route.forward(keys)));
  std::vector<std::uint8_t> shared(keys.size());
  for (std::size_t index = 0; index < answers.size(); ++index)
  {
    shared[route.sentIds()[index]] = answers[index];
  }
  return shared;
}

bool isAnyShared(const Communicator& comm, const Keys& keys)
{
  const std::vector<std::uint8_t> shared = areShared(comm, keys);
  return comm.any(std::find(shared.begin(), shared.end(), 1) != shared.end());
}

} // namespace spindrift::filters

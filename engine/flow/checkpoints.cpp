#include "engine/flow/checkpoints.h"

#include <utility>

namespace spindrift
{

void Checkpoints::setBudget(std::size_t bytes)
{
  const std::size_t before = std::exchange(capacity_, bytes / bytesEach_);
  while (kept_.size() > capacity_)
  {
    doubleGap();
  }
  if (capacity_ > before)
  {
    gap_ = 1;
  }
}

void Checkpoints::clear()
{
  kept_.clear();
  gap_ = 1;
}

void Checkpoints::offer(std::int64_t frame, const flow::Solver& solver)
{
  if (capacity_ == 0 || kept_.count(frame) != 0)
  {
    return;
  }
  while (frame % gap_ == 0 && kept_.size() == capacity_)
  {
    doubleGap();
  }
  if (frame % gap_ == 0)
  {
    kept_.emplace(frame, solver.save());
  }
}

const flow::Checkpoint* Checkpoints::latestUpTo(std::int64_t frame) const
{
  const auto later = kept_.upper_bound(frame);
  return later == kept_.begin() ? nullptr : &std::prev(later)->second;
}

void Checkpoints::doubleGap()
{
  gap_ *= 2;
  for (auto entry = kept_.begin(); entry != kept_.end();)
  {
    entry = entry->first % gap_ == 0 ? std::next(entry) : kept_.erase(entry);
  }
}

} // namespace spindrift

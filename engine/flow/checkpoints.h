#pragma once

#include "core/flow/solver.h"

#include <map>

namespace spindrift
{

/// The solver states of evenly spaced frames, as many as fit a memory budget. When the budget is
/// used up, the gap between checkpoints doubles. So going back never replays more than about 2 /
/// capacity of the frames computed so far.
class Checkpoints
{
public:
  explicit Checkpoints(std::size_t bytesEach)
    : bytesEach_(bytesEach)
  {
  }

  void setBudget(std::size_t bytes);
  std::size_t bytes() const { return kept_.size() * bytesEach_; }

  /// Drops all checkpoints, and keeps the budget.
  void clear();

  /// Saves the solver's state, which is that of this frame, if the frame is one to keep. Frame 0
  /// needs no saving, and must not be offered.
  void offer(std::int64_t frame, const flow::Solver& solver);

  /// The latest checkpoint at or before `frame`. Null if there is none.
  const flow::Checkpoint* latestUpTo(std::int64_t frame) const;

private:
  void doubleGap();

  std::size_t bytesEach_;
  std::size_t capacity_ = 0;
  std::int64_t gap_ = 1;
  std::map<std::int64_t, flow::Checkpoint> kept_;
};

} // namespace spindrift

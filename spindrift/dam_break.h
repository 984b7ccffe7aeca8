#pragma once

#include "dam_break_plan.h"
#include "dam_break_results.h"
#include "execution.h"

#include <optional>

namespace spindrift
{

/// A dam break whose frames can be asked for in any order.
///
/// A frame depends only on the setup, its index and the back end. The state stays on the device,
/// and going back replays from a checkpoint. Failures are thrown as spindrift::Error or
/// std::bad_alloc. After a failure or an abort, the next call still gives correct results. The
/// stream must outlive the dam break.
class SPINDRIFT_EXPORT DamBreak
{
public:
  static constexpr std::size_t kDefaultCheckpointBytes = std::size_t{ 1 } << 30U;

  explicit DamBreak(const DamBreakParameters& parameters, Execution execution = {});
  DamBreak(const DamBreak&) = delete;
  DamBreak& operator=(const DamBreak&) = delete;
  ~DamBreak();

  const DamBreakPlan& plan() const;

  /// GPU or CPU. Under Auto, a failure of the GPU starts the run anew on the CPU.
  Backend backend() const;
  const std::string& gpuFailure() const;
  const Placement& placement() const;

  /// The budget limits the checkpoints' host memory. checkpointBytes() is their actual use.
  void setCheckpointBudget(std::size_t bytes);
  std::size_t checkpointBytes() const;

  /// Computes what is needed to reach the frame, which may lie past the plan's last.
  void frame(std::int64_t index, const FluidOutputs& outputs = {});

  /// The samples up to the latest time reached so far. Frame k is sample k *
  /// plan().samplesPerFrame.
  const std::vector<GaugeSample>& gauges() const;

  /// The number of time steps computed so far, including replayed ones.
  std::int64_t stepsTaken() const;

private:
  class Run;
  std::unique_ptr<Run> run_;
};

} // namespace spindrift

// A run of the solver whose frames can be asked for in any order.
#pragma once

#include "engine/flow/checkpoints.h"
#include "engine/flow/timing.h"
#include "engine/host/backend_choice.h"

namespace spindrift::flow
{

/// All that is needed to go on with a run in another process.
struct SavedRun
{
  Backend backend = Backend::CPU;
  Checkpoint state;
  /// Up to the time of the state.
  std::vector<GaugeSample> samples;
};

class TimeLine
{
public:
  using Read = std::function<void(Solver&, const Progress&)>;

  /// `whyUnstable` is the likely cause and the remedy, should the run go unstable.
  TimeLine(std::shared_ptr<const Scene> scene, const Timing& timing, Execution execution,
    std::string whyUnstable);
  TimeLine(const TimeLine&) = delete;
  TimeLine& operator=(const TimeLine&) = delete;
  ~TimeLine();

  /// Computes what is needed to reach a frame, and calls read() there.
  void visit(std::int64_t frame, bool usesDeviceMemory, const Read& read);

  /// It is called at each frame that is reached for the first time, where it may call present().
  std::function<void(std::int64_t frame)> atNewFrame;

  /// The solver must be at a frame.
  SavedRun present() const;
  SavedRun savedAt(std::int64_t frame);
  /// The run must be one of the same scene and back end.
  void resume(SavedRun run);

  const BackendChoice& choice() const { return choice_; }
  Checkpoints& checkpoints() { return checkpoints_; }
  const std::vector<GaugeSample>& samples() const { return samples_; }
  std::int64_t stepsTaken() const { return stepsTaken_; }

private:
  void seek(std::int64_t frame, const Progress& progress);
  void rewindFor(std::int64_t frame);
  void record(std::int64_t sample, const Progress& progress);
  [[noreturn]] void refuse(const Breakdown& breakdown) const;

  std::shared_ptr<const Scene> scene_;
  Timing timing_;
  Execution execution_;
  std::string whyUnstable_;
  BackendChoice choice_;
  std::unique_ptr<Solver> solver_;
  Checkpoints checkpoints_;
  /// These two are kept beside the budget: the water after it has settled, and a resumed state.
  std::optional<Checkpoint> settled_;
  std::optional<Checkpoint> resumed_;
  std::vector<GaugeSample> samples_;
  /// At the sample after the last one in samples_.
  std::optional<Breakdown> breakdown_;
  std::int64_t stepsTaken_ = 0;
};

} // namespace spindrift::flow

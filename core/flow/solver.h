// The interface of a back end's solver: one state, which it can step, measure, save and restore.
#pragma once

#include "core/base/progress.h"
#include "core/flow/body_state.h"
#include "spindrift/dam_break_results.h"

#include <variant>

namespace spindrift::flow
{

/// A state, in host memory.
struct Checkpoint
{
  static constexpr std::size_t kBytesPerParticle = 56;

  static std::size_t bytesFor(const Scene& scene)
  {
    return scene.positions.size() * kBytesPerParticle + scene.bodies.size() * sizeof(BodyState);
  }

  std::int64_t step = 0;
  std::vector<std::byte> bytes;
};

struct SolidsNow
{
  /// For each group.
  std::vector<Pose> poses;
  /// For each patch.
  std::vector<float> pressures;
};

/// A state that has become unphysical.
struct Breakdown
{
  /// Empty if it is the water's.
  std::optional<int> crushedBody;
};

class Solver
{
public:
  Solver() = default;
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;
  virtual ~Solver() = default;

  /// The steps taken since time 0. It is negative while the water settles.
  virtual std::int64_t step() const = 0;

  // An abort in the next four members leaves a consistent state, at step().
  virtual void advanceTo(std::int64_t step, const Progress& progress) = 0;
  /// A particle that has left the scene gets NaN for its position.
  virtual void read(const FluidOutputs& outputs, const Progress& progress) = 0;
  virtual SolidsNow readSolids(const Progress& progress) = 0;
  virtual std::variant<GaugeSample, Breakdown> measure(const Progress& progress) = 0;

  virtual void restart() = 0;
  virtual Checkpoint save() const = 0;
  virtual void restore(const Checkpoint& checkpoint) = 0;
};

} // namespace spindrift::flow

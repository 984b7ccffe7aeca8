// What is known of the VTK files that a solver writes, which describe nothing themselves.
#pragma once

#include "filters/data/particle_set.h"
#include "filters/update/automatic_values.h"

#include <spindrift/description.h>

namespace spindrift::filters
{

/// The values are stored in users' state files.
enum class Solver
{
  None = 0,
  DualSphysics = 1,
  Splishsplash = 2,
  Liggghts = 3
};

class SolverPreset
{
public:
  /// Collective.
  SolverPreset(Solver solver, const ParticleSet& particles, double restDensity);

  /// The solver's kernel, and those of its arrays that the particles have.
  const ParticleDescription& known() const { return known_; }

  /// Empty if the particles look like the solver's.
  const std::string& warning() const { return warning_; }

  /// Adds the numbers that `description` lacks and that follow from the others by the solver's
  /// defaults, and notes them. Returns a warning if the spacing is needed and unknown.
  std::string complete(ParticleDescription& description, AutomaticValues& notes) const;

private:
  Solver solver_;
  double restDensity_;
  ParticleDescription known_;
  std::string warning_;
  bool hasPoints_ = false;
  int dimension_ = 3;
  std::optional<double> fluidMass_;
};

} // namespace spindrift::filters

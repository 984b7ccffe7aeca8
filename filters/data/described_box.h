// The periodic box of a time step: the one that the user typed, or the described one.
#pragma once

#include "filters/data/block_descriptions.h"

namespace spindrift::filters
{

struct BoxChoice
{
  PeriodicBox box;
  bool isDescribed = false;
  /// Empty if the box fits the data.
  std::string warning = {};
};

/// Whether both have the same periodic axes, and the same edges along those, to six digits.
bool repeatAlike(const PeriodicBox& a, const PeriodicBox& b);

/// Whether the user has chosen periodic axes, and left their lengths to the description.
bool hasOnlyAxes(const PeriodicBox& typed);

/// Collective. Takes the described box unless `typed` has a periodic axis. If `typed` has only its
/// periodic axes, they apply to the described box. Throws if the blocks' boxes differ.
BoxChoice chooseBox(
  const ParticleSet& particles, const BlockDescriptions& blocks, const PeriodicBox& typed);

/// The box in words, as in "2 x 3 x 4, periodic in x, y".
std::string wordsFor(const PeriodicBox& box);

} // namespace spindrift::filters

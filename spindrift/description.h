// What particle data says about itself. The filters take their automatic values from it.
#pragma once

#include "parameters.h"

#include <vector>

namespace spindrift
{

/// Every part may be missing. A name is that of a point array, and is empty if there is none.
struct ParticleDescription
{
  /// H, which all particles share.
  std::optional<double> supportRadius;
  /// Each particle's H is `supportScale` times its value in this array.
  std::string supportArray;
  double supportScale = 1;
  std::optional<Kernel> kernel;
  /// 2 or 3.
  std::optional<int> dimension;
  /// The distance between neighboring particles at the start of an SPH run.
  std::optional<double> spacing;

  /// The mass that all particles share.
  std::optional<double> mass;
  std::string massArray;
  std::string densityArray;
  /// The radii of spheres.
  std::string radiusArray;
  std::string velocityArray;

  /// An array of whole numbers.
  std::string typeArray;
  /// The name of type 0, 1, 2 and so on, such as "C" or "fluid". A type may have an empty name.
  std::vector<std::string> typeNames;
  /// The types that are fluid or gas. Empty: all are.
  std::vector<int> fluidTypes;

  std::optional<PeriodicBox> box;
};

} // namespace spindrift

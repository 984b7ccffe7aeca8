#pragma once

#include "filters/data/sph_setup.h"

#include <string>

namespace spindrift::filters
{

/// What a filter interpolates, with the arrays that the engine's parameters point into.
struct FieldSetup
{
  FieldSetup(SPHSetup masses = SPHSetup())
    : sph(std::move(masses))
  {
  }

  SPHSetup sph;
  DataArray densities;
  std::string densityName;
  /// In place of masses and densities.
  DataArray volumes;
  std::vector<std::string> names;
  std::vector<DataArray> fields;
  /// VTK_FLOAT or VTK_DOUBLE: that of the particles' coordinates.
  int pointType = VTK_DOUBLE;
  /// The particles' active scalars if they are among the fields, and otherwise empty.
  std::string scalars;

  ResampleParameters parameters() const;

  /// The fields at these points, and then SPHWeight. The search must have been given parameters().
  std::vector<DataArray> resample(
    NeighborSearch& search, const RealInput& targets, bool normalize) const;
};

} // namespace spindrift::filters

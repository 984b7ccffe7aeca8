#pragma once

#include "filters/data/sph_setup.h"

#include <string>

namespace spindrift::filters
{

/// The fields that a filter interpolates, and their weights. Holds the arrays that parameters()
/// points into.
struct FieldSetup
{
  FieldSetup(SPHSetup masses = SPHSetup())
    : sph(std::move(masses))
  {
  }

  SPHSetup sph;
  DataArray densities;
  std::string densityName;
  /// If set, these volumes are used instead of masses and densities.
  DataArray volumes;
  std::vector<std::string> names;
  std::vector<DataArray> fields;
  /// The type of the particles' coordinates: VTK_FLOAT or VTK_DOUBLE.
  int pointType = VTK_DOUBLE;
  /// The name of the particles' active scalars if they are among the fields, and otherwise empty.
  std::string scalars;

  ResampleParameters parameters() const;

  /// Returns each field interpolated at the targets, followed by SPHWeight. First pass parameters()
  /// to the search's setFields().
  std::vector<DataArray> resample(
    NeighborSearch& search, const RealInput& targets, bool normalize) const;
};

} // namespace spindrift::filters

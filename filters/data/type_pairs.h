// The criterion Type Pairs: from TypeCutoffs and an array of types to a search's parameters.
#pragma once

#include "filters/data/particle_set.h"

namespace spindrift::filters
{

/// `values` has two types and a radius for each cutoff. Also sets the radius, to the largest.
void setTypeCutoffs(SearchParameters& parameters, const std::vector<double>& values);

/// The types as 32-bit integers. Throws if a point that takes part has no such type.
DataArray wholeTypes(const ParticleSet& particles, vtkDataArray* types, const std::string& label);

/// Collective. A warning if no cutoff has two types that both occur.
std::string warningOfAbsentTypes(
  const ParticleSet& particles, const SearchParameters& parameters, const std::string& label);

} // namespace spindrift::filters

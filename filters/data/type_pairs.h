// The criterion Type Pairs: from TypeCutoffs and an array of types to a search's parameters.
#pragma once

#include "filters/data/particle_set.h"

#include <set>

namespace spindrift::filters
{

/// `values` has two types and a radius for each cutoff. Also sets the radius, to the largest.
void setTypeCutoffs(SearchParameters& parameters, const std::vector<double>& values);

/// The types as 32-bit integers. Throws if a point that takes part has no such type.
DataArray wholeTypes(const ParticleSet& particles, vtkDataArray* types, const std::string& label);

/// Collective. A warning if no cutoff has two types that both occur, or else if a listed type does
/// not occur. Types come and go in a run, so none of the `settled` ones is named: those that
/// earlier time steps had, or have warned of. This step's are added.
std::string warningOfAbsentTypes(const ParticleSet& particles, const SearchParameters& parameters,
  const std::string& label, std::set<int>& settled);

} // namespace spindrift::filters

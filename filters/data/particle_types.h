// TypeArray, QueryTypes and SourceTypes: which points get results, and which count as neighbors.
#pragma once

#include "filters/data/particle_set.h"

namespace spindrift::filters
{

/// An empty list takes all points.
using TypeList = std::vector<int>;

struct TypeSelection
{
  /// The name of the point array, and what messages call it.
  std::string array;
  std::string label;
  TypeList queries;
  TypeList sources;
  /// For a filter that gives no particle a result: it takes those that both lists choose.
  bool needsBoth = false;
};

/// Collective. Gives the particles the roles that their types have. Returns a warning if the
/// selection leaves no query or no source.
std::string selectByType(ParticleSet& particles, const TypeSelection& selection);

/// Gives the points that are not queries this value in every component. The array has a tuple for
/// each of the particles.
void setWhereNoQuery(const ParticleSet& particles, vtkDataArray* array, double value);

} // namespace spindrift::filters

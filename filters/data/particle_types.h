// TypeArray, QueryTypes and SourceTypes: which points get results, and which count as neighbors.
#pragma once

#include "filters/data/particle_set.h"

namespace spindrift::filters
{

/// The chosen particle types. An empty list chooses all points.
using TypeList = std::vector<int>;

struct TypeSelection
{
  /// The name of the point array of types. `label` is its name in messages.
  std::string array;
  std::string label;
  TypeList queries;
  TypeList sources;
  /// If set, only the points that both lists choose take part. This is for filters whose results
  /// are not on the particles.
  bool needsBoth = false;
};

/// Collective. Sets each particle's role from its type. Returns a warning if the selection leaves
/// no query or no source.
std::string selectByType(ParticleSet& particles, const TypeSelection& selection);

/// Whether the cloud's array of roles holds `role`.
bool hasRole(const Cloud& cloud, Role role);

/// Sets every component to `value` at the points that are not queries. The array must have a tuple
/// for each point.
void setWhereNoQuery(const ParticleSet& particles, vtkDataArray* array, double value);

} // namespace spindrift::filters

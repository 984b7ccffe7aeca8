// Runs any analysis on behalf of a filter, in one process or across MPI ranks.
#pragma once

#include "filters/data/field_setup.h"
#include "spindrift/analysis.h"

namespace spindrift::filters
{

/// The results of an analysis as VTK arrays, under the names that the analysis declares.
class AnalysisResults
{
public:
  /// Collective. Runs the analysis. Its inputs must be bound to host arrays in input order, and its
  /// results must be unbound. `weights` has the masses and densities, if the analysis needs them.
  AnalysisResults(RankSearch& search, AnalysisJob job, const FieldSetup& weights = {});

  /// An output is in input order, and has the precision of the points. A reduction holds the totals
  /// of all ranks. Null for an array that is not wanted.
  vtkDataArray* operator[](const AnalysisArray& array) const;

  /// Adds the outputs to the point data, in the order of their declaration.
  void addTo(const ParticleSet& particles) const;

private:
  std::vector<DataArray> outputs_;
  std::vector<DataArray> reductions_;
};

} // namespace spindrift::filters

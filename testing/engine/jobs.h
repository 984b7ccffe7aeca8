// Every job of a search in one form, for tests that put them all under the same pressure.
#pragma once

#include "testing/engine/search_test.h"

namespace spindrift::test
{

struct Results
{
  /// What rounding cannot change, with lists in a fixed order.
  std::vector<double> exact;
  std::vector<double> rounded;
};

struct Job
{
  const char* name;
  Criterion criterion;
  Results (*run)(const Scene&, SceneSearch&);
};

const std::vector<Job>& allJobs();

Results clustersOf(const Scene& scene, SceneSearch& search);

/// A jittered lattice of doubles, periodic in x, with masses, radii, duplicates and hidden points.
Scene sceneFor(const Job& job, int side);

/// Rounded values may differ by 1e-10 of the largest.
void expectSame(const Results& actual, const Results& expected);

} // namespace spindrift::test

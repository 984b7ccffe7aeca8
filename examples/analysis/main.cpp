// Runs NeighborMean on a lattice whose value is x: on the CPU, and on the GPU if there is one.
#include "neighbor_mean.h"

#include <spindrift/neighbor_search.h>

#include <iostream>

void runOn(spindrift::Backend backend)
{
  using namespace spindrift;

  constexpr int side = 50;
  std::vector<float> xyz;
  std::vector<float> values;
  for (int id = 0; id < side * side * side; ++id)
  {
    for (const int coordinate : { id % side, id / side % side, id / side / side })
    {
      xyz.push_back(static_cast<float>(coordinate));
    }
    values.push_back(static_cast<float>(id % side));
  }
  std::vector<float> means(values.size());
  std::vector<std::int64_t> coordination(NeighborMean::kBins);
  double roughness = 0;

  NeighborMean analysis;
  analysis.value.bind(hostSpan(values));
  analysis.mean.bind(hostSpan(means));
  analysis.coordination.bind(hostSpan(coordination));
  analysis.roughness.bind(hostSpan(&roughness, 1));

  SearchParameters parameters;
  parameters.radius = 1;
  Execution execution;
  execution.backend = backend;
  NeighborSearch search({ hostSpan(xyz), {} }, parameters, execution);
  search.run(analysis);
  std::cout << search.placement().device << ": mean " << means[1] << " at point 1, "
            << coordination[6] << " points with 6 neighbors, roughness " << roughness << "\n";
}

int main()
{
  for (const auto backend : { spindrift::Backend::CPU, spindrift::Backend::GPU })
  {
    try
    {
      runOn(backend);
    }
    catch (const std::exception& error)
    {
      std::cout << error.what() << "\n";
    }
  }
}

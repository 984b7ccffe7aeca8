// The example analysis, run on a Scene and worked out by the oracle.
#pragma once

#include "examples/analysis/neighbor_mean.h"
#include "testing/engine/jobs.h"
#include "testing/support/oracle.h"

namespace spindrift::test
{

/// Whole numbers, so that no sum of them is rounded.
inline double valueOfPoint(std::size_t id)
{
  return static_cast<double>(scramble(id) % 100);
}

/// All are exact: the means, the histogram and the roughness.
inline Results neighborMeansOf(const Scene& scene, SceneSearch& search)
{
  std::vector<double> values(scene.points.size());
  for (std::size_t id = 0; id < values.size(); ++id)
  {
    values[id] = valueOfPoint(id);
  }
  const Reals input(scene, values);
  Reals means(scene, values.size());
  std::vector<std::int64_t> coordination(NeighborMean::kBins, -7);
  double roughness = -7;
  NeighborMean analysis;
  analysis.value.bind(input.input());
  analysis.mean.bind(means.output());
  analysis.coordination.bind(hostSpan(coordination));
  analysis.roughness.bind(hostSpan(&roughness, 1));
  search->run(analysis);

  Results results{ { coordination.begin(), coordination.end() }, {} };
  results.exact.push_back(roughness);
  for (std::size_t id = 0; id < values.size(); ++id)
  {
    results.exact.push_back(means[id]);
  }
  return results;
}

inline Results trueNeighborMeans(const Scene& scene)
{
  constexpr std::size_t bins = NeighborMean::kBins;
  Results results{ std::vector<double>(bins + 1, 0), {} };
  for (std::size_t id = 0; id < scene.points.size(); ++id)
  {
    const std::vector<PointId> neighbors = oracle::neighborsOf(scene, id);
    const double weight = oracle::isCounted(scene, id) ? 1 : 0;
    double sum = 0;
    for (const PointId other : neighbors)
    {
      sum += valueOfPoint(other);
      results.exact[bins] += weight * std::pow(valueOfPoint(other) - valueOfPoint(id), 2);
    }
    results.exact[std::min(neighbors.size(), bins - 1)] += weight;
    const double mean = sum / static_cast<double>(neighbors.size());
    results.exact.push_back(scene.inFloat ? static_cast<float>(mean) : mean);
  }
  return results;
}

} // namespace spindrift::test

// A template for your own analysis: it has an input, an output, a histogram and a sum.
#pragma once

#include <spindrift/analysis.h>

/// The mean of a value over each point's neighbors.
struct NeighborMean : spindrift::Analysis
{
  static constexpr const char* kName = "Neighbor Mean";
  static constexpr spindrift::Criteria kCriteria = spindrift::kAllCriteria;
  static constexpr int kBins = 32;

  spindrift::Input<spindrift::AnyReal> value{ this, "Value" };
  /// NaN for a point without neighbors.
  spindrift::Output<spindrift::AnyReal> mean{ this, "Mean" };
  /// How many points have 0, 1, 2... neighbors. The last bin takes all that have more.
  spindrift::Histogram coordination{ this, "Coordination", kBins };
  /// The sum, over every point and each of its neighbors, of their squared difference in value.
  spindrift::Sums roughness{ this, "Roughness" };

  struct State
  {
    double own;
    double sum;
    double squares;
    int count;
  };

  SPINDRIFT_HD State begin(spindrift::PointId query) const { return { value.get(query), 0, 0, 0 }; }

  template <class Real>
  SPINDRIFT_HD void add(State& state, const spindrift::Neighbor<Real>& neighbor) const
  {
    const double other = value.get(neighbor.id);
    state.sum += other;
    state.squares += (other - state.own) * (other - state.own);
    ++state.count;
  }

  SPINDRIFT_HD void finish(const State& state, spindrift::PointId query) const
  {
    mean.set(query, state.sum / state.count);
    coordination.add(query, state.count < kBins ? state.count : kBins - 1);
    roughness.add(query, 0, state.squares);
  }
};

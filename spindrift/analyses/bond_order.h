// How crystalline the directions to a point's neighbors are: the order parameter q of Steinhardt,
// Nelson and Ronchetti (1983), and its average by Lechner and Dellago (2008).
#pragma once

#include "spindrift/analysis.h"
#include "spindrift/symmetric_matrix.h"

namespace spindrift
{

/// A sum of the 2l + 1 real spherical harmonics of degree l: that of order 0, and then the cosine
/// and the sine of each higher order. They are scaled so that one direction's have a length of 1,
/// which makes q the length of their mean.
struct HarmonicSum
{
  static constexpr int kHighestDegree = 12;
  static constexpr int kMostTerms = 2 * kHighestDegree + 1;

  /// Throws if the degree is out of range.
  static int termsOfDegree(int degree)
  {
    require(degree >= 1 && degree <= kHighestDegree, "Degree", degree,
      text("from 1 to ", kHighestDegree));
    return 2 * degree + 1;
  }

  /// NaN for an empty sum.
  SPINDRIFT_HD double lengthOfMean() const
  {
    double squared = 0;
    SPINDRIFT_UNROLL
    for (int term = 0; term < kMostTerms; ++term)
    {
      squared += terms[term] * terms[term];
    }
    return std::sqrt(squared) / count;
  }

  std::array<double, kMostTerms> terms;
  PointId count;
};

struct BondOrder : Analysis
{
  static constexpr const char* kName = "Bond Order";
  static constexpr Criteria kCriteria = kAllCriteria;
  static constexpr int kRegisters = 255;

  explicit BondOrder(int degree = 6)
    : harmonics(this, "Harmonics", HarmonicSum::termsOfDegree(degree))
    , degree_(degree)
  {
    // The recurrence over the order of the Schmidt semi-normalized Legendre functions, which is
    // stable from the highest order down.
    const auto ladder = [degree](int m) { return std::sqrt((degree - m) * (degree + m + 1.0)); };
    double highest = 2;
    for (int m = 0; m < degree; ++m)
    {
      const double scale = (m == 0 ? std::sqrt(0.5) : 1) / ladder(m);
      steps_[m] = { 0, scale * 2 * (m + 1), scale * ladder(m + 1) };
      highest *= (2 * m + 1.0) / (2 * m + 2);
    }
    steps_[degree].start = std::sqrt(highest);
  }

  /// NaN for a point without neighbors.
  Output<AnyReal> order{ this, "Steinhardt" };
  /// The mean harmonics of each point's bonds, for AveragedBondOrder.
  Output<AnyReal> harmonics;
  NeighborCounts counts{ this };
  /// The numbers of queries without a bond, and with one.
  Histogram tally{ this, "Tally", 2 };

  struct State
  {
    HarmonicSum bonds;
    PointId neighbors;
  };

  SPINDRIFT_HD State begin(PointId /*query*/) const { return {}; }

  template <class Real>
  SPINDRIFT_HD void add(State& state, const Neighbor<Real>& neighbor) const
  {
    ++state.neighbors;
    const Position offset = scaled(neighbor.offset, 1);
    // A coincident neighbor has no direction.
    if (const double squared = dot(offset, offset); squared > 0)
    {
      addDirection(state.bonds, scaled(offset, -1 / std::sqrt(squared)));
    }
  }

  SPINDRIFT_HD void finish(const State& state, PointId query) const
  {
    counts.set(query, state.neighbors);
    tally.add(query, state.bonds.count > 0 ? 1 : 0);
    order.set(query, state.bonds.lengthOfMean());
    const double share = 1.0 / state.bonds.count;
    SPINDRIFT_UNROLL
    for (int term = 0; term < HarmonicSum::kMostTerms; ++term)
    {
      if (term <= 2 * degree_)
      {
        harmonics.set(query, term, share * state.bonds.terms[term]);
      }
    }
  }

private:
  /// Gives the polynomial of one order from those of the next two.
  struct Step
  {
    double start;
    double ofNext;
    double ofSecondNext;
  };

  /// The harmonics of order m are the parts of (x + iy)^m, times a polynomial in z. The loops have
  /// fixed bounds, so that a GPU keeps the arrays in registers.
  SPINDRIFT_HD void addDirection(HarmonicSum& sum, const Position& direction) const
  {
    const auto [x, y, z] = direction;
    const double across = x * x + y * y;
    std::array<double, HarmonicSum::kHighestDegree + 3> polynomials{};
    SPINDRIFT_UNROLL
    for (int m = HarmonicSum::kHighestDegree; m >= 0; --m)
    {
      if (m <= degree_)
      {
        polynomials[m] = steps_[m].start + steps_[m].ofNext * z * polynomials[m + 1] -
          steps_[m].ofSecondNext * across * polynomials[m + 2];
      }
    }
    sum.terms[0] += polynomials[0];
    double cosine = x;
    double sine = y;
    SPINDRIFT_UNROLL
    for (int m = 1; m <= HarmonicSum::kHighestDegree; ++m)
    {
      if (m <= degree_)
      {
        sum.terms[2 * m - 1] += polynomials[m] * cosine;
        sum.terms[2 * m] += polynomials[m] * sine;
        const double nextCosine = cosine * x - sine * y;
        sine = sine * x + cosine * y;
        cosine = nextCosine;
      }
    }
    ++sum.count;
  }

  int degree_;
  std::array<Step, HarmonicSum::kHighestDegree + 1> steps_{};
};

/// q of the mean harmonics of a point and its neighbors. It runs after BondOrder, since in a piece
/// or on a rank some of the neighbors get their harmonics elsewhere.
struct AveragedBondOrder : Analysis
{
  static constexpr const char* kName = "Averaged Bond Order";
  static constexpr Criteria kCriteria = kAllCriteria;
  static constexpr int kRegisters = 255;

  explicit AveragedBondOrder(int degree = 6)
    : harmonics(this, "Harmonics", HarmonicSum::termsOfDegree(degree))
  {
  }

  /// Those of BondOrder. Points with NaN are left out of the mean.
  Input<AnyReal> harmonics;
  Output<AnyReal> order{ this, "AveragedSteinhardt" };

  using State = HarmonicSum;

  SPINDRIFT_HD State begin(PointId query) const
  {
    State state{};
    addPoint(state, query);
    return state;
  }

  template <class Real>
  SPINDRIFT_HD void add(State& state, const Neighbor<Real>& neighbor) const
  {
    addPoint(state, neighbor.id);
  }

  SPINDRIFT_HD void finish(const State& state, PointId query) const
  {
    order.set(query, state.lengthOfMean());
  }

private:
  SPINDRIFT_HD void addPoint(HarmonicSum& sum, PointId id) const
  {
    if (std::isnan(harmonics.get(id)))
    {
      return;
    }
    SPINDRIFT_UNROLL
    for (int term = 0; term < HarmonicSum::kMostTerms; ++term)
    {
      if (term < harmonics.components)
      {
        sum.terms[term] += harmonics.get(id, term);
      }
    }
    ++sum.count;
  }
};

} // namespace spindrift

// Runs a Scene through the engine, and holds the results against the oracle.
#pragma once

#include "testing/support/backends.h"
#include "testing/support/scene.h"

namespace spindrift::test
{

struct Lists
{
  std::vector<PointId> counts;
  std::vector<std::int64_t> offsets;
  std::vector<PointId> ids;
  std::vector<std::pair<PointId, PointId>> pairs;
  std::vector<double> distances;
  std::vector<double> overlaps;
  std::vector<std::uint8_t> crossings;

  std::vector<PointId> sortedRow(std::size_t id) const;
  std::vector<std::pair<PointId, PointId>> sortedPairs() const;
};

struct Densities
{
  std::vector<double> values;
  std::vector<PointId> counts;
};

/// An array in a scene's precision. As an output it starts as a value that no result has.
class Reals
{
public:
  Reals(const Scene& scene, const std::vector<double>& values)
    : inFloat_(scene.inFloat)
    , floats_(values.begin(), values.end())
    , doubles_(values)
  {
  }

  Reals(const Scene& scene, std::size_t size)
    : Reals(scene, std::vector<double>(size, -7e7))
  {
  }

  double operator[](std::size_t index) const { return inFloat_ ? floats_[index] : doubles_[index]; }
  Point vector(std::size_t id) const
  {
    return { (*this)[3 * id], (*this)[3 * id + 1], (*this)[3 * id + 2] };
  }
  RealInput input() const
  {
    return inFloat_ ? RealInput(hostSpan(floats_)) : RealInput(hostSpan(doubles_));
  }
  RealOutput output()
  {
    return inFloat_ ? RealOutput(hostSpan(floats_)) : RealOutput(hostSpan(doubles_));
  }

private:
  bool inFloat_;
  std::vector<float> floats_;
  std::vector<double> doubles_;
};

inline DensityParameters sphOf(const Scene& scene)
{
  DensityParameters parameters = scene.density;
  parameters.masses = hostSpan(scene.masses);
  return parameters;
}

inline double dot(const Point& a, const Point& b)
{
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/// A search that owns its coordinates. The scene must outlive it.
class SceneSearch
{
public:
  SceneSearch(const Scene& scene, Execution execution);

  NeighborSearch* operator->() { return &search_; }

  Lists lists();
  Densities densities();

private:
  const Scene& scene_;
  std::vector<float> floats_;
  std::vector<double> doubles_;
  NeighborSearch search_;
};

class SearchTest : public OnEachBackend
{
protected:
  /// Checks the lists against each other in full, and every `stride`-th row against the oracle.
  Lists expectExactLists(const Scene& scene, std::size_t stride = 1);

  Densities expectRightDensity(const Scene& scene, int dimension = 3, std::size_t stride = 1);

  /// Both of the above, in float and in double. Returns the number of pairs in double.
  std::size_t expectAllRight(Scene scene, int dimension = 3);
};

} // namespace spindrift::test

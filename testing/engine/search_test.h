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

#include "testing/engine/search_test.h"

#include "testing/support/oracle.h"

#include <algorithm>

namespace spindrift::test
{
namespace
{

/// Outputs start as values that no result has, so that an unwritten one shows.
constexpr PointId kUnwritten = -7;

SearchParameters parametersOf(const Scene& scene)
{
  SearchParameters parameters = scene.search;
  parameters.radii = hostSpan(scene.radii);
  return parameters;
}

void expectRowsMatchCounts(const Lists& lists)
{
  ASSERT_EQ(lists.offsets.front(), 0);
  for (std::size_t id = 0; id < lists.counts.size(); ++id)
  {
    ASSERT_EQ(lists.offsets[id + 1] - lists.offsets[id], lists.counts[id]) << "point " << id;
  }
}

void expectPairsMatchTable(const Scene& scene, const Lists& lists)
{
  const auto isParticle = [&](PointId id) { return oracle::roleOf(scene, id) == Role::Particle; };
  std::vector<std::pair<PointId, PointId>> pairs;
  std::vector<std::pair<PointId, PointId>> upward;
  std::vector<std::pair<PointId, PointId>> downward;
  for (PointId i = 0; i < static_cast<PointId>(scene.points.size()); ++i)
  {
    for (const PointId j :
      oracle::isCounted(scene, i) ? lists.sortedRow(i) : std::vector<PointId>())
    {
      const bool isMutual = isParticle(i) && isParticle(j);
      (!isMutual ? pairs : i < j ? upward : downward).emplace_back(std::minmax(i, j));
    }
  }
  std::sort(downward.begin(), downward.end());
  ASSERT_TRUE(upward == downward) << "the table is not symmetric";
  pairs.insert(pairs.end(), upward.begin(), upward.end());
  std::sort(pairs.begin(), pairs.end());
  ASSERT_TRUE(lists.sortedPairs() == pairs) << "the pairs are not those of the table";
  ASSERT_TRUE(std::is_sorted(lists.pairs.begin(), lists.pairs.end(),
    [](const auto& a, const auto& b) { return a.first < b.first; }));
}

void expectExactAttributes(const Scene& scene, const Lists& lists)
{
  for (std::size_t index = 0; index < lists.pairs.size(); ++index)
  {
    const auto [i, j] = lists.pairs[index];
    const double distance = oracle::distance(scene, i, j);
    ASSERT_EQ(lists.distances[index], distance);
    if (scene.search.criterion == Criterion::Contact)
    {
      ASSERT_EQ(lists.overlaps[index], (scene.radii[i] + scene.radii[j]) - distance);
    }
    const Point a = scene.point(i);
    const Point b = scene.point(j);
    const Point direct{ a[0] - b[0], a[1] - b[1], a[2] - b[2] };
    ASSERT_EQ(lists.crossings[index], oracle::separation(scene, i, j) != direct ? 1 : 0);
  }
}

void expectSameInAnyOrder(SceneSearch search, const Scene& scene, const Lists& lists)
{
  std::vector<Pair> pairs(search->countPairsInAnyOrder(), { kUnwritten, kUnwritten });
  std::vector<double> distances(pairs.size(), kUnwritten);
  search->pairsInAnyOrder({ hostSpan(pairs), hostSpan(distances), {}, {} });
  Lists found;
  for (const Pair& pair : pairs)
  {
    found.pairs.emplace_back(pair.first, pair.second);
  }
  ASSERT_TRUE(found.sortedPairs() == lists.sortedPairs()) << "the pairs in any order are others";
  for (std::size_t index = 0; index < pairs.size(); ++index)
  {
    ASSERT_EQ(distances[index], oracle::distance(scene, pairs[index].first, pairs[index].second));
  }
}

} // namespace

std::vector<PointId> Lists::sortedRow(std::size_t id) const
{
  std::vector<PointId> row(ids.begin() + offsets[id], ids.begin() + offsets[id + 1]);
  std::sort(row.begin(), row.end());
  return row;
}

std::vector<std::pair<PointId, PointId>> Lists::sortedPairs() const
{
  auto sorted = pairs;
  std::sort(sorted.begin(), sorted.end());
  return sorted;
}

SceneSearch::SceneSearch(const Scene& scene, Execution execution)
  : scene_(scene)
  , floats_(flatten<float>(scene.points))
  , doubles_(flatten<double>(scene.points))
  , search_({ scene.inFloat ? RealInput(hostSpan(floats_)) : RealInput(hostSpan(doubles_)),
              hostSpan(scene.roles) },
      parametersOf(scene), std::move(execution))
{
}

Lists SceneSearch::lists()
{
  Lists lists;
  lists.counts.assign(scene_.points.size(), kUnwritten);
  const NeighborTotals totals = search_.count(hostSpan(lists.counts));
  lists.offsets.assign(scene_.points.size() + 1, kUnwritten);
  lists.ids.assign(totals.entries, kUnwritten);
  search_.table(hostSpan(lists.offsets), hostSpan(lists.ids));
  if (isSymmetric(scene_.search.criterion))
  {
    std::vector<Pair> pairs(totals.pairs, { kUnwritten, kUnwritten });
    lists.distances.assign(totals.pairs, kUnwritten);
    lists.overlaps.assign(scene_.search.criterion == Criterion::Contact ? totals.pairs : 0, kNaN);
    lists.crossings.assign(totals.pairs, 2);
    search_.pairs({ hostSpan(pairs), hostSpan(lists.distances), hostSpan(lists.overlaps),
      hostSpan(lists.crossings) });
    for (const Pair& pair : pairs)
    {
      lists.pairs.emplace_back(pair.first, pair.second);
    }
  }
  return lists;
}

Densities SceneSearch::densities()
{
  DensityParameters parameters = scene_.density;
  parameters.masses = hostSpan(scene_.masses);
  const std::size_t size = scene_.points.size();
  Densities result{ std::vector<double>(size, kUnwritten), std::vector<PointId>(size, kUnwritten) };
  if (scene_.inFloat)
  {
    std::vector<float> values(size, kUnwritten);
    search_.density(parameters, hostSpan(values), hostSpan(result.counts));
    result.values.assign(values.begin(), values.end());
  }
  else
  {
    search_.density(parameters, hostSpan(result.values), hostSpan(result.counts));
  }
  return result;
}

Lists SearchTest::expectExactLists(const Scene& scene, std::size_t stride)
{
  SCOPED_TRACE(scene.inFloat ? "float" : "double");
  SceneSearch search(scene, execution());
  Lists lists = search.lists();
  EXPECT_EQ(search->backend(), GetParam());
  expectRowsMatchCounts(lists);
  for (std::size_t id = 0; id < scene.points.size() && !HasFailure(); id += stride)
  {
    EXPECT_EQ(lists.sortedRow(id), oracle::neighborsOf(scene, id)) << "point " << id;
  }
  if (scene.search.criterion != Criterion::Support && !HasFailure())
  {
    expectPairsMatchTable(scene, lists);
    expectExactAttributes(scene, lists);
    expectSameInAnyOrder(SceneSearch(scene, execution()), scene, lists);
  }
  return lists;
}

Densities SearchTest::expectRightDensity(const Scene& scene, int dimension, std::size_t stride)
{
  SCOPED_TRACE(scene.inFloat ? "float" : "double");
  Densities result = SceneSearch(scene, execution()).densities();
  const double tolerance = scene.inFloat ? 2e-5 : 1e-12;
  const double epsilon =
    scene.inFloat ? std::numeric_limits<float>::epsilon() : std::numeric_limits<double>::epsilon();
  for (std::size_t id = 0; id < scene.points.size() && !HasFailure(); id += stride)
  {
    const double expected = oracle::densityOf(scene, id, dimension);
    // A point that is only a query lacks its own weight. If its neighbors are all at the edge of
    // the support, the last bits of their distances decide the leading digits of its density.
    const Role role = oracle::roleOf(scene, id);
    const double rounding = role == Role::Query || role == Role::DuplicateQuery
      ? oracle::densityOf(scene, id, dimension, 1 - 4 * epsilon) - expected
      : 0;
    EXPECT_THAT(result.values[id],
      ::testing::NanSensitiveDoubleNear(
        expected, std::isnan(expected) ? 0 : tolerance * expected + rounding))
      << "point " << id;
    EXPECT_EQ(result.counts[id], oracle::neighborsOf(scene, id).size()) << "point " << id;
  }
  return result;
}

std::size_t SearchTest::expectAllRight(Scene scene, int dimension)
{
  std::size_t pairs = 0;
  for (const bool inFloat : { true, false })
  {
    scene.inFloat = inFloat;
    pairs = expectExactLists(scene).pairs.size();
    if (scene.search.criterion != Criterion::Contact)
    {
      expectRightDensity(scene, dimension);
    }
  }
  return pairs;
}

} // namespace spindrift::test

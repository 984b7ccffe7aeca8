#include "testing/engine/search_test.h"
#include "testing/support/oracle.h"
#include "testing/support/random_scene.h"

#include <algorithm>
#include <numeric>

namespace spindrift::test
{
namespace
{

struct Labels
{
  PointId count = 0;
  std::vector<PointId> ids;
  std::vector<PointId> sizes;
};

/// By flooding from each point in turn.
Labels trueLabels(const Scene& scene, PointId minimumSize)
{
  const std::size_t size = scene.points.size();
  std::vector<std::vector<PointId>> clusters;
  std::vector<bool> seen(size, false);
  for (std::size_t first = 0; first < size; ++first)
  {
    if (seen[first] || oracle::roleOf(scene, first) != Role::Particle)
    {
      continue;
    }
    auto& members = clusters.emplace_back(1, static_cast<PointId>(first));
    seen[first] = true;
    for (std::size_t next = 0; next < members.size(); ++next)
    {
      for (const PointId neighbor : oracle::neighborsOf(scene, members[next]))
      {
        if (!seen[neighbor])
        {
          seen[neighbor] = true;
          members.push_back(neighbor);
        }
      }
    }
  }
  std::stable_sort(clusters.begin(), clusters.end(),
    [](const auto& a, const auto& b) { return a.size() > b.size(); });
  Labels labels{ 0, std::vector<PointId>(size, -1), std::vector<PointId>(size, 0) };
  for (const auto& members : clusters)
  {
    const auto count = static_cast<PointId>(members.size());
    for (const PointId id : members)
    {
      labels.ids[id] = count >= minimumSize ? labels.count : -1;
      labels.sizes[id] = count;
    }
    labels.count += count >= minimumSize ? 1 : 0;
  }
  for (std::size_t id = 0; id < size; ++id)
  {
    labels.ids[id] = labels.ids[oracle::originalOf(scene, id)];
    labels.sizes[id] = labels.sizes[oracle::originalOf(scene, id)];
  }
  return labels;
}

class Clusters : public SearchTest
{
protected:
  Labels labelsOf(const Scene& scene, PointId minimumSize = 1)
  {
    Labels labels{ 0, std::vector<PointId>(scene.points.size(), -7), {} };
    labels.sizes = labels.ids;
    labels.count = SceneSearch(scene, execution())
                     ->clusters({ hostSpan(labels.ids), hostSpan(labels.sizes) }, minimumSize);
    return labels;
  }
};

TEST_P(Clusters, OfRandomCloudsAgreeWithTheOracle)
{
  for (int seed = 0; seed < 150; ++seed)
  {
    const Scene scene = randomScene(seed);
    if (scene.search.criterion != Criterion::Support)
    {
      const Labels found = labelsOf(scene, 1 + seed % 3);
      const Labels expected = trueLabels(scene, 1 + seed % 3);
      ASSERT_EQ(found.count, expected.count) << seed;
      ASSERT_EQ(found.ids, expected.ids) << seed;
      ASSERT_EQ(found.sizes, expected.sizes) << seed;
    }
  }
}

TEST_P(Clusters, CountTheNeighborsIfAsked)
{
  for (int seed = 0; seed < 60; ++seed)
  {
    const Scene scene =
      seed % 2 == 0 ? randomScene(seed) : withOneSidedRoles(randomScene(seed), seed);
    if (scene.search.criterion != Criterion::Support)
    {
      std::vector<std::uint32_t> found(40, 7);
      SceneSearch(scene, execution())->clusters({ {}, {}, false, hostSpan(found) });
      std::vector<std::uint32_t> expected(found.size(), 0);
      for (const PointId count : SceneSearch(scene, execution()).lists().counts)
      {
        ++expected[std::min(count, 39)];
      }
      ASSERT_EQ(found, expected) << seed;
    }
  }
}

/// The labels that the pair list gives. A cluster's id is that of any of its points.
Labels labelsFromPairs(const Scene& scene, const Lists& lists)
{
  const std::size_t size = scene.points.size();
  std::vector<PointId> parents(size);
  std::iota(parents.begin(), parents.end(), 0);
  const auto rootOf = [&](PointId id)
  {
    while (parents[id] != id)
    {
      id = parents[id] = parents[parents[id]];
    }
    return id;
  };
  for (const auto& [first, second] : lists.pairs)
  {
    const PointId root = rootOf(first);
    parents[rootOf(second)] = root;
  }
  std::vector<PointId> members(size, 0);
  for (std::size_t id = 0; id < size; ++id)
  {
    members[rootOf(static_cast<PointId>(id))] += oracle::isCounted(scene, id) ? 1 : 0;
  }
  Labels labels{ 0, std::vector<PointId>(size, -1), std::vector<PointId>(size, 0) };
  for (std::size_t id = 0; id < size; ++id)
  {
    if (oracle::isCounted(scene, id))
    {
      labels.ids[id] = rootOf(static_cast<PointId>(id));
      labels.sizes[id] = members[labels.ids[id]];
    }
  }
  return labels;
}

TEST_P(Clusters, BesideADenseClumpAreThoseOfThePairs)
{
  for (int seed = 0; seed < 80; ++seed)
  {
    Scene scene = seed % 2 == 0 ? randomScene(seed) : withOneSidedRoles(randomScene(seed), seed);
    if (scene.search.criterion != Criterion::Radius || scene.points.empty())
    {
      continue;
    }
    // The clump makes the whole cloud count as dense, on either back end.
    Random random(seed);
    const Point centre = scene.points[random.below(scene.points.size())];
    for (int added = 0; added < 1500; ++added)
    {
      scene.points.push_back(centre);
      scene.points.back()[added % 3] += random.uniform(0, 0.01) * scene.search.radius;
    }
    scene.roles.resize(scene.points.size(), Role::Particle);
    scene.masses.clear();
    const Labels found = labelsOf(scene);
    const Labels expected = labelsFromPairs(scene, SceneSearch(scene, execution()).lists());
    for (std::size_t id = 0; id < scene.points.size(); ++id)
    {
      if (const PointId root = expected.ids[id]; root >= 0)
      {
        ASSERT_EQ(found.sizes[id], expected.sizes[id]) << seed << " " << id;
        ASSERT_TRUE(!oracle::isCounted(scene, root) || found.ids[id] == found.ids[root]) << seed;
      }
    }
  }
}

TEST_P(Clusters, OfDenseSheetsAreJoinedByASinglePair)
{
  // Every point has some 100,000 neighbors, and no walk over them would end in time.
  constexpr std::size_t perSheet = 200000;
  Scene scene;
  scene.search.radius = 0.5;
  scene.search.maximumMeanNeighbors = kInfinity;
  Random random(1);
  const auto addSheet = [&](double z)
  {
    const auto sheet = random.box(perSheet, { 0, 0, z }, { 1, 1, z });
    scene.points.insert(scene.points.end(), sheet.begin(), sheet.end());
  };
  addSheet(0);
  addSheet(0.5);
  EXPECT_EQ(labelsOf(scene).count, 2);
  scene.points.back() = { scene.points[7][0], scene.points[7][1], 0.5 };
  EXPECT_EQ(labelsOf(scene).count, 1);

  scene.points.resize(perSheet);
  addSheet(0.51);
  scene.points = turned(scene.points, 0.7, 0.9);
  const Labels tilted = labelsOf(scene);
  EXPECT_EQ(tilted.count, 2);
  EXPECT_THAT(tilted.sizes, ::testing::Each(perSheet));
}

TEST_P(Clusters, OfAClumpJustOutOfReachOfAShellStayApart)
{
  Scene scene;
  scene.points = sphere(300000, 1);
  scene.points.resize(600000, { 0, 0, 0 });
  scene.search.radius = 0.99999;
  scene.search.maximumMeanNeighbors = kInfinity;
  EXPECT_THAT(labelsOf(scene).sizes, ::testing::Each(300000));
}

TEST_P(Clusters, NearPercolationHoldEveryPairAndNothingMore)
{
  // Long, thin clusters that many threads join at once.
  Scene scene;
  scene.inFloat = true;
  scene.points = Random(1).box(300000);
  scene.search.radius = 0.0131;
  const Labels labels = labelsOf(scene);
  std::vector<PointId> parents(scene.points.size(), -1);
  const auto rootOf = [&](PointId id)
  {
    while (parents[id] >= 0)
    {
      id = parents[id];
    }
    return id;
  };
  auto count = static_cast<PointId>(parents.size());
  for (const auto& [i, j] : SceneSearch(scene, execution()).lists().pairs)
  {
    ASSERT_EQ(labels.ids[i], labels.ids[j]);
    if (const PointId a = rootOf(i), b = rootOf(j); a != b)
    {
      parents[std::max(a, b)] = std::min(a, b);
      --count;
    }
  }
  EXPECT_EQ(labels.count, count);
  EXPECT_GT(*std::max_element(labels.sizes.begin(), labels.sizes.end()), 10000);
}

TEST_P(Clusters, OneLargeSphereJoinsThousandsOfSmallOnes)
{
  Scene scene;
  scene.points = sphere(5000, 1);
  scene.radii.assign(5000, 0.001);
  scene.search.criterion = Criterion::Contact;
  EXPECT_EQ(labelsOf(scene).count, 5000);
  scene.points.push_back({ 0, 0, 0 });
  scene.radii.push_back(1);
  EXPECT_THAT(labelsOf(scene).sizes, ::testing::Each(5001));
}

TEST_P(Clusters, NoPointsAndBadArguments)
{
  Scene scene;
  scene.search.radius = 1;
  EXPECT_EQ(labelsOf(scene).count, 0);
  EXPECT_THAT([&] { labelsOf(scene, 0); }, refusesWith("MinimumSize is 0"));
  scene.search.criterion = Criterion::Support;
  EXPECT_THAT([&] { labelsOf(scene); }, refusesWith("not symmetric"));
}

SPINDRIFT_ON_EACH_BACKEND(Clusters);

} // namespace
} // namespace spindrift::test

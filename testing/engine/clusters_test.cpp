#include "testing/engine/search_test.h"
#include "testing/support/oracle.h"
#include "testing/support/random_scene.h"

#include <algorithm>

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

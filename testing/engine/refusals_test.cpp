// Bad arguments, hopeless radii and aborts.
#include "testing/engine/search_test.h"

#include <algorithm>
#include <thread>

namespace spindrift::test
{
namespace
{

class Refusals : public SearchTest
{
protected:
  Refusals()
  {
    scene.points = Random(1).box(500);
    scene.radii.assign(500, 0.05);
    scene.search.radius = 0.1;
  }

  auto listing()
  {
    return [this] { SceneSearch(scene, execution()).lists(); };
  }

  auto summing()
  {
    return [this] { SceneSearch(scene, execution()).densities(); };
  }

  /// The number that follows `lead` in the refusal to count.
  double advice(const std::string& lead)
  {
    try
    {
      SceneSearch(scene, execution())->count();
    }
    catch (const Error& error)
    {
      const std::string message = error.what();
      EXPECT_THAT(message, ::testing::HasSubstr("MaximumMeanNeighbors"));
      return std::stod(message.substr(message.find(lead) + lead.size()));
    }
    ADD_FAILURE() << "The radius was not refused.";
    return kNaN;
  }

  double meanNeighbors()
  {
    return static_cast<double>(SceneSearch(scene, execution())->count().entries) /
      static_cast<double>(scene.points.size());
  }

  Scene scene;
};

TEST_P(Refusals, BadNumbersAreNamed)
{
  const Scene good = scene;
  for (const double bad : { -1.0, kNaN, kInfinity })
  {
    scene = good;
    scene.search.radius = bad;
    EXPECT_THAT(listing(), refusesWith("Radius is", "finite"));
    scene = good;
    scene.density.mass = bad;
    EXPECT_THAT(summing(), refusesWith("Mass is"));
    scene.masses.assign(500, 1);
    scene.masses[123] = scene.masses[400] = bad;
    EXPECT_THAT(summing(), refusesWith("Mass holds", "at point 123"));
    scene.search.criterion = Criterion::Support;
    scene.search.radiusScale = bad;
    EXPECT_THAT(summing(), refusesWith("SupportRadiusScale is"));
    scene.search.criterion = Criterion::Contact;
    scene.radii[321] = bad;
    EXPECT_THAT(listing(), refusesWith("Radius holds", "at point 321"));
    scene.search.skin = bad;
    EXPECT_THAT(listing(), refusesWith("Skin is"));
  }
}

TEST_P(Refusals, ValuesOfHiddenPointsAreNotJudged)
{
  scene.search.criterion = Criterion::Contact;
  scene.roles.assign(500, Role::Particle);
  scene.roles[9] = Role::Hidden;
  scene.radii[9] = kNaN;
  expectAllRight(scene);
}

TEST_P(Refusals, ChoicesThatDoNotExist)
{
  scene.density.dimension = 4;
  EXPECT_THAT(summing(), refusesWith("Dimension is 4"));
  scene.density.kernel = static_cast<Kernel>(7);
  EXPECT_THAT(summing(), refusesWith("Kernel is 7"));
  scene.search.criterion = Criterion::Contact;
  EXPECT_THAT(summing(), refusesWith("Contact gives no support radius"));
  scene.search.criterion = Criterion::Support;
  EXPECT_THAT([&] { SceneSearch(scene, execution())->pairs({}); }, refusesWith("no pairs"));
}

TEST_P(Refusals, StatedLimits)
{
  scene.search.radius = 1e200;
  EXPECT_THAT(listing(), refusesWith("1e+150", "rescale"));
  const float point = 0;
  const Cloud huge{ hostSpan(&point, 3 * (kMaximumPoints + 1)), {} };
  EXPECT_THAT([&] { NeighborSearch(huge, {}, execution()); }, refusesWith("at most 2147483647"));
}

TEST_P(Refusals, ArraysOfTheWrongLength)
{
  SceneSearch search(scene, execution());
  std::vector<PointId> few(3);
  std::vector<std::int64_t> offsets(501);
  EXPECT_THAT([&] { search->count(hostSpan(few)); }, refusesWith("counts has 3", "500"));
  EXPECT_THAT([&] { search->table(hostSpan(offsets), hostSpan(few)); }, refusesWith("ids has 3"));
  EXPECT_THAT([&] { search->pairs({}); }, refusesWith("pairs has 0"));
}

TEST_P(Refusals, APeriodicAxisNeedsRoom)
{
  scene.makePeriodic(1, 0, 0);
  EXPECT_THAT(listing(), refusesWith("PeriodicBox", "in y"));
  scene.makePeriodic(1, 0, 0.2);
  EXPECT_THAT(listing(), refusesWith("PeriodicBox is 0.2 long in y", "twice the radius"));

  // What counts under Contact is the largest pair, not twice the largest sphere.
  scene.search.criterion = Criterion::Contact;
  scene.makePeriodic(1, 0, 1);
  scene.radii[0] = 0.4;
  expectAllRight(scene);
  scene.roles.assign(500, Role::Particle);
  scene.roles[2] = Role::Duplicate;
  scene.points[2] = scene.points[0];
  scene.radii[2] = scene.radii[0];
  expectAllRight(scene);
  scene.radii[1] = 0.1;
  EXPECT_THAT(listing(), refusesWith("twice the radius"));
}

TEST_P(Refusals, AHopelessRadiusGetsOneThatWouldDo)
{
  scene.points = Random(2).box(1000000);
  scene.search.radius = 23;
  scene.search.radius = advice("A radius of ");
  EXPECT_THAT(meanNeighbors(), ::testing::AllOf(::testing::Gt(20), ::testing::Lt(80)));
}

TEST_P(Refusals, HopelessRadiiGetAScaleThatWouldDo)
{
  scene.points = Random(3).box(200000);
  scene.search.criterion = Criterion::Contact;
  scene.radii.assign(200000, 2);
  scene.radii.assign(200000, 2 * advice("scaled by "));
  EXPECT_THAT(meanNeighbors(), ::testing::AllOf(::testing::Gt(20), ::testing::Lt(80)));
}

TEST_P(Refusals, TheLimitOnNeighborsIsExact)
{
  scene.points = lattice({ 10, 10, 10 }, 1);
  scene.search.radius = 1;
  scene.search.maximumMeanNeighbors = 5.4;
  expectAllRight(scene);
  scene.search.maximumMeanNeighbors = 5.39;
  EXPECT_THAT(listing(), refusesWith("5.4 neighbors", "MaximumMeanNeighbors is 5.39"));
  EXPECT_THAT(summing(), refusesWith("MaximumMeanNeighbors"));
}

TEST_P(Refusals, ProgressRisesOnTheCallersThreadAndCanAbort)
{
  Random random(4);
  scene.points = random.box(20000);
  scene.radii = random.logUniforms(20000, 0.0001, 0.05);
  scene.search.criterion = Criterion::Contact;
  // On so few points the GPU reports once a pass.
  heapUp(scene.points, 0.1);
  std::vector<double> shares;
  double stopAt = 0.3;
  Execution watched = execution();
  watched.progress = [&, caller = std::this_thread::get_id()](double share)
  {
    EXPECT_EQ(std::this_thread::get_id(), caller);
    shares.push_back(share);
    return share < stopAt;
  };
  SceneSearch search(scene, watched);
  EXPECT_THROW(search->count(), Aborted);

  shares.clear();
  stopAt = 2;
  search->count();
  EXPECT_GT(shares.size(), 2U);
  for (std::size_t index = 1; index < shares.size(); ++index)
  {
    EXPECT_GE(shares[index], shares[index - 1] - 1e-12);
  }
  EXPECT_TRUE(search.lists().pairs == expectExactLists(scene, 100).pairs);
}

TEST_P(Refusals, ADeviceThatIsNotThere)
{
  Execution chosen = execution();
  const auto search = [&] { return SceneSearch(scene, chosen)->backend(); };
  chosen.device = -2;
  EXPECT_THAT(search, refusesWith("Device is -2"));
  chosen.device = 1001;
  if (GetParam() == Backend::GPU)
  {
    EXPECT_THAT(search, refusesWith("Device is 1001", "the number of GPUs"));
    chosen.device = 0;
  }
  EXPECT_EQ(search(), GetParam());
}

SPINDRIFT_ON_EACH_BACKEND(Refusals);

TEST(BackendChoice, FollowsTheMachineAndTheSize)
{
  const std::string whyNoGpu = Workspace().whyNoGpu();
  Scene scene;
  scene.search.radius = 0.01;
  scene.points = Random(1).box(100);
  EXPECT_EQ(SceneSearch(scene, {})->backend(), Backend::CPU);
  EXPECT_THAT(SceneSearch(scene, {})->placement().whyNoGpu, ::testing::HasSubstr("too small"));
  scene.points = Random(1).box(500000);
  EXPECT_EQ(SceneSearch(scene, {})->backend(), whyNoGpu.empty() ? Backend::GPU : Backend::CPU);
  EXPECT_EQ(SceneSearch(scene, {})->placement().whyNoGpu, whyNoGpu);
  // Set by the runs that make the GPU unusable on purpose.
  if (const char* cause = std::getenv("SPINDRIFT_WHY_NO_GPU"))
  {
    EXPECT_THAT(whyNoGpu, ::testing::HasSubstr(cause));
  }
  if (!whyNoGpu.empty())
  {
    EXPECT_THAT(
      [&] {
        SceneSearch(scene, { Backend::GPU, {}, nullptr, {} });
      },
      refusesWith("Backend is GPU", whyNoGpu));
  }
}

TEST(BackendChoice, TheCpuTakesNoDeviceMemory)
{
  const std::vector<float> point(3);
  const Cloud cloud{ deviceSpan(point.data(), 3), {} };
  EXPECT_THAT(
    [&] {
      NeighborSearch(cloud, {}, { Backend::CPU, {}, nullptr, {} });
    },
    refusesWith("device memory"));
}

} // namespace
} // namespace spindrift::test

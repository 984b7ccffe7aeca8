#include "testing/engine/search_test.h"
#include "testing/support/oracle.h"
#include "testing/support/random_scene.h"

#include <algorithm>

namespace spindrift::test
{
namespace
{

using Resample = SearchTest;

ResampleParameters taking(
  std::vector<FieldInput> fields, const RealInput& densities, const DensityParameters& sph = {})
{
  ResampleParameters parameters;
  parameters.volumes.sph = sph;
  parameters.volumes.densities = densities;
  parameters.fields = std::move(fields);
  return parameters;
}

TEST_P(Resample, OfRandomCloudsAgreesWithTheOracle)
{
  int wet = 0;
  for (int seed = 0; seed < 90; ++seed)
  {
    const Scene scene = randomScene(seed);
    if (scene.search.criterion == Criterion::Contact)
    {
      continue;
    }
    const std::size_t size = scene.points.size();
    const int dimension = scene.density.dimension;
    Random random(seed);
    const Reals scalars(scene, random.logUniforms(size, 1, 2));
    const Reals wide(scene, random.logUniforms(6 * size, 1, 2));
    const std::vector<double> volumes = oracle::volumesOf(scene, dimension);
    SceneSearch search(scene, execution());
    search->setFields(taking({ { scalars.input(), 1 }, { wide.input(), 6 } }, {}, sphOf(scene)));

    for (const bool normalize : { false, true })
    {
      // The targets follow the particles: on one, near others, far from all, and nowhere.
      constexpr std::size_t count = 30;
      Scene both = scene;
      for (std::size_t target = 0; target < count; ++target)
      {
        Point point = scene.points[random.below(size)];
        for (double& coordinate : point)
        {
          coordinate += (target == 0      ? 0
                            : target == 1 ? 1e3
                                          : 0.4) *
            scene.search.radius * random.uniform(-1, 1);
        }
        both.points.push_back(target == 2 ? Point{ kNaN, 0, 0 } : point);
      }
      const Reals targets(
        scene, flatten<double>({ both.points.begin() + size, both.points.end() }));
      Reals weights(scene, count);
      Reals foundScalars(scene, count);
      Reals foundWide(scene, 6 * count);
      search->resample(targets.input(),
        { normalize, weights.output(), { foundScalars.output(), foundWide.output() } });

      for (std::size_t target = 0; target < count; ++target)
      {
        std::array<double, 3> sums{};
        double scale = 0;
        for (std::size_t j = 0; j < size; ++j)
        {
          const double support = oracle::supportOf(scene, j);
          const double distance = oracle::distance(both, size + target, j);
          if (oracle::roleOf(scene, j) == Role::Particle && distance < 1.001 * support)
          {
            const double weight =
              volumes[j] * oracle::kernel(scene.density.kernel, dimension, distance, support);
            sums = { sums[0] + weight, sums[1] + weight * scalars[j],
              sums[2] + weight * wide[6 * j + target % 6] };
            scale += volumes[j] * oracle::kernel(scene.density.kernel, dimension, 0, support);
          }
        }
        const double tolerance = (scene.inFloat ? 2e-5 : 1e-12) * scale;
        const double factor = normalize ? weights[target] : 1;
        SCOPED_TRACE("seed " + std::to_string(seed) + ", target " + std::to_string(target));
        ASSERT_NEAR(weights[target], sums[0], tolerance);
        ASSERT_NEAR(factor * foundScalars[target], sums[1], 2 * tolerance);
        ASSERT_NEAR(factor * foundWide[6 * target + target % 6], sums[2], 2 * tolerance);
        wet += sums[0] > 0.1 ? 1 : 0;
      }
    }
  }
  EXPECT_GT(wet, 1000);
}

TEST_P(Resample, AUniformThousandComesBackAndGivenDensitiesSetTheVolumes)
{
  Scene scene;
  scene.inFloat = true;
  scene.points = lattice({ 12, 12, 12 }, 0.1);
  scene.search.radius = 0.4;
  const Reals thousand(scene, std::vector<double>(scene.points.size(), 1000));
  const Reals half(scene, std::vector<double>(scene.points.size(), 500));
  // Within, in a corner, and just in reach.
  const std::vector<double> targets{ 0.53, 0.57, 0.55, 0, 0, 0, -0.35, 0.5, 0.5 };
  std::vector<float> weights(3);
  std::vector<float> values(3);
  SceneSearch search(scene, execution());
  for (const auto& [densities, weight] : { std::pair(thousand.input(), 1), { half.input(), 2 } })
  {
    search->setFields(taking({ { thousand.input(), 1 } }, densities));
    search->resample(hostSpan(targets), { true, hostSpan(weights), { hostSpan(values) } });
    EXPECT_THAT(values, ::testing::Each(::testing::FloatEq(1000)));
    EXPECT_NEAR(weights[0], weight, 0.002 * weight);
  }
}

TEST_P(Resample, WithoutParticlesGivesZerosAndMistakesAreRefused)
{
  Scene scene;
  scene.search.radius = 1;
  const std::vector<double> target{ 0, 0, 0 };
  std::vector<double> weight{ 7 };
  const ResampleOutputs outputs{ true, hostSpan(weight), {} };
  SceneSearch empty(scene, execution());
  EXPECT_THAT([&] { empty->resample(hostSpan(target), outputs); }, refusesWith("setFields"));
  empty->setFields(taking({}, {}));
  empty->resample(hostSpan(target), outputs);
  EXPECT_EQ(weight[0], 0);

  scene.points = { { 0, 0, 0 } };
  SceneSearch search(scene, execution());
  for (const double density : { 0.0, -1.0, kNaN })
  {
    search->setFields(taking({}, hostSpan(&density, 1)));
    EXPECT_THAT([&] { search->resample(hostSpan(target), outputs); }, refusesWith("DensityArray"));
  }
}

SPINDRIFT_ON_EACH_BACKEND(Resample);

} // namespace
} // namespace spindrift::test

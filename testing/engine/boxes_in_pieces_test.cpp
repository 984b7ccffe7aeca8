// These also run on testing/pressure/pretend_gpu.cpp.
#include "testing/engine/boxed_scene.h"

namespace spindrift::test
{
namespace
{

using BoxesInPieces = BoxTest;

TEST_P(BoxesInPieces, GiveEveryImage)
{
  for (int seed = 0; seed < 6; ++seed)
  {
    SCOPED_TRACE(seed);
    BoxedScene scene = randomBox(seed, 30, 30000);
    if (seed % 3 == 1)
    {
      scene.points = Random(seed).box(30000);
      scene.place({ true, true, true }, {}, { { { 200, 0, 0 }, { 60, 200, 0 }, { 0.2, 0, 0.7 } } });
    }
    if (seed % 3 == 2)
    {
      scene.search.criterion = Criterion::Radius;
      scene.search.typeCutoffs = { { 0, 1, 1 }, { 0, 0, 0.7 } };
      scene.types.resize(scene.points.size());
      std::generate(
        scene.types.begin(), scene.types.end(), [id = 0]() mutable { return ++id % 3; });
    }
    ASSERT_NO_FATAL_FAILURE(expectEveryImage(scene, 997, 5e5));
  }
}

INSTANTIATE_TEST_SUITE_P(
  , BoxesInPieces, ::testing::Values(Backend::GPU), ::testing::PrintToStringParamName());

} // namespace
} // namespace spindrift::test

// This also runs on testing/pressure/pretend_gpu.cpp.
#include "testing/engine/projected.h"

namespace spindrift::test
{
namespace
{

using ProjectionInPieces = SearchTest;

TEST_P(ProjectionInPieces, GivesTheWholeCloudsGrid)
{
  Scene scene = mixedGas(200000, 0.2);
  scene.makePeriodic(0, 0, 1);
  const Projected whole(scene, gridOf({ 64, 48 }), execution());
  EXPECT_EQ(whole.pieces, 1U);
  limitDeviceMemory(4e6);
  const Projected parts(scene, gridOf({ 64, 48 }), execution());
  EXPECT_GT(parts.pieces, 2U);
  EXPECT_EQ(parts.grid.origin, whole.grid.origin);
  const auto near = ::testing::DoubleNear(1e-6 * whole.peak());
  EXPECT_THAT(parts.masses, ::testing::Pointwise(near, whole.masses));
  EXPECT_THAT(parts.loads, ::testing::Pointwise(near, whole.loads));

  scene.masses[150000] = -1;
  EXPECT_THAT([&] { Projected(scene, {}, execution()); }, refusesWith("Mass", "point 150000"));
}

TEST_P(ProjectionInPieces, WithoutRoomForAnyPieceAutoTakesTheCpu)
{
  const Scene scene = mixedGas(60000, 0.01);
  limitDeviceMemory(100);
  EXPECT_THROW(Projected(scene, gridOf({ 16, 16 }), execution()), DeviceError);
  Execution automatic = execution();
  automatic.backend = Backend::Auto;
  const Projected found(scene, gridOf({ 16, 16 }), automatic);
  EXPECT_EQ(found.backend, Backend::CPU);
  EXPECT_NEAR(found.mass() / std::reduce(scene.masses.begin(), scene.masses.end()), 1, 1e-6);
}

INSTANTIATE_TEST_SUITE_P(
  , ProjectionInPieces, ::testing::Values(Backend::GPU), ::testing::PrintToStringParamName());

} // namespace
} // namespace spindrift::test

// The engine inside a CUDA program: device pointers, streams, and who holds the memory.
#include "testing/engine/search_test.h"
#include "testing/support/device_array.h"
#include "testing/support/frames.h"

#include <future>

namespace spindrift::test
{
namespace
{

std::size_t freeBytes()
{
  std::size_t available = 0;
  std::size_t total = 0;
  must(cudaDeviceSynchronize());
  must(cudaMemGetInfo(&available, &total));
  return available;
}

class DeviceMemory : public SearchTest
{
protected:
  DeviceMemory()
  {
    scene.inFloat = true;
    scene.points = Random(1).box(300000);
    scene.search.radius = 0.02;
  }

  Scene scene;
};

TEST_P(DeviceMemory, DevicePointersOnAStreamGiveTheHostsBytes)
{
  const Lists lists = expectExactLists(scene, 9973);
  const Densities densities = expectRightDensity(scene, 3, 9973);
  const std::size_t size = scene.points.size();

  cudaStream_t stream = nullptr;
  must(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  {
    const DeviceArray<float> source(flatten<float>(scene.points));
    const DeviceArray<float> coordinates(3 * size);
    // One id before the table and one after it must stay as they are.
    const DeviceArray<PointId> ids(std::vector<PointId>(lists.ids.size() + 2, -1));
    const DeviceArray<std::int64_t> offsets(size + 1);
    const DeviceArray<float> density(size);
    must(cudaDeviceSynchronize());
    must(cudaMemcpyAsync(coordinates.span().data, source.span().data, 3 * size * sizeof(float),
      cudaMemcpyDeviceToDevice, stream));

    NeighborSearch search(
      { coordinates.span(), {} }, scene.search, { Backend::Auto, { stream }, nullptr, {} });
    search.table(offsets.span(), ids.span(1, lists.ids.size()));
    search.density({}, density.span());
    EXPECT_TRUE(offsets.toHost() == lists.offsets);
    EXPECT_TRUE(ids.toHost(1, lists.ids.size()) == lists.ids);
    EXPECT_EQ(ids.toHost().front(), -1);
    EXPECT_EQ(ids.toHost().back(), -1);
    const std::vector<float> values = density.toHost();
    EXPECT_TRUE(std::equal(values.begin(), values.end(), densities.values.begin()));
  }
  must(cudaStreamDestroy(stream));
}

TEST_P(DeviceMemory, TwoThreadsShareTheGpu)
{
  const auto search = [&] {
    return SceneSearch(scene, { Backend::GPU, {}, nullptr, {} }).lists().ids;
  };
  const auto alone = search();
  auto other = std::async(std::launch::async, search);
  EXPECT_TRUE(search() == alone);
  EXPECT_TRUE(other.get() == alone);
}

TEST_P(DeviceMemory, AFullGpuSendsAutoToTheCpu)
{
  const auto expected = SceneSearch(scene, { Backend::CPU, {}, nullptr, {} }).lists().sortedPairs();
  {
    const DeviceArray<std::byte> ballast(freeBytes() - (std::size_t{ 16 } << 20U));
    SceneSearch search(scene, {});
    EXPECT_TRUE(search.lists().sortedPairs() == expected);
    EXPECT_EQ(search->backend(), Backend::CPU);
    EXPECT_THAT(search->gpuFailure(), ::testing::HasSubstr("out of memory"));
    EXPECT_THAT(
      [&] { SceneSearch(scene, execution()).lists(); }, refusesWith("out of memory", "CPU"));
  }
  EXPECT_TRUE(SceneSearch(scene, execution()).lists().sortedPairs() == expected);
}

TEST_P(DeviceMemory, AFullGpuWithSomeRoomFillsTheListsInBatches)
{
  scene.search.radius = 0.05;
  const Lists expected = SceneSearch(scene, { Backend::CPU, {}, nullptr, {} }).lists();
  const DeviceArray<std::byte> ballast(freeBytes() - (std::size_t{ 160 } << 20U));
  SceneSearch search(scene, {});
  const Lists lists = search.lists();
  EXPECT_EQ(search->backend(), Backend::GPU);
  EXPECT_EQ(search->pieces(), 1);
  EXPECT_TRUE(lists.offsets == expected.offsets && lists.sortedPairs() == expected.sortedPairs());
}

INSTANTIATE_TEST_SUITE_P(
  , DeviceMemory, ::testing::Values(Backend::GPU), ::testing::PrintToStringParamName());

TEST(Workspaces, GiveTheirMemoryBackWhenTheLastIsGone)
{
  SPINDRIFT_SKIP_WITHOUT_GPU(Workspace());
  Scene scene;
  scene.points = Random(1).box(300000);
  scene.search.radius = 0.02;
  // The first search loads the kernels, which stay.
  SceneSearch(scene, { Backend::GPU, {}, nullptr, {} }).lists();
  const std::size_t before = freeBytes();
  {
    Workspace workspace;
    SceneSearch(scene, { Backend::GPU, {}, &workspace, {} }).lists();
    EXPECT_LT(freeBytes(), before);
  }
  EXPECT_GE(freeBytes(), before);
}

TEST(Workspaces, KeepNoMoreThanAnEighthOfTheGpuWhenIdle)
{
  SPINDRIFT_SKIP_WITHOUT_GPU(Workspace());
  std::size_t available = 0;
  std::size_t total = 0;
  must(cudaMemGetInfo(&available, &total));
  // Points that take no part cost 13 bytes each and little time.
  const std::vector<float> coordinates(3 * std::min(total / 70, kMaximumPoints), 0);
  const std::vector<Role> roles(coordinates.size() / 3, Role::Hidden);
  Workspace workspace;
  {
    const NeighborSearch search(
      { hostSpan(coordinates), hostSpan(roles) }, {}, { Backend::GPU, {}, &workspace, {} });
    ASSERT_GT(workspace.takePeakDeviceBytes(), total / 6);
  }
  // Unlike freeBytes(), this does not synchronize, which would release the excess.
  const std::size_t before = available;
  must(cudaMemGetInfo(&available, &total));
  EXPECT_LT(before - available, total / 8 + (std::size_t{ 256 } << 20U));
}

TEST(Workspaces, ADamBreakHoldsNoMoreAsItPlaysAndGivesAllBack)
{
  SPINDRIFT_SKIP_WITHOUT_GPU(Workspace());
  const DamBreakParameters parameters = caseAt(DamBreakCase::Column2D, 0.1);
  const Execution onGpu{ Backend::GPU, {}, nullptr, {} };
  DamBreak(parameters, onGpu).frame(1);
  const std::size_t before = freeBytes();
  {
    DamBreak damBreak(parameters, onGpu);
    damBreak.frame(1);
    const std::size_t playing = freeBytes();
    EXPECT_LT(playing, before);
    damBreak.frame(10);
    EXPECT_EQ(freeBytes(), playing);
  }
  EXPECT_GE(freeBytes(), before);
}

TEST_P(DeviceMemory, ADamBreakWritesToTheDevice)
{
  DamBreak damBreak(caseAt(DamBreakCase::Column2D, 0.1), execution());
  const DeviceArray<float> pressures(100);
  damBreak.frame(2, { {}, {}, {}, pressures.span() });
  EXPECT_EQ(pressures.toHost(), Frame(damBreak, 2).pressures);
}

TEST_P(DeviceMemory, AFullGpuSendsADamBreakToTheCpu)
{
  DamBreakParameters parameters = caseAt(DamBreakCase::Column2D, 0.001);
  const DeviceArray<std::byte> ballast(freeBytes() - (std::size_t{ 48 } << 20U));
  const DamBreak damBreak(parameters);
  EXPECT_EQ(damBreak.backend(), Backend::CPU);
  EXPECT_THAT(damBreak.gpuFailure(), ::testing::HasSubstr("out of memory"));
  EXPECT_THAT([&] { DamBreak(parameters, execution()); }, refusesWith("1000000 particles", "CPU"));
}

} // namespace
} // namespace spindrift::test

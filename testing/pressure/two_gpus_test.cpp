// A job keeps to its GPU. The pretend GPUs also fail any test in which one works on the other's.
#include "cuda/backend.h"
#include "testing/engine/search_test.h"
#include "testing/support/frames.h"

namespace spindrift::test
{
namespace
{

using ::testing::Each;
using ::testing::IsEmpty;
using ::testing::Not;

class TwoGpus : public ::testing::Test
{
protected:
  TwoGpus()
  {
    scene.points = Random(1).box(2000);
    scene.search.radius = 0.1;
    cuda::selectDevice(0);
    onAnyGpu.backend = Backend::GPU;
    onAnyGpu.progress = [this](double /*share*/)
    {
      devices.push_back(cuda::currentDevice());
      return true;
    };
    onSecondGpu.backend = Backend::GPU;
    onSecondGpu.device = 1;
  }

  ~TwoGpus() override { cuda::selectDevice(0); }

  Scene scene;
  Execution onAnyGpu;
  Execution onSecondGpu;
  std::vector<int> devices;
};

TEST_F(TwoGpus, AKeptJobStaysWhereItStartedAndLeavesTheThreadsDeviceAlone)
{
  {
    SceneSearch search(scene, onAnyGpu);
    DamBreak damBreak(caseAt(DamBreakCase::Column2D, 0.1), onAnyGpu);
    SceneSearch(scene, onSecondGpu).densities();
    ASSERT_EQ(cuda::currentDevice(), 1);
    devices.clear();
    search.densities();
    damBreak.frame(1);
    EXPECT_THAT(devices, ::testing::AllOf(Not(IsEmpty()), Each(0)));
    EXPECT_EQ(cuda::currentDevice(), 1);
  }
  EXPECT_EQ(cuda::currentDevice(), 1);
}

TEST_F(TwoGpus, AnObserverMayUseTheOtherGpu)
{
  onAnyGpu.progress = [this](double /*share*/)
  {
    devices.push_back(cuda::currentDevice());
    const SceneSearch other(scene, onSecondGpu);
    return true;
  };
  SceneSearch(scene, onAnyGpu).densities();
  EXPECT_THAT(devices, ::testing::AllOf(::testing::SizeIs(::testing::Gt(1)), Each(0)));
}

} // namespace
} // namespace spindrift::test

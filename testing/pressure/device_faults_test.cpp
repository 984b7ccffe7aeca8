// Each allocation and each launch on the GPU fails in turn, and the GPU poses as others. The linker
// sends the engine's calls here.
#include "testing/engine/jobs.h"
#include "testing/pressure/fault.h"
#include "testing/support/frames.h"

#include <cuda_runtime_api.h>

#include <set>

namespace
{

spindrift::test::Fault allocations;
spindrift::test::Fault launches;
std::multiset<void*> held;
bool hasPools = true;
cudaError_t errorAtStart = cudaSuccess;

/// More than any machine has, so that the error and its consequences are the driver's own.
constexpr std::size_t kTooMuch = std::size_t{ 1 } << 50U;

} // namespace

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming): the linker's names
extern "C"
{
  decltype(cudaMallocFromPoolAsync) __real_cudaMallocFromPoolAsync;
  decltype(cudaFreeAsync) __real_cudaFreeAsync;
  decltype(cudaMallocHost) __real_cudaMallocHost;
  decltype(cudaDeviceGetAttribute) __real_cudaDeviceGetAttribute;
  cudaError_t __real_cudaFuncGetAttributes(cudaFuncAttributes*, const void*);
  cudaError_t SPINDRIFT_REAL_LAUNCH(void*, dim3, dim3, void**, std::size_t, cudaStream_t);

  cudaError_t __wrap_cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device)
  {
    const cudaError_t status = __real_cudaDeviceGetAttribute(value, attribute, device);
    *value = attribute == cudaDevAttrMemoryPoolsSupported && !hasPools ? 0 : *value;
    return status;
  }

  cudaError_t __wrap_cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* kernel)
  {
    return errorAtStart != cudaSuccess ? errorAtStart
                                       : __real_cudaFuncGetAttributes(attributes, kernel);
  }

  cudaError_t __wrap_cudaMallocFromPoolAsync(
    void** memory, std::size_t bytes, cudaMemPool_t pool, cudaStream_t stream)
  {
    EXPECT_TRUE(hasPools);
    const cudaError_t status = allocations.strikes()
      ? cudaErrorMemoryAllocation
      : __real_cudaMallocFromPoolAsync(memory, bytes, pool, stream);
    if (status == cudaSuccess)
    {
      held.insert(*memory);
    }
    return status;
  }

  cudaError_t __wrap_cudaFreeAsync(void* memory, cudaStream_t stream)
  {
    held.extract(memory);
    return __real_cudaFreeAsync(memory, stream);
  }

  cudaError_t __wrap_cudaMallocHost(void** memory, std::size_t bytes)
  {
    return __real_cudaMallocHost(memory, allocations.strikes() ? kTooMuch : bytes);
  }

  cudaError_t SPINDRIFT_WRAP_LAUNCH(
    void* kernel, dim3 grid, dim3 block, void** arguments, std::size_t shared, cudaStream_t stream)
  {
    return SPINDRIFT_REAL_LAUNCH(
      kernel, grid, launches.strikes() ? dim3(0) : block, arguments, shared, stream);
  }
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

namespace spindrift::test
{
namespace
{

using DeviceFaults = SearchTest;

TEST_P(DeviceFaults, ASearchIsRightOrSaysWhyNot)
{
  for (const Job& job : allJobs())
  {
    SCOPED_TRACE(job.name);
    const Scene scene = sceneFor(job, 10);
    const auto run = [&]
    {
      SceneSearch search(scene, execution());
      return job.run(scene, search);
    };
    const Results expected = run();
    for (Fault* fault : { &allocations, &launches })
    {
      const auto attempt = [&]
      {
        try
        {
          fault->during([&] { expectSame(run(), expected); });
          // Pieces make up for memory, and nothing does for a launch.
          EXPECT_FALSE(fault == &launches && fault->struck());
        }
        catch (const DeviceError& error)
        {
          EXPECT_THAT(error.what(),
            ::testing::AllOf(::testing::HasSubstr("CUDA could not"), ::testing::HasSubstr("CPU")));
        }
        EXPECT_THAT(held, ::testing::IsEmpty());
        expectSame(run(), expected);
      };
      EXPECT_GT(fault->strikeEachCallOf(attempt), 5);
    }
  }
}

/// Large enough for Auto to try the GPU, and for the transfers to pin their buffers.
TEST(DeviceFaultsUnderAuto, StillGiveTheResult)
{
  SPINDRIFT_SKIP_WITHOUT_GPU(Workspace());
  const Job& job = allJobs()[2];
  const Scene scene = sceneFor(job, 50);
  const auto run = [&]
  {
    SceneSearch search(scene, {});
    return job.run(scene, search);
  };
  const Results expected = run();
  for (Fault* fault : { &allocations, &launches })
  {
    const auto attempt = [&]
    {
      fault->during([&] { expectSame(run(), expected); });
      EXPECT_THAT(held, ::testing::IsEmpty());
    };
    EXPECT_GT(fault->strikeEachCallOf(attempt), 5);
  }
}

TEST_P(DeviceFaults, ADamBreakSaysWhyAndThenPlaysOn)
{
  const DamBreakParameters parameters = caseAt(DamBreakCase::Column2D, 0.1);
  const Frame expected = [&]
  {
    DamBreak undisturbed(parameters, execution());
    return Frame(undisturbed, 1);
  }();
  for (Fault* fault : { &allocations, &launches })
  {
    const auto attempt = [&]
    {
      std::optional<DamBreak> damBreak;
      try
      {
        fault->during([&] { damBreak.emplace(parameters, execution()).frame(1); });
        EXPECT_FALSE(fault->struck());
      }
      catch (const DeviceError& error)
      {
        EXPECT_THAT(error.what(), ::testing::HasSubstr("CUDA could not"));
      }
      EXPECT_TRUE(Frame(damBreak ? *damBreak : damBreak.emplace(parameters, execution()), 1)
                    .hasBytesOf(expected));
      damBreak.reset();
      EXPECT_THAT(held, ::testing::IsEmpty());
    };
    EXPECT_GT(fault->strikeEachCallOf(attempt), 5);
  }
}

TEST(OtherGpus, OneWithoutPoolsGivesTheSameResults)
{
  SPINDRIFT_SKIP_WITHOUT_GPU(Workspace());
  const auto run = [](bool withPools)
  {
    hasPools = withPools;
    Workspace workspace;
    const Execution onGpu{ Backend::GPU, {}, &workspace, {} };
    std::vector<Results> results;
    for (const Job& job : allJobs())
    {
      const Scene scene = sceneFor(job, 10);
      SceneSearch search(scene, onGpu);
      results.push_back(job.run(scene, search));
    }
    DamBreak damBreak(caseAt(DamBreakCase::Column2D, 0.1), onGpu);
    const Frame frame(damBreak, 2);
    EXPECT_GT(workspace.takePeakDeviceBytes(), 10000);
    return std::pair(results, frame);
  };
  const auto [plain, plainFrame] = run(false);
  const auto [pooled, pooledFrame] = run(true);
  for (std::size_t job = 0; job < pooled.size(); ++job)
  {
    expectSame(plain[job], pooled[job]);
  }
  EXPECT_TRUE(plainFrame.hasBytesOf(pooledFrame));
}

TEST(OtherGpus, OneThatDoesNotStartSaysWhy)
{
  SPINDRIFT_SKIP_WITHOUT_GPU(Workspace());
  for (const auto& [error, words] :
    { std::pair(cudaErrorMemoryAllocation, "too little free memory"),
      { cudaErrorDevicesUnavailable, "Another process may have the GPU" },
      { cudaErrorIllegalAddress, "until it is restarted" },
      { cudaErrorNoKernelImageForDevice, "code does not load" } })
  {
    errorAtStart = error;
    EXPECT_THAT(Workspace().whyNoGpu(), ::testing::HasSubstr(words));
  }
  errorAtStart = cudaSuccess;
  EXPECT_EQ(Workspace().whyNoGpu(), "");
}

INSTANTIATE_TEST_SUITE_P(
  , DeviceFaults, ::testing::Values(Backend::GPU), ::testing::PrintToStringParamName());

} // namespace
} // namespace spindrift::test

// Runs a suite once on each back end.
#pragma once

#include <gmock/gmock.h>
#include <spindrift/spindrift.h>

#include <cstdlib>

/// Skips the test if there is no GPU. With SPINDRIFT_REQUIRE_GPU set, fails the test instead.
#define SPINDRIFT_SKIP_WITHOUT_GPU(workspace)                                                      \
  if (const std::string reason = (workspace).whyNoGpu(); !reason.empty())                          \
  {                                                                                                \
    ASSERT_EQ(std::getenv("SPINDRIFT_REQUIRE_GPU"), nullptr) << reason;                            \
    GTEST_SKIP() << "No GPU: " << reason;                                                          \
  }

namespace spindrift
{

inline void PrintTo(Backend backend, std::ostream* stream)
{
  *stream << (backend == Backend::GPU ? "GPU" : "CPU");
}

namespace test
{

class OnEachBackend : public ::testing::TestWithParam<Backend>
{
protected:
  void SetUp() override
  {
    if (GetParam() == Backend::GPU)
    {
      SPINDRIFT_SKIP_WITHOUT_GPU(workspace_);
    }
  }

  Execution execution()
  {
    Execution result;
    result.backend = GetParam();
    result.workspace = &workspace_;
    result.deviceMemoryLimit = deviceMemoryLimit_;
    return result;
  }

  void limitDeviceMemory(double bytes) { deviceMemoryLimit_ = bytes; }

private:
  Workspace workspace_;
  double deviceMemoryLimit_ = kInfinity;
};

/// Matches a callable that throws an Error with all these words in its message.
template <class... Words>
auto refusesWith(const Words&... words)
{
  return ::testing::ThrowsMessage<Error>(::testing::AllOf(::testing::HasSubstr(words)...));
}

} // namespace test
} // namespace spindrift

#define SPINDRIFT_ON_EACH_BACKEND(Suite)                                                           \
  INSTANTIATE_TEST_SUITE_P(, Suite,                                                                \
    ::testing::Values(spindrift::Backend::CPU, spindrift::Backend::GPU),                           \
    ::testing::PrintToStringParamName())

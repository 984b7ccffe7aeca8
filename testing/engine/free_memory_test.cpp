// Free memory and cores, read from stand-ins for /proc and /sys.
#include "cpu/free_memory.h"

#include "platform/system.h"

#include <gtest/gtest.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>

namespace spindrift::test
{
namespace
{

class FreeMemory : public ::testing::Test
{
protected:
  FreeMemory()
  {
    write("proc/meminfo", "MemTotal: 9000 kB\nMemFree: 10 kB\nMemAvailable: 8000 kB\n");
  }
  ~FreeMemory() override { std::filesystem::remove_all(root); }

  void write(const std::string& name, const std::string& contents) const
  {
    std::filesystem::create_directories((root / name).parent_path());
    std::ofstream(root / name) << contents;
  }

  const std::filesystem::path root = ::testing::TempDir() + "spindrift-" + std::to_string(getpid());
};

TEST_F(FreeMemory, IsTheMachinesWithoutALimit)
{
  write("proc/self/cgroup", "0::/job\n");
  write("sys/fs/cgroup/job/memory.max", "max\n");
  EXPECT_EQ(freeHostBytes(1, root), 8000 * 1024);
  EXPECT_EQ(freeHostBytes(4, root), 2000 * 1024);
}

TEST_F(FreeMemory, AnAncestorsLimitCountsAndItsFileCacheIsFree)
{
  write("proc/self/cgroup", "0::/job/step\n");
  write("sys/fs/cgroup/job/step/memory.max", "7000\n");
  write("sys/fs/cgroup/job/memory.max", "5000\n");
  write("sys/fs/cgroup/job/memory.current", "4000\n");
  write("sys/fs/cgroup/job/memory.stat", "anon 3700\ninactive_file 200\nactive_file 100\n");
  EXPECT_EQ(freeHostBytes(1, root), 1300);
}

TEST_F(FreeMemory, TheLimitAtWhichAGroupIsThrottledCountsToo)
{
  write("proc/self/cgroup", "0::/job\n");
  write("sys/fs/cgroup/job/memory.max", "max\n");
  write("sys/fs/cgroup/job/memory.high", "5000\n");
  write("sys/fs/cgroup/job/memory.current", "1000\n");
  EXPECT_EQ(freeHostBytes(1, root), 4000);
}

TEST_F(FreeMemory, TheTightestCpuQuotaGivesTheCores)
{
  write("proc/self/cgroup", "0::/job/step\n");
  write("sys/fs/cgroup/job/step/cpu.max", "max 100000\n");
  EXPECT_EQ(platform::coresUnderQuota(root), kInfinity);
  write("sys/fs/cgroup/job/cpu.max", "125000 50000\n");
  EXPECT_EQ(platform::coresUnderQuota(root), 2.5);

  write("proc/self/cgroup", "6:cpuset:/other\n5:cpu,cpuacct:/docker/a\n0::/\n");
  write("sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
  write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
  EXPECT_EQ(platform::coresUnderQuota(root), kInfinity);
  write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "300000\n");
  EXPECT_EQ(platform::coresUnderQuota(root), 3);
}

TEST_F(FreeMemory, AContainerUnderVersionOneSeesItsGroupAtTheTop)
{
  write("proc/self/cgroup", "5:cpu,cpuacct:/docker/a\n4:memory:/docker/a\n0::/\n");
  write("sys/fs/cgroup/memory/memory.limit_in_bytes", "5000\n");
  write("sys/fs/cgroup/memory/memory.usage_in_bytes", "4000\n");
  write("sys/fs/cgroup/memory/memory.stat", "inactive_file 1\ntotal_inactive_file 500\n");
  EXPECT_EQ(freeHostBytes(1, root), 1500);
  write("sys/fs/cgroup/memory/memory.usage_in_bytes", "6000\n");
  EXPECT_EQ(freeHostBytes(1, root), 0);
}

} // namespace
} // namespace spindrift::test

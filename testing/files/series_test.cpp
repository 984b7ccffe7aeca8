#include "testing/files/text_samples.h"

#include <unistd.h>

#include <filesystem>

namespace spindrift::test
{
namespace
{

using namespace std::string_view_literals;

/// Each frame has one point, whose id is `id`.
std::string run(std::initializer_list<int> steps, int id = 0)
{
  std::string frames;
  for (const int step : steps)
  {
    frames += dumpFrame(step, "id x y z", countingRows(id, 1));
  }
  return frames;
}

/// Both Linux and Windows hand out the lowest descriptor that is free.
std::size_t openDescriptors()
{
  const int lowestFree = dup(STDOUT_FILENO);
  close(lowestFree);
  return lowestFree;
}

TEST(Series, FollowsTheNumbersInItsNames)
{
  const ScratchFolder folder;
  const std::size_t descriptors = openDescriptors();
  ParticleFile file({ folder.write("p10.csv", "10,0\n"), folder.write("p9.csv", "x,y,a\n9,0,0\n"),
    folder.write("p011.csv", gzipped("11,0\n")), folder.pathOf("p9.csv") });
  ASSERT_THAT(file.times(), ElementsAre(0, 1, 2));
  for (const int frame : { 2, 0, 1 })
  {
    EXPECT_EQ(coordinatesOf(file.read(frame))[0], 9 + frame);
  }
  EXPECT_THAT(file.arrayNames(), ElementsAre("a"));
  EXPECT_EQ(openDescriptors(), descriptors);
  EXPECT_THROW(file.read(3), Error);
  EXPECT_THROW(file.read(0, { {}, 2, 2, {} }), Error);
}

TEST(Series, PrefersTimesToStepsAndStepsToNames)
{
  const ScratchFolder folder;
  const std::string late = folder.write("a", "ITEM: TIME\n0.5\n" + run({ 50 }));
  EXPECT_THAT(ParticleFile({ late, folder.write("b", "ITEM: TIME\n0.25\n" + run({ 25 })) }).times(),
    ElementsAre(0.25, 0.5));
  EXPECT_THAT(
    ParticleFile({ late, folder.write("b", run({ 10, 20 })) }).times(), ElementsAre(10, 20, 50));
}

TEST(Series, LetsARestartReplaceOlderFrames)
{
  const ScratchFolder folder;
  ParticleFile file({ folder.write("a", run({ 0, 10, 20, 30 }, 1) + run({ 20, 30 }, 2)),
    folder.write("b", run({ 30, 40 }, 3)) });
  ASSERT_THAT(file.times(), ElementsAre(0, 10, 20, 30, 40));
  EXPECT_THAT(
    file.read(0).warnings, ElementsAre(AllOf(HasSubstr("step 20"), HasSubstr("3 older"))));
  EXPECT_THAT(file.read(0).warnings, IsEmpty());
  EXPECT_THAT(numbersOf(file.read(2), "id"), ElementsAre(2));
  EXPECT_THAT(numbersOf(file.read(3), "id"), ElementsAre(3));
}

TEST(Series, KeepsAllFramesIfTheClockIsReset)
{
  const ScratchFolder folder;
  ParticleFile file({ folder.write("a", run({ 0, 10, 0, 10 })) });
  EXPECT_THAT(file.times(), ElementsAre(0, 1, 2, 3));
  EXPECT_THAT(file.read(3).warnings, ElementsAre(HasSubstr("numbered")));
}

TEST(Series, OutlivesAFileWithoutAWholeFrame)
{
  const ScratchFolder folder;
  const ParticleFile file({ folder.write("0", ""), folder.write("1", run({ 5 })),
    folder.write("2", run({ 6 }).substr(0, 40)) });
  EXPECT_THAT(file.times(), ElementsAre(5));
  EXPECT_THAT(file.faults(), ElementsAre(HasSubstr("/0 is empty"), HasSubstr("/2, line 5")));
}

TEST(Series, DoesNotParseTheOtherFrames)
{
  const ScratchFolder folder;
  const std::string bad = dumpFrame(0, "id x y z", "1 not a number\n");
  ParticleFile file({ folder.write("a", gzipped(bad + run({ 1 }, 7))) });
  EXPECT_THAT(file.faults(), IsEmpty());
  EXPECT_THROW(file.read(0), Error);
  EXPECT_THAT(numbersOf(file.read(1), "id"), ElementsAre(7));
}

TEST(Series, ReportsProgressAndCanBeAborted)
{
  const ScratchFolder folder;
  const std::string path = folder.write("a", run({ 0, 1 }));
  const auto stop = [](double /*fraction*/) { return false; };
  EXPECT_THROW(ParticleFile({ path }, FileFormat::Auto, stop), Aborted);
  Doubles fractions;
  ParticleFile file({ path }, FileFormat::Auto,
    [&](double fraction) { return fractions.emplace_back(fraction) <= 1; });
  EXPECT_THAT(fractions, AllOf(testing::WhenSorted(fractions), testing::Contains(1.0)));
  EXPECT_THROW(file.read(0, { {}, 0, 1, stop }), Aborted);
  EXPECT_EQ(coordinatesOf(file.read(0)).size(), 3U);
}

TEST(Compressed, GoesToAnyFrameAndKeepsThoseBeforeACut)
{
  // 13 MB, so that there are bookmarks.
  constexpr int kRows = 20000;
  std::string frames;
  for (int frame = 0; frame < 32; ++frame)
  {
    frames += dumpFrame(frame, "id x y z", countingRows(frame * kRows, kRows));
  }
  const std::string packed = gzipped(frames);
  const ScratchFolder folder;
  ParticleFile file({ folder.write("a", packed.substr(0, packed.size() - 100)) });
  ASSERT_EQ(file.times().size(), 31U);
  EXPECT_THAT(file.faults(), ElementsAre(AllOf(HasSubstr("byte"), HasSubstr("cut off"))));
  for (const int frame : { 30, 0, 25, 12, 13, 12 })
  {
    EXPECT_EQ(numbersOf(file.read(frame), "id").back(), (frame + 1) * kRows - 1);
  }
}

TEST(Compressed, NoticesDamage)
{
  std::string packed = gzipped("1 2 3\n");
  packed[packed.size() - 6] ^= 1;
  EXPECT_THAT(problemIn(packed), HasSubstr("gzip data is damaged"));
}

class Packed : public testing::TestWithParam<std::string_view>
{
};

/// "1 2 3\n" from bzip2, xz and zstd.
INSTANTIATE_TEST_SUITE_P(Compressions, Packed,
  testing::Values("\x42\x5a\x68\x39\x31\x41\x59\x26\x53\x59\xf4\xaa\xfb\xef\x00\x00\x01\xd8\x00\x00"
                  "\x10\x40\x00\x38\x00\x20\x00\x21\x83\x41\x9a\x03\x18\x5c\x5d\xc9\x14\xe1\x42\x43"
                  "\xd2\xab\xef\xbc"sv,
    "\xfd\x37\x7a\x58\x5a\x00\x00\x04\xe6\xd6\xb4\x46\x02\x00\x21\x01\x16\x00\x00\x00"
    "\x74\x2f\xe5\xa3\x01\x00\x05\x31\x20\x32\x20\x33\x0a\x00\x00\x00\xe3\x4d\x3a\x5d"
    "\x05\xc7\x88\x46\x00\x01\x1e\x06\xc1\x2f\xa4\x1d\x1f\xb6\xf3\x7d\x01\x00\x00\x00"
    "\x00\x04\x59\x5a"sv,
    "\x28\xb5\x2f\xfd\x04\x58\x31\x00\x00\x31\x20\x32\x20\x33\x0a\x2a\x71\x24\x71"sv));

TEST_P(Packed, IsUnpackedStreamAfterStream)
{
  const std::string once(GetParam());
  if (const std::string problem = problemIn(once); problem.find("build Spindrift") < problem.size())
  {
    GTEST_SKIP() << problem;
  }
  EXPECT_THAT(coordinatesOf(frameIn(once + once)), ElementsAre(1, 2, 3, 1, 2, 3));
  EXPECT_THAT(problemIn(once + once.substr(0, once.size() - 2)), HasSubstr("cut off"));
  fuzz(once, FileFormat::Table, "sample", 100);
}

} // namespace
} // namespace spindrift::test

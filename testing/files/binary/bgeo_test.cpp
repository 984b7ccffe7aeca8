#include "testing/files/binary/samples.h"

namespace spindrift::test
{
namespace
{

std::string twoPoints()
{
  const auto words = [](const std::vector<int>& values) { return packed(values, true); };
  const auto reals = [](const std::vector<float>& values) { return packed(values, true); };
  const auto size = [](std::uint16_t value) { return packed<std::uint16_t>({ value }, true); };
  const auto name = [&](const std::string& text) { return size(text.size()) + text; };
  return "BgeoV" + words({ 5, 2, 0, 0, 0, 4, 0, 0, 0 }) + name("id") + size(1) + words({ 1, 0 }) +
    name("phase") + size(1) + words({ 4, 2 }) + name("oil") + name("water") + name("density") +
    size(1) + words({ 0, 0 }) + name("velocity") + size(3) + words({ 5, 0, 0, 0 }) +
    reals({ 1, 2, 3, 1 }) + words({ 7, 1 }) + reals({ 1000, -1, -2, -3 }) + reals({ 4, 5, 6, 1 }) +
    words({ 8, 0 }) + reals({ 900, -4, -5, -6 });
}

TEST(Bgeo, ReadsPlainAndCompressedFiles)
{
  const ScratchFolder folder;
  for (const std::string& bytes : { twoPoints(), gzipped(twoPoints()) })
  {
    const std::string path = folder.write("fluid_1.bgeo", bytes);
    const ParticleFrame frame = frameIn(path);
    EXPECT_THAT(coordinatesOf(frame), ElementsAre(1, 2, 3, 4, 5, 6));
    EXPECT_THAT(numbersOf(frame, "id"), ElementsAre(7, 8));
    EXPECT_THAT(numbersOf(frame, "phase"), ElementsAre(1, 0));
    EXPECT_THAT(numbersOf(frame, frame.description.densityArray), ElementsAre(1000, 900));
    EXPECT_THAT(
      numbersOf(frame, frame.description.velocityArray), ElementsAre(-1, -2, -3, -4, -5, -6));
    expectPartsAgree(path);
  }
}

TEST(Bgeo, SurvivesDamage)
{
  const std::string bytes = twoPoints();
  expectCutsAreNoticed(bytes, FileFormat::Bgeo, bytes.size());
  EXPECT_THAT(
    problemIn(gzipped(patched(bytes, 9, ~0U)), FileFormat::Auto), HasSubstr("4294967295 times"));
  EXPECT_THAT(problemIn(padded("\x7fNSJb", 99), FileFormat::Auto), HasSubstr(".bhclassic"));
  fuzz(bytes, FileFormat::Bgeo);
  fuzz(gzipped(bytes), FileFormat::Bgeo);
}

TEST(Bgeo, ReadsARealFile)
{
  SPINDRIFT_REFERENCE_FILE(path, "formats/dam_break_frame_9_6859_particles.bgeo");
  const ParticleFrame frame = frameIn(path);
  expectPoints(frame, 6859, { -1.9102242, 0.0586447529, 0.157893866 });
  EXPECT_THAT(arrayNamesOf(frame), ElementsAre("id", "density", "velocity"));
  EXPECT_EQ(numbersOf(frame, "id")[0], 30);
  EXPECT_FLOAT_EQ(numbersOf(frame, "density")[0], 1000.1286);
  expectPartsAgree(path);
}

} // namespace
} // namespace spindrift::test

#include "testing/files/text_samples.h"

#include <numeric>

namespace spindrift::test
{
namespace
{

constexpr Flags kPeriodic{ true, true, true };

std::string grains(int step = 0)
{
  return dumpFrame(step, "id type x y z vx vy vz radius mass c_s[1] c_s[2] element ",
    "9007199254740993 2 1 2 3 4 5 6 0.5 7 8 9 Cu \n3 1 -1 +2 3e1 -4 -5 -6 0.25 1 2 3 O \n");
}

std::string withBox(const std::string& frame, const std::string& box)
{
  return replaced(frame, "pp pp pp\n-1 9\n-1 9\n-1 9\n", box);
}

TEST(LammpsDump, GivesArraysAndDescription)
{
  const ParticleFrame frame = frameIn("ITEM: UNITS\nsi\n" + grains());
  EXPECT_THAT(coordinatesOf(frame), ElementsAre(1, 2, 3, -1, 2, 30));
  EXPECT_THAT(
    arrayNamesOf(frame), ElementsAre("id", "type", "velocity", "radius", "mass", "c_s", "element"));
  EXPECT_EQ(std::get<Numbers<std::int64_t>>(arrayOf(frame, "id").values)[0], 9007199254740993);
  EXPECT_THAT(numbersOf(frame, "velocity"), ElementsAre(4, 5, 6, -4, -5, -6));
  EXPECT_THAT(numbersOf(frame, "c_s"), ElementsAre(8, 9, 2, 3));
  EXPECT_THAT(
    std::get<std::vector<std::string>>(arrayOf(frame, "element").values), ElementsAre("Cu", "O"));
  const ParticleDescription& said = frame.description;
  EXPECT_THAT((std::array{ said.typeArray, said.velocityArray, said.radiusArray, said.massArray }),
    ElementsAre("type", "velocity", "radius", "mass"));
  EXPECT_EQ(said.box, (PeriodicBox{ kPeriodic, { -1, 9, -1, 9, -1, 9 } }));
  EXPECT_EQ(said.dimension, std::nullopt);
  EXPECT_THAT(frame.warnings, IsEmpty());
}

TEST(LammpsDump, LeavesOutSkippedArrays)
{
  ReadOptions options;
  options.skippedArrays = { "mass", "velocity", "id", "c_s", "element", "diameter" };
  const ParticleFrame frame = frameIn(replaced(grains(), "radius", "diameter"), options);
  EXPECT_THAT(arrayNamesOf(frame), ElementsAre("type", "radius"));
  EXPECT_THAT(numbersOf(frame, frame.description.radiusArray), ElementsAre(0.25, 0.125));
  EXPECT_EQ(frame.description.massArray, "");
}

TEST(LammpsDump, TakesEveryKindOfCoordinates)
{
  const auto pointOf = [](const char* columns, const char* row)
  { return coordinatesOf(frameIn(dumpFrame(0, columns, row))); };
  EXPECT_THAT(pointOf("xs ys zs", "0.5 0 1\n"), ElementsAre(4, -1, 9));
  EXPECT_THAT(pointOf("zsu ysu xsu", "1.5 0 -1\n"), ElementsAre(-11, -1, 14));
  EXPECT_THAT(pointOf("x y xu yu zu", "1 2 11 12 13\n"), ElementsAre(11, 12, 13));
  EXPECT_THAT(pointOf("x y zu", "1 2 13\n"), ElementsAre(1, 2, 13));
  EXPECT_THAT(pointOf("xs ys", "0.5 0\n"), ElementsAre(4, -1, 0));
  EXPECT_THAT(problemIn(dumpFrame(0, "x y zs", "1 2 3\n")), HasSubstr("line 9: ITEM: ATOMS names"));
}

TEST(LammpsDump, TakesEveryKindOfBox)
{
  const std::string atom = dumpFrame(0, "xs ys zs", "0.5 0.5 0.5\n");
  const Doubles tilted{ 4, 0, 0, 1, 5, 0, -2, -1, 6, 1, 2, 3 };
  for (const char* box : { "xy xz yz pp fs pp\n-1 6 1\n1 7 -2\n3 9 -1\n",
         "abc origin pp fs pp\n4 0 0 1\n1 5 0 2\n-2 -1 6 3\n" })
  {
    const ParticleFrame frame = frameIn(withBox(atom, box));
    expectBox(frame, { true, false, true }, tilted);
    EXPECT_THAT(coordinatesOf(frame), ElementsAre(2.5, 4, 6));
  }
  EXPECT_THAT(
    frameIn(replaced(atom, " pp pp pp", "")).warnings, ElementsAre(HasSubstr("set Periodic")));
}

TEST(LammpsDump, OpensTheThinSideOfAFlatRun)
{
  const std::string flat = dumpFrame(0, "id x y z vx vy", "1 1 2 0 3 4\n2 5 6 0 7 8\n");
  EXPECT_EQ(frameIn(flat).description.dimension, 2);
  expectBox(frameIn(flat), { true, true, false }, { 10, 0, 0, 0, 10, 0, 0, 0, 10, -1, -1, -1 });
  expectSharesMakeTheWhole(flat, "id");
  expectSharesMakeTheWhole(replaced(flat, "6 0 7", "6 1 7"), "id");
  EXPECT_THAT(
    numbersOf(frameIn(replaced(flat, " z ", " q ")), "velocity"), ElementsAre(3, 4, 0, 7, 8, 0));
}

TEST(LammpsDump, SharesThatConferParseOnlyTheirOwnRows)
{
  const std::string dump = dumpFrame(0, "id x y z", "1 1 2 0\n2 5 6 1\n3 ? ? ?\n");
  const ParticleFrame flat = frameIn(dump, { {}, 0, 3, {}, true });
  EXPECT_EQ(flat.description.dimension, std::nullopt);
  EXPECT_EQ(flat.descriptionIfFlat.value_or(ParticleDescription()).dimension, 2);
  EXPECT_FALSE(frameIn(dump, { {}, 1, 3, {}, true }).descriptionIfFlat);
  EXPECT_TRUE(frameIn(replaced(dump, "6 1", "? 0"), { {}, 0, 3, {}, true }).descriptionIfFlat);
}

TEST(LammpsDump, NumbersTypeLabels)
{
  const ParticleFrame frame = frameIn(dumpFrame(0, "type x y z", "ow 1 2 3\nC 1 2 3\nhw 1 2 3\n"));
  EXPECT_THAT(numbersOf(frame, "type"), ElementsAre(120, 6, 119));
  EXPECT_EQ(frame.description.typeNames.at(120), "ow");
}

TEST(LammpsDump, ReadsManyRowsInOrderAndInShares)
{
  constexpr int kRows = 100000;
  const std::string dump = grains() + dumpFrame(1, "id x y z", countingRows(0, kRows));
  const ScratchFolder folder;
  Doubles ids(kRows);
  std::iota(ids.begin(), ids.end(), 0);
  EXPECT_EQ(numbersOf(ParticleFile({ folder.write("a", dump) }).read(1), "id"), ids);
  expectSharesMakeTheWhole(dump, "id");
  EXPECT_THAT(problemIn(replaced(replaced(dump, " 99999.5", " ?"), " 70000.5", " 7O")),
    HasSubstr("line 70021: Column 2, \"x\", holds \"7O\""));
}

TEST(LammpsDump, KeepsTheWholeFramesOfAGrowingFile)
{
  const std::string first = grains(0);
  const std::string both = first + grains(10);
  const ScratchFolder folder;
  for (std::size_t size = first.size() + 1; size < both.size(); ++size)
  {
    ParticleFile file({ folder.write("growing", both.substr(0, size)) });
    EXPECT_EQ(coordinatesOf(file.read(0)).size(), 6U);
    if (file.times().size() == 1)
    {
      EXPECT_THAT(file.faults(), ElementsAre(AllOf(HasSubstr(", line "), HasSubstr("cut off"))));
    }
    else
    {
      EXPECT_GE(size + 2, both.size());
      EXPECT_THAT(file.read(1).warnings, ElementsAre(HasSubstr("line 22: The last line")));
    }
  }
}

TEST(LammpsDump, NoticesACutInTheLastNumber)
{
  const std::string frame = dumpFrame(0, "x y z", "1 2 0.123456\n1 2 -0.23456\n1 2 0.345678\n");
  const std::string cut = frame.substr(0, frame.size() - 3);
  EXPECT_THAT(problemIn(frame + cut), HasSubstr("line 24: The last row"));
  EXPECT_THAT(frameIn(cut).warnings, ElementsAre(HasSubstr("line 12: The last line")));
  EXPECT_THAT(frameIn(cut + "78").warnings, IsEmpty());
}

TEST(LammpsDump, RefusesWhatIsMalformed)
{
  const auto problem = [](const char* from, const char* to)
  { return problemIn(replaced(grains(), from, to)); };
  EXPECT_THAT(
    problem("ATOMS\n2", "ATOMS\n9000000000000"), HasSubstr("claims 9000000000000 points"));
  EXPECT_THAT(problem("ATOMS\n2", "ATOMS\n-2"), HasSubstr("line 4: The number of atoms"));
  EXPECT_THAT(problem("ATOMS\n2", "ATOMS\n1"), HasSubstr("line 11: A frame should start"));
  EXPECT_THAT(problem("3 O", "3"), HasSubstr("line 11: The row"));
  EXPECT_THAT(problem("3 O", "3 O 4"), HasSubstr("has 14 values, but there are 13"));
  EXPECT_THAT(problem("\n3 1", "\n3 1.5"), HasSubstr("must hold a whole number"));
  EXPECT_THAT(problem("-1 9", "-1 nan"), HasSubstr("line 6"));
  EXPECT_THAT(problem("pp pp pp", "pp pp"), HasSubstr("three boundary flags"));
  EXPECT_THAT(
    problemIn(replaced(grains(), ": ATOMS", ": AT0MS") + grains(1)), HasSubstr("line 12"));
  EXPECT_THAT(problem("OF ATOMS", "OF ENTRIES"), HasSubstr("local dump"));
}

TEST(LammpsDump, AllocatesNothingForRowsThatAreTooShort)
{
  // The arrays would take 320 GB.
  const std::string columns = "x y z" + replaced(std::string(20000, 'q'), "q", " q");
  EXPECT_THAT(problemIn(dumpFrame(0, columns, std::string(2000000, '\n'))), HasSubstr("line 10:"));
}

TEST(LammpsDump, SurvivesFuzzing)
{
  const std::string tilted = withBox(dumpFrame(5, "element xs ys zs diameter", "C 0 1 0.5 1\n"),
    "xy xz yz pp fs pp\n-1 6 1\n1 7 -2\n3 9 -1\n");
  fuzz(grains() + "ITEM: TIME\n0.5\n" + tilted, FileFormat::LammpsDump);
  fuzz(gzipped(grains() + tilted), FileFormat::LammpsDump);
}

TEST(LammpsDumpReference, Water)
{
  SPINDRIFT_REFERENCE_FILE(path, "formats/spce_2_frames.lammpstrj.gz");
  ParticleFile file({ path });
  EXPECT_THAT(file.times(), ElementsAre(0, 100));
  const ParticleFrame frame = file.read(1);
  expectPoints(frame, 4500, { 4.41947, 35.4403, 2.25115 });
  expectBox(frame, kPeriodic,
    { 35.50635, 0, 0, 0, 35.50635, 0, 0, 0, 35.44719, 0.02645, 0.02645, 0.02641 });
  EXPECT_EQ(numbersOf(frame, "id")[0], 340);
  EXPECT_THAT(file.arrayNames(),
    ElementsAre(
      "id", "type", "scaled_position", "unwrapped_position", "scaled_unwrapped_position"));
}

TEST(LammpsDumpReference, ShuffledColumns)
{
  SPINDRIFT_REFERENCE_FILE(path, "formats/detect_best_pos_repr.lammpstrj");
  ParticleFile file({ path });
  ASSERT_THAT(file.times(), ElementsAre(100000, 101000, 102000, 103000, 104000));
  expectPoints(file.read(0), 854, { 54, 8.4, 0 });
  expectBox(file.read(0), { true, true, false }, { 60, 0, 0, 0, 60, 0, 0, 0, 250, 10, -10.5, 0 });
  std::vector<int> pairs;
  for (std::size_t frame = 0; frame < 5; ++frame)
  {
    const Doubles at = coordinatesOf(file.read(frame));
    pairs.push_back(0);
    for (std::size_t i = 0; i < at.size(); i += 3)
    {
      for (std::size_t j = 0; j < i; j += 3)
      {
        const double apart = std::hypot(std::remainder(at[i] - at[j], 60),
          std::remainder(at[i + 1] - at[j + 1], 60), at[i + 2] - at[j + 2]);
        pairs.back() += apart <= 2.5 ? 1 : 0;
      }
    }
  }
  EXPECT_THAT(pairs, ElementsAre(1362, 1362, 1364, 1364, 1364));
}

TEST(LammpsDumpReference, Triclinic)
{
  SPINDRIFT_REFERENCE_FILE(path, "formats/albite_triclinic.dump");
  const ParticleFrame frame = ParticleFile({ path }).read(0);
  EXPECT_THAT(frame.warnings, IsEmpty());
  expectPoints(frame, 17, { 2.939926539, 0.281265337, 0.509212457 });
  expectBox(frame, kPeriodic,
    { 17.152224183, 0, 0, 1.506743915, 26.082687861, 0, -6.266414552, -0.421793195, 13.039429796,
      -0.321154783, -0.123723587, -0.045447072 });
}

TEST(LammpsDumpReference, Liggghts)
{
  SPINDRIFT_REFERENCE_FILE(bare, "formats/dump.50000");
  ParticleFile file({ bare });
  EXPECT_THAT(file.times(), ElementsAre(50000));
  ParticleFrame frame = file.read(0);
  expectPoints(frame, 4485, { -0.33548, 0.126946, -0.607026 });
  expectBox(frame, {}, { 4.2, 0, 0, 0, 3.2, 0, 0, 0, 5.1, -2.1, -0.1, -3 });
  const Doubles radii = numbersOf(frame, frame.description.radiusArray);
  EXPECT_EQ(*std::max_element(radii.begin(), radii.end()), 0.019991);

  SPINDRIFT_REFERENCE_FILE(packed, "formats/particles_10000.dump.gz");
  frame = ParticleFile({ packed }).read(0);
  expectPoints(frame, 10000, { -0.00148737, -0.0132663, 0.000499771 });
  expectBox(frame, {}, { 0.03, 0, 0, 0, 0.03, 0, 0, 0, 0.0564, -0.015, -0.015, -0.001 });
  EXPECT_THAT(
    arrayNamesOf(frame), ElementsAre("id", "type", "velocity", "force", "f_dragforce", "radius"));
}

} // namespace
} // namespace spindrift::test

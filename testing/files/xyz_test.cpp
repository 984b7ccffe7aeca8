#include "testing/files/text_samples.h"

namespace spindrift::test
{
namespace
{

constexpr const char* kExtended =
  "2\n"
  "note=\"a \\\" pbc=F, b\" flag Lattice=\"4 0 0 1 5 0 0 2 6\" Origin=\"1 2 3\" Time = 0.5 "
  "Properties=species:S:1:pos:R:3:velo:R:3:masses:R:1:fixed:L:1:tag:I:2 pbc=\"T F T\"\n"
  "O 1 2 3 4 5 6 16 T 1 2\n"
  "H 1.5D1 0 0 0 0 1 1 false 3 4\n";

std::vector<double> timesIn(const std::string& bytes)
{
  return ParticleFile({ ScratchFolder().write("sample", bytes) }).times();
}

TEST(Xyz, GivesArraysAndDescription)
{
  const ParticleFrame frame = frameIn(kExtended);
  EXPECT_THAT(coordinatesOf(frame), ElementsAre(1, 2, 3, 15, 0, 0));
  EXPECT_THAT(
    arrayNamesOf(frame), ElementsAre("species", "velo", "masses", "fixed", "tag", "type"));
  EXPECT_THAT(numbersOf(frame, "fixed"), ElementsAre(1, 0));
  EXPECT_THAT(numbersOf(frame, "tag"), ElementsAre(1, 2, 3, 4));
  EXPECT_THAT(numbersOf(frame, frame.description.typeArray), ElementsAre(8, 1));
  EXPECT_THAT(frame.description.typeNames, ElementsAre("", "H", "", "", "", "", "", "", "O"));
  EXPECT_EQ(frame.description.massArray, "masses");
  EXPECT_EQ(frame.description.velocityArray, "velo");
  expectBox(frame, { true, false, true }, { 4, 0, 0, 1, 5, 0, 0, 2, 6, 1, 2, 3 });
  EXPECT_THAT(timesIn(kExtended), ElementsAre(0.5));
}

TEST(Xyz, TakesEverySpellingOfTheCell)
{
  for (const std::string comment : { "Lattice=\"4 0 0 0 5 0 0 0 6\"", "lattice={4 5 6} pbc=T",
         "Lattice=[[4,0,0], [0,5,0], [0,0,6]] pbc=[True, True, True]" })
  {
    EXPECT_EQ(frameIn("1\n" + comment + "\nC 0 0 0").description.box,
      (PeriodicBox{ { true, true, true }, { 0, 4, 0, 5, 0, 6 } }));
  }
  EXPECT_EQ(frameIn("1\nlattice: fcc, properties = odd\nC 0 0 0\n").description.box, std::nullopt);
  EXPECT_THAT(frameIn("1\nProperties=pos:R:3 pbc=\"T T T\"\n0 0 0\n").warnings,
    ElementsAre(HasSubstr("no Lattice")));
}

TEST(Xyz, FindsTimesInPlainComments)
{
  EXPECT_THAT(timesIn("1\nAtoms. Timestep: 20\n1 0 0 0\n"), ElementsAre(20));
  EXPECT_THAT(timesIn("1\n i = 3, time = 1.500, E = -1\nC 0 0 0\n"), ElementsAre(1.5));
  EXPECT_THAT(timesIn("1\n\nC 0 0 0\n\n0\nnone\n1\nframe 7\nC 0 0 0\n\n"), ElementsAre(0, 1, 2));
}

TEST(Xyz, KeepsNumberedTypesAndFurtherColumns)
{
  const ParticleFrame frame = frameIn("2\n\n3 0 0 0 0.5\n1 1 1 1 -0.5\n");
  EXPECT_THAT(numbersOf(frame, frame.description.typeArray), ElementsAre(3, 1));
  EXPECT_THAT(numbersOf(frame, "Column 5"), ElementsAre(0.5, -0.5));
}

TEST(Xyz, NumbersLabelsAlikeInEveryFrameFileAndShare)
{
  const std::string first = "2\n\nOW 0 0 0\nHW 0 0 0\n";
  const std::string second = "3\n\nOW 0 0 0\nFe 0 0 0\nAA 0 0 0\n";
  const ScratchFolder folder;
  ParticleFile series({ folder.write("1", first), folder.write("2", second) });
  EXPECT_THAT(numbersOf(series.read(1), "type"), ElementsAre(120, 26, 121));
  EXPECT_THAT(numbersOf(series.read(0), "type"), ElementsAre(120, 119));
  expectSharesMakeTheWhole(first + second, "type");
}

TEST(Xyz, RefusesWhatIsMalformed)
{
  const auto problem = [](const char* from, const char* to)
  { return problemIn(replaced(kExtended, from, to), FileFormat::Xyz); };
  EXPECT_THAT(problem("2\nnote", "3\nnote"), HasSubstr("line 4: The header claims 3 points"));
  EXPECT_THAT(problem("0 2 6", "0 2"), HasSubstr("line 2: Lattice"));
  EXPECT_THAT(problem("T F T", "T F"), HasSubstr("line 2: pbc"));
  EXPECT_THAT(problem("pos:R", "p:R"), HasSubstr("pos:R:3"));
  EXPECT_THAT(problem("I:2", "Q:2"), HasSubstr("triples"));
  EXPECT_THAT(problem("I:2", "I:4000000000"), HasSubstr("more columns"));
  EXPECT_THAT(problem("false", "maybe"), HasSubstr("line 4: Column 9"));
  EXPECT_THAT(problem(" 3 4\n", " 3"), HasSubstr("cut off"));
}

TEST(Xyz, SurvivesFuzzing)
{
  fuzz(kExtended + std::string("2\nstep=[1]\nAA 0 0 0 1\nC 1 1 1 2\n"), FileFormat::Xyz);
}

TEST(XyzReference, ChangingFrames)
{
  SPINDRIFT_REFERENCE_FILE(path, "formats/extended.xyz");
  ParticleFile file({ path });
  ASSERT_THAT(file.times(), ElementsAre(0, 1, 2));
  expectPoints(file.read(0), 192, { 2.33827271799, 4.55315540425, 11.5841360926 });
  expectBox(file.read(0), { true, true, true },
    { 8.43116035, 0, 0, 0.158219155128, 14.5042431863, 0, 1.16980663624, 4.4685149855,
      14.9100096405, 0, 0, 0 });
  EXPECT_EQ(numbersOf(file.read(0), "CS").size(), 2 * 192U);
  EXPECT_EQ(numbersOf(file.read(1), "CS").size(), 3 * 62U);
  EXPECT_THAT(numbersOf(file.read(2), "bool"), ElementsAre(1, 1, 1, 1, 0, 0, 0, 0));
}

TEST(XyzReference, Cells)
{
  SPINDRIFT_REFERENCE_FILE(slab, "formats/aC_H2O.xyz");
  ParticleFrame frame = ParticleFile({ slab }).read(0);
  expectPoints(frame, 5491, { 5.71127059, 4.9815534, 50.80799706 });
  expectBox(frame, { true, true, false }, { 20, 0, 0, 0, 20, 0, 0, 0, 129.3231752, 0, 0, 0 });
  const Doubles types = numbersOf(frame, "type");
  const auto atomsOf = [&](int type) { return std::count(types.begin(), types.end(), type); };
  EXPECT_THAT((std::array{ atomsOf(6), atomsOf(1), atomsOf(8) }), ElementsAre(5006, 363, 122));

  SPINDRIFT_REFERENCE_FILE(skewed, "formats/carbon.xyz");
  frame = ParticleFile({ skewed }).read(0);
  expectPoints(frame, 4, { -0.03480225, -0.10184225, 1.7024285 });
  expectBox(frame, { true, true, true },
    { 2.460394, 0, 0, -1.26336, 2.044166, 0, -0.139209, -0.407369, 6.809714, 0, 0, 0 });
}

TEST(XyzReference, PlainTrajectory)
{
  SPINDRIFT_REFERENCE_FILE(path, "formats/2r9r-1b.xyz");
  ParticleFile file({ path });
  ASSERT_EQ(file.times().size(), 10U);
  expectPoints(file.read(9), 1284, { 0.97, 16.988, 16.393 });
  EXPECT_EQ(file.read(9).description.box, std::nullopt);
}

} // namespace
} // namespace spindrift::test

#include "testing/files/binary/samples.h"

namespace spindrift::test
{
namespace
{

/// Two particles of gas, one of the halo with its mass in the header, and a star.
struct GadgetWriter
{
  bool hasLabels = false;
  bool isBigEndian = false;
  bool isWide = false;
  bool hasCooling = false;
  std::uint32_t files = 1;
  double boxSize = 20;

  std::string words(const std::vector<std::uint32_t>& values) const
  {
    return packed(values, isBigEndian);
  }

  std::string record(const std::string& bytes) const
  {
    const std::string length = words({ static_cast<std::uint32_t>(bytes.size()) });
    return length + bytes + length;
  }

  std::string block(const std::string& label, const std::string& bytes) const
  {
    const auto next = static_cast<std::uint32_t>(bytes.size() + 8);
    return (hasLabels ? record(padded(label, 4, ' ') + words({ next })) : "") + record(bytes);
  }

  std::string reals(const std::string& label, const std::vector<double>& values) const
  {
    return block(label,
      isWide ? packed(values, isBigEndian)
             : packed<float>({ values.begin(), values.end() }, isBigEndian));
  }

  /// The blocks that no file may lack.
  std::string start() const
  {
    const std::string header = words({ 2, 1, 0, 0, 1, 0 }) +
      packed<double>({ 0, 0.5, 0, 0, 0, 0, 1.5, 0 }, isBigEndian) +
      words({ 0, 0, 0, 0, 0, 0, 0, 0, hasCooling, files }) +
      packed<double>({ boxSize }, isBigEndian);
    const std::vector<double> vectors{ 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12 };
    return block("HEAD", padded(header, 256)) + reals("POS", vectors) + reals("VEL", vectors) +
      block(
        "ID", isWide ? packed<std::uint64_t>({ 4, 3, 2, 1 }, isBigEndian) : words({ 4, 3, 2, 1 })) +
      reals("MASS", { 1, 2, 3 });
  }

  std::string file() const
  {
    return start() + reals("U", { 1, 2 }) + reals("RHO", { 3, 4 }) +
      (hasCooling ? reals("NE", { 0, 0 }) + reals("NH", { 1, 1 }) : "") + reals("HSML", { 5, 6 }) +
      reals("POT", { -1, -2, -3, -4 });
  }
};

TEST(Gadget2, ReadsEveryDialect)
{
  for (int options = 0; options < 16; ++options)
  {
    SCOPED_TRACE(options);
    const GadgetWriter writer{ (options & 1) != 0, (options & 2) != 0, (options & 4) != 0,
      (options & 8) != 0 };
    const ScratchFolder folder;
    const std::string path = folder.write("snapshot_000", writer.file());
    EXPECT_THAT(ParticleFile({ path }).times(), ElementsAre(1.5));
    const ParticleFrame frame = frameIn(path);
    const ParticleDescription& said = frame.description;
    expectPoints(frame, 4, { 1, 2, 3 });
    EXPECT_THAT(numbersOf(frame, "ID"), ElementsAre(4, 3, 2, 1));
    EXPECT_THAT(numbersOf(frame, said.typeArray), ElementsAre(0, 0, 1, 4));
    EXPECT_THAT(numbersOf(frame, said.massArray), ElementsAre(1, 2, 0.5, 3));
    EXPECT_THAT(numbersOf(frame, said.densityArray), ElementsAre(3, 4, IsNan(), IsNan()));
    EXPECT_THAT(numbersOf(frame, said.supportArray), ElementsAre(5, 6, IsNan(), IsNan()));
    EXPECT_THAT(numbersOf(frame, writer.hasLabels ? "POT" : "EXTRA1"), ElementsAre(-1, -2, -3, -4));
    EXPECT_EQ(said.supportScale, 1);
    EXPECT_EQ(said.kernel, Kernel::CubicSpline);
    EXPECT_THAT(said.fluidTypes, ElementsAre(0));
    EXPECT_EQ(said.box, (PeriodicBox{ { true, true, true }, { 0, 20, 0, 20, 0, 20 } }));
    expectPartsAgree(path);
  }
}

TEST(Gadget2, JoinsTheFilesOfASnapshot)
{
  const ScratchFolder folder;
  GadgetWriter writer;
  writer.files = 2;
  const std::string first = folder.write("snapshot_007.0", writer.file());
  EXPECT_THAT(problemWith(first), HasSubstr("snapshot_007.1 is missing"));
  const std::string second = folder.write("snapshot_007.1", gzipped(writer.file()));
  EXPECT_EQ(ParticleFile({ first, second }).times().size(), 1U);
  EXPECT_THAT(numbersOf(frameIn(second), "ParticleType"), ElementsAre(0, 0, 1, 4, 0, 0, 1, 4));
  expectPartsAgree(first);
  EXPECT_THAT(
    frameIn(folder.write("renamed", writer.file())).warnings, ElementsAre(HasSubstr("read alone")));
}

TEST(Gadget2, WarnsOfWhatItCannotKnow)
{
  GadgetWriter writer{ true };
  writer.boxSize = 5;
  const ParticleFrame frame =
    frameIn(ScratchFolder().write("odd", writer.file() + writer.reals("ODD", { 1, 2, 3, 4, 5 })));
  EXPECT_FALSE(frame.description.box);
  EXPECT_THAT(
    frame.warnings, ElementsAre(HasSubstr("ODD is left out"), HasSubstr("taken as open")));
}

TEST(Gadget2, SurvivesDamage)
{
  const GadgetWriter plain;
  expectCutsAreNoticed(plain.file(), FileFormat::Gadget2, plain.start().size());
  fuzz(plain.file(), FileFormat::Gadget2);
  const std::string labelled = GadgetWriter{ true, true, true }.file();
  const std::size_t afterPositions = labelled.find("VEL") - 4;
  expectCutsAreNoticed(labelled, FileFormat::Gadget2, afterPositions);
  EXPECT_THAT(frameIn(ScratchFolder().write("cut", labelled.substr(0, afterPositions))).warnings,
    ElementsAre(HasSubstr("lacks the block VEL"), HasSubstr("ID"), HasSubstr("MASS")));
  fuzz(labelled, FileFormat::Gadget2);
  EXPECT_THAT(problemIn(patched(GadgetWriter{}.file(), 4, ~0U), FileFormat::Gadget2),
    HasSubstr("does not fit the header"));
}

TEST(Gadget2, ReadsRealFiles)
{
  SPINDRIFT_REFERENCE_FILE(plain, "formats/gassphere_littleendian.gadget2");
  expectPoints(frameIn(plain), 1472, { -0.0713372901, -0.356686443, -0.927384734 });
  EXPECT_THAT(arrayNamesOf(frameIn(plain)), ElementsAre("VEL", "ID", "MASS", "U", "ParticleType"));
  EXPECT_FALSE(frameIn(plain).description.box);
  SPINDRIFT_REFERENCE_FILE(labelled, "formats/pot_acc.format2.gadget2");
  const ParticleFrame frame = frameIn(labelled);
  expectPoints(frame, 1000, { -0.0265749488, -0.0401257351, -0.00617294898 });
  EXPECT_THAT(arrayNamesOf(frame), ElementsAre("VEL", "ID", "MASS", "POT", "ACCE", "ParticleType"));
  EXPECT_EQ(numbersOf(frame, "ID")[0], 374);
}

} // namespace
} // namespace spindrift::test

#include "testing/files/binary/samples.h"

#include <numeric>

namespace spindrift::test
{
namespace
{

using Parts = std::vector<std::string>;
using testing::DoubleNear;

/// A run with ids 0 and 1 fixed, 2 moving, 3 and 4 floating, and 5 and 6 fluid.
struct Bi4Writer
{
  bool isBigEndian = false;
  bool hasWideSizes = false;
  /// They replace the usual values of the same name.
  Parts otherValues = {};

  std::string word(std::size_t value) const
  {
    return packed<std::uint32_t>({ static_cast<std::uint32_t>(value) }, isBigEndian);
  }

  std::string sized(const std::string& bytes) const { return word(bytes.size()) + bytes; }

  std::string real(const std::string& name, const std::vector<double>& values) const
  {
    return sized(name) + word(values.size() == 3 ? 23 : 12) + packed(values, isBigEndian);
  }

  std::string whole(const std::string& name, std::size_t value) const
  {
    return sized(name) + word(8) + word(value);
  }

  template <class T>
  std::string array(const std::string& name, int type, const std::vector<T>& values) const
  {
    const auto size = [&](std::uint64_t count)
    { return hasWideSizes ? packed<std::uint64_t>({ count }, isBigEndian) : word(count); };
    return sized(sized("\nARRAY") + sized(name) + word(0) + word(type) +
             size(values.size() / (type >= 20 ? 3 : 1)) + size(values.size() * sizeof(T))) +
      packed(values, isBigEndian);
  }

  std::string item(const std::string& name, const Parts& values, const Parts& arrays = {},
    const Parts& children = {}) const
  {
    const auto joined = [](const Parts& parts)
    { return std::accumulate(parts.begin(), parts.end(), std::string()); };
    const std::string list =
      values.empty() ? "" : sized("\nVALUES") + word(values.size()) + joined(values);
    return sized(sized("\nITEM\n") + sized(name) + word(0) + word(0) + sized("%f") + sized("%f") +
             word(arrays.size()) + word(children.size()) + word(list.size())) +
      list + joined(arrays) + joined(children);
  }

  std::string file(const std::string& kind, const Parts& arrays, const Parts& children) const
  {
    Parts values{ whole("Piece", 0), whole("Npiece", 1), whole("Data2d", 0), whole("PeriMode", 0),
      whole("CaseNp", 7), whole("CaseNfixed", 2), whole("CaseNmoving", 1), whole("CaseNfloat", 2),
      whole("CaseNfluid", 2), real("Dp", { 0.1 }), real("H", { 0.15 }), real("B", { 100 }),
      real("Rhop0", { 1000 }), real("Gamma", { 2 }), real("MassBound", { 1 }),
      real("MassFluid", { 1 }), sized("AppName") + word(1) + sized("test") };
    values.insert(values.end(), otherValues.begin(), otherValues.end());
    const std::string flags{ '\n', 0, static_cast<char>(isBigEndian + 10 * hasWideSizes),
      hasWideSizes, 0, 0 };
    return padded("#FileJBD " + kind, 58, ' ') + flags + item(kind, values, arrays, children);
  }

  std::string frame(const std::vector<std::uint32_t>& ids, Parts arrays = {}) const
  {
    std::vector<float> positions;
    std::vector<float> densities;
    for (const float id : ids)
    {
      positions.insert(positions.end(), { id, 0, -id });
      densities.push_back(1000 * id);
    }
    arrays.push_back(hasWideSizes ? array<std::uint64_t>("Idpd", 10, { ids.begin(), ids.end() })
                                  : array("Idp", 8, ids));
    arrays.push_back(hasWideSizes
        ? array<double>("Posd", 23, { positions.begin(), positions.end() })
        : array("Pos", 22, positions));
    arrays.push_back(array("Vel", 22, positions));
    arrays.push_back(array("Rhop", 11, densities));
    return file("JPartDataBi4", {},
      { item("PART_0003", { real("TimeStep", { 0.25 }), whole("Npok", ids.size()) }, arrays) });
  }

  std::string head() const
  {
    Parts blocks;
    for (const auto& [mk, count] :
      { std::pair{ 10, 2 }, { 11, 1 }, { 12, 1 }, { 13, 1 }, { 1, 2 } })
    {
      blocks.push_back(item("MkBlock", { whole("Mk", mk), whole("Count", count) }));
    }
    return file("JPartDataHead", {}, { item("MkBlocks", {}, {}, blocks) });
  }

  /// Writes the files that belong beside the frames.
  void furnish(const ScratchFolder& folder, float secondBodyMass = 1) const
  {
    folder.write("Part_Head.ibi4", head());
    folder.write(hasWideSizes ? "PartFloatInfo.ibi4" : "PartFloat.fbi4",
      file("JPartFloatBi4",
        { array<std::uint32_t>(hasWideSizes ? "Countp" : "count", 8, { 1, 1 }),
          array<float>(hasWideSizes ? "Massp" : "massp", 11, { 1, secondBodyMass }) },
        {}));
  }
};

TEST(DualSphysics, DerivesArraysFromIdsInEveryDialect)
{
  for (const Bi4Writer& writer :
    { Bi4Writer{}, Bi4Writer{ true, false }, Bi4Writer{ false, true }, Bi4Writer{ true, true } })
  {
    const ScratchFolder folder;
    writer.furnish(folder, 0.5);
    // Id 9 came in through an inlet.
    const std::string path = folder.write("Part_0003.bi4", writer.frame({ 5, 0, 4, 2, 9 }));
    EXPECT_THAT(ParticleFile({ path }).times(), ElementsAre(0.25));
    const ParticleFrame frame = frameIn(path);
    expectPoints(frame, 5, { 5, 0, -5 });
    EXPECT_EQ(frame.coordinates.index(), writer.hasWideSizes ? 1U : 0U);
    EXPECT_THAT(numbersOf(frame, "Type"), ElementsAre(3, 0, 2, 1, 3));
    EXPECT_THAT(numbersOf(frame, "Mk"), ElementsAre(1, 10, 13, 11, 0));
    EXPECT_THAT(numbersOf(frame, "Mass"), ElementsAre(1, 1, 0.5, 1, 1));
    EXPECT_THAT(numbersOf(frame, "Press"), ElementsAre(2400, -100, 1500, 300, 8000));
    const ParticleDescription& said = frame.description;
    EXPECT_EQ(said.supportRadius, 0.3);
    EXPECT_EQ(said.kernel, Kernel::WendlandC2);
    EXPECT_EQ(said.dimension, 3);
    EXPECT_EQ(said.massArray, "Mass");
    EXPECT_FALSE(said.mass || said.box);
    EXPECT_EQ(said.typeNames.at(said.fluidTypes.at(0)), "fluid");
    expectPartsAgree(path);
  }
}

TEST(DualSphysics, JoinsPiecesIntoOneFrame)
{
  const ScratchFolder folder;
  Bi4Writer writer;
  writer.furnish(folder);
  writer.otherValues = { writer.whole("Npiece", 2) };
  const std::string first = folder.write("Part_p00_0003.bi4", writer.frame({ 0, 1, 2 }));
  EXPECT_THAT(problemWith(first), HasSubstr("Part_p01_0003.bi4"));
  writer.otherValues.push_back(writer.whole("Piece", 1));
  const std::string second = folder.write("Part_p01_0003.bi4", writer.frame({ 6, 5 }));
  EXPECT_EQ(ParticleFile({ first, second }).times().size(), 1U);
  EXPECT_THAT(numbersOf(frameIn(second), "Idp"), ElementsAre(0, 1, 2, 6, 5));
  EXPECT_EQ(frameIn(second).description.mass, 1);
  expectPartsAgree(first);
}

TEST(DualSphysics, SplitParticlesHaveTheirOwnMassAndSupport)
{
  const Bi4Writer writer;
  const ParticleFrame frame = frameIn(ScratchFolder().write("Part_0003.bi4",
    writer.frame({ 5, 6 },
      { writer.array<float>("Mass", 11, { 2, 3 }), writer.array<float>("Hvar", 11, { 4, 5 }) })));
  EXPECT_THAT(numbersOf(frame, frame.description.massArray), ElementsAre(2, 3));
  EXPECT_THAT(numbersOf(frame, frame.description.supportArray), ElementsAre(4, 5));
  EXPECT_EQ(frame.description.supportScale, 2);
  EXPECT_FALSE(frame.description.supportRadius);
}

TEST(DualSphysics, APeriodicOffsetTiltsTheBox)
{
  Bi4Writer writer;
  writer.otherValues = { writer.whole("PeriMode", 1), writer.real("MapPosMin", { 1, 2, 3 }),
    writer.real("MapPosMax", { 5, 7, 9 }), writer.real("PeriXinc", { -4, 0, 0.5 }) };
  const ParticleFrame frame = frameIn(ScratchFolder().write("Part.bi4", writer.frame({ 5 })));
  EXPECT_EQ(frame.description.box,
    boxOfEdges(
      { true, false, false }, { 1, 2, 3 }, { { { 4, 0, -0.5 }, { 0, 5, 0 }, { 0, 0, 6 } } }));
}

TEST(DualSphysics, SaysWhatIsLostWithoutTheFilesBesideIt)
{
  const ScratchFolder folder;
  Bi4Writer writer;
  const std::string path = folder.write("Part_0003.bi4", writer.frame({ 5, 3 }));
  EXPECT_THAT(
    arrayNamesOf(frameIn(path)), ElementsAre("Idp", "Vel", "Rhop", "Mass", "Press", "Type"));
  EXPECT_THAT(
    frameIn(path).warnings, ElementsAre(HasSubstr("PartFloat.fbi4"), HasSubstr("Part_Head.ibi4")));
  writer.otherValues = { writer.whole("CaseNfluid", 3) };
  writer.furnish(folder);
  EXPECT_THAT(frameIn(path).warnings, ElementsAre(HasSubstr("another run")));
  EXPECT_THAT(problemWith(folder.pathOf("Part_Head.ibi4")), HasSubstr("no frame of particles"));
}

TEST(DualSphysics, SurvivesDamage)
{
  const std::string bytes = Bi4Writer{}.frame({ 5, 0, 4 });
  expectCutsAreNoticed(bytes, FileFormat::DualSphysics, bytes.size());
  EXPECT_THAT(problemIn(patched(bytes, bytes.find("Npok") + 8, ~0U), FileFormat::DualSphysics),
    HasSubstr("claims 4294967295 particles"));
  fuzz(bytes, FileFormat::DualSphysics);
  fuzz(Bi4Writer{ true, true }.frame({ 5, 0, 4 }), FileFormat::DualSphysics);
}

TEST(DualSphysics, DamageBesideAFrameCostsOnlyWhatComesFromThere)
{
  const ScratchFolder folder;
  const Bi4Writer writer;
  writer.furnish(folder);
  const std::string path = folder.write("Part_0003.bi4", writer.frame({ 5, 3 }));
  for (const char* name : { "Part_Head.ibi4", "PartFloat.fbi4" })
  {
    const std::string bytes = bytesOf(folder.pathOf(name));
    for (std::size_t offset = 0; offset < bytes.size(); ++offset)
    {
      folder.write(name, patched<std::uint8_t>(bytes, offset, 0xff));
      ASSERT_THAT(numbersOf(frameIn(path), "Type"), ElementsAre(3, 2)) << offset;
    }
  }
}

/// The values after `heading` in a binary legacy VTK file.
template <class T>
std::vector<double> vtkValues(
  const std::string& file, const std::string& heading, std::size_t count)
{
  std::vector<T> values(count);
  const std::size_t start = file.find('\n', file.find("\n" + heading + " ") + 1) + 1;
  file.copy(reinterpret_cast<char*>(values.data()), count * sizeof(T), start);
  packed(values, true).copy(reinterpret_cast<char*>(values.data()), count * sizeof(T));
  return { values.begin(), values.end() };
}

TEST(DualSphysics, EqualsPartVtk)
{
  for (const auto& [run, number] : { std::pair{ "dike_2d", "0020" }, { "floats_2d_v5", "0100" } })
  {
    const std::string folder = std::string("runs/") + run;
    SPINDRIFT_REFERENCE_FILE(path, folder + "/data/Part_" + number + ".bi4");
    const std::string vtk = bytesOf(referenceFile(folder + "/vtk/PartAll_" + number + ".vtk"));
    const ParticleFrame frame = frameIn(path);
    const std::size_t points = coordinatesOf(frame).size() / 3;
    EXPECT_EQ(coordinatesOf(frame), vtkValues<float>(vtk, "POINTS", 3 * points));
    EXPECT_EQ(numbersOf(frame, "Idp"), vtkValues<std::uint32_t>(vtk, "LOOKUP_TABLE", points));
    EXPECT_EQ(numbersOf(frame, "Vel"), vtkValues<float>(vtk, "Vel", 3 * points));
    for (const char* name : { "Rhop", "Mass", "Press" })
    {
      EXPECT_EQ(numbersOf(frame, name), vtkValues<float>(vtk, name, points)) << name;
    }
    EXPECT_EQ(numbersOf(frame, "Type"), vtkValues<std::uint8_t>(vtk, "Type", points));
    EXPECT_EQ(numbersOf(frame, "Mk"), vtkValues<std::uint16_t>(vtk, "Mk", points));
    EXPECT_EQ(frame.description.dimension, 2);
    EXPECT_THAT(frame.warnings, IsEmpty());
  }
}

TEST(DualSphysics, DescribesARealRun)
{
  SPINDRIFT_REFERENCE_FILE(path, "runs/building_3d/data/Part_0005.bi4");
  const ParticleFrame frame = frameIn(path);
  const ParticleDescription& said = frame.description;
  EXPECT_EQ(std::get<Numbers<double>>(frame.coordinates).size, 3U * (2730 + 3432));
  EXPECT_THAT(said.supportRadius, testing::Optional(DoubleNear(2 * 0.05196152, 2e-8)));
  EXPECT_THAT(said.mass, testing::Optional(DoubleNear(0.027, 1e-8)));
  EXPECT_THAT(said.spacing, testing::Optional(DoubleNear(0.03, 1e-8)));
  const std::vector<double> mks = numbersOf(frame, "Mk");
  for (const auto& [mk, count] : { std::pair{ 1, 2730 }, { 11, 3167 }, { 21, 80 }, { 12, 185 } })
  {
    EXPECT_EQ(std::count(mks.begin(), mks.end(), mk), count);
  }
}

} // namespace
} // namespace spindrift::test

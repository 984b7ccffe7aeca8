#include "testing/files/binary/samples.h"

namespace spindrift::test
{
namespace
{

class GsdWriter
{
public:
  explicit GsdWriter(std::uint32_t version = 2)
    : version_(version)
  {
  }

  template <class T>
  void add(std::uint64_t frame, const std::string& name, const std::vector<T>& values,
    std::uint32_t columns = 1)
  {
    const std::uint16_t id = std::find(names_.begin(), names_.end(), name) - names_.begin();
    if (id == names_.size())
    {
      names_.push_back(name);
    }
    const std::uint8_t type = std::is_same_v<T, float> ? 9
      : std::is_same_v<T, double>                      ? 10
      : sizeof(T) == 4                                 ? 3
                                                       : 1;
    index_ += packed<std::uint64_t>({ frame, values.size() / columns, kData + data_.size() }) +
      packed<std::uint32_t>({ columns }) + packed<std::uint16_t>({ id }) +
      packed<std::uint8_t>({ type, 0 });
    data_ += packed(values);
  }

  std::string file() const
  {
    std::string names;
    for (const std::string& name : names_)
    {
      names += padded(name, version_ == 1 ? 64 : name.size() + 1);
    }
    const std::string header =
      packed<std::uint64_t>({ 0x65DF65DF65DF65DF, kIndex, kSlots, kNames, kSlots }) +
      packed<std::uint32_t>({ 1 << 16, version_ << 16 }) + padded("test", 64) + "hoomd";
    return padded(padded(padded(header, kIndex) + index_, kNames) + names, kData) + data_;
  }

private:
  static constexpr std::size_t kSlots = 16;
  static constexpr std::size_t kIndex = 256;
  static constexpr std::size_t kNames = kIndex + 32 * kSlots;
  static constexpr std::size_t kData = kNames + 64 * kSlots;

  std::uint32_t version_;
  std::vector<std::string> names_;
  std::string index_;
  std::string data_;
};

std::string trajectory(std::uint32_t version)
{
  GsdWriter writer(version);
  writer.add<float>(0, "configuration/box", { 2, 4, 8, 0.5, 0.25, -0.125 });
  writer.add<unsigned>(0, "particles/N", { 2 });
  writer.add<char>(0, "particles/types", { 'C', 0, 0, 'N', 'a', 0 }, 3);
  writer.add<unsigned>(0, "particles/typeid", { 1, 0 });
  writer.add<float>(0, "particles/diameter", { 3, 5 });
  writer.add<float>(0, "particles/position", { 1, 2, 3, 4, 5, 6 }, 3);
  writer.add<unsigned>(1, "configuration/step", { 10 });
  writer.add<float>(1, "particles/mass", { 7, 8 });
  writer.add<double>(1, "particles/position", { 6, 5, 4, 3, 2, 1 }, 3);
  writer.add<unsigned>(2, "configuration/step", { 20 });
  writer.add<char>(2, "configuration/dimensions", { 2 });
  writer.add<unsigned>(2, "particles/N", { 1 });
  writer.add<float>(2, "particles/position", { 9, 9, 0 }, 3);
  return writer.file();
}

TEST(Gsd, TakesMissingChunksFromFrameZeroAndThenFromTheSchema)
{
  for (const std::uint32_t version : { 1, 2 })
  {
    const ScratchFolder folder;
    const std::string path = folder.write("run.gsd", trajectory(version));
    ParticleFile file({ path });
    EXPECT_THAT(file.times(), ElementsAre(0, 10, 20));
    EXPECT_THAT(file.arrayNames(), ElementsAre("typeid", "diameter", "mass", "radius"));

    const ParticleFrame first = file.read(0);
    EXPECT_THAT(numbersOf(first, "mass"), ElementsAre(1, 1));
    EXPECT_EQ(first.description.massArray, "");

    const ParticleFrame second = file.read(1);
    expectPoints(second, 2, { 6, 5, 4 });
    EXPECT_THAT(numbersOf(second, second.description.typeArray), ElementsAre(1, 0));
    EXPECT_THAT(second.description.typeNames, ElementsAre("C", "Na"));
    EXPECT_THAT(numbersOf(second, second.description.radiusArray), ElementsAre(1.5, 2.5));
    EXPECT_THAT(numbersOf(second, second.description.massArray), ElementsAre(7, 8));
    EXPECT_EQ(second.description.box,
      boxOfEdges(
        { true, true, true }, { -3, -1.5, -4 }, { { { 2, 0, 0 }, { 2, 4, 0 }, { 2, -1, 8 } } }));

    // Frame 0 has another number of particles, so its arrays do not apply.
    const ParticleFrame third = file.read(2);
    EXPECT_THAT(numbersOf(third, "typeid"), ElementsAre(0));
    EXPECT_EQ(third.description.radiusArray, "");
    EXPECT_EQ(third.description.dimension, 2);
    EXPECT_EQ(third.description.box,
      boxOfEdges({ true, true, false }, { -2, -2, 0 }, { { { 2, 0, 0 }, { 2, 4, 0 }, {} } }));
    expectPartsAgree(path, 1);
  }
}

TEST(Gsd, KeepsTheWholeFramesOfACutFile)
{
  const std::string bytes = trajectory(2);
  const ScratchFolder folder;
  ParticleFile file({ folder.write("run.gsd", bytes.substr(0, bytes.size() - 1)) });
  EXPECT_THAT(file.times(), ElementsAre(0, 10));
  EXPECT_THAT(file.faults(), ElementsAre(HasSubstr("particles/position of frame 2")));
  expectPoints(file.read(1), 2, { 6, 5, 4 });
}

TEST(Gsd, SurvivesDamage)
{
  expectCutsAreNoticed(trajectory(2), FileFormat::Gsd, trajectory(2).size());
  GsdWriter boaster;
  boaster.add<unsigned>(0, "particles/N", { ~0U });
  EXPECT_THAT(problemIn(boaster.file(), FileFormat::Gsd), HasSubstr("more than the file can hold"));
  fuzz(trajectory(1), FileFormat::Gsd);
  fuzz(trajectory(2), FileFormat::Gsd);
}

TEST(Gsd, ReadsRealFiles)
{
  SPINDRIFT_REFERENCE_FILE(older, "formats/lj.gsd");
  ParticleFile file({ older });
  ASSERT_EQ(file.times().size(), 10U);
  EXPECT_EQ(file.times().back(), 19000);
  const ParticleFrame frame = file.read(9);
  expectPoints(frame, 1000, { -9.11755943, -5.32458115, -8.1906929 });
  EXPECT_THAT(arrayNamesOf(frame), ElementsAre("typeid", "velocity", "image"));
  EXPECT_EQ(
    frame.description.box, (PeriodicBox{ { true, true, true }, { -10, 10, -10, 10, -10, 10 } }));
  SPINDRIFT_REFERENCE_FILE(newer, "formats/Test_Configuration.gsd");
  expectPoints(frameIn(newer), 3288, { 4.09472942, -4.74632835, 6.50900984 });
  EXPECT_THAT(frameIn(newer).description.typeNames, ElementsAre("A"));
}

} // namespace
} // namespace spindrift::test

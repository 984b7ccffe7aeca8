#include "testing/files/text_samples.h"

namespace spindrift::test
{
namespace
{

/// Two vertices between a camera and a face.
class PlyWriter
{
public:
  PlyWriter(const std::string& format, bool hasList)
    : format_(format)
    , bytes_("ply\nformat " + format +
        " 1.0\ncomment by a test\nelement camera 1\nproperty list uchar short lens\n"
        "element vertex 2\nproperty double x\nproperty float y\nproperty int z\n" +
        (hasList ? "property list uchar int seen\n" : "") +
        "property float nx\nproperty float ny\nproperty float nz\nproperty uchar red\n"
        "property float32 radius\nelement face 1\nproperty list uchar int vertex_indices\n"
        "end_header\n")
  {
    put(std::uint8_t{ 1 }, std::int16_t{ 35 });
    endRecord();
    for (const int vertex : { 0, 1 })
    {
      put(596732.4375 + vertex, 2.5F, -3);
      if (hasList)
      {
        vertex == 0 ? put(std::uint8_t{ 2 }, 7, 8) : put(std::uint8_t{ 0 });
      }
      put(0.F, 1.F, 0.F, static_cast<std::uint8_t>(254 + vertex), 0.25F);
      endRecord();
    }
    put(std::uint8_t{ 3 }, 0, 1, 0);
    endRecord();
  }

  const std::string& bytes() const { return bytes_; }

private:
  template <class... T>
  void put(T... values)
  {
    (putOne(values), ...);
  }

  template <class T>
  void putOne(T value)
  {
    std::string raw(reinterpret_cast<const char*>(&value), sizeof value);
    if ((format_ == "binary_big_endian") != (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__))
    {
      std::reverse(raw.begin(), raw.end());
    }
    bytes_ += format_ == "ascii" ? std::to_string(value) + " " : raw;
  }

  void endRecord() { bytes_ += format_ == "ascii" ? "\n" : ""; }

  std::string format_;
  std::string bytes_;
};

class Ply : public testing::TestWithParam<std::tuple<const char*, bool>>
{
protected:
  const bool hasList = std::get<1>(GetParam());
  const std::string sample = PlyWriter(std::get<0>(GetParam()), hasList).bytes();
};

INSTANTIATE_TEST_SUITE_P(Encodings, Ply,
  testing::Combine(
    testing::Values("ascii", "binary_little_endian", "binary_big_endian"), testing::Bool()));

TEST_P(Ply, GivesEveryProperty)
{
  const ParticleFrame frame = frameIn(sample);
  EXPECT_THAT(coordinatesOf(frame), ElementsAre(596732.4375, 2.5, -3, 596733.4375, 2.5, -3));
  EXPECT_THAT(numbersOf(frame, "normal"), ElementsAre(0, 1, 0, 0, 1, 0));
  EXPECT_EQ(std::get<Numbers<std::uint8_t>>(arrayOf(frame, "red").values)[1], 255);
  EXPECT_THAT(numbersOf(frame, frame.description.radiusArray), ElementsAre(0.25, 0.25));
  EXPECT_EQ(frame.warnings.size(), hasList ? 1U : 0U);
  expectSharesMakeTheWhole(sample, "red");
  expectSharesMakeTheWhole(gzipped(sample), "red");
}

TEST_P(Ply, RefusesWhatIsMalformed)
{
  EXPECT_THAT(problemIn(replaced(sample, "vertex 2", "vertex 9000000000000000000")),
    AllOf(HasSubstr("9000000000000000000"), HasSubstr("cut off")));
  EXPECT_THAT(problemIn(replaced(sample, "int z", "quad z")), HasSubstr("line 9: \"quad\""));
  EXPECT_THAT(problemIn(replaced(sample, "vertex 2", "point 2")), HasSubstr("no element"));
  EXPECT_THAT(problemIn(sample.substr(0, 100)), HasSubstr("cut off"));
}

TEST_P(Ply, KeepsTheVerticesIfTheFacesAreCutOff)
{
  const std::string cut = sample.substr(0, sample.size() - 9);
  EXPECT_THAT(problemIn(cut), AllOf(HasSubstr("\"face\""), HasSubstr("cut off")));
  EXPECT_EQ(coordinatesOf(frameIn(cut)).size(), 6U);
}

TEST_P(Ply, SurvivesFuzzing)
{
  fuzz(sample, FileFormat::Ply);
}

TEST(PlyReference, Scan)
{
  SPINDRIFT_REFERENCE_FILE(path, "formats/b9_training.ply");
  const ParticleFrame frame = ParticleFile({ path }).read(0);
  expectPoints(frame, 22300, { 596732.4375, 243629.125, 76.76165009 });
  EXPECT_THAT(arrayNamesOf(frame), ElementsAre("red", "green", "blue", "label"));
  std::array<int, 4> labelled{};
  for (const double label : numbersOf(frame, "label"))
  {
    ++labelled.at(label + 1);
  }
  EXPECT_THAT(labelled, ElementsAre(19853, 1567, 314, 566));
}

} // namespace
} // namespace spindrift::test

#include "testing/files/binary/samples.h"

#ifdef SPINDRIFT_HAS_LASZIP
#include <laszip_api.h>
#endif

#include <map>

namespace spindrift::test
{
namespace
{

bool isAmong(int format, std::initializer_list<int> formats)
{
  return std::find(formats.begin(), formats.end(), format) != formats.end();
}

bool hasTime(int format)
{
  return !isAmong(format, { 0, 2 });
}

bool hasColor(int format)
{
  return isAmong(format, { 2, 3, 5, 7, 8, 10 });
}

bool hasWave(int format)
{
  return isAmong(format, { 4, 5, 9, 10 });
}

std::string pointRecord(int format, std::int16_t index)
{
  std::string bytes = packed<int>({ index, -2, 3 }) + packed<std::uint16_t>({ 500 });
  bytes += format < 6 ? packed<std::uint8_t>({ 0b01'011'010, 0b101'01001, 0xfb, 42 })
                      : packed<std::uint8_t>({ 0b0011'0010, 0b01'10'0101, 9, 42, 0xfb, 0xff });
  bytes += packed<std::uint16_t>({ 77 });
  bytes += hasTime(format) ? packed<double>({ 0.125 }) : "";
  bytes += hasColor(format) ? packed<std::uint16_t>({ 10, 20, 30 }) : "";
  bytes += isAmong(format, { 8, 10 }) ? packed<std::uint16_t>({ 40 }) : "";
  bytes += hasWave(format)
    ? "\1" + packed<std::uint64_t>({ 60 }) + packed<int>({ 8 }) + packed<float>({ 1, 2, 3, 4 })
    : "";
  return bytes + packed<std::int16_t>({ index }) + packed<float>({ 1, 2, 3 }) + "\7";
}

/// Three points, with a scaled number, a vector and an undescribed byte as their extra bytes.
std::string lasFile(int format, int minor = 4)
{
  const auto descriptor = [](char type, char options, const std::string& name)
  {
    return padded(std::string{ 0, 0, type, options } + name, 40) +
      padded(packed<std::int64_t>({ 1 }), 72) + padded(packed<double>({ 0.5, 0, 0, 100 }), 80);
  };
  const std::string descriptors = descriptor(4, 0b11001, "height") + descriptor(29, 0, "normal");
  const std::string record = padded(std::string(2, 0) + "LASF_Spec", 18) +
    padded(packed<std::uint16_t>({ 4, 2 * 192 }), 36) + descriptors;
  const std::uint16_t size = minor == 4 ? 375 : minor == 3 ? 235 : 227;
  std::string header = padded("LASF", 24) + padded({ 1, static_cast<char>(minor) }, 70) +
    packed<std::uint16_t>({ size }) + packed<int>({ static_cast<int>(size + record.size()), 1 }) +
    static_cast<char>(format) +
    packed<std::uint16_t>({ static_cast<std::uint16_t>(pointRecord(format, 0).size()) }) +
    padded(packed<int>({ minor == 4 ? 0 : 3 }), 24) +
    packed<double>({ 0.5, 0.25, 0.125, 1e9, 0, -1 });
  header = padded(padded(header, 247) + packed<std::uint64_t>({ 3 }), size);
  return header + record + pointRecord(format, 0) + pointRecord(format, 1) + pointRecord(format, 2);
}

void expectSample(const std::string& path, int format)
{
  SCOPED_TRACE(format);
  const ParticleFrame frame = frameIn(path);
  EXPECT_THAT(coordinatesOf(frame),
    ElementsAre(1e9, -0.5, -0.625, 1e9 + 0.5, -0.5, -0.625, 1e9 + 1, -0.5, -0.625));
  std::size_t arrays = 2;
  const auto expect = [&](bool isThere, const std::map<std::string, double>& values)
  {
    for (const auto& [name, value] : isThere ? values : std::map<std::string, double>())
    {
      EXPECT_THAT(numbersOf(frame, name), ElementsAre(value, value, value)) << name;
      ++arrays;
    }
  };
  expect(true,
    { { "intensity", 500 }, { "return_number", 2 }, { "number_of_returns", 3 },
      { "scan_direction_flag", 1 }, { "edge_of_flight_line", 0 }, { "classification", 9 },
      { "synthetic", 1 }, { "key_point", 0 }, { "withheld", 1 }, { "user_data", 42 },
      { "point_source_id", 77 }, { "ExtraBytes", 7 } });
  expect(format < 6, { { "scan_angle_rank", -5 } });
  expect(format >= 6, { { "scan_angle", -5 }, { "overlap", 0 }, { "scanner_channel", 2 } });
  expect(hasTime(format), { { "gps_time", 0.125 } });
  expect(hasColor(format), { { "red", 10 }, { "green", 20 }, { "blue", 30 } });
  expect(isAmong(format, { 8, 10 }), { { "nir", 40 } });
  expect(hasWave(format),
    { { "wavepacket_index", 1 }, { "wavepacket_offset", 60 }, { "wavepacket_size", 8 },
      { "return_point_wave_location", 1 }, { "x_t", 2 }, { "y_t", 3 }, { "z_t", 4 } });
  EXPECT_THAT(numbersOf(frame, "height"), ElementsAre(100, IsNan(), 101));
  EXPECT_THAT(numbersOf(frame, "normal"), ElementsAre(1, 2, 3, 1, 2, 3, 1, 2, 3));
  EXPECT_EQ(frame.arrays.size(), arrays);
  EXPECT_THAT(frame.warnings, IsEmpty());
}

TEST(Las, ReadsEveryVersionAndPointFormat)
{
  const ScratchFolder folder;
  for (int format = 0; format <= 10; ++format)
  {
    const int firstVersion = format < 2 ? 0 : format < 4 ? 2 : format < 6 ? 3 : 4;
    for (int minor = firstVersion; minor <= 4; ++minor)
    {
      expectSample(folder.write("scan.las", lasFile(format, minor)), format);
    }
  }
  expectPartsAgree(folder.pathOf("scan.las"));
}

TEST(Las, TellsAWrongCountOfPoints)
{
  const std::string bytes = lasFile(1, 2);
  EXPECT_THAT(problemIn(patched(bytes, 107, ~0U), FileFormat::Las), HasSubstr("4294967295 times"));
  EXPECT_THAT(problemIn(patched(bytes, 107, 0), FileFormat::Las), HasSubstr("counts none"));
  EXPECT_THAT(frameIn(ScratchFolder().write("scan.las", patched(bytes, 107, 2))).warnings,
    ElementsAre(HasSubstr("room for 3 points")));
}

TEST(Las, SurvivesDamage)
{
  expectCutsAreNoticed(lasFile(6), FileFormat::Las, lasFile(6).size());
  fuzz(lasFile(3, 2), FileFormat::Las);
  fuzz(lasFile(10), FileFormat::Las);
}

TEST(Las, ReadsRealFiles)
{
  SPINDRIFT_REFERENCE_FILE(simple, "formats/simple.las");
  expectPoints(frameIn(simple), 1065, { 637012.24, 849028.31, 431.66 });
  EXPECT_EQ(numbersOf(frameIn(simple), "intensity")[0], 143);
  SPINDRIFT_REFERENCE_FILE(vegetation, "formats/vegetation_1_3.las");
  expectPoints(frameIn(vegetation), 10683, { -98449.688, -55970.553, -81458.594 });
  expectPartsAgree(vegetation);
  SPINDRIFT_REFERENCE_FILE(extended, "formats/1_4_w_evlr.las");
  expectPoints(frameIn(extended), 1000, { 1694510.386935, 1816497.966264, 5598.359613 });
}

#ifdef SPINDRIFT_HAS_LASZIP

/// Has LASzip compress the sample, in chunks of two points.
std::string writeLaz(const ScratchFolder& folder, int format)
{
  std::string path = folder.pathOf("scan.laz");
  laszip_POINTER reader = nullptr;
  laszip_POINTER writer = nullptr;
  laszip_header* header = nullptr;
  laszip_point* point = nullptr;
  laszip_BOOL isCompressed = 0;
  const std::string source = folder.write("scan.las", lasFile(format, format < 6 ? 3 : 4));
  bool hasFailed = laszip_create(&reader) || laszip_create(&writer) ||
    laszip_open_reader(reader, source.c_str(), &isCompressed) ||
    laszip_get_header_pointer(reader, &header) || laszip_get_point_pointer(reader, &point) ||
    laszip_set_header(writer, header) || laszip_request_native_extension(writer, 1) ||
    laszip_set_chunk_size(writer, 2) || laszip_open_writer(writer, path.c_str(), 1);
  for (int index = 0; index < 3; ++index)
  {
    hasFailed = hasFailed || laszip_read_point(reader) || laszip_set_point(writer, point) ||
      laszip_write_point(writer);
  }
  EXPECT_FALSE(hasFailed || laszip_close_writer(writer) || laszip_close_reader(reader) ||
    laszip_destroy(writer) || laszip_destroy(reader));
  return path;
}

TEST(Laz, ReadsEveryPointFormat)
{
  const ScratchFolder folder;
  for (int format = 0; format <= 10; ++format)
  {
    expectSample(writeLaz(folder, format), format);
  }
  expectPartsAgree(folder.pathOf("scan.laz"));
}

TEST(Laz, RefusesCutsAndFalseCounts)
{
  const std::string bytes = bytesOf(writeLaz(ScratchFolder(), 6));
  // The last bytes only help to seek.
  expectCutsAreNoticed(bytes, FileFormat::Las, bytes.size() - 16);
  EXPECT_THAT(problemIn(patched(bytes, 247, 1 << 30), FileFormat::Las), HasSubstr("in 2 chunks"));
  fuzz(bytes, FileFormat::Las, "scan.laz", 100);
}

TEST(Laz, SurvivesDamageThatCrashesLaszip)
{
  SPINDRIFT_REFERENCE_FILE(path, "formats/1_4_w_evlr.laz");
  const std::string bytes = bytesOf(path);
  const std::string damaged = patched<std::uint8_t>(bytes, 6116, 237);
  EXPECT_THAT(problemIn(damaged, FileFormat::Las), HasSubstr("damaged"));
  fuzz(bytes, FileFormat::Las, "scan.laz", 100);
}

TEST(Laz, EqualsTheSameRealFileAsLas)
{
  SPINDRIFT_REFERENCE_FILE(path, "formats/1_4_w_evlr.laz");
  const ParticleFrame frame = frameIn(path);
  const ParticleFrame expected = frameIn(referenceFile("formats/1_4_w_evlr.las"));
  EXPECT_EQ(coordinatesOf(frame), coordinatesOf(expected));
  for (const std::string& name : arrayNamesOf(expected))
  {
    EXPECT_EQ(numbersOf(frame, name), numbersOf(expected, name)) << name;
  }
}

#else

TEST(Laz, NamesTheMissingLibrary)
{
  EXPECT_THAT(problemIn(patched<std::uint8_t>(lasFile(6), 104, 0x86), FileFormat::Auto),
    HasSubstr("needs the library LASzip"));
}

#endif

} // namespace
} // namespace spindrift::test

#include "io/binary/las_layout.h"

#include "io/binary/cursor.h"
#include "spindrift/detail/text.h"

#include <cmath>

namespace spindrift::io::binary
{
namespace
{

using T = NumberType;

constexpr std::array<LasPointFormat, 11> kPointFormats{ {
  { false, 0, 0, 0, 0, 20 },
  { false, 20, 0, 0, 0, 28 },
  { false, 0, 20, 0, 0, 26 },
  { false, 20, 28, 0, 0, 34 },
  { false, 20, 0, 0, 28, 57 },
  { false, 20, 28, 0, 34, 63 },
  { true, 22, 0, 0, 0, 30 },
  { true, 22, 30, 0, 0, 36 },
  { true, 22, 30, 36, 0, 38 },
  { true, 22, 0, 0, 30, 59 },
  { true, 22, 30, 36, 38, 67 },
} };

/// The fields after the position, under the names that laspy gives them.
void addStandardFields(const LasPointFormat& format, std::vector<Field>& fields)
{
  std::size_t bit = 12 * 8;
  const auto add = [&](NumberType type, std::initializer_list<const char*> names, int bits = 0)
  {
    for (const char* name : names)
    {
      fields.push_back({ name, type, bit / 8, 1, bits, static_cast<int>(bit % 8) });
      bit += bits > 0 ? bits : 8 * widthOf(type);
    }
  };
  add(T::UInt16, { "intensity" });
  add(T::UInt8, { "return_number", "number_of_returns" }, format.isExtended ? 4 : 3);
  if (format.isExtended)
  {
    add(T::UInt8, { "synthetic", "key_point", "withheld", "overlap" }, 1);
    add(T::UInt8, { "scanner_channel" }, 2);
    add(T::UInt8, { "scan_direction_flag", "edge_of_flight_line" }, 1);
    add(T::UInt8, { "classification", "user_data" });
    add(T::Int16, { "scan_angle" });
  }
  else
  {
    add(T::UInt8, { "scan_direction_flag", "edge_of_flight_line" }, 1);
    add(T::UInt8, { "classification" }, 5);
    add(T::UInt8, { "synthetic", "key_point", "withheld" }, 1);
    add(T::Int8, { "scan_angle_rank" });
    add(T::UInt8, { "user_data" });
  }
  add(T::UInt16, { "point_source_id" });
  if (format.time > 0)
  {
    add(T::Float64, { "gps_time" });
  }
  if (format.color > 0)
  {
    add(T::UInt16, { "red", "green", "blue" });
  }
  if (format.infrared > 0)
  {
    add(T::UInt16, { "nir" });
  }
  if (format.wave > 0)
  {
    add(T::UInt8, { "wavepacket_index" });
    add(T::UInt64, { "wavepacket_offset" });
    add(T::UInt32, { "wavepacket_size" });
    add(T::Float32, { "return_point_wave_location", "x_t", "y_t", "z_t" });
  }
}

Field positionField(const InputFile& file, const std::string& header)
{
  Field field{ "position", T::Int32, 0, 3 };
  for (std::size_t at = 131; at < 155; at += sizeof(double))
  {
    const Field::Scaling scaling{ load<double>(&header[at]), load<double>(&header[at + 24]) };
    if (scaling.factor == 0 || !std::isfinite(scaling.factor * 0x1p31 + scaling.addend))
    {
      file.fail(at,
        text("Coordinates cannot have the scale ", scaling.factor, " and the offset ",
          scaling.addend, "."));
    }
    field.scalings.push_back(scaling);
  }
  return field;
}

constexpr std::size_t kDescriptorBytes = 192;

Field extraField(Cursor& cursor, std::size_t offset)
{
  constexpr std::array kTypes{ T::UInt8, T::Int8, T::UInt16, T::Int16, T::UInt32, T::Int32,
    T::UInt64, T::Int64, T::Float32, T::Float64 };
  const Cursor start = cursor;
  const std::string descriptor = cursor.bytes(kDescriptorBytes, "a description of extra bytes");
  const int code = load<std::uint8_t>(&descriptor[2]);
  const int options = load<std::uint8_t>(&descriptor[3]);
  Field field{ unpadded(descriptor.substr(4, 32)), T::UInt8, offset, options };
  if (code > 30 || (code == 0 && options == 0))
  {
    start.fail(text("The extra bytes \"", field.name, "\" have no proper type."));
  }
  if (code == 0)
  {
    return field;
  }
  field.type = kTypes[(code - 1) % 10];
  field.components = (code - 1) / 10 + 1;
  const bool marksMissing = (options & 1) != 0;
  const bool hasFactor = (options & 8) != 0;
  const bool hasAddend = (options & 16) != 0;
  if (hasFactor || hasAddend || (marksMissing && isReal(field.type)))
  {
    for (int component = 0; component < field.components; ++component)
    {
      const char* slot = &descriptor[8 * component];
      Field::Scaling& scaling = field.scalings.emplace_back();
      scaling.factor = hasFactor ? load<double>(slot + 112) : 1;
      scaling.addend = hasAddend ? load<double>(slot + 136) : 0;
      if (marksMissing)
      {
        // The mark is stored in the widest type of its kind.
        const T wide = isReal(field.type) ? T::Float64 : code % 2 == 1 ? T::UInt64 : T::Int64;
        const double mark = loadAsDouble(wide, slot + 40, ByteOrder::Little);
        scaling.missing = field.type == T::Float32 ? static_cast<float>(mark) : mark;
      }
    }
  }
  return field;
}

/// The content of a variable-length record.
struct Extent
{
  std::uint64_t offset = 0;
  std::uint64_t bytes = 0;
};

void addExtraFields(
  InputFile& file, const std::vector<Extent>& lists, std::size_t offset, Records& records)
{
  const auto add = [&](Field field)
  {
    if (field.name.empty() || findNamed(records.fields, field.name))
    {
      field.name += text("ExtraBytes", field.offset);
    }
    offset += field.components * widthOf(field.type);
    records.fields.push_back(std::move(field));
  };
  for (const Extent& list : lists)
  {
    Cursor cursor{ file, list.offset };
    // Tools that drop the extra bytes often keep their description.
    for (auto left = list.bytes / kDescriptorBytes; left > 0 && offset < records.bytesEach; --left)
    {
      add(extraField(cursor, offset));
    }
    if (offset > records.bytesEach)
    {
      cursor.fail(text("The extra bytes do not fit in records of ", records.bytesEach, " bytes."));
    }
  }
  if (offset < records.bytesEach)
  {
    add({ "ExtraBytes", T::UInt8, offset, static_cast<int>(records.bytesEach - offset) });
  }
}

struct KnownRecords
{
  /// The standard allows one, but some tools add another for their own fields.
  std::vector<Extent> extraBytes;
  Extent laszip;

  /// The records after the points have a wider `Length` than those before.
  template <class Length>
  void find(Cursor cursor, std::uint32_t count)
  {
    const std::string what = "a variable-length record";
    for (; count > 0; --count)
    {
      const std::string header = cursor.bytes(52 + sizeof(Length), what);
      const std::string user = unpadded(header.substr(2, 16));
      const int id = load<std::uint16_t>(&header[18]);
      const Extent content{ cursor.offset, load<Length>(&header[20]) };
      cursor.skip(content.bytes, 1, what);
      if (user == "LASF_Spec" && id == 4)
      {
        extraBytes.push_back(content);
      }
      laszip = user == "laszip encoded" && id == 22204 ? content : laszip;
    }
  }
};

/// Writers fill in the number of points last.
void checkCount(InputFile& file, const std::string& header, LasLayout& layout)
{
  const Records& records = layout.records;
  file.checkHolds(
    records.offset, layout.isLaz ? 0 : records.count, records.bytesEach, "the points");
  std::uint64_t end = file.size();
  // The waveforms and the extended records follow the points.
  for (const std::size_t at : { 227, 235 })
  {
    const std::uint64_t next = header.size() >= at + 8 ? load<std::uint64_t>(&header[at]) : 0;
    end = next >= records.offset ? std::min(end, next) : end;
  }
  const std::uint64_t room = (end - records.offset) / records.bytesEach;
  constexpr std::uint64_t kEmptyLazRecords = 4;
  if (records.count == 0 && room > (layout.isLaz ? kEmptyLazRecords : 0))
  {
    file.fail(records.offset,
      "Points follow, but the header counts none. The file is unfinished or still being written.");
  }
  if (!layout.isLaz && room < records.count)
  {
    file.fail(end, text("The points end here, but the header claims ", records.count, "."));
  }
  if (!layout.isLaz && room > records.count)
  {
    layout.warnings.push_back(
      text(file.path(), " has room for ", room, " points, but only the header's ", records.count,
        " are read. If it is still being written, reload it later."));
  }
}

} // namespace

LasLayout::LasLayout(InputFile& file)
{
  std::string header = Cursor{ file }.bytes(227, "the header");
  const int minor = load<std::uint8_t>(&header[25]);
  if (!startsWith(header, kLasSignature) || header[24] != 1 || minor > 4)
  {
    file.fail(0, "This is no LAS file of version 1.0 to 1.4.");
  }
  const std::size_t headerBytes = load<std::uint16_t>(&header[94]);
  records.offset = load<std::uint32_t>(&header[96]);
  if (headerBytes < (minor == 4 ? 375 : header.size()) || records.offset < headerBytes)
  {
    file.fail(94, "The header is too short for its version, or the points start within it.");
  }
  const std::size_t knownBytes = minor == 4 ? 375 : minor == 3 ? 235 : 227;
  header = Cursor{ file }.bytes(std::min(headerBytes, knownBytes), "the header");

  const std::size_t code = load<std::uint8_t>(&header[104]);
  const std::size_t number = code & 0x3f;
  isLaz = number != code;
  records.bytesEach = load<std::uint16_t>(&header[105]);
  if (number >= kPointFormats.size() || records.bytesEach < kPointFormats[number].extraBytes)
  {
    file.fail(104, text("There is no point format ", number, " of ", records.bytesEach, " bytes."));
  }
  format = kPointFormats[number];
  const std::uint64_t wideCount = minor == 4 ? load<std::uint64_t>(&header[247]) : 0;
  records.count = wideCount > 0 ? wideCount : load<std::uint32_t>(&header[107]);
  checkCount(file, header, *this);

  KnownRecords known;
  known.find<std::uint16_t>({ file, headerBytes }, load<std::uint32_t>(&header[100]));
  if (minor == 4)
  {
    const Cursor extended{ file, load<std::uint64_t>(&header[235]) };
    fault =
      faultOf([&] { known.find<std::uint64_t>(extended, load<std::uint32_t>(&header[243])); });
  }
  lazParameters = Cursor{ file, known.laszip.offset }.bytes(known.laszip.bytes, "LASzip's record");
  records.fields.push_back(positionField(file, header));
  addStandardFields(format, records.fields);
  addExtraFields(file, known.extraBytes, format.extraBytes, records);
}

} // namespace spindrift::io::binary

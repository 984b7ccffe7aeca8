// Houdini's classic binary geometry, version 5, which SPlisHSPlasH writes through Partio.
#include "io/binary/cursor.h"
#include "io/binary/formats.h"
#include "io/binary/records.h"
#include "spindrift/detail/text.h"

#include <set>

namespace spindrift::io::binary
{
namespace
{

constexpr std::string_view kSignature = "BgeoV";
constexpr std::string_view kNewerSignature = "\x7fNSJ";
constexpr std::size_t kValueBytes = 4;

enum AttributeType
{
  kFloat = 0,
  kInteger = 1,
  kIndexOfString = 4,
  kVector = 5
};

Field readAttribute(Cursor& cursor, std::size_t offset)
{
  const Cursor start = cursor;
  const std::string name = cursor.text<std::uint16_t>("an attribute's name");
  const std::string what = "the attribute " + name;
  const int components = cursor.number<std::uint16_t>(what);
  // The upper half tells how the attribute is transformed.
  const int type = cursor.number<std::uint32_t>(what) & 0xffff;
  if (components == 0 ||
    (type != kFloat && type != kInteger && type != kIndexOfString && type != kVector))
  {
    start.fail(text("The attribute ", name, " has ", components, " values of type ", type,
      ", which cannot be read."));
  }
  if (type == kIndexOfString)
  {
    for (auto left = cursor.number<std::uint32_t>(what); left > 0; --left)
    {
      cursor.text<std::uint16_t>(what);
    }
  }
  else
  {
    cursor.bytes(components * kValueBytes, "the default of " + name);
  }
  const bool isWhole = type == kInteger || type == kIndexOfString;
  return { name, isWhole ? NumberType::Int32 : NumberType::Float32, offset, components };
}

Records recordsOf(InputFile& file)
{
  Cursor cursor{ file, 0, ByteOrder::Big };
  const std::string header = cursor.bytes(41, "the header");
  const auto word = [&](int offset) { return load<std::uint32_t>(&header[offset], cursor.order); };
  if (!startsWith(header, kSignature) || word(5) != 5)
  {
    file.fail(0, "This is no classic bgeo file of version 5. From Houdini, save it as .bhclassic.");
  }
  // A position has a fourth component, its weight.
  Records records{ { { "position", NumberType::Float32, 0, 3 } }, word(9), 4 * kValueBytes,
    cursor.order };
  std::set<std::string> names;
  for (std::uint32_t left = word(25); left > 0; --left)
  {
    const Field& field = records.fields.emplace_back(readAttribute(cursor, records.bytesEach));
    if (field.name.empty() || !names.insert(field.name).second)
    {
      cursor.fail(text("The attribute's name \"", field.name, "\" is empty or used twice."));
    }
    records.bytesEach += field.components * kValueBytes;
  }
  records.offset = cursor.offset;
  return records;
}

class BgeoReader : public StatelessReader
{
public:
  using StatelessReader::StatelessReader;

  Contents survey(const ProgressCallback&) override
  {
    InputFile file(path_);
    const Records records = recordsOf(file);
    // To open a long series must not unpack all of it.
    if (!file.isCompressed())
    {
      file.checkHolds(records.offset, records.count, records.bytesEach, "the points");
    }
    return { { FrameLabel{} }, arrayNamesOf(records.fields), {}, {} };
  }

  ParticleFrame read(std::size_t, const ReadOptions& options) override
  {
    InputFile file(path_);
    const Records records = recordsOf(file);
    file.checkHolds(records.offset, records.count, records.bytesEach, "the points");
    ParticleFrame frame = readRecords(records, options, plainRecords(file, records));
    frame.description.massArray = nameAmong(frame, { "mass" });
    frame.description.densityArray = nameAmong(frame, { "density" });
    frame.description.velocityArray = nameAmong(frame, { "velocity", "v" }, 3);
    return frame;
  }
};

bool isBgeo(std::string_view head)
{
  return startsWith(head, kSignature) || startsWith(head, kNewerSignature);
}

} // namespace

const Format kBgeo{ FileFormat::Bgeo, "bgeo", isBgeo, openWith<BgeoReader> };

} // namespace spindrift::io::binary

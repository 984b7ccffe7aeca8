#include "io/binary/records.h"

namespace spindrift::io::binary
{
namespace
{

/// A block stays in the processor's cache while one field after another is taken from it.
constexpr std::size_t kBlockBytes = 128 << 10;

struct Block
{
  const char* bytes;
  std::size_t records;
  std::size_t bytesEach;
  /// The number of records that have been decoded before.
  std::size_t first;
};

template <class Stored, ByteOrder order>
void decode(const Field& field, const Block& block, ParticleValues& values)
{
  for (int component = 0; component < field.components; ++component)
  {
    // The copies tell the compiler that storing a byte changes none of them.
    const auto convert = [from = block.bytes + field.offset + component * sizeof(Stored), block,
                           step = field.components, component](auto* to, auto conversion)
    {
      to += block.first * step + component;
      for (std::size_t record = 0; record < block.records; ++record)
      {
        to[record * step] = conversion(load<Stored>(from + record * block.bytesEach, order));
      }
    };
    if (!field.scalings.empty())
    {
      convert(std::get<Numbers<double>>(values).data(),
        [scaling = field.scalings[component]](double stored)
        {
          return stored == scaling.missing ? std::numeric_limits<double>::quiet_NaN()
                                           : stored * scaling.factor + scaling.addend;
        });
    }
    else if (field.bits > 0)
    {
      if constexpr (std::is_same_v<Stored, std::uint8_t>)
      {
        convert(std::get<Numbers<Stored>>(values).data(),
          [shift = field.firstBit, mask = (1 << field.bits) - 1](Stored stored)
          { return stored >> shift & mask; });
      }
    }
    else
    {
      convert(std::get<Numbers<Stored>>(values).data(), [](Stored stored) { return stored; });
    }
  }
}

} // namespace

FetchRecords plainRecords(InputFile& file, const Records& records)
{
  return [&](PointRange range, char* to)
  {
    file.read(records.offset + range.begin * records.bytesEach, to,
      range.size() * records.bytesEach, "the points");
  };
}

ParticleFrame readRecords(
  const Records& records, const ReadOptions& options, const FetchRecords& fetch)
{
  const std::vector<Field> fields = wantedOf(records.fields, options);
  const PointRange share = shareOf(records.count, options);
  std::vector<ParticleArray> arrays;
  arrays.reserve(fields.size());
  for (const Field& field : fields)
  {
    const NumberType type = field.scalings.empty() ? field.type : NumberType::Float64;
    arrays.push_back(
      { field.name, field.components, allocate(type, share.size() * field.components) });
  }

  const std::size_t blockRecords = std::min(kBlockBytes / records.bytesEach + 1, share.size());
  std::vector<char> bytes(blockRecords * records.bytesEach);
  for (std::uint64_t begin = share.begin; begin < share.end; begin += blockRecords)
  {
    const PointRange range{ begin, std::min(share.end, begin + blockRecords) };
    fetch(range, bytes.data());
    const Block block{ bytes.data(), range.size(), records.bytesEach, begin - share.begin };
    for (std::size_t index = 0; index < fields.size(); ++index)
    {
      withType(fields[index].type,
        [&](auto zero)
        {
          using Stored = decltype(zero);
          const auto decoder = records.order == ByteOrder::Little
            ? decode<Stored, ByteOrder::Little>
            : decode<Stored, ByteOrder::Big>;
          decoder(fields[index], block, arrays[index].values);
        });
    }
    report(options.progress, static_cast<double>(range.end - share.begin) / share.size());
  }
  return frameOf(std::move(arrays));
}

} // namespace spindrift::io::binary

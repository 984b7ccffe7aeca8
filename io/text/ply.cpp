// The vertices of a PLY file, in ASCII or in binary of either byte order.
#include "io/text/formats.h"
#include "io/text/frame_builder.h"
#include "io/text/rows.h"
#include "spindrift/detail/text.h"

namespace spindrift::io
{
namespace
{

using binary::ByteOrder;

struct Property
{
  std::string name;
  /// Of the items, for a list.
  CellType type;
  /// The type of a list's length.
  std::optional<CellType> lengthType;

  /// Without the items of a list.
  std::size_t leastBytes() const { return widthOf(storedTypeOf(lengthType.value_or(type))); }
};

struct Element
{
  std::string name;
  std::uint64_t count;
  std::vector<Property> properties;
};

struct Header
{
  bool isAscii = false;
  ByteOrder order = ByteOrder::Little;
  std::vector<Element> elements;
};

CellType typeNamed(const Lines& lines, const std::string& name)
{
  using T = CellType;
  static const std::map<std::string, CellType> types{ { "char", T::Int8 }, { "int8", T::Int8 },
    { "uchar", T::UInt8 }, { "uint8", T::UInt8 }, { "short", T::Int16 }, { "int16", T::Int16 },
    { "ushort", T::UInt16 }, { "uint16", T::UInt16 }, { "int", T::Int32 }, { "int32", T::Int32 },
    { "uint", T::UInt32 }, { "uint32", T::UInt32 }, { "int64", T::Int64 }, { "uint64", T::UInt64 },
    { "float", T::Float }, { "float32", T::Float }, { "double", T::Double },
    { "float64", T::Double } };
  const auto found = types.find(name);
  if (found == types.end())
  {
    lines.fail(text(excerpt(name), " is not a type of PLY."));
  }
  return found->second;
}

Property propertyOf(const Lines& lines, const std::vector<std::string>& words)
{
  if (words.size() == 5 && words[1] == "list")
  {
    return { words[4], typeNamed(lines, words[3]), typeNamed(lines, words[2]) };
  }
  // Some scanners write names with spaces.
  std::string name = words[2];
  std::for_each(words.begin() + 3, words.end(), [&](const auto& word) { name += " " + word; });
  checkNames({ { name } }, lines, lines.place().line - 1);
  return { name, typeNamed(lines, words[1]), {} };
}

Header readHeader(Lines& lines)
{
  if (lowered(lines.expect("\"ply\"")) != "ply")
  {
    lines.fail("A PLY file must start with the line \"ply\".");
  }
  Header header;
  bool hasFormat = false;
  for (;;)
  {
    const std::string_view line = lines.expect("\"end_header\"");
    const std::vector<std::string> words = cellsOf(line);
    const std::string keyword = words.empty() ? "comment" : words[0];
    if (keyword == "end_header" && hasFormat)
    {
      return header;
    }
    if (keyword == "format" && words.size() == 3 &&
      (words[1] == "ascii" || words[1] == "binary_little_endian" ||
        words[1] == "binary_big_endian"))
    {
      hasFormat = true;
      header.isAscii = words[1] == "ascii";
      header.order = words[1] == "binary_big_endian" ? ByteOrder::Big : ByteOrder::Little;
    }
    else if (const auto count = wholeIn<std::uint64_t>(words.size() == 3 ? words[2] : "");
             keyword == "element" && count)
    {
      header.elements.push_back({ words[1], *count, {} });
    }
    else if (keyword == "property" && words.size() >= 3 && !header.elements.empty())
    {
      header.elements.back().properties.push_back(propertyOf(lines, words));
    }
    else if (keyword != "comment" && keyword != "obj_info")
    {
      lines.fail(text("The line ", excerpt(line), " does not belong here in a PLY header."));
    }
  }
}

/// Passes the binary records of one element, in runs that have their properties in the same places.
class Records
{
public:
  struct Run
  {
    const char* bytes;
    std::size_t count;
  };

  Records(Lines& lines, const Element& element, ByteOrder order)
    : lines_(lines)
    , element_(element)
    , order_(order)
    , offsets_(1)
  {
    for (const Property& property : element.properties)
    {
      hasLists_ = hasLists_ || property.lengthType;
      offsets_.push_back(offsets_.back() + property.leastBytes());
    }
    leastBytes_ = recordBytes();
  }

  /// Of the last run.
  std::size_t recordBytes() const { return offsets_.back(); }
  std::size_t offsetOf(std::size_t property) const { return offsets_[property]; }

  Run next(std::uint64_t most)
  {
    if (hasLists_)
    {
      measureRecord();
    }
    const std::string_view bytes = expect(recordBytes());
    const std::size_t count = hasLists_ ? 1 : std::min(most, bytes.size() / recordBytes());
    pass(count * recordBytes());
    return { bytes.data(), count };
  }

  /// Throws if the file cannot hold that many.
  void skip(std::uint64_t count, const ProgressCallback& progress)
  {
    constexpr std::uint64_t kBetweenReports = 1 << 16;
    lines_.file().checkHolds(lines_.place().offset, count, leastBytes_, what());
    if (!hasLists_)
    {
      pass(count * leastBytes_);
    }
    for (std::uint64_t record = 0; hasLists_ && record < count; ++record)
    {
      next(1);
      if (record % kBetweenReports == 0)
      {
        lines_.report(progress);
      }
    }
  }

private:
  std::string what() const { return "the records of " + excerpt(element_.name); }

  void pass(std::uint64_t bytes) { lines_.goTo({ lines_.place().offset + bytes, 1 }); }

  std::string_view expect(std::size_t count)
  {
    const std::string_view bytes = lines_.peekBytes(count);
    if (bytes.size() < count)
    {
      lines_.file().fail(lines_.place().offset, text("There is no end to ", what(), ".", kCutOff));
    }
    return bytes;
  }

  void measureRecord()
  {
    for (std::size_t index = 0; index < element_.properties.size(); ++index)
    {
      const Property& property = element_.properties[index];
      std::size_t& end = offsets_[index + 1];
      end = offsets_[index] + property.leastBytes();
      if (property.lengthType)
      {
        const char* at = expect(end).data() + offsets_[index];
        const double length = loadAsDouble(storedTypeOf(*property.lengthType), at, order_);
        if (!(length >= 0 && length <= std::numeric_limits<std::uint32_t>::max()))
        {
          lines_.file().fail(lines_.place().offset, text("A list has the length ", length, "."));
        }
        end += static_cast<std::size_t>(length) * widthOf(storedTypeOf(property.type));
      }
    }
  }

  Lines& lines_;
  const Element& element_;
  ByteOrder order_;
  bool hasLists_ = false;
  std::vector<std::size_t> offsets_;
  std::size_t leastBytes_;
};

class Ply : public TextReader
{
public:
  using TextReader::TextReader;

private:
  Contents surveyLines(Lines& lines, const ProgressCallback& progress) override
  {
    header_ = readHeader(lines);
    const auto& elements = header_.elements;
    vertices_ = std::find_if(elements.begin(), elements.end(),
      [](const Element& element) { return element.name == "vertex"; });
    if (vertices_ == elements.end())
    {
      lines.fail("The header has no element \"vertex\", so the file holds no points.");
    }
    layOut(lines);

    const auto skip = [&](const Element& element) { return skipElement(lines, element, progress); };
    std::for_each(elements.begin(), vertices_, skip);
    rows_ = skip(*vertices_);
    if (header_.isAscii && lines.seemsCutInNumber())
    {
      warnings_.push_back(lines.located(lines.place().line - 1, kMayBeCut));
    }
    Contents contents{ { FrameLabel{} }, arrayNamesOf(layout_), {}, {} };
    const auto skipTheRest = [&]
    {
      std::for_each(vertices_ + 1, elements.end(), skip);
      if (header_.isAscii && lines.skipBlankLines())
      {
        lines.fail(
          lines.place().line, "More rows follow than the header claims. Correct its counts.");
      }
    };
    contents.fault = faultOf(skipTheRest);
    return contents;
  }

  void layOut(Lines& lines)
  {
    std::vector<Column> columns;
    std::vector<std::string> names;
    for (const auto& [name, type, lengthType] : vertices_->properties)
    {
      const bool isWidened = header_.isAscii && type == CellType::Float;
      columns.push_back({ name,
        lengthType    ? CellType::List
          : isWidened ? CellType::Double
                      : type });
      names.push_back(lengthType ? "" : name);
      if (lengthType)
      {
        warnings_.push_back(text(lines.file().path(), ": The list ", excerpt(name),
          " of the vertices is left out. To keep it, store its items as plain properties."));
      }
    }
    const auto position = positionByName(names);
    if (!position)
    {
      lines.fail("The element \"vertex\" must have the properties x, y and z.");
    }
    layout_ = layoutOf(columns, *position);
  }

  Rows skipElement(Lines& lines, const Element& element, const ProgressCallback& progress) const
  {
    if (header_.isAscii)
    {
      return skipRows(lines, element.count, "rows of " + excerpt(element.name), progress);
    }
    const TextPlace start = lines.place();
    Records(lines, element, header_.order).skip(element.count, progress);
    return { start, element.count, lines.place().offset - start.offset };
  }

  ParticleFrame readLines(Lines& lines, std::size_t /*frame*/, const ReadOptions& options) override
  {
    ParticleFrame frame =
      header_.isAscii ? readRows(lines, rows_, layout_, {}, options) : readBinary(lines, options);
    frame.warnings = warnings_;
    return frame;
  }

  ParticleFrame readBinary(Lines& lines, const ReadOptions& options) const
  {
    const PointRange share = shareOf(rows_.count, options);
    lines.goTo(rows_.start);
    Records records(lines, *vertices_, header_.order);
    records.skip(share.begin, {});
    FrameBuilder builder(layout_, share.size(), options);
    for (std::size_t point = 0; point < share.size();)
    {
      const Records::Run run = records.next(share.size() - point);
      for (std::size_t index = 0; index < builder.targets().size(); ++index)
      {
        if (const Target& target = builder.targets()[index]; target.first != nullptr)
        {
          const Records::Run values{ run.bytes + records.offsetOf(index), run.count };
          withStoredType(vertices_->properties[index].type,
            [&](auto zero)
            { store<decltype(zero)>(values, records.recordBytes(), target, point); });
        }
      }
      point += run.count;
      report(options.progress, static_cast<double>(point) / share.size());
    }
    return builder.finish();
  }

  template <class T>
  void store(Records::Run values, std::size_t stride, const Target& target, std::size_t point) const
  {
    for (std::size_t index = 0; index < values.count; ++index)
    {
      const T value = binary::load<T>(values.bytes + index * stride, header_.order);
      if (target.isCoordinate)
      {
        target.at<double>(point + index) = static_cast<double>(value);
      }
      else
      {
        target.at<T>(point + index) = value;
      }
    }
  }

  Header header_;
  std::vector<Element>::const_iterator vertices_;
  ColumnLayout layout_;
  Rows rows_;
  std::vector<std::string> warnings_;
};

} // namespace

bool isPly(std::string_view head)
{
  const std::vector<std::string_view> lines = firstLines(head, 1);
  return !lines.empty() && lowered(trimmed(lines[0])) == "ply";
}

std::unique_ptr<FormatReader> openPly(const std::string& path)
{
  return std::make_unique<Ply>(path);
}

} // namespace spindrift::io

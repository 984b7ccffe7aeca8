#include "io/binary/laz.h"

#include "io/binary/child_process.h"
#include "io/binary/cursor.h"
#include "spindrift/detail/text.h"

#ifdef SPINDRIFT_HAS_LASZIP
#include <laszip_api.h>
#endif

namespace spindrift::io::binary
{

#ifdef SPINDRIFT_HAS_LASZIP

namespace
{

template <class T>
void store(char* to, T value)
{
  static_assert(ByteOrder::Native == ByteOrder::Little, "LAS is little-endian.");
  std::memcpy(to, &value, sizeof value);
}

void storeRecord(const laszip_point& point, const LasLayout& layout, char* to)
{
  const LasPointFormat& format = layout.format;
  store(to, std::array{ point.X, point.Y, point.Z });
  store(to + 12, point.intensity);
  const int direction = point.scan_direction_flag << 6 | point.edge_of_flight_line << 7;
  if (format.isExtended)
  {
    store<std::uint8_t>(
      to + 14, point.extended_return_number | point.extended_number_of_returns << 4);
    store<std::uint8_t>(to + 15,
      point.extended_classification_flags | point.extended_scanner_channel << 4 | direction);
    store(to + 16, point.extended_classification);
    store(to + 17, point.user_data);
    store(to + 18, point.extended_scan_angle);
    store(to + 20, point.point_source_ID);
  }
  else
  {
    store<std::uint8_t>(to + 14, point.return_number | point.number_of_returns << 3 | direction);
    store<std::uint8_t>(to + 15,
      point.classification | point.synthetic_flag << 5 | point.keypoint_flag << 6 |
        point.withheld_flag << 7);
    store(to + 16, point.scan_angle_rank);
    store(to + 17, point.user_data);
    store(to + 18, point.point_source_ID);
  }
  const auto copy = [&](std::size_t offset, const void* from, std::size_t bytes)
  {
    if (offset > 0 && bytes > 0)
    {
      std::memcpy(to + offset, from, bytes);
    }
  };
  copy(format.time, &point.gps_time, sizeof point.gps_time);
  copy(format.color, point.rgb, 3 * sizeof *point.rgb);
  copy(format.infrared, &point.rgb[3], sizeof *point.rgb);
  copy(format.wave, point.wave_packet, sizeof point.wave_packet);
  copy(format.extraBytes, point.extra_bytes, point.num_extra_bytes);
}

class Decoder
{
public:
  Decoder(const InputFile& file, const LasLayout& layout)
    : file_(file)
    , layout_(layout)
  {
    laszip_POINTER created = nullptr;
    if (laszip_create(&created) != 0)
    {
      throw std::bad_alloc();
    }
    library_.reset(created);
    laszip_BOOL isCompressed = 0;
    check(laszip_open_reader(created, file.path().c_str(), &isCompressed));
    check(laszip_get_point_pointer(created, &point_));
    if (layout.format.extraBytes + point_->num_extra_bytes != layout.records.bytesEach)
    {
      file.fail(105, "The header and LASzip's record disagree on the length of a point.");
    }
  }

  void seek(std::uint64_t point)
  {
    next_ = point;
    check(laszip_seek_point(library_.get(), next_));
  }

  void fetch(PointRange range, char* to)
  {
    // After a seek, LASzip loses the wave packets of a chunk in which they are all alike.
    const bool canSeek = !layout_.format.isExtended || layout_.format.wave == 0;
    if (canSeek && next_ != range.begin)
    {
      seek(range.begin);
    }
    for (; next_ < range.begin; ++next_)
    {
      check(laszip_read_point(library_.get()));
    }
    for (; next_ < range.end; ++next_, to += layout_.records.bytesEach)
    {
      check(laszip_read_point(library_.get()));
      storeRecord(*point_, layout_, to);
    }
  }

private:
  static void destroy(laszip_POINTER library)
  {
    laszip_close_reader(library);
    laszip_destroy(library);
  }

  void check(laszip_I32 status) const
  {
    if (status != 0)
    {
      laszip_CHAR* cause = nullptr;
      laszip_get_error(library_.get(), &cause);
      throw Error(text(file_.path(), ", point ", next_,
        ": The file is cut off, damaged or of a kind that LASzip cannot read. It says: ",
        cause ? cause : "", "."));
    }
  }

  const InputFile& file_;
  const LasLayout& layout_;
  std::unique_ptr<void, void (*)(laszip_POINTER)> library_{ nullptr, destroy };
  laszip_point* point_ = nullptr;
  std::uint64_t next_ = 0;
};

/// Sends the file's last record, and then those of the share.
void decode(const InputFile& file, const LasLayout& layout, PointRange share, const Channel& parent)
{
  const Records& records = layout.records;
  const std::size_t blockRecords = (64 << 10) / records.bytesEach;
  std::vector<char> block(blockRecords * records.bytesEach);
  const auto pass = [&](Decoder& decoder, PointRange range)
  {
    decoder.fetch(range, block.data());
    parent.send(block.data(), range.size() * records.bytesEach);
  };
  Decoder probe(file, layout);
  probe.seek(records.count - 1);
  pass(probe, { records.count - 1, records.count });
  Decoder decoder(file, layout);
  for (std::uint64_t begin = share.begin; begin < share.end; begin += blockRecords)
  {
    pass(decoder, { begin, std::min(share.end, begin + blockRecords) });
  }
}

} // namespace

void checkLaz(InputFile& file, const LasLayout& layout)
{
  const Records& records = layout.records;
  const std::string& parameters = layout.lazParameters;
  if (file.isCompressed())
  {
    throw Error(file.path() + " is a LAZ file that was compressed once more. Unpack it first.");
  }
  if (parameters.size() < 16)
  {
    file.fail(104, "The points are compressed, but LASzip's record is missing.");
  }
  constexpr int kFirstChunkedCompressor = 2;
  if (records.count == 0 || load<std::uint16_t>(&parameters[0]) < kFirstChunkedCompressor)
  {
    return;
  }
  const std::string what = "the table of chunks";
  auto table = Cursor{ file, records.offset }.number<std::uint64_t>(what);
  // A writer that cannot go back puts the table's offset at the end.
  if (table == std::numeric_limits<std::uint64_t>::max())
  {
    table = Cursor{ file, file.size() - sizeof table }.number<std::uint64_t>(what);
  }
  if (table <= records.offset)
  {
    file.fail(records.offset, "The table of chunks is missing. The file is unfinished.");
  }
  file.checkHolds(table, 2, sizeof(std::uint32_t), what);
  const std::uint64_t chunks = Cursor{ file, table + 4 }.number<std::uint32_t>(what);
  if (chunks > table - records.offset ||
    chunks * load<std::uint32_t>(&parameters[12]) < records.count)
  {
    file.fail(table,
      text("The header claims ", records.count, " points in ", chunks,
        " chunks, which the file cannot hold."));
  }
}

FetchRecords lazRecords(InputFile& file, const LasLayout& layout, PointRange share)
{
  checkLaz(file, layout);
  const Records& records = layout.records;
  if (records.count == 0)
  {
    return {};
  }
  if (records.count > std::numeric_limits<std::uint32_t>::max())
  {
    file.fail(247, text("LASzip cannot seek among ", records.count, " points. Split the file."));
  }
  // One wrong byte among the points often makes LASzip divide by zero.
  const auto child = std::make_shared<ChildProcess>(
    [&](const Channel& parent) { decode(file, layout, share, parent); });
  const auto fetch = [&, child](PointRange range, char* to)
  {
    child->converse(text(file.path(), ": LASzip has failed on its way to point ", range.end - 1,
                      ". The file is damaged. Copy or write it again."),
      [&](const Channel& decoder) { decoder.receive(to, range.size() * records.bytesEach); });
  };
  // Nothing else tells whether the last chunk is as long as the header claims.
  fetch({ records.count - 1, records.count }, std::vector<char>(records.bytesEach).data());
  return fetch;
}

#else

void checkLaz(InputFile& file, const LasLayout&)
{
  throw Error(file.path() +
    " is a LAZ file, which needs the library LASzip. Install it and build Spindrift again, or "
    "convert the file to LAS.");
}

FetchRecords lazRecords(InputFile& file, const LasLayout& layout, PointRange)
{
  checkLaz(file, layout);
  return {};
}

#endif

} // namespace spindrift::io::binary

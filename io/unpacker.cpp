#include "io/unpacker.h"

#include "io/starts_with.h"

#define ZLIB_CONST
#include <zlib.h>
#ifdef SPINDRIFT_HAS_BZIP2
#include <bzlib.h>
#endif
#ifdef SPINDRIFT_HAS_XZ
#include <lzma.h>
#endif
#ifdef SPINDRIFT_HAS_ZSTD
#include <zstd.h>
#endif

#include <array>
#include <cstdint>
#include <new>

namespace spindrift::io
{
namespace
{

using namespace std::string_view_literals;
using Start = std::unique_ptr<Unpacker> (*)();

template <class Kind>
std::unique_ptr<Unpacker> start()
{
  return std::make_unique<Kind>();
}

void checkAllocated(bool isAllocated)
{
  if (!isAllocated)
  {
    throw std::bad_alloc();
  }
}

Unpacker::Status statusOf(bool isFinished, bool isSound)
{
  using Status = Unpacker::Status;
  return isFinished ? Status::Finished : isSound ? Status::Unfinished : Status::Damaged;
}

/// zlib, libbz2 and liblzma give the fields of their streams the same names.
template <class Stream, class Run>
Unpacker::Step stepOf(Stream& stream, std::string_view packed, char* to, std::size_t room, Run run)
{
  stream.next_in = reinterpret_cast<decltype(stream.next_in)>(const_cast<char*>(packed.data()));
  stream.avail_in = packed.size();
  stream.next_out = reinterpret_cast<decltype(stream.next_out)>(to);
  stream.avail_out = room;
  const Unpacker::Status status = run();
  return { packed.size() - stream.avail_in, room - stream.avail_out, status };
}

class Gzip : public Unpacker
{
public:
  Gzip() { checkAllocated(inflateInit2(&stream_, kWithGzipHeader + MAX_WBITS) == Z_OK); }
  explicit Gzip(z_stream& other) { checkAllocated(inflateCopy(&stream_, &other) == Z_OK); }
  ~Gzip() override { inflateEnd(&stream_); }

  Step unpack(std::string_view packed, char* to, std::size_t room) override
  {
    return stepOf(stream_, packed, to, room,
      [&]
      {
        const int code = inflate(&stream_, Z_NO_FLUSH);
        checkAllocated(code != Z_MEM_ERROR);
        return statusOf(code == Z_STREAM_END, code == Z_OK || code == Z_BUF_ERROR);
      });
  }

  std::unique_ptr<Unpacker> copy() override { return std::make_unique<Gzip>(stream_); }

private:
  static constexpr int kWithGzipHeader = 16;
  z_stream stream_{};
};

#ifdef SPINDRIFT_HAS_BZIP2
class Bzip2 : public Unpacker
{
public:
  Bzip2() { checkAllocated(BZ2_bzDecompressInit(&stream_, 0, 0) == BZ_OK); }
  ~Bzip2() override { BZ2_bzDecompressEnd(&stream_); }

  Step unpack(std::string_view packed, char* to, std::size_t room) override
  {
    return stepOf(stream_, packed, to, room,
      [&]
      {
        const int code = BZ2_bzDecompress(&stream_);
        checkAllocated(code != BZ_MEM_ERROR);
        return statusOf(code == BZ_STREAM_END, code == BZ_OK);
      });
  }

private:
  bz_stream stream_{};
};

constexpr Start kStartBzip2 = start<Bzip2>;
#else
constexpr Start kStartBzip2 = nullptr;
#endif

#ifdef SPINDRIFT_HAS_XZ
class Xz : public Unpacker
{
public:
  Xz() { checkAllocated(lzma_stream_decoder(&stream_, UINT64_MAX, 0) == LZMA_OK); }
  ~Xz() override { lzma_end(&stream_); }

  Step unpack(std::string_view packed, char* to, std::size_t room) override
  {
    return stepOf(stream_, packed, to, room,
      [&]
      {
        const lzma_ret code = lzma_code(&stream_, LZMA_RUN);
        checkAllocated(code != LZMA_MEM_ERROR);
        return statusOf(code == LZMA_STREAM_END, code == LZMA_OK || code == LZMA_BUF_ERROR);
      });
  }

private:
  lzma_stream stream_{};
};

constexpr Start kStartXz = start<Xz>;
#else
constexpr Start kStartXz = nullptr;
#endif

#ifdef SPINDRIFT_HAS_ZSTD
class Zstd : public Unpacker
{
public:
  Zstd() { checkAllocated(stream_ != nullptr); }
  ~Zstd() override { ZSTD_freeDStream(stream_); }

  Step unpack(std::string_view packed, char* to, std::size_t room) override
  {
    ZSTD_inBuffer in{ packed.data(), packed.size(), 0 };
    ZSTD_outBuffer out{ to, room, 0 };
    const std::size_t code = ZSTD_decompressStream(stream_, &out, &in);
    return { in.pos, out.pos, statusOf(code == 0, ZSTD_isError(code) == 0) };
  }

private:
  ZSTD_DStream* stream_ = ZSTD_createDStream();
};

constexpr Start kStartZstd = start<Zstd>;
#else
constexpr Start kStartZstd = nullptr;
#endif

constexpr std::array<Compression, 7> kCompressions{ {
  { "gzip", "\x1f\x8b\x08"sv, start<Gzip>, "zlib" },
  { "bzip2", "BZh"sv, kStartBzip2, "libbz2" },
  { "xz", "\xfd\x37zXZ\0"sv, kStartXz, "liblzma" },
  { "Zstandard", "\x28\xb5\x2f\xfd"sv, kStartZstd, "libzstd" },
  { "LZ4", "\x04\x22\x4d\x18"sv, nullptr, nullptr },
  { "ZIP", "PK\x03\x04"sv, nullptr, nullptr },
  { "7-Zip", "7z\xbc\xaf\x27\x1c"sv, nullptr, nullptr },
} };

} // namespace

const Compression* compressionOf(std::string_view head)
{
  for (const Compression& compression : kCompressions)
  {
    if (startsWith(head, compression.magic))
    {
      return &compression;
    }
  }
  return nullptr;
}

} // namespace spindrift::io

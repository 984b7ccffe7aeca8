// Reads frames that are stored point by point, in records of one length.
#pragma once

#include "io/binary/frames.h"
#include "io/binary/numbers.h"

namespace spindrift::io::binary
{

struct Field
{
  std::string name;
  NumberType type = NumberType::UInt8;
  /// From the start of the record.
  std::size_t offset = 0;
  int components = 1;

  /// If it is not 0, the value is so many bits of one byte, from `firstBit` up.
  int bits = 0;
  int firstBit = 0;

  struct Scaling
  {
    double factor = 1;
    double addend = 0;
    /// The stored value that stands for NaN.
    double missing = std::numeric_limits<double>::quiet_NaN();
  };

  /// One for each component, which then becomes a double. Or none.
  std::vector<Scaling> scalings = {};
};

struct Records
{
  /// The first holds the positions.
  std::vector<Field> fields;
  std::uint64_t count = 0;
  std::size_t bytesEach = 0;
  ByteOrder order = ByteOrder::Little;
  /// Of the first record in the file.
  std::uint64_t offset = 0;
};

/// Is called for consecutive ranges.
using FetchRecords = std::function<void(PointRange, char* to)>;

/// Fetches records that lie in the file as they are.
FetchRecords plainRecords(InputFile& file, const Records& records);

/// The file must be known to hold the records.
ParticleFrame readRecords(
  const Records& records, const ReadOptions& options, const FetchRecords& fetch);

} // namespace spindrift::io::binary

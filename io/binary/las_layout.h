// Where an ASPRS LAS file, version 1.0 to 1.4, keeps its points, and what their records hold.
#pragma once

#include "io/binary/records.h"

namespace spindrift::io::binary
{

constexpr std::string_view kLasSignature = "LASF";

/// The offsets of the optional parts of a record, or 0 for those that it lacks.
struct LasPointFormat
{
  /// Formats 6 to 10 start with other fields than formats 0 to 5.
  bool isExtended;
  std::size_t time;
  std::size_t color;
  std::size_t infrared;
  std::size_t wave;
  std::size_t extraBytes;
};

struct LasLayout
{
  /// Checks that a file which is not LAZ holds the points that it claims.
  explicit LasLayout(InputFile& file);

  Records records;
  LasPointFormat format{};
  bool isLaz = false;
  /// LASzip's record of how the points are compressed.
  std::string lazParameters;
  /// What is wrong after the points.
  std::string fault;
  std::vector<std::string> warnings;
};

} // namespace spindrift::io::binary

// Reads frames that are stored array by array, in one file or in several.
#pragma once

#include "io/binary/frames.h"
#include "io/binary/numbers.h"

namespace spindrift::io::binary
{

struct Column
{
  std::string name;
  NumberType type = NumberType::Float32;
  int components = 1;
  /// Where its first value lies in the file.
  std::uint64_t offset = 0;
  /// If it is not empty, the file stores nothing, and every point has these components.
  std::vector<double> constant = {};

  std::size_t rowBytes() const { return widthOf(type) * components; }
};

/// Consecutive points of a frame that lie in one file and have the same columns. The first column
/// holds their positions.
struct Run
{
  std::string path;
  std::uint64_t points = 0;
  std::vector<Column> columns;
  ByteOrder order = ByteOrder::Little;
  /// What the format calls this kind of point.
  int kind = 0;
};

/// Reads some rows of a column, in its own type and this machine's byte order.
using ReadRows = std::function<void(const Run&, const Column&, PointRange rows, char* to)>;

/// Reads columns that lie in their files as plain numbers.
ReadRows plainRows();

std::uint64_t pointsOf(const std::vector<Run>& runs);

/// The columns of the whole frame, each with a type that holds the values of every run, and NaN if
/// a run lacks it. Those of 64-bit whole numbers stay whole. The runs must not be empty.
std::vector<Column> unite(const std::vector<Run>& runs);

/// Reads this share of some united columns. A run that lacks one gets NaN, or else all bits set.
std::vector<ParticleArray> gather(const std::vector<Run>& runs, const std::vector<Column>& columns,
  const ReadOptions& options, const ReadRows& readRows = plainRows());

} // namespace spindrift::io::binary

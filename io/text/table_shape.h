// Works out from its first lines how a table of points is written.
#pragma once

#include "io/text/cells.h"
#include "io/text/columns.h"

namespace spindrift::io
{

/// Lines are counted from 0.
struct TableShape
{
  Dialect dialect;
  std::size_t headerLine = 0;
  std::size_t firstRow = 0;
  /// A column that has neither a name nor values keeps an empty name.
  std::vector<Column> columns;
  PositionColumns position{};
  /// The guesses that the user should check, each with its remedy.
  std::vector<std::string> warnings;
};

/// Empty if the lines are not those of a table with at least two columns of numbers. If columns
/// are `chosen`, their names help to find the header, and `position` is left to the caller.
std::optional<TableShape> shapeOfTable(
  const std::vector<std::string_view>& lines, const CoordinateColumns& chosen);

} // namespace spindrift::io

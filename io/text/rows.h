// Parses the rows of a frame, on several threads.
#pragma once

#include "io/text/cells.h"
#include "io/text/columns.h"
#include "io/text/lines.h"

namespace spindrift::io
{

/// A run of lines that have been counted.
struct Rows
{
  TextPlace start;
  std::uint64_t count = 0;
  std::uint64_t bytes = 0;
};

/// Passes the next `count` lines, and throws if there are fewer. `what` names them.
Rows skipRows(
  Lines& lines, std::uint64_t count, const std::string& what, const ProgressCallback& progress);

/// Passes the rest of a table, and counts the lines that are rows.
Rows skipTable(Lines& lines, const Dialect& dialect, const ProgressCallback& progress);

/// Throws at `line` if a column's name could not be shown.
void checkNames(const std::vector<Column>& columns, const Lines& lines, std::uint64_t line);

ParticleFrame readRows(Lines& lines, const Rows& rows, const ColumnLayout& layout,
  const Dialect& dialect, const ReadOptions& options);

} // namespace spindrift::io

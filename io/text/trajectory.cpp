#include "io/text/trajectory.h"

#include "spindrift/detail/text.h"

#include <set>

namespace spindrift::io
{

Contents TrajectoryReader::surveyLines(Lines& lines, const ProgressCallback& progress)
{
  Contents contents;
  std::set<std::string> named;
  std::shared_ptr<const ColumnLayout> lastLayout;
  const auto findFrames = [&]
  {
    while (lines.skipBlankLines())
    {
      const TextPlace start = lines.place();
      const std::string_view first = lines.peek().value_or("");
      if (lastLayout && !startsFrame(first) && cellsOf(first).size() == lastLayout->columns.size())
      {
        const Rows last = frames_.back().rows;
        frames_.pop_back();
        contents.frames.pop_back();
        lines.fail(start.line,
          text("A frame should start here, after the ", last.count, " points from line ",
            last.start.line, ", but another point follows. Correct the number of points."));
      }
      const Header header = readHeader(lines);
      const Rows rows = skipRows(lines, header.points, "points", progress);
      checkLastRow(lines, header, rows);
      frames_.push_back({ start, rows });
      contents.frames.push_back(header.label);
      if (header.layout != lastLayout)
      {
        lastLayout = header.layout;
        const std::vector<std::string> names = arrayNamesOf(*lastLayout);
        std::copy_if(names.begin(), names.end(), std::back_inserter(contents.arrayNames),
          [&](const std::string& name) { return named.insert(name).second; });
        const std::vector<std::string> texts = textArraysOf(*lastLayout);
        contents.textArrays.insert(contents.textArrays.end(), texts.begin(), texts.end());
      }
    }
  };
  contents.fault = faultOf(findFrames);
  return contents;
}

void TrajectoryReader::checkLastRow(Lines& lines, const Header& header, const Rows& rows)
{
  if (!lines.lacksLastEnd() || rows.count == 0)
  {
    return;
  }
  const bool seemsCut = lines.seemsCutInNumber();
  lines.goTo(rows.start);
  lines.skip(rows.count - 1, {});
  const std::size_t values = cellsOf(lines.expect("the last point")).size();
  // A single frame without a last line end has more likely been edited than cut off.
  if (values < header.layout->columns.size() || (seemsCut && !frames_.empty()))
  {
    lines.fail("The last row has no line end, and is shorter than the others.");
  }
  if (seemsCut || (endsEveryLine() && !frames_.empty()))
  {
    lastWarning_ = lines.located(lines.place().line - 1, kMayBeCut);
  }
}

ParticleFrame TrajectoryReader::readLines(
  Lines& lines, std::size_t frame, const ReadOptions& options)
{
  const auto& [start, rows] = frames_[frame];
  lines.goTo(start);
  const Header header = readHeader(lines);
  if (header.points != rows.count || lines.place().offset != rows.start.offset)
  {
    lines.fail(start.line, "The file has changed since it was opened. Reload it.");
  }
  ParticleFrame result = readPoints(lines, header, rows, options);
  result.warnings = header.warnings;
  if (frame + 1 == frames_.size() && !lastWarning_.empty())
  {
    result.warnings.push_back(lastWarning_);
  }
  return result;
}

ParticleFrame TrajectoryReader::readPoints(
  Lines& lines, const Header& header, const Rows& rows, const ReadOptions& options)
{
  ParticleFrame frame = readRows(lines, rows, *header.layout, {}, options);
  frame.description.box = header.box;
  return frame;
}

std::shared_ptr<const ColumnLayout> TrajectoryReader::keptLayout(std::string_view columns,
  const std::vector<std::string>& firstRow, const std::function<ColumnLayout()>& make)
{
  std::string key(columns);
  for (const std::string& cell : firstRow)
  {
    key += numberIn(cell) ? "\n0" : "\na";
  }
  if (!layout_ || key != layoutKey_)
  {
    layout_ = std::make_shared<const ColumnLayout>(make());
    layoutKey_ = key;
  }
  return layout_;
}

} // namespace spindrift::io

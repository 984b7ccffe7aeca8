#pragma once

#include "io/text/rows.h"

namespace spindrift::io
{

/// A file of frames that each have a header, and then one line for each point.
class TrajectoryReader : public TextReader
{
public:
  using TextReader::TextReader;

  bool numbersLabelsByFrame() const final { return true; }

protected:
  struct Header
  {
    FrameLabel label;
    std::uint64_t points = 0;
    std::shared_ptr<const ColumnLayout> layout;
    std::optional<PeriodicBox> box;
    std::vector<std::string> warnings;
  };

  /// Passes the header of a frame.
  virtual Header readHeader(Lines& lines) = 0;
  virtual bool startsFrame(std::string_view line) const = 0;
  /// Whether the format's writers always end the last line.
  virtual bool endsEveryLine() const = 0;
  virtual ParticleFrame readPoints(
    Lines& lines, const Header& header, const Rows& rows, const ReadOptions& options);

  /// The layout from make(). It is reused while frames have the same `columns` and their first
  /// rows have numbers in the same places.
  std::shared_ptr<const ColumnLayout> keptLayout(std::string_view columns,
    const std::vector<std::string>& firstRow, const std::function<ColumnLayout()>& make);

private:
  struct Frame
  {
    TextPlace start;
    Rows rows;
  };

  Contents surveyLines(Lines& lines, const ProgressCallback& progress) final;
  ParticleFrame readLines(Lines& lines, std::size_t frame, const ReadOptions& options) final;
  void checkLastRow(Lines& lines, const Header& header, const Rows& rows);

  std::vector<Frame> frames_;
  /// For the last frame.
  std::string lastWarning_;
  std::string layoutKey_;
  std::shared_ptr<const ColumnLayout> layout_;
};

} // namespace spindrift::io

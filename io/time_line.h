// Puts the frames of a series in order, and gives each its time.
#pragma once

#include "io/format.h"

namespace spindrift::io
{

struct FramePlace
{
  std::size_t file;
  std::size_t frame;
};

struct TimeLine
{
  std::vector<FramePlace> frames;
  /// Strictly ascending.
  std::vector<double> times;
  /// Empty unless the files' own times repeat or fall.
  std::string warning;
};

/// `files` holds each file's frames, of which there is at least one.
TimeLine timeLineOf(const std::vector<std::vector<FrameLabel>>& files);

/// Compares runs of digits as numbers, so that dump.900 comes before dump.1000.
bool isNaturallyBefore(std::string_view a, std::string_view b);

} // namespace spindrift::io

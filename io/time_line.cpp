#include "io/time_line.h"

#include "spindrift/detail/text.h"

#include <numeric>

namespace spindrift::io
{
namespace
{

using Files = std::vector<std::vector<FrameLabel>>;
using Clock = std::optional<double> FrameLabel::*;

bool allHave(const Files& files, Clock clock)
{
  const auto hasIt = [&](const FrameLabel& label)
  { return std::isfinite((label.*clock).value_or(kNaN)); };
  return std::all_of(files.begin(), files.end(),
    [&](const auto& labels) { return std::all_of(labels.begin(), labels.end(), hasIt); });
}

/// Empty if the clock goes back to its start, since the frames before that are another run's.
std::optional<TimeLine> byClock(const Files& files, Clock clock, const char* name)
{
  std::vector<std::size_t> order(files.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(),
    [&](std::size_t a, std::size_t b) { return files[a][0].*clock < files[b][0].*clock; });

  TimeLine line;
  std::size_t replaced = 0;
  double firstRestart = 0;
  for (const std::size_t file : order)
  {
    for (std::size_t frame = 0; frame < files[file].size(); ++frame)
    {
      const double time = *(files[file][frame].*clock);
      if (!line.times.empty() && time <= line.times.front())
      {
        return std::nullopt;
      }
      for (; !line.times.empty() && time <= line.times.back(); ++replaced)
      {
        firstRestart = replaced == 0 ? time : firstRestart;
        line.times.pop_back();
        line.frames.pop_back();
      }
      line.times.push_back(time);
      line.frames.push_back({ file, frame });
    }
  }
  if (replaced > 0)
  {
    line.warning = text("The run goes back to ", name, " ", firstRestart,
      ", as after a restart. The frames that were written later are used, and ", replaced,
      replaced == 1 ? " older frame is" : " older frames are",
      " left out. To see those, open each part of the run as a file of its own.");
  }
  return line;
}

TimeLine numbered(const Files& files)
{
  TimeLine line;
  for (std::size_t file = 0; file < files.size(); ++file)
  {
    for (std::size_t frame = 0; frame < files[file].size(); ++frame)
    {
      line.times.push_back(line.frames.size());
      line.frames.push_back({ file, frame });
    }
  }
  return line;
}

/// Removes a number, or else one character, from the start of `name`. Keys sort as those parts do.
std::pair<std::size_t, std::string_view> takeKey(std::string_view& name)
{
  const std::size_t digits = std::min(name.find_first_not_of("0123456789"), name.size());
  std::string_view part = name.substr(0, std::max<std::size_t>(digits, 1));
  name.remove_prefix(part.size());
  part.remove_prefix(std::min(part.find_first_not_of('0'), part.size() - 1));
  return { part.size(), part };
}

} // namespace

TimeLine timeLineOf(const Files& files)
{
  const char* unusable = nullptr;
  for (const auto& [clock, name] :
    { std::pair(&FrameLabel::time, "time"), std::pair(&FrameLabel::step, "step") })
  {
    if (allHave(files, clock))
    {
      if (auto line = byClock(files, clock, name))
      {
        return std::move(*line);
      }
      unusable = name;
    }
  }
  TimeLine line = numbered(files);
  if (unusable != nullptr)
  {
    line.warning = text("The ", unusable, " of the frames returns to its first value, so they are ",
      "numbered 0, 1, 2 and so on instead. To keep it, give each run a file or series of its own.");
  }
  return line;
}

bool isNaturallyBefore(std::string_view a, std::string_view b)
{
  std::string_view restOfA = a;
  std::string_view restOfB = b;
  while (!restOfA.empty() && !restOfB.empty())
  {
    const auto keyOfA = takeKey(restOfA);
    const auto keyOfB = takeKey(restOfB);
    if (keyOfA != keyOfB)
    {
      return keyOfA < keyOfB;
    }
  }
  return restOfA.empty() && (!restOfB.empty() || a < b);
}

} // namespace spindrift::io

// Reads each gauge's levels from the fills along its line.
#include "core/flow/wetness.h"
#include "engine/water/line_sums.h"
#include "spindrift/require.h"

namespace spindrift
{
namespace water
{
namespace
{

constexpr double kDampFill = 0.1;

class Lines
{
public:
  Lines(const WaterView& water, const std::vector<Position>& gauges, const Position& up)
    : water_(water)
    , axes_(water.axesAlong(up))
  {
    // In 2-D, the last coordinate is then 0 for gauges and particles alike.
    axes_[2] = water.frame().plane ? Position{} : axes_[2];
    Bounds lines{ { -kInfinity, kInfinity, kInfinity }, { kInfinity, -kInfinity, -kInfinity } };
    for (const Position& gauge : gauges)
    {
      places_.push_back(water.wrapped(water.inPlane(gauge)));
      const Position foot = coordinatesIn(axes_, places_.back());
      lines = lines + Bounds{ foot, foot };
    }
    supports_ = water.supportsOf([&](const Position& position, double support)
      { return isWithin(widened(lines, support), coordinatesIn(axes_, position)); });
    require(supports_.most < water.periods().narrowest(), "SupportRadius", supports_.most,
      "less than the width of PeriodicBox");
    step_ = greater(supports_.least, supports_.most / 16) / kSamplesPerSupport;
  }

  double step() const { return step_; }

  /// Collective. Sample k of a profile lies k steps above the origin of the coordinates.
  std::vector<Profile> profiles() const
  {
    std::vector<Profile> own = supports_.most > 0
      ? sumOnLines(water_, { axes_, places_, step_, supports_.most })
      : std::vector<Profile>(places_.size());
    struct Stretch
    {
      std::int64_t first;
      std::size_t count;
    };
    std::vector<Stretch> stretches;
    stretches.reserve(own.size());
    for (const Profile& profile : own)
    {
      stretches.push_back({ profile.first, profile.sums.size() });
    }
    stretches = water_.frame().gather(std::move(stretches));
    if (stretches.size() == own.size())
    {
      return own;
    }
    std::vector<std::uint32_t> sums;
    for (const Profile& profile : own)
    {
      sums.insert(sums.end(), profile.sums.begin(), profile.sums.end());
    }
    sums = water_.frame().gather(std::move(sums));
    std::vector<Profile> all(own.size());
    const std::uint32_t* next = sums.data();
    for (std::size_t index = 0; index < stretches.size(); next += stretches[index++].count)
    {
      all[index % all.size()].add(stretches[index].first, next, stretches[index].count);
    }
    return all;
  }

private:
  const WaterView& water_;
  Edges axes_;
  Range supports_;
  double step_;
  std::vector<Position> places_;
};

/// The last place between a sample and the next where the fill falls through `levelFill`, as a
/// fraction of the step. A cubic through four samples also finds a crest between two of them.
std::optional<double> fallAfter(const Profile& profile, std::int64_t sample, double levelFill)
{
  const double a = profile.fillAt(sample - 1);
  const double b = profile.fillAt(sample);
  const double c = profile.fillAt(sample + 1);
  const double d = profile.fillAt(sample + 2);
  constexpr int parts = 8;
  double above = c;
  for (int part = parts - 1; part >= 0 && greater(b, c) > levelFill / 2; --part)
  {
    const double t = static_cast<double>(part) / parts;
    const double fill =
      b + t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a))) / 2;
    if (fill >= levelFill)
    {
      return t + (fill - levelFill) / (fill - above) / parts;
    }
    above = fill;
  }
  return std::nullopt;
}

HeightReading readingOf(const Profile& profile, double step, double foot, double levelFill)
{
  HeightReading reading{ 0, foot, 0 };
  for (const std::uint32_t sum : profile.sums)
  {
    reading.wetLength += flow::wetnessOf(sum / kUnitsPerFill);
    reading.dampLength += sum > kDampFill * kUnitsPerFill ? step : 0;
    reading.largestFill = greater(reading.largestFill, sum / kUnitsPerFill);
  }
  reading.wetLength *= step;
  for (std::int64_t sample = profile.end() - 1; sample >= profile.first; --sample)
  {
    if (const auto fraction = fallAfter(profile, sample, levelFill))
    {
      reading.level = (static_cast<double>(sample) + *fraction) * step;
      break;
    }
  }
  return reading;
}

} // namespace
} // namespace water

std::vector<HeightReading> readHeights(const WaterFrame& frame, const std::vector<Position>& gauges,
  const Position& up, double levelFill)
{
  using namespace water;
  const WaterView view(frame);
  const Position upward = view.directionOf(up, "Up");
  require(levelFill >= 0 && levelFill < 1, "LevelFill", levelFill, "below 1, or 0 for automatic");
  levelFill = levelFill > 0 ? levelFill : frame.plane ? 0.4 : 0.5;
  for (std::size_t gauge = 0; gauge < gauges.size(); ++gauge)
  {
    if (!isFinite(gauges[gauge]))
    {
      checkFinite(gauges[gauge], text("Gauge ", gauge + 1, " of HeightGauges"));
    }
  }
  std::vector<HeightReading> readings(gauges.size());
  if (gauges.empty())
  {
    return readings;
  }
  if (lengthOf(view.periods().turnsOf(upward)) * view.periods().narrowest() > 1e-6)
  {
    throw Error("Up runs along a periodic axis, where water has no level. Choose another Up.");
  }
  const Lines lines(view, gauges, upward);
  const std::vector<Profile> profiles = lines.profiles();
  view.inChunks<char>(gauges.size(), 16,
    [&](char& /*nothing*/, std::size_t gauge)
    {
      const double foot = dot(upward, gauges[gauge]);
      readings[gauge] = profiles[gauge].sums.empty()
        ? HeightReading{ 0, foot, 0 }
        : readingOf(profiles[gauge], lines.step(), foot, levelFill);
    });
  return readings;
}

} // namespace spindrift

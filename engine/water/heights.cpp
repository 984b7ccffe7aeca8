// Each particle adds its kernel to evenly spaced samples on the gauges' lines near it. The sums are
// integers, so they depend neither on the threads nor on the ranks.
#include "core/flow/wetness.h"
#include "engine/water/shadow_grid.h"
#include "engine/water/vicinity.h"
#include "spindrift/require.h"

#include <tbb/enumerable_thread_specific.h>

namespace spindrift
{
namespace water
{
namespace
{

constexpr int kSamplesPerSupport = 8;
/// The samples that a particle of the smallest support radius can reach.
constexpr int kWindow = 2 * kSamplesPerSupport;
constexpr double kUnitsPerFill = 1 << 22;
/// A particle that fills its own place this many times over has a wrong mass or density.
constexpr double kMostOwnFill = 16;
constexpr double kDampFill = 0.1;
constexpr std::int64_t kMostSamples = 1 << 22;
/// Keeps a sample's number within an integer.
constexpr double kFarthestSample = 1e15;

/// The fills along a stretch of one line.
struct Profile
{
  /// Makes room for `count` samples from `start` on, and returns the first of them.
  std::uint32_t* cover(std::int64_t start, std::int64_t count)
  {
    if (start < first || start + count > end())
    {
      grow(start, count);
    }
    return &sums[start - first];
  }

  std::int64_t end() const { return first + static_cast<std::int64_t>(sums.size()); }

  void add(std::int64_t start, const std::uint32_t* terms, std::size_t count)
  {
    if (count > 0)
    {
      std::uint32_t* own = cover(start, static_cast<std::int64_t>(count));
      std::transform(terms, terms + count, own, own, std::plus<>());
    }
  }

  double fillAt(std::int64_t sample) const
  {
    return sample >= first && sample < end() ? sums[sample - first] / kUnitsPerFill : 0;
  }

  std::int64_t first = 0;
  std::vector<std::uint32_t> sums;

private:
  __attribute__((noinline)) void grow(std::int64_t start, std::int64_t count)
  {
    first = sums.empty() ? start : first;
    const auto spare = static_cast<std::int64_t>(sums.size());
    const std::int64_t before = start < first ? greater(first - start, spare) : 0;
    const std::int64_t after = start + count > end() ? greater(start + count - end(), spare) : 0;
    if (before + spare + after > kMostSamples)
    {
      throw Error("Particles on a height gauge's line are over 100,000 support radii apart. Remove "
                  "the stray ones with Clip, or check SupportRadius.");
    }
    sums.insert(sums.begin(), before, 0);
    sums.resize(sums.size() + after);
    first -= before;
  }
};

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
      feet_.push_back(coordinatesIn(axes_, places_.back()));
      lines = lines + Bounds{ feet_.back(), feet_.back() };
    }
    supports_ = water.supportsOf([&](const Position& position, double support)
      { return isWithin(widened(lines, support), coordinatesIn(axes_, position)); });
    require(supports_.most < water.periods().narrowest(), "SupportRadius", supports_.most,
      "less than the width of PeriodicBox");
    step_ = greater(supports_.least, supports_.most / 16) / kSamplesPerSupport;
    inverseStep_ = 1 / step_;
  }

  double step() const { return step_; }

  /// Collective. Sample k of a profile lies k steps above the origin of the coordinates.
  std::vector<Profile> profiles() const
  {
    std::vector<Profile> own(feet_.size());
    if (supports_.most > 0)
    {
      sumInto(own);
    }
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
  void sumInto(std::vector<Profile>& profiles) const
  {
    const double reach = supports_.most;
    const Position margin{ 0, reach, water_.frame().plane ? 0 : reach };
    std::vector<Bounds> boxes;
    boxes.reserve(feet_.size());
    for (const Position& foot : feet_)
    {
      boxes.push_back({ along(foot, -1, margin), along(foot, 1, margin) });
    }
    const ShadowGrid grid(boxes);
    const Vicinity vicinity(water_, hostSpan(places_), reach, { Position{}, axes_[1], axes_[2] });
    tbb::enumerable_thread_specific<std::vector<Profile>> ofThreads(profiles);
    withKernel(water_.frame().kernel,
      [&](auto kernel)
      {
        cpu::Chunks(water_.cloud().size, WaterView::kPointsPerChunk)
          .forEach(
            [&](std::size_t /*chunk*/, std::size_t begin, std::size_t end)
            {
              Profile* own = ofThreads.local().data();
              std::vector<Hit> hits(Batch::kLanes);
              Reach known;
              forEachBatch(water_, begin, end,
                [&](const Batch& batch)
                {
                  std::size_t count = 0;
                  vicinity.forEachIn(
                    batch, [&](std::size_t id) { findHits(id, grid, hits, count); });
                  std::for_each_n(hits.begin(), count,
                    [&](const Hit& hit)
                    { deposit<decltype(kernel)::value>(hit, known, own[hit.gauge]); });
                });
            },
            water_.progress());
      });
    water_.inChunks<char>(profiles.size(), 16,
      [&](char& /*nothing*/, std::size_t gauge)
      {
        for (const std::vector<Profile>& parts : ofThreads)
        {
          profiles[gauge].add(
            parts[gauge].first, parts[gauge].sums.data(), parts[gauge].sums.size());
        }
      });
  }

  /// A particle that is within reach of a gauge's line.
  struct Hit
  {
    std::uint32_t id;
    std::uint32_t gauge;
    double height;
    double squaredDistance;
  };

  /// Adds to the first `count` hits. The others are spare room.
  void findHits(
    std::size_t id, const ShadowGrid& grid, std::vector<Hit>& hits, std::size_t& count) const
  {
    water_.forEachImage(water_.cloud().position(id), supports_.most,
      [&](const Position& image, bool /*isInBox*/)
      {
        const Position at = coordinatesIn(axes_, image);
        if (!(std::fabs(at[0]) < kFarthestSample * step_))
        {
          return;
        }
        grid.forEachAt(at,
          [&](std::uint32_t gauge)
          {
            if (count == hits.size())
            {
              hits.resize(2 * count);
            }
            const double squared =
              power<2>(at[1] - feet_[gauge][1]) + power<2>(at[2] - feet_[gauge][2]);
            hits[count] = { static_cast<std::uint32_t>(id), gauge, at[0], squared };
            count += squared < power<2>(supports_.most) ? 1 : 0;
          });
      });
  }

  /// What follows from a support radius, which most particles share with the one before.
  struct Reach
  {
    double support = 0;
    double inverse = 0;
    double kernelScale = 0;
    int samples = 0;
  };

  __attribute__((noinline)) Reach reachFor(double support) const
  {
    const int windows = static_cast<int>(std::ceil(support / (step_ * kSamplesPerSupport) - 1e-9));
    return { support, 1 / support, water_.kernelScale(support), kWindow * greater(windows, 1) };
  }

  [[noreturn]] __attribute__((noinline)) void refuseVolume(std::size_t id) const
  {
    throw Error(text("Point ", id, " has a volume of ", water_.volume(id),
      ", which is far too much for a support radius of ", water_.support(id),
      ". Check Mass, DensityArray and SupportRadius."));
  }

  template <Kernel Shape>
  void deposit(const Hit& hit, Reach& reach, Profile& profile) const
  {
    if (const double support = water_.support(hit.id); support != reach.support)
    {
      reach = reachFor(support);
    }
    const double fill = water_.volume(hit.id) * reach.kernelScale;
    if (fill * kernelShape<Shape>(0.0, 1.0) > kMostOwnFill)
    {
      refuseVolume(hit.id);
    }
    const double first = std::ceil((hit.height - reach.support) * inverseStep_);
    // These lengths are in support radii.
    const auto across = static_cast<float>(hit.squaredDistance * power<2>(reach.inverse));
    const auto start = static_cast<float>((first * step_ - hit.height) * reach.inverse);
    const auto step = static_cast<float>(step_ * reach.inverse);
    const auto scale = static_cast<float>(fill * kUnitsPerFill);
    const int samples = reach.samples;
    std::uint32_t* sums = profile.cover(static_cast<std::int64_t>(first), samples);
    for (int window = 0; window < samples; window += kWindow, sums += kWindow)
    {
#pragma GCC unroll 1
      for (int sample = 0; sample < kWindow; ++sample)
      {
        const float up = start + static_cast<float>(window + sample) * step;
        const float shape = kernelShape<Shape>(lesser(across + up * up, 1.0F), 1.0F);
        sums[sample] += static_cast<std::int32_t>(scale * shape);
      }
    }
  }

  const WaterView& water_;
  Edges axes_;
  Range supports_;
  double step_;
  double inverseStep_;
  std::vector<Position> places_;
  /// The places along `axes_`.
  std::vector<Position> feet_;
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

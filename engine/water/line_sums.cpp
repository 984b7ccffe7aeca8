#include "engine/water/line_sums.h"

#include "engine/water/shadow_grid.h"
#include "engine/water/vicinity.h"
#include "spindrift/detail/atomics.h"
#include "spindrift/detail/text.h"

#include <memory>

namespace spindrift::water
{
namespace
{

/// The samples that a particle of the smallest support radius can reach.
constexpr int kWindow = 2 * kSamplesPerSupport;
/// A particle that fills its own place this many times over has a wrong mass or density.
constexpr double kMostOwnFill = 16;
/// Keeps a sample's number within an integer.
constexpr double kFarthestSample = 1e15;
constexpr std::size_t kGroup = 256;

template <class T>
using Group = std::array<T, kGroup>;

struct Shadows
{
  explicit Shadows(const SampledLines& lines)
    : grid(boxesOf(lines))
  {
    for (const Position& place : lines.places)
    {
      feet.push_back({ dot(lines.axes[1], place), dot(lines.axes[2], place) });
    }
  }

  static std::vector<Bounds> boxesOf(const SampledLines& lines)
  {
    const Position margin{ 0, lines.reach, lines.axes[2] == Position{} ? 0 : lines.reach };
    std::vector<Bounds> boxes;
    for (const Position& place : lines.places)
    {
      const Position foot = coordinatesIn(lines.axes, place);
      boxes.push_back({ along(foot, -1, margin), along(foot, 1, margin) });
    }
    return boxes;
  }

  ShadowGrid grid;
  std::vector<std::array<double, 2>> feet;
};

/// One thread's sums. Particles and their hits on lines are taken in groups, by short loops without
/// branches, so that the scattered reads overlap and the arithmetic is vectorized.
class Sums
{
public:
  Sums(const WaterView& water, const SampledLines& lines, const Shadows& shadows)
    : profiles(lines.places.size())
    , water_(water)
    , lines_(lines)
    , shadows_(shadows)
  {
  }

  template <Kernel Shape>
  void add(const PointId* first, const PointId* last)
  {
    std::size_t count = 0;
    for (; first < last; ++first)
    {
      water_.prefetchVolume(*first);
      water_.forEachImage(water_.cloud().position(*first), lines_.reach,
        [&](const Position& image, bool /*isInBox*/)
        {
          near_.ids[count] = *first;
          for (std::size_t axis = 0; axis < 3; ++axis)
          {
            near_.at[axis][count] = image[axis];
          }
          if (++count == kGroup)
          {
            addGroup<Shape>(std::exchange(count, 0));
          }
        });
    }
    addGroup<Shape>(count);
  }

  std::vector<Profile> profiles;

private:
  struct Candidate
  {
    std::uint32_t particle;
    std::uint32_t line;
  };

  template <Kernel Shape>
  __attribute__((noinline)) void addGroup(std::size_t particles)
  {
    cpu::withFusingVectorsOf(
      cpu::vectorBytes(), [&](auto /*width*/) __attribute__((always_inline)) {
        const std::size_t candidates = findCandidates(particles);
        for (std::size_t first = 0; first < candidates; first += kGroup)
        {
          const std::size_t hits = keepHits(first, lesser(first + kGroup, candidates));
          weigh<Shape>(hits);
          deposit<Shape>(hits);
        }
      });
  }

  /// It also turns the positions into the lines' axes.
  std::size_t findCandidates(std::size_t particles)
  {
    Group<int> cells;
    const Edges axes = lines_.axes;
    auto& [x, y, z] = near_.at;
    for (std::size_t particle = 0; particle < particles; ++particle)
    {
      const Position at = coordinatesIn(axes, { x[particle], y[particle], z[particle] });
      x[particle] = at[0];
      y[particle] = at[1];
      z[particle] = at[2];
      cells[particle] = shadows_.grid.cellNearest(at);
    }
    std::size_t total = 0;
    for (std::size_t particle = 0; particle < particles; ++particle)
    {
      total += shadows_.grid.itemsIn(cells[particle]).size;
    }
    candidates_.resize(greater(candidates_.size(), total + ShadowGrid::kSpareItems));
    Candidate* next = candidates_.data();
    for (std::uint32_t particle = 0; particle < particles; ++particle)
    {
      const auto [lines, count, memory] = shadows_.grid.itemsIn(cells[particle]);
      std::size_t done = 0;
      do
      {
        for (std::size_t index = 0; index < ShadowGrid::kSpareItems; ++index)
        {
          next[done + index] = { particle, lines[done + index] };
        }
        done += ShadowGrid::kSpareItems;
      } while (done < count);
      next += count;
    }
    return total;
  }

  std::size_t keepHits(std::size_t begin, std::size_t end)
  {
    const double squaredReach = power<2>(lines_.reach);
    const double farthest = kFarthestSample * lines_.step;
    const auto* feet = shadows_.feet.data();
    const Candidate* candidates = candidates_.data();
    std::size_t count = 0;
    for (std::size_t index = begin; index < end; ++index)
    {
      const auto [particle, line] = candidates[index];
      const double height = near_.at[0][particle];
      const double squared = power<2>(near_.at[1][particle] - feet[line][0]) +
        power<2>(near_.at[2][particle] - feet[line][1]);
      hits_.ids[count] = near_.ids[particle];
      hits_.lines[count] = line;
      hits_.heights[count] = height;
      hits_.squaredDistances[count] = squared;
      count += std::size_t{ squared < squaredReach } & std::size_t{ std::fabs(height) < farthest };
    }
    return count;
  }

  template <Kernel Shape>
  void weigh(std::size_t hits)
  {
    Group<double> supports;
    Group<double> fills;
    double support = 0;
    double kernelScale = 0;
    for (std::size_t hit = 0; hit < hits; ++hit)
    {
      const PointId id = hits_.ids[hit];
      if (const double own = water_.support(id); own != support)
      {
        support = own;
        kernelScale = water_.kernelScale(support);
      }
      supports[hit] = support;
      fills[hit] = water_.volume(id) * kernelScale;
      if (fills[hit] * kernelShape<Shape>(0.0, 1.0) > kMostOwnFill)
      {
        refuseVolume(id);
      }
    }
    const double step = lines_.step;
    const double inverseStep = 1 / step;
    for (std::size_t hit = 0; hit < hits; ++hit)
    {
      const double inverse = 1 / supports[hit];
      const double first = std::ceil((hits_.heights[hit] - supports[hit]) * inverseStep);
      const double windows = std::ceil(supports[hit] * inverseStep / kSamplesPerSupport - 1e-9);
      terms_.first[hit] = first;
      terms_.samples[hit] = kWindow * static_cast<int>(greater(windows, 1.0));
      terms_.across[hit] = static_cast<float>(hits_.squaredDistances[hit] * inverse * inverse);
      terms_.start[hit] = static_cast<float>((first * step - hits_.heights[hit]) * inverse);
      terms_.step[hit] = static_cast<float>(step * inverse);
      terms_.scale[hit] = static_cast<float>(fills[hit] * kUnitsPerFill);
    }
  }

  template <Kernel Shape>
  void deposit(std::size_t hits)
  {
    // Consecutive hits add to overlapping samples, and each would wait for the stores of the last.
    constexpr std::size_t stride = 16;
    for (std::size_t first = 0; first < stride; ++first)
    {
      for (std::size_t hit = first; hit < hits; hit += stride)
      {
        const int samples = terms_.samples[hit];
        const float across = terms_.across[hit];
        const float start = terms_.start[hit];
        const float step = terms_.step[hit];
        const float scale = terms_.scale[hit];
        std::uint32_t* sums =
          profiles[hits_.lines[hit]].cover(static_cast<std::int64_t>(terms_.first[hit]), samples);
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
    }
  }

  [[noreturn]] __attribute__((noinline)) void refuseVolume(std::size_t id) const
  {
    throw Error(text("Point ", id, " has a volume of ", water_.volume(id),
      ", which is far too much for a support radius of ", water_.support(id),
      ". Check Mass, DensityArray and SupportRadius."));
  }

  const WaterView& water_;
  const SampledLines& lines_;
  const Shadows& shadows_;

  struct
  {
    Group<PointId> ids;
    std::array<Group<double>, 3> at;
  } near_{};

  std::vector<Candidate> candidates_;

  struct
  {
    Group<PointId> ids;
    Group<std::uint32_t> lines;
    Group<double> heights;
    Group<double> squaredDistances;
  } hits_{};

  /// The floats are in support radii, or in kUnitsPerFill.
  struct
  {
    Group<double> first;
    Group<int> samples;
    Group<float> across;
    Group<float> start;
    Group<float> step;
    Group<float> scale;
  } terms_{};
};

} // namespace

std::vector<Profile> sumOnLines(const WaterView& water, const SampledLines& lines)
{
  const Shadows shadows(lines);
  const Vicinity vicinity(
    water, hostSpan(lines.places), lines.reach, { Position{}, lines.axes[1], lines.axes[2] });
  std::vector<std::unique_ptr<Sums>> ofWorkers(cpu::Chunks::mostWorkers());
  cpu::Chunks(water.cloud().size, WaterView::kPointsPerChunk)
    .forEach(
      [&](std::size_t /*chunk*/, std::size_t begin, std::size_t end)
      {
        std::array<PointId, WaterView::kPointsPerChunk> nearby;
        PointId* last = nearby.data();
        forEachBatch(water, begin, end,
          [&](const Batch& batch) {
            vicinity.forEachIn(batch, [&](std::size_t id) { *last++ = static_cast<PointId>(id); });
          });
        std::unique_ptr<Sums>& sums = ofWorkers[cpu::workerIndex];
        if (!sums)
        {
          sums = std::make_unique<Sums>(water, lines, shadows);
        }
        withKernel(water.frame().kernel,
          [&](auto kernel) { sums->add<decltype(kernel)::value>(nearby.data(), last); });
      },
      water.progress());
  ofWorkers.erase(std::remove(ofWorkers.begin(), ofWorkers.end(), nullptr), ofWorkers.end());
  std::vector<Profile> profiles(lines.places.size());
  water.inChunks<char>(profiles.size(), 16,
    [&](char& /*nothing*/, std::size_t line)
    {
      for (const std::unique_ptr<Sums>& sums : ofWorkers)
      {
        const Profile& part = sums->profiles[line];
        profiles[line].add(part.first, part.sums.data(), part.sums.size());
      }
    });
  return profiles;
}

} // namespace spindrift::water

// The passes over all points take them in batches, whose loops the compiler can vectorize.
#pragma once

#include "cpu/buffer.h"
#include "cpu/sift.h"
#include "cpu/vector_width.h"
#include "engine/water/water_view.h"

namespace spindrift::water
{

/// Some consecutive points. Each place in a batch is a *lane*.
class Batch
{
public:
  static constexpr std::size_t kLanes = 128;

  template <class T>
  using Lanes = std::array<T, kLanes>;

  Batch(const WaterView& water, std::size_t first, std::size_t count)
    : water_(water)
    , first_(first)
    , count_(count)
  {
    if (const Role* roles = water.cloud().roles; roles != nullptr && count == kLanes)
    {
      std::copy_n(roles + first, kLanes, roles_.begin());
      return;
    }
    for (std::size_t lane = 0; lane < kLanes; ++lane)
    {
      roles_[lane] = lane < count ? water.cloud().givenRole(first + lane) : Role::Hidden;
    }
  }

  /// The processor's own prefetcher stops at each page, and falls behind between two batches.
  static void prefetch(const WaterView& water, std::size_t first)
  {
    constexpr std::size_t doublesPerLine = 8;
    const RealReader& coordinates = water.cloud().coordinates;
    const std::size_t step = coordinates.floats != nullptr ? 2 * doublesPerLine : doublesPerLine;
    const std::size_t end = 3 * lesser(first + kLanes, water.cloud().size);
    for (std::size_t index = 3 * first; index < end; index += step)
    {
      coordinates.prefetch(index);
    }
  }

  std::size_t idOf(std::size_t lane) const { return first_ + lane; }
  Role roleOf(std::size_t lane) const { return roles_[lane]; }

  /// valueOf(x, y, z) for each lane, in floats or doubles. They are wrapped into a periodic box.
  template <class ValueOf>
  auto map(const ValueOf valueOf) const
  {
    Lanes<decltype(valueOf(0.0, 0.0, 0.0))> values;
    const auto read = [&](const auto* at)
    {
      for (std::size_t lane = 0; lane < kLanes; ++lane)
      {
        values[lane] = valueOf(at[3 * lane], at[3 * lane + 1], at[3 * lane + 2]);
      }
    };
    const auto [floats, doubles] = water_.cloud().coordinates;
    if (count_ < kLanes || water_.isPeriodic())
    {
      read(wrappedCoordinates().data());
    }
    else
    {
      floats != nullptr ? read(floats + 3 * first_) : read(doubles + 3 * first_);
    }
    return values;
  }

  /// 0 for a point that is not fluid. Throws as WaterView::volume() does.
  Lanes<double> volumes() const
  {
    const Lanes<double> masses = valuesOf(water_.frame().masses);
    const Lanes<double> densities = valuesOf(water_.frame().densities);
    Lanes<double> volumes;
    std::int64_t faults = 0;
    for (std::size_t lane = 0; lane < kLanes; ++lane)
    {
      const double volume = masses[lane] / densities[lane];
      volumes[lane] = roles_[lane] == Role::Particle ? volume : 0;
      const double least = lesser(volume, masses[lane]);
      const double checked = roles_[lane] == Role::Particle ? least + 0 * volume : 1;
      faults += checked > 0 ? 0 : 1;
    }
    for (std::size_t lane = 0; faults > 0 && lane < kLanes; ++lane)
    {
      volumes[lane] = roles_[lane] == Role::Particle ? water_.volume(idOf(lane)) : 0;
    }
    return volumes;
  }

  /// Calls visit(lane) in order, for the lanes with this role whose flag is 1.
  template <class Visit>
  void forEach(Role role, Lanes<std::uint8_t> flags, const Visit& visit) const
  {
    for (std::size_t lane = 0; lane < kLanes; ++lane)
    {
      flags[lane] &= roles_[lane] == role ? 1 : 0;
    }
    for (std::size_t start = 0; start < kLanes; start += 64)
    {
      std::uint64_t bits = 0;
      for (std::size_t byte = 0; byte < 64; byte += 8)
      {
        // The product gathers eight flags in its top byte.
        std::uint64_t eight = 0;
        std::memcpy(&eight, &flags[start + byte], sizeof eight);
        bits |= eight * 0x0102040810204080U >> 56U << byte;
      }
      for (; bits != 0; bits &= bits - 1)
      {
        visit(start + lowestBit(bits));
      }
    }
  }

private:
  __attribute__((noinline)) std::array<double, 3 * kLanes> wrappedCoordinates() const
  {
    std::array<double, 3 * kLanes> coordinates{};
    for (std::size_t lane = 0; lane < count_; ++lane)
    {
      const Position position = water_.wrapped(water_.cloud().position(idOf(lane)));
      std::copy(position.begin(), position.end(), &coordinates[3 * lane]);
    }
    return coordinates;
  }

  Lanes<double> valuesOf(const ScaledValues& given) const
  {
    Lanes<double> values;
    values.fill(given.scale);
    const RealReader factors = readerOf(given.values);
    for (std::size_t lane = 0; factors && lane < count_; ++lane)
    {
      values[lane] *= factors[first_ + lane];
    }
    return values;
  }

  const WaterView& water_;
  std::size_t first_;
  std::size_t count_;
  Lanes<Role> roles_;
};

/// Calls visit(batch) for the points from `begin` to `end`, compiled for wide vectors.
template <class Visit>
void forEachBatch(const WaterView& water, std::size_t begin, std::size_t end, const Visit& visit)
{
  cpu::withVectorsOf(lesser<std::size_t>(cpu::vectorBytes(), 32),
    [&](auto /*width*/)
    {
      for (std::size_t first = begin; first < end; first += Batch::kLanes)
      {
        Batch::prefetch(water, first + 2 * Batch::kLanes);
        visit(Batch(water, first, lesser(Batch::kLanes, end - first)));
      }
    });
}

/// The results of resultOf(begin, end) for consecutive chunks of this rank's points.
template <class ResultOf>
auto ofChunks(const WaterView& water, const ResultOf& resultOf)
{
  const cpu::Chunks chunks(water.cloud().size, WaterView::kPointsPerChunk);
  std::vector<decltype(resultOf(0, 0))> results(chunks.count());
  chunks.forEach([&](std::size_t chunk, std::size_t begin, std::size_t end)
    { results[chunk] = resultOf(begin, end); },
    water.progress());
  return results;
}

/// Collective. The sum of resultOf(begin, end) over the chunks of all ranks.
template <class ResultOf>
auto sumOfChunks(const WaterView& water, const ResultOf& resultOf)
{
  const auto parts = ofChunks(water, resultOf);
  return water.frame().gather.sum(
    std::accumulate(parts.begin(), parts.end(), decltype(resultOf(0, 0)){}));
}

/// The ids, in ascending order, that select(batch, take) passes to take().
template <class Select>
cpu::Buffer<PointId> idsOf(const WaterView& water, const Select& select)
{
  const auto parts = ofChunks(water,
    [&](std::size_t begin, std::size_t end)
    {
      std::array<PointId, WaterView::kPointsPerChunk> found;
      PointId* next = found.data();
      forEachBatch(water, begin, end,
        [&](const Batch& batch)
        { select(batch, [&](std::size_t id) { *next++ = static_cast<PointId>(id); }); });
      return std::vector<PointId>(found.data(), next);
    });
  std::vector<std::size_t> starts{ 0 };
  for (const std::vector<PointId>& part : parts)
  {
    starts.push_back(starts.back() + part.size());
  }
  cpu::Buffer<PointId> ids(starts.back());
  water.inChunks<char>(parts.size(), 16,
    [&](char& /*nothing*/, std::size_t part)
    { std::copy(parts[part].begin(), parts[part].end(), ids.data() + starts[part]); });
  return ids;
}

} // namespace spindrift::water

// Sets of bricks, as hash tables that the cell sort builds. Their memory depends only on the number
// of bricks, and not on how far apart the bricks lie.
#pragma once

#include "core/analyses/mesh/lattice.h"
#include "core/search/cell_list.h"

namespace spindrift::mesh
{

/// Hashes bricks as a folded CellGrid hashes cells: a row of bricks gets consecutive buckets, and
/// the rows spread evenly over the table.
class BrickHash
{
public:
  explicit BrickHash(std::size_t buckets)
    : mask_((1U << lesser(keyBits(buckets), 30)) - 1)
    , strides_(foldingStrides(mask_ + 1))
  {
  }

  std::size_t buckets() const { return std::size_t{ mask_ } + 1; }

  SPINDRIFT_HD std::uint32_t operator()(const Brick& brick) const
  {
    return (static_cast<std::uint32_t>(brick[0]) +
             static_cast<std::uint32_t>(brick[1]) * strides_[0] +
             static_cast<std::uint32_t>(brick[2]) * strides_[1]) &
      mask_;
  }

private:
  std::uint32_t mask_;
  std::array<std::uint32_t, 2> strides_;
};

SPINDRIFT_HD bool isSameBrick(const Brick& a, const Brick& b)
{
  return a[0] == b[0] && a[1] == b[1] && a[2] == b[2];
}

template <class BrickOf>
struct BucketOf
{
  BrickHash hash;
  BrickOf brickOf;

  SPINDRIFT_HD std::uint32_t operator()(std::size_t index) const { return hash(brickOf(index)); }
};

/// values(indices[0]), values(indices[1]), ...
template <class Values>
struct Picked
{
  Values values;
  const PointId* indices;

  SPINDRIFT_HD auto operator()(std::size_t index) const { return values(indices[index]); }
};

/// Whether an entry is the first occurrence of its brick. The bricks must be sorted by bucket.
template <class BrickOf>
struct IsFirstOfItsKind
{
  BrickHash hash;
  BrickOf brickOf;

  SPINDRIFT_HD bool operator()(std::size_t index) const
  {
    const Brick brick = brickOf(index);
    while (index-- > 0)
    {
      const Brick earlier = brickOf(index);
      if (isSameBrick(earlier, brick) || hash(earlier) != hash(brick))
      {
        return !isSameBrick(earlier, brick);
      }
    }
    return true;
  }
};

/// Reads two arrays of bricks as if they were concatenated.
struct StoredBricks
{
  const Brick* first;
  std::size_t firstSize;
  const Brick* second = nullptr;

  SPINDRIFT_HD Brick operator()(std::size_t index) const
  {
    return index < firstSize ? first[index] : second[index - firstSize];
  }
};

/// Expands each brick into `count` consecutive bricks along an axis, starting with itself.
struct BricksFromEach
{
  const Brick* bricks;
  std::uint32_t count;
  int axis;
  LatticeAxis along;

  SPINDRIFT_HD Brick operator()(std::size_t index) const
  {
    const auto item = static_cast<std::uint32_t>(index);
    const Brick brick = bricks[item / count];
    const auto moved = [&](int other)
    { return other == axis ? along.wrapped(brick[other] + item % count) : brick[other]; };
    return { moved(0), moved(1), moved(2) };
  }
};

/// The memory that distinctBricks() needs for each input brick.
constexpr std::size_t kBytesPerOfferedBrick = 32;

/// The distinct bricks among brickOf(0) to brickOf(size - 1), in the same order on every run.
template <class Device, class BrickOf>
BufferOf<Device, Brick> distinctBricks(Device& device, std::size_t size, const BrickOf& brickOf)
{
  const BrickHash hash(size / 4);
  auto order = tabulate(device, size, Identity{});
  device.sortIntoCells(tabulate(device, size, BucketOf<BrickOf>{ hash, brickOf }), order,
    device.template allocate<Slot>(hash.buckets() + 1));
  using Sorted = Picked<BrickOf>;
  const Sorted sorted{ brickOf, order.data() };
  const auto firsts = selectCostly(device, size, IsFirstOfItsKind<Sorted>{ hash, sorted });
  return tabulate(device, firsts.size(), Picked<Sorted>{ sorted, firsts.data() });
}

constexpr PointId kNoBrick = -1;

struct BrickFinder
{
  BrickHash hash;
  const Slot* starts;
  const Brick* bricks;

  SPINDRIFT_HD PointId find(const Brick& brick) const
  {
    const std::uint32_t bucket = hash(brick);
    for (Slot slot = starts[bucket]; slot < starts[bucket + 1]; ++slot)
    {
      if (isSameBrick(bricks[slot], brick))
      {
        return static_cast<PointId>(slot);
      }
    }
    return kNoBrick;
  }
};

template <class Device>
class BrickSet
{
public:
  BrickSet(Device& device, const BufferOf<Device, Brick>& distinct)
    : hash_(distinct.size())
    , starts_(device.template allocate<Slot>(hash_.buckets() + 1))
  {
    const StoredBricks stored{ distinct.data(), distinct.size() };
    auto order = tabulate(device, distinct.size(), Identity{});
    device.sortIntoCells(
      tabulate(device, order.size(), BucketOf<StoredBricks>{ hash_, stored }), order, starts_);
    bricks_ = tabulate(device, order.size(), Picked<StoredBricks>{ stored, order.data() });
  }

  std::size_t size() const { return bricks_.size(); }
  const Brick* bricks() const { return bricks_.data(); }
  BrickFinder finder() const { return { hash_, starts_.data(), bricks_.data() }; }

private:
  BrickHash hash_;
  BufferOf<Device, Slot> starts_;
  BufferOf<Device, Brick> bricks_;
};

} // namespace spindrift::mesh

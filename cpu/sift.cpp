#include "cpu/sift.h"

// Highway compiles this file once per instruction set. A struct cannot hold the vectors of Arm's
// SVE or of RISC-V, whose size is unknown.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/sift.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace spindrift::cpu::HWY_NAMESPACE
{
namespace hn = hwy::HWY_NAMESPACE;

/// AVX-512 compresses a vector's lanes in one instruction. Other instruction sets look the
/// permutation up in a table.
constexpr bool kPacksLanes = HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3;

template <class Real>
constexpr std::size_t kLanes = (kPacksLanes ? kMostLanes : 8) * sizeof(float) / sizeof(Real);

template <class Real>
using Reals = hn::CappedTag<Real, kLanes<Real>>;

template <class Real>
using Integers = hn::RebindToSigned<Reals<Real>>;

/// Stores a whole vector that begins with the kept lanes.
template <class Real, class Tag>
HWY_INLINE void storeKept(
  Tag tag, hn::Vec<Tag> values, hn::Mask<Reals<Real>> kept, hn::TFromD<Tag>* target)
{
  if constexpr (kPacksLanes && sizeof(Real) == sizeof(std::int32_t))
  {
    hn::StoreU(hn::Compress(values, hn::RebindMask(tag, kept)), tag, target);
  }
  else if constexpr (kPacksLanes)
  {
    // For wider lanes Highway would copy its table (see keptLanes), so they move as two halves.
    const hn::Repartition<std::int32_t, Tag> words;
    const auto keptWords =
      hn::MaskFromVec(hn::BitCast(words, hn::VecFromMask(Reals<Real>(), kept)));
    hn::StoreU(hn::BitCast(tag, hn::Compress(hn::BitCast(words, values), keptWords)), tag, target);
  }
  else
  {
    alignas(64) static constexpr auto lanesOfMask =
      keptLanes<typename Sieve<Real>::Lane, kLanes<Real>>();
    std::array<std::uint8_t, 8> maskBytes{};
    hn::StoreMaskBits(Reals<Real>(), kept, maskBytes.data());
    const auto order = hn::Load(Integers<Real>(), lanesOfMask[maskBytes[0]].data());
    hn::StoreU(hn::TableLookupLanes(values, hn::IndicesFromVec(tag, order)), tag, target);
  }
}

/// The lower end of the DoubtfulBand with a `side` of -1, and the upper with 1.
template <class Real>
HWY_INLINE auto endOfBand(hn::Vec<Reals<Real>> squaredRadius, Real side)
{
  using Band = DoubtfulBand<Real>;
  const Reals<Real> reals;
  return hn::MulAdd(squaredRadius, hn::Set(reals, 1 + side * Band::kRelative),
    hn::Set(reals, side * Band::kAbsolute));
}

/// A lower bound on the magnitude of the exact rule's offset to the nearest periodic image.
template <class Real>
HWY_INLINE auto leastOffset(hn::Vec<Reals<Real>> offset, Real period, Real turnsPerLength)
{
  if (period < 0)
  {
    return offset;
  }
  const Reals<Real> reals;
  const auto length = hn::Set(reals, period);
  const auto turns = hn::Round(hn::Mul(offset, hn::Set(reals, turnsPerLength)));
  const auto wrapped = hn::Min(hn::Abs(hn::NegMulAdd(turns, length, offset)), length);
  // The rounding error, here and in the rule, is proportional to the offset. An overflow gives 0.
  const auto least = hn::NegMulAdd(
    hn::Abs(offset), hn::Set(reals, 16 * std::numeric_limits<Real>::epsilon()), wrapped);
  return hn::IfThenElseZero(hn::Gt(least, hn::Zero(reals)), least);
}

template <class Vector>
HWY_INLINE Vector squaredLengthOf(Vector dx, Vector dy, Vector dz)
{
  return hn::MulAdd(dz, dz, hn::MulAdd(dy, dy, hn::Mul(dx, dx)));
}

/// A lower bound on the exact rule's squared distance in a tilted box.
template <class Real, class Vector>
HWY_INLINE Vector leastSquaredInTilt(
  Vector dx, Vector dy, Vector dz, const RoundedPeriods<Real>& periods)
{
  const Reals<Real> reals;
  // Most runs of candidates lie on the query's own side of the box.
  if (const auto plain = squaredLengthOf(dx, dy, dz);
      hn::AllTrue(reals, hn::Lt(plain, hn::Set(reals, periods.squaredWithoutTurns))))
  {
    return plain;
  }
  const auto error = hn::Mul(
    hn::Add(hn::Abs(dx), hn::Add(hn::Abs(dy), hn::Abs(dz))), hn::Set(reals, periods.rounding));
  auto x = dx;
  auto y = dy;
  auto z = dz;
  auto mostLeft = hn::Zero(reals);
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    const auto& dual = periods.duals[axis];
    const auto& edge = periods.edges[axis];
    const auto turns = hn::MulAdd(dz, hn::Set(reals, dual[2]),
      hn::MulAdd(dy, hn::Set(reals, dual[1]), hn::Mul(dx, hn::Set(reals, dual[0]))));
    const auto whole = hn::Round(turns);
    x = hn::NegMulAdd(whole, hn::Set(reals, edge[0]), x);
    y = hn::NegMulAdd(whole, hn::Set(reals, edge[1]), y);
    z = hn::NegMulAdd(whole, hn::Set(reals, edge[2]), z);
    mostLeft = hn::Max(mostLeft,
      hn::MulAdd(error, hn::Set(reals, periods.inverse[axis]), hn::Abs(hn::Sub(turns, whole))));
  }
  // Near half a turn, the exact rule may choose another image. An overflow gives 0 too.
  const auto isSameImage = hn::Lt(mostLeft, hn::Set(reals, Real(0.499)));
  const auto leastOf = [&](Vector offset) HWY_ATTR
  {
    const auto least = hn::Sub(hn::Abs(offset), error);
    return hn::IfThenElseZero(hn::And(isSameImage, hn::Gt(least, hn::Zero(reals))), least);
  };
  return squaredLengthOf(leastOf(x), leastOf(y), leastOf(z));
}

template <class Real>
HWY_INLINE auto loadIds(const PointId* ids)
{
  const auto narrow = hn::LoadU(hn::Rebind<PointId, Reals<Real>>(), ids);
  if constexpr (sizeof(Real) == sizeof(PointId))
  {
    return narrow;
  }
  else
  {
    return hn::PromoteTo(Integers<Real>(), narrow);
  }
}

template <Sifting What, class Real>
HWY_INLINE void padSurvivors(Sieve<Real>& sieve, std::size_t count)
{
  std::fill_n(sieve.squaredDistances.data() + count, kMostLanes, 0);
  if constexpr (What >= Sifting::Slots)
  {
    std::fill_n(sieve.slots.data() + count, kMostLanes, 0);
  }
  for (std::size_t axis = 0; What == Sifting::Offsets && axis < 3; ++axis)
  {
    std::fill_n(sieve.offsets[axis].data() + count, kMostLanes, 0);
  }
}

/// One SIMD vector of candidates.
template <class Real>
struct Candidates
{
  hn::Vec<Reals<Real>> x;
  hn::Vec<Reals<Real>> y;
  hn::Vec<Reals<Real>> z;
  hn::Vec<Reals<Real>> sizes;
  hn::Vec<Integers<Real>> ids;
  hn::Vec<Integers<Real>> slots;
};

/// Calls take(candidates, mask), where mask(m) is m without the lanes that are beyond the run.
template <bool Contact, class Real, class Take>
HWY_INLINE void forEachInRuns(
  const CellListView<Points<Real>>& sources, const Sieve<Real>& sieve, const Take& take)
{
  const Reals<Real> reals;
  const Integers<Real> integers;
  using Lane = typename Sieve<Real>::Lane;
  const Points<Real> points = sources.points;
  const Real* sizes = sources.sizes;
  for (std::size_t run = 0, runs = sieve.runCount; run < runs; ++run)
  {
    const std::size_t end = sieve.runs[run].end;
    for (std::size_t slot = sieve.runs[run].begin; slot < end; slot += hn::Lanes(reals))
    {
      const auto isInRun = hn::RebindMask(
        reals, hn::Lt(hn::Iota(integers, 0), hn::Set(integers, static_cast<Lane>(end - slot))));
      take(Candidates<Real>{ hn::LoadU(reals, points.x + slot), hn::LoadU(reals, points.y + slot),
             hn::LoadU(reals, points.z + slot),
             Contact ? hn::LoadU(reals, sizes + slot) : hn::Zero(reals),
             loadIds<Real>(points.ids + slot),
             hn::Add(hn::Iota(integers, 0), hn::Set(integers, static_cast<Lane>(slot))) },
        [&](auto mask) HWY_ATTR { return hn::And(mask, isInRun); });
    }
  }
}

template <bool Contact, class Real, class Take>
HWY_INLINE void forEachInTile(const Tile<Real>& tile, const Take& take)
{
  const Reals<Real> reals;
  const Integers<Real> integers;
  const auto& [x, y, z] = tile.coordinates;
  for (std::size_t index = 0, size = tile.size; index < size; index += hn::Lanes(reals))
  {
    take(Candidates<Real>{ hn::Load(reals, x.data() + index), hn::Load(reals, y.data() + index),
           hn::Load(reals, z.data() + index),
           Contact ? hn::Load(reals, tile.sizes.data() + index) : hn::Zero(reals),
           hn::Load(integers, tile.ids.data() + index),
           hn::Load(integers, tile.slots.data() + index) },
      [](auto mask) HWY_ATTR { return mask; });
  }
}

template <Tiling What, class Real>
bool fillTile(const CellListView<Points<Real>>& sources, const QueryBox<Real>& givenBox,
  const Sieve<Real>& sieve, Tile<Real>& tile)
{
  const Reals<Real> reals;
  const Integers<Real> integers;
  constexpr bool contact = What == Tiling::Spheres;
  const QueryBox<Real> box = givenBox;
  // It rounds as a query's own offset does, so it is never the larger one.
  const auto gapTo = [&](auto values, std::size_t axis) HWY_ATTR
  {
    const auto nearest =
      hn::Min(hn::Max(values, hn::Set(reals, box.lower[axis])), hn::Set(reals, box.upper[axis]));
    return hn::Sub(nearest, values);
  };
  std::size_t count = 0;
  forEachInRuns<contact>(sources, sieve,
    [&](const Candidates<Real>& some, const auto& inRun) HWY_ATTR
    {
      const auto squared = squaredLengthOf(gapTo(some.x, 0), gapTo(some.y, 1), gapTo(some.z, 2));
      const auto size = hn::Set(reals, box.size);
      const auto radius = contact ? hn::Add(size, some.sizes) : size;
      const auto kept = inRun(hn::Le(squared, endOfBand<Real>(hn::Mul(radius, radius), 1)));
      const std::size_t place = lesser(count, tuning::kCandidatesPerSift);
      if constexpr (What != Tiling::Slots)
      {
        storeKept<Real>(reals, some.x, kept, tile.coordinates[0].data() + place);
        storeKept<Real>(reals, some.y, kept, tile.coordinates[1].data() + place);
        storeKept<Real>(reals, some.z, kept, tile.coordinates[2].data() + place);
        storeKept<Real>(integers, some.ids, kept, tile.ids.data() + place);
      }
      if constexpr (contact)
      {
        storeKept<Real>(reals, some.sizes, kept, tile.sizes.data() + place);
      }
      storeKept<Real>(integers, some.slots, kept, tile.slots.data() + place);
      count += hn::CountTrue(reals, kept);
    });
  if (count > tuning::kCandidatesPerSift)
  {
    return false;
  }
  tile.size = count;
  std::fill_n(
    tile.coordinates[0].data() + count, kMostLanes, std::numeric_limits<Real>::quiet_NaN());
  return true;
}

enum class From
{
  Tile,
  Runs,
  RunsWithImages,
  RunsInTiltedBox
};

template <Sifting What, bool Contact, From Where, class Real>
HWY_NOINLINE std::size_t siftFrom(const SiftQuery<Real>& query, Sieve<Real>& sieve)
{
  constexpr bool wraps = Where >= From::RunsWithImages;
  const Reals<Real> reals;
  const Integers<Real> integers;
  const auto x = hn::Set(reals, query.point.x);
  const auto y = hn::Set(reals, query.point.y);
  const auto z = hn::Set(reals, query.point.z);
  const auto size = hn::Set(reals, query.size);
  const auto self = hn::Set(integers, query.self);
  const auto idsAbove = hn::Set(integers, query.idsAbove);
  const auto slotsAbove =
    hn::Set(integers, static_cast<typename Sieve<Real>::Lane>(query.slotsAbove));
  const RoundedPeriods<Real> periods = wraps ? *query.periods : RoundedPeriods<Real>();

  std::size_t count = 0;
  auto countsAbove = hn::Zero(integers);
  // The farthest survivor's squared distance. Under Contact, relative to the start of its band.
  auto farthest = hn::Set(reals, -std::numeric_limits<Real>::infinity());
  const auto take = [&](const Candidates<Real>& some, const auto& inRun) HWY_ATTR
  {
    const auto dx = hn::Sub(x, some.x);
    const auto dy = hn::Sub(y, some.y);
    const auto dz = hn::Sub(z, some.z);
    const auto squared = squaredLengthOf(dx, dy, dz);
    const auto least = !wraps ? squared
      : Where == From::RunsInTiltedBox
      ? leastSquaredInTilt(dx, dy, dz, periods)
      : squaredLengthOf(leastOffset(dx, periods.length[0], periods.inverse[0]),
          leastOffset(dy, periods.length[1], periods.inverse[1]),
          leastOffset(dz, periods.length[2], periods.inverse[2]));
    const auto radius = Contact ? hn::Add(size, some.sizes) : size;
    const auto squaredRadius = hn::Mul(radius, radius);
    auto kept = inRun(hn::Le(least, endOfBand<Real>(squaredRadius, 1)));
    const auto isAbove = hn::RebindMask(reals, hn::Gt(some.ids, idsAbove));
    if constexpr (What != Sifting::Candidates)
    {
      kept = hn::And(kept, hn::RebindMask(reals, hn::Ne(some.ids, self)));
      if constexpr (Where == From::Tile && What <= Sifting::Ids)
      {
        kept = hn::And(kept, hn::RebindMask(reals, hn::Gt(some.slots, slotsAbove)));
      }
      if constexpr (What == Sifting::Ids)
      {
        kept = hn::And(kept, isAbove);
      }
      const auto beyond = Contact ? hn::Sub(squared, endOfBand<Real>(squaredRadius, -1)) : squared;
      farthest = hn::IfThenElse(kept, hn::Max(farthest, beyond), farthest);
    }

    if constexpr (What == Sifting::Counts)
    {
      countsAbove = hn::IfThenElse(hn::RebindMask(integers, hn::And(kept, isAbove)),
        hn::Add(countsAbove, hn::Set(integers, 1)), countsAbove);
    }
    else if constexpr (What == Sifting::Ids)
    {
      storeKept<Real>(integers, some.ids, kept, sieve.slots.data() + count);
    }
    else
    {
      storeKept<Real>(reals, squared, kept, sieve.squaredDistances.data() + count);
    }
    if constexpr (What == Sifting::Candidates || What >= Sifting::Slots)
    {
      storeKept<Real>(integers, some.slots, kept, sieve.slots.data() + count);
    }
    if constexpr (What == Sifting::Offsets)
    {
      storeKept<Real>(reals, dx, kept, sieve.offsets[0].data() + count);
      storeKept<Real>(reals, dy, kept, sieve.offsets[1].data() + count);
      storeKept<Real>(reals, dz, kept, sieve.offsets[2].data() + count);
    }
    count += hn::CountTrue(reals, kept);
  };
  if constexpr (Where == From::Tile)
  {
    forEachInTile<Contact>(*query.tile, take);
  }
  else
  {
    forEachInRuns<Contact>(query.sources, sieve, take);
  }

  if constexpr (What >= Sifting::SquaredDistances)
  {
    padSurvivors<What>(sieve, count);
  }
  else if constexpr (What == Sifting::Counts)
  {
    sieve.above = hn::GetLane(hn::SumOfLanes(integers, countsAbove));
  }
  const auto doubtBegins = Contact ? hn::Zero(reals) : endOfBand<Real>(hn::Mul(size, size), -1);
  return What == Sifting::Candidates || hn::AllFalse(reals, hn::Ge(farthest, doubtBegins))
    ? count
    : kInDoubt;
}

template <Sifting What, bool Contact, class Real>
std::size_t sift(const SiftQuery<Real>& query, Sieve<Real>& sieve)
{
  if constexpr (What == Sifting::Candidates)
  {
    if (query.periods != nullptr)
    {
      return query.periods->isTilted ? siftFrom<What, Contact, From::RunsInTiltedBox>(query, sieve)
                                     : siftFrom<What, Contact, From::RunsWithImages>(query, sieve);
    }
  }
  return query.tile != nullptr ? siftFrom<What, Contact, From::Tile>(query, sieve)
                               : siftFrom<What, Contact, From::Runs>(query, sieve);
}

template <class Real>
Sift<Real> chooseSift(Sifting sifting, bool contact)
{
  switch (sifting)
  {
    case Sifting::Counts:
      return contact ? sift<Sifting::Counts, true, Real> : sift<Sifting::Counts, false, Real>;
    case Sifting::Ids:
      return contact ? sift<Sifting::Ids, true, Real> : sift<Sifting::Ids, false, Real>;
    case Sifting::SquaredDistances:
      return sift<Sifting::SquaredDistances, false, Real>;
    case Sifting::Slots:
      return sift<Sifting::Slots, false, Real>;
    case Sifting::Offsets:
      return sift<Sifting::Offsets, false, Real>;
    default:
      return contact ? sift<Sifting::Candidates, true, Real>
                     : sift<Sifting::Candidates, false, Real>;
  }
}

Sift<float> chooseForFloats(Sifting sifting, bool contact)
{
  return chooseSift<float>(sifting, contact);
}

Sift<double> chooseForDoubles(Sifting sifting, bool contact)
{
  return chooseSift<double>(sifting, contact);
}

template <class Real>
FillTile<Real> chooseFill(Tiling tiling)
{
  return tiling == Tiling::Slots ? fillTile<Tiling::Slots, Real>
    : tiling == Tiling::Points   ? fillTile<Tiling::Points, Real>
                                 : fillTile<Tiling::Spheres, Real>;
}

FillTile<float> chooseFillForFloats(Tiling tiling)
{
  return chooseFill<float>(tiling);
}

FillTile<double> chooseFillForDoubles(Tiling tiling)
{
  return chooseFill<double>(tiling);
}

std::size_t bytesOfVector()
{
  return hn::Lanes(hn::ScalableTag<std::uint8_t>());
}

} // namespace spindrift::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace spindrift::cpu
{

HWY_EXPORT(chooseForFloats);
HWY_EXPORT(chooseForDoubles);
HWY_EXPORT(chooseFillForFloats);
HWY_EXPORT(chooseFillForDoubles);
HWY_EXPORT(bytesOfVector);

template <>
Sift<float> bestSift(Sifting sifting, bool contact)
{
  return HWY_DYNAMIC_DISPATCH(chooseForFloats)(sifting, contact);
}

template <>
Sift<double> bestSift(Sifting sifting, bool contact)
{
  return HWY_DYNAMIC_DISPATCH(chooseForDoubles)(sifting, contact);
}

template <>
FillTile<float> bestFillTile(Tiling tiling)
{
  return HWY_DYNAMIC_DISPATCH(chooseFillForFloats)(tiling);
}

template <>
FillTile<double> bestFillTile(Tiling tiling)
{
  return HWY_DYNAMIC_DISPATCH(chooseFillForDoubles)(tiling);
}

std::size_t vectorBytes()
{
  return HWY_DYNAMIC_DISPATCH(bytesOfVector)();
}

} // namespace spindrift::cpu
#endif

#include "cpu/sift.h"

// Highway compiles this file once per instruction set.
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
  if constexpr (kPacksLanes)
  {
    hn::StoreU(hn::Compress(values, hn::RebindMask(tag, kept)), tag, target);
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

/// Calls take(firstSlot, squaredDistances, squaredRadii, mayBeNeighbor) for each vector of
/// candidates.
template <bool Contact, bool Wraps, class Real, class Take>
HWY_INLINE void forEachVector(
  const SiftQuery<Real>& query, const Sieve<Real>& sieve, const Take& take)
{
  const Reals<Real> reals;
  const Integers<Real> integers;
  using Lane = typename Sieve<Real>::Lane;
  const Points<Real> points = query.sources.points;
  const Real* sizes = query.sources.sizes;
  const auto x = hn::Set(reals, query.point.x);
  const auto y = hn::Set(reals, query.point.y);
  const auto z = hn::Set(reals, query.point.z);
  const auto size = hn::Set(reals, query.size);
  const RoundedPeriods<Real> periods = Wraps ? *query.periods : RoundedPeriods<Real>();
  for (std::size_t run = 0, runs = sieve.runCount; run < runs; ++run)
  {
    const std::size_t end = sieve.runs[run].end;
    for (std::size_t slot = sieve.runs[run].begin; slot < end; slot += hn::Lanes(reals))
    {
      const auto dx = hn::Sub(x, hn::LoadU(reals, points.x + slot));
      const auto dy = hn::Sub(y, hn::LoadU(reals, points.y + slot));
      const auto dz = hn::Sub(z, hn::LoadU(reals, points.z + slot));
      const auto squared = squaredLengthOf(dx, dy, dz);
      const auto least = !Wraps
        ? squared
        : squaredLengthOf(leastOffset(dx, periods.length[0], periods.inverse[0]),
            leastOffset(dy, periods.length[1], periods.inverse[1]),
            leastOffset(dz, periods.length[2], periods.inverse[2]));
      const auto radius = Contact ? hn::Add(size, hn::LoadU(reals, sizes + slot)) : size;
      const auto squaredRadius = hn::Mul(radius, radius);
      const auto isCandidate =
        hn::Lt(hn::Iota(integers, 0), hn::Set(integers, static_cast<Lane>(end - slot)));
      take(slot, squared, squaredRadius,
        hn::And(
          hn::RebindMask(reals, isCandidate), hn::Le(least, endOfBand<Real>(squaredRadius, 1))));
    }
  }
}

template <bool Contact, bool Wraps, class Real>
std::size_t siftRuns(const SiftQuery<Real>& query, Sieve<Real>& sieve)
{
  const Reals<Real> reals;
  const Integers<Real> integers;
  std::size_t count = 0;
  forEachVector<Contact, Wraps>(query, sieve,
    [&](std::size_t slot, auto squared, auto /*squaredRadius*/, auto kept) HWY_ATTR
    {
      const auto slots = hn::Add(
        hn::Iota(integers, 0), hn::Set(integers, static_cast<typename Sieve<Real>::Lane>(slot)));
      storeKept<Real>(reals, squared, kept, sieve.squaredDistances.data() + count);
      storeKept<Real>(integers, slots, kept, sieve.slots.data() + count);
      count += hn::CountTrue(reals, kept);
    });
  return count;
}

template <bool Contact, class Real>
std::size_t siftRunsForIds(const SiftQuery<Real>& query, IdFilter filter, Sieve<Real>& sieve)
{
  const Reals<Real> reals;
  const Integers<Real> integers;
  const PointId* sourceIds = query.sources.points.ids;
  std::size_t count = 0;
  auto inDoubt = hn::FirstN(reals, 0);
  forEachVector<Contact, false>(query, sieve,
    [&](std::size_t slot, auto squared, auto squaredRadius, auto mayBeNeighbor) HWY_ATTR
    {
      const auto narrowIds = hn::LoadU(hn::Rebind<PointId, Reals<Real>>(), sourceIds + slot);
      hn::Vec<Integers<Real>> ids;
      if constexpr (sizeof(Real) == sizeof(PointId))
      {
        ids = narrowIds;
      }
      else
      {
        ids = hn::PromoteTo(integers, narrowIds);
      }
      const auto isWanted = hn::AndNot(
        hn::Eq(ids, hn::Set(integers, filter.self)), hn::Gt(ids, hn::Set(integers, filter.above)));
      const auto kept = hn::And(mayBeNeighbor, hn::RebindMask(reals, isWanted));
      inDoubt = hn::Or(inDoubt, hn::And(kept, hn::Ge(squared, endOfBand<Real>(squaredRadius, -1))));
      storeKept<Real>(integers, ids, kept, sieve.slots.data() + count);
      count += hn::CountTrue(reals, kept);
    });
  return hn::AllFalse(reals, inDoubt) ? count : kInDoubt;
}

template <class Real>
std::size_t siftAny(const SiftQuery<Real>& query, const IdFilter* filter, Sieve<Real>& sieve)
{
  const bool contact = query.sources.sizes != nullptr;
  if (filter != nullptr)
  {
    return contact ? siftRunsForIds<true>(query, *filter, sieve)
                   : siftRunsForIds<false>(query, *filter, sieve);
  }
  if (query.periods != nullptr)
  {
    return contact ? siftRuns<true, true>(query, sieve) : siftRuns<false, true>(query, sieve);
  }
  return contact ? siftRuns<true, false>(query, sieve) : siftRuns<false, false>(query, sieve);
}

std::size_t siftFloats(const SiftQuery<float>& query, const IdFilter* filter, Sieve<float>& sieve)
{
  return siftAny(query, filter, sieve);
}

std::size_t siftDoubles(
  const SiftQuery<double>& query, const IdFilter* filter, Sieve<double>& sieve)
{
  return siftAny(query, filter, sieve);
}

} // namespace spindrift::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace spindrift::cpu
{

HWY_EXPORT(siftFloats);
HWY_EXPORT(siftDoubles);

template <>
Sift<float> bestSift()
{
  return HWY_DYNAMIC_DISPATCH(siftFloats);
}

template <>
Sift<double> bestSift()
{
  return HWY_DYNAMIC_DISPATCH(siftDoubles);
}

} // namespace spindrift::cpu
#endif

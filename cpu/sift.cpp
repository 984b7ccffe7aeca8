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

template <bool Contact, class Real>
std::size_t siftRuns(const CellListView<Points<Real>>& sources, const SortedPoint<Real>& query,
  Real querySize, Sieve<Real>& sieve)
{
  using Lane = typename Sieve<Real>::Lane;
  using Band = DoubtfulBand<Real>;
  constexpr std::size_t mostLanes = kMostLanes * sizeof(float) / sizeof(Real);
  alignas(64) static constexpr auto lanesOfMask = keptLanes<Lane, mostLanes>();
  const hn::CappedTag<Real, mostLanes> reals;
  const hn::RebindToSigned<decltype(reals)> slots;
  const std::size_t lanes = hn::Lanes(reals);

  const Points<Real> points = sources.points;
  const Real* sizes = sources.sizes;
  const auto x = hn::Set(reals, query.x);
  const auto y = hn::Set(reals, query.y);
  const auto z = hn::Set(reals, query.z);
  auto upper = hn::Set(reals, Band(querySize).upper);

  Real* keptDistances = sieve.squaredDistances.data();
  Lane* keptSlots = sieve.slots.data();
  std::size_t kept = 0;
  for (std::size_t run = 0; run < sieve.runCount; ++run)
  {
    const std::size_t end = sieve.runs[run].end;
    for (std::size_t slot = sieve.runs[run].begin; slot < end; slot += lanes)
    {
      const auto dx = hn::Sub(x, hn::LoadU(reals, points.x + slot));
      const auto dy = hn::Sub(y, hn::LoadU(reals, points.y + slot));
      const auto dz = hn::Sub(z, hn::LoadU(reals, points.z + slot));
      const auto squared = hn::MulAdd(dz, dz, hn::MulAdd(dy, dy, hn::Mul(dx, dx)));
      if constexpr (Contact)
      {
        const auto radius = hn::Add(hn::Set(reals, querySize), hn::LoadU(reals, sizes + slot));
        upper = hn::MulAdd(hn::Mul(radius, radius), hn::Set(reals, 1 + Band::kRelative),
          hn::Set(reals, Band::kAbsolute));
      }
      std::array<std::uint8_t, 8> maskBytes{};
      hn::StoreMaskBits(reals, hn::Le(squared, upper), maskBytes.data());
      const std::size_t mask = maskBytes[0] & ((1U << lesser(end - slot, lanes)) - 1);
      const auto order = hn::Load(slots, lanesOfMask[mask].data());
      hn::StoreU(hn::TableLookupLanes(squared, hn::IndicesFromVec(reals, order)), reals,
        keptDistances + kept);
      hn::StoreU(hn::Add(order, hn::Set(slots, static_cast<Lane>(slot))), slots, keptSlots + kept);
      kept += hwy::PopCount(mask);
    }
  }
  return kept;
}

std::size_t siftFloats(const CellListView<Points<float>>& sources, const SortedPoint<float>& query,
  float querySize, Sieve<float>& sieve)
{
  return sources.sizes != nullptr ? siftRuns<true>(sources, query, querySize, sieve)
                                  : siftRuns<false>(sources, query, querySize, sieve);
}

std::size_t siftDoubles(const CellListView<Points<double>>& sources,
  const SortedPoint<double>& query, double querySize, Sieve<double>& sieve)
{
  return sources.sizes != nullptr ? siftRuns<true>(sources, query, querySize, sieve)
                                  : siftRuns<false>(sources, query, querySize, sieve);
}

} // namespace spindrift::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace spindrift::cpu
{

HWY_EXPORT(siftFloats);
HWY_EXPORT(siftDoubles);

std::size_t sift(const CellListView<Points<float>>& sources, const SortedPoint<float>& query,
  float querySize, Sieve<float>& sieve)
{
  return HWY_DYNAMIC_DISPATCH(siftFloats)(sources, query, querySize, sieve);
}

std::size_t sift(const CellListView<Points<double>>& sources, const SortedPoint<double>& query,
  double querySize, Sieve<double>& sieve)
{
  return HWY_DYNAMIC_DISPATCH(siftDoubles)(sources, query, querySize, sieve);
}

} // namespace spindrift::cpu
#endif

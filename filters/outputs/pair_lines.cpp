#include "filters/outputs/pair_lines.h"

#include "engine/host/background.h"
#include "spindrift/detail/cloud_view.h"
#include "spindrift/detail/periods.h"

#include <vtkCellArray.h>
#include <vtkCellData.h>
#include <vtkPolyData.h>

#include <algorithm>
#include <cstring>

namespace spindrift::filters
{
namespace
{

DataArray sharedEnds(vtkDataArray* pairIds)
{
  DataArray ends = newArray(VTK_TYPE_INT32, nullptr, 0);
  ends->ShallowCopy(pairIds);
  ends->SetNumberOfComponents(1);
  return ends;
}

DataArray widenedEnds(vtkDataArray* pairIds)
{
  const Span<PointId> narrow = spanOf<PointId>(pairIds);
  DataArray ends = newArray(VTK_TYPE_INT64, nullptr, narrow.size);
  vtkTypeInt64* wide = spanOf<vtkTypeInt64>(ends).data;
  inParallel(narrow.size,
    [&](std::size_t begin, std::size_t end)
    { std::copy(narrow.data + begin, narrow.data + end, wide + begin); });
  return ends;
}

/// Recycled memory mostly holds the last frame's zeros, and reading those is quicker than writing.
void clear(const Span<Shift>& shifts, std::size_t begin, std::size_t end)
{
  static constexpr std::array<Shift, 16> zeros{};
  for (end = std::min(end, shifts.size); begin < end; begin += zeros.size())
  {
    const std::size_t bytes = std::min(end - begin, zeros.size()) * sizeof(Shift);
    if (std::memcmp(shifts.data + begin, zeros.data(), bytes) != 0)
    {
      std::memset(shifts.data + begin, 0, bytes);
    }
  }
}

/// `end` if there is none.
std::size_t firstSet(const std::uint8_t* flags, std::size_t begin, std::size_t end)
{
  if (begin < end && flags[begin] != 0)
  {
    return begin;
  }
  const void* found = std::memchr(flags + begin, 1, end - begin);
  return found != nullptr ? static_cast<const std::uint8_t*>(found) - flags : end;
}

} // namespace

std::size_t PairLines::Contents::bytes() const
{
  const std::size_t real = realType == VTK_FLOAT ? sizeof(float) : sizeof(double);
  const std::size_t line = needWideLines() ? 3 * sizeof(vtkTypeInt64) : sizeof(vtkTypeInt32);
  return pairs *
    (sizeof(Pair) + line + (distances ? real : 0) + (overlaps ? real : 0) + (crossings ? 1 : 0) +
      (shifts != Shifts::None ? sizeof(Shift) : 0));
}

PairLines::PairLines(const Contents& contents)
  : contents_(contents)
  , ends_(newArray(VTK_TYPE_INT32, "PairIds", contents.pairs, 2))
  , pairIds_(ends_)
  , distances_(
      contents.distances ? newArray(contents.realType, "Distance", contents.pairs) : nullptr)
  , overlaps_(contents.overlaps ? newArray(contents.realType, "Overlap", contents.pairs) : nullptr)
  , crossings_(
      contents.crossings ? newArray(VTK_UNSIGNED_CHAR, "CrossesBoundary", contents.pairs) : nullptr)
  , shifts_(contents.shifts != Shifts::None ? newArray(VTK_TYPE_INT32, "Shift", contents.pairs, 3)
                                            : nullptr)
{
}

PairOutputs PairLines::outputs() const
{
  static_assert(sizeof(Pair) == 2 * sizeof(PointId));
  return { hostSpan(reinterpret_cast<Pair*>(spanOf<PointId>(ends_).data), contents_.pairs),
    realOutput(distances_), realOutput(overlaps_), spanOf<std::uint8_t>(crossings_),
    contents_.shifts == Shifts::OfEveryImage ? shifts() : Span<Shift>() };
}

Span<Shift> PairLines::shifts() const
{
  return hostSpan(
    reinterpret_cast<Shift*>(spanOf<std::int32_t>(shifts_).data), shifts_ ? contents_.pairs : 0);
}

void PairLines::prepareDuring(const std::function<void()>& work)
{
  if (contents_.needWideLines())
  {
    work();
    return;
  }
  offsets_ = newArray(VTK_TYPE_INT32, nullptr, contents_.pairs + 1);
  const Span<vtkTypeInt32> offsets = spanOf<vtkTypeInt32>(offsets_);
  const Span<Shift> cleared = contents_.shifts == Shifts::OfNearestImage ? shifts() : Span<Shift>();
  inBackgroundOf(work, offsets.size,
    [&](std::size_t begin, std::size_t end)
    {
      setEvenOffsets(offsets.data, begin, end, 2);
      clear(cleared, begin, end);
    });
}

void PairLines::findShifts(vtkDataArray* coordinates, const PeriodicBox& box)
{
  if (contents_.shifts != Shifts::OfNearestImage)
  {
    return;
  }
  const Periods periods(box);
  const CloudView cloud = viewOf(Cloud{ realInput(coordinates), {} });
  const Pair* pairs = outputs().pairs.data;
  const std::uint8_t* crossings = outputs().crossesBoundary.data;
  const Span<Shift> all = shifts();
  inParallel(all.size,
    [&](std::size_t begin, std::size_t end)
    {
      if (!offsets_)
      {
        clear(all, begin, end);
      }
      // Each step announces the scattered reads of the next.
      std::array<std::size_t, 256> crossing;
      while (begin < end)
      {
        std::size_t count = 0;
        for (; count < crossing.size() && (begin = firstSet(crossings, begin, end)) < end; ++begin)
        {
          crossing[count++] = begin;
          __builtin_prefetch(pairs + begin);
        }
        std::for_each_n(crossing.begin(), count,
          [&](std::size_t index)
          {
            cloud.coordinates.prefetch(3 * static_cast<std::size_t>(pairs[index].first));
            cloud.coordinates.prefetch(3 * static_cast<std::size_t>(pairs[index].second));
            __builtin_prefetch(all.data + index, 1);
          });
        std::for_each_n(crossing.begin(), count,
          [&](std::size_t index)
          {
            const Position turns = periods.nearestTurns(
              difference(cloud.position(pairs[index].first), cloud.position(pairs[index].second)));
            std::copy(turns.begin(), turns.end(), all.data[index].begin());
          });
      }
    });
}

void PairLines::keepOwn(std::size_t owned, vtkDataArray* globalIds)
{
  const DataArray wideIds = converted(globalIds, VTK_TYPE_INT64);
  const vtkTypeInt64* ids = spanOf<vtkTypeInt64>(wideIds).data;
  Pair* pairs = outputs().pairs.data;
  Shift* shifts = this->shifts().data;
  std::size_t kept = 0;
  for (std::size_t index = 0; index < contents_.pairs; ++index)
  {
    checkAbort(index);
    const auto [first, second] = pairs[index];
    const bool isInOrder = ids[first] <= ids[second];
    pairs[kept] = isInOrder ? Pair{ first, second } : Pair{ second, first };
    if (static_cast<std::size_t>(pairs[kept].first) < owned)
    {
      for (vtkDataArray* array : { distances_.Get(), overlaps_.Get(), crossings_.Get() })
      {
        if (array != nullptr)
        {
          array->SetTuple(static_cast<vtkIdType>(kept), static_cast<vtkIdType>(index), array);
        }
      }
      for (std::size_t axis = 0; shifts != nullptr && axis < 3; ++axis)
      {
        shifts[kept][axis] = isInOrder ? shifts[index][axis] : -shifts[index][axis];
      }
      ++kept;
    }
  }
  contents_.pairs = kept;
  for (const DataArray& array : { ends_, distances_, overlaps_, crossings_, shifts_ })
  {
    if (array != nullptr)
    {
      array->SetNumberOfTuples(static_cast<vtkIdType>(kept));
    }
  }
  pairIds_ = picked(globalIds, spanOf<PointId>(ends_));
  pairIds_->SetName(ends_->GetName());
  pairIds_->SetNumberOfComponents(2);
}

void PairLines::addTo(vtkPolyData* polyData) const
{
  vtkNew<vtkCellArray> lines;
  if (contents_.needWideLines())
  {
    lines->SetData(evenOffsets<vtkTypeInt64>(contents_.pairs, 2), widenedEnds(ends_));
  }
  else
  {
    lines->SetData(
      offsets_ ? offsets_ : evenOffsets<vtkTypeInt32>(contents_.pairs, 2), sharedEnds(ends_));
  }
  polyData->SetLines(lines);
  for (const DataArray& array : { pairIds_, distances_, overlaps_, crossings_, shifts_ })
  {
    if (array != nullptr)
    {
      polyData->GetCellData()->AddArray(array);
    }
  }
}

} // namespace spindrift::filters

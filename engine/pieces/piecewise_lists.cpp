// The neighbor table and the pair list of a PiecewiseSearcher. Each piece fills its own list, whose
// rows are then copied into the whole cloud's list.
#include "engine/pieces/piecewise_searcher.h"

namespace spindrift::pieces
{
namespace
{

/// The rows of a piece lie far apart in the whole list, so they are prefetched.
constexpr std::size_t kRowsAhead = 4;

std::int64_t totalOf(const cpu::Buffer<PointId>& lengths)
{
  return cpu::Device().sum(
    lengths.size(), [&](std::size_t id) { return std::int64_t{ lengths.data()[id] }; });
}

/// The row offsets of a list, in the whole cloud and in one piece.
class Rows
{
public:
  Rows(const SubCloud& subCloud, const PointId* lengths, const std::int64_t* wholeStarts)
    : subCloud_(subCloud)
    , wholeStarts_(wholeStarts)
    , starts_(subCloud.size() + 1)
  {
    cpu::Device().exclusiveSum(
      starts_.size(),
      [&](std::size_t index)
      {
        const bool hasRow = index < subCloud.size() && !subCloud.isHalo().data[index];
        return std::int64_t{ hasRow ? lengths[subCloud.idOf(index)] : 0 };
      },
      starts_.data());
  }

  Span<std::int64_t> starts() const { return hostSpan(starts_); }
  std::size_t entries() const { return starts_.data()[subCloud_.size()]; }

  template <class T>
  void copy(const T* part, T* whole) const
  {
    const std::int64_t* starts = starts_.data();
    cpu::Device().forEach(subCloud_.size(),
      [&](std::size_t index)
      {
        const std::size_t ahead = lesser(index + kRowsAhead, subCloud_.size() - 1);
        __builtin_prefetch(
          wholeStarts_ + subCloud_.idOf(lesser(ahead + kRowsAhead, subCloud_.size() - 1)));
        for (std::int64_t entry = 0; entry < starts[ahead + 1] - starts[ahead];
             entry += 64 / sizeof(T))
        {
          __builtin_prefetch(whole + wholeStarts_[subCloud_.idOf(ahead)] + entry, 1);
        }
        std::copy(part + starts[index], part + starts[index + 1],
          whole + wholeStarts_[subCloud_.idOf(index)]);
      });
  }

  /// A buffer for the piece's part of an array with a value for each entry, unless that is empty.
  template <class T>
  Span<T> outputFor(const Span<T>& whole)
  {
    if (whole.size == 0)
    {
      return {};
    }
    const auto part = std::make_shared<cpu::Buffer<T>>(entries());
    scatters_.emplace_back([this, part, whole] { copy(part->data(), whole.data); });
    return hostSpan(*part);
  }

  RealOutput outputFor(const RealOutput& whole)
  {
    return std::visit([&](const auto& span) { return RealOutput(outputFor(span)); }, whole);
  }

  void scatter() const
  {
    for (const auto& one : scatters_)
    {
      one();
    }
  }

private:
  const SubCloud& subCloud_;
  const std::int64_t* wholeStarts_;
  cpu::Buffer<std::int64_t> starts_;
  std::vector<std::function<void()>> scatters_;
};

void findStarts(const cpu::Buffer<PointId>& lengths, std::int64_t* starts)
{
  cpu::Device().exclusiveSum(
    lengths.size(), [&](std::size_t id) { return std::int64_t{ lengths.data()[id] }; }, starts);
}

} // namespace

NeighborTotals PiecewiseSearcher::count(const Span<PointId>& counts, const Progress& progress)
{
  if (counts_.size() == 0)
  {
    cpu::Buffer<PointId> found(size());
    pairCounts_ = cpu::Buffer<PointId>(isSymmetric(divided_.parameters().criterion) ? size() : 0);
    divided_.forEach(progress,
      [&](SubCloud& subCloud, BackendSearcher& searcher, const Progress& part)
      {
        searcher.count(subCloud.outputFor(hostSpan(found)), part);
        searcher.countPairs(subCloud.outputFor(hostSpan(pairCounts_)));
      });
    totals_ = { totalOf(found), totalOf(pairCounts_) };
    whole_.checkTotal(totals_.entries);
    counts_ = std::move(found);
  }
  std::copy_n(counts_.data(), counts.size, counts.data);
  return totals_;
}

void PiecewiseSearcher::fillTable(
  const Span<std::int64_t>& offsets, const Span<PointId>& ids, const Progress& progress)
{
  findStarts(counts_, offsets.data);
  offsets.data[size()] = static_cast<std::int64_t>(ids.size);
  divided_.forEach(
    progress,
    [&](SubCloud& subCloud, BackendSearcher& searcher, const Progress& part)
    {
      Rows rows(subCloud, counts_.data(), offsets.data);
      searcher.count({}, part.part(0, 2));
      searcher.renumber(subCloud.ids());
      searcher.fillTable(rows.starts(), rows.outputFor(ids), part.part(1, 2));
      rows.scatter();
    },
    counts_.data());
}

void PiecewiseSearcher::fillPairs(const PairOutputs& outputs, const Progress& progress)
{
  const cpu::Buffer<std::int64_t> starts(size());
  findStarts(pairCounts_, starts.data());
  divided_.forEach(
    progress,
    [&](SubCloud& subCloud, BackendSearcher& searcher, const Progress& part)
    {
      Rows rows(subCloud, pairCounts_.data(), starts.data());
      searcher.count({}, part.part(0, 2));
      searcher.renumber(subCloud.ids());
      searcher.fillPairs(
        { rows.outputFor(outputs.pairs), rows.outputFor(outputs.distances),
          rows.outputFor(outputs.overlaps), rows.outputFor(outputs.crossesBoundary),
          rows.outputFor(outputs.shifts) },
        part.part(1, 2));
      rows.scatter();
    },
    counts_.data());
}

} // namespace spindrift::pieces

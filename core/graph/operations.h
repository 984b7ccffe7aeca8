// The loops that make and sort the lists of a NeighborGraph.
#pragma once

#include "core/base/survey.h"
#include "core/graph/row_sort.h"
#include "core/search/plain_walk.h"

namespace spindrift::graph
{

/// One cloud of a batch.
struct Member
{
  Periods periods;
  PointId firstQuery;
  PointId firstSource;
  PointId endOfSources;
  bool isPeriodic;
  bool isBoxShort;
  /// Whether every pair is tested, in place of a search.
  bool isSmall;
};

/// One of several equal ranges of a cloud's sources.
struct Slice
{
  PointId index;
  PointId count;
};

struct Batch
{
  CloudView sources;
  CloudView queries;
  bool hasOwnQueries;
  /// Its periods are not used.
  PairRule rule;
  std::size_t size;
  /// Null if there is only one, since a kernel's argument gets to a GPU sooner than a copy.
  const Member* members = nullptr;
  Member firstMember{};

  SPINDRIFT_HD const Member& member(std::size_t index) const
  {
    return index == 0 ? firstMember : members[index];
  }

  SPINDRIFT_HD std::size_t indexOfMember(PointId query) const
  {
    std::size_t low = 0;
    for (std::size_t high = size; high - low > 1;)
    {
      const std::size_t middle = (low + high) / 2;
      (members[middle].firstQuery <= query ? low : high) = middle;
    }
    return low;
  }

  SPINDRIFT_HD const Member& memberOf(PointId query) const { return member(indexOfMember(query)); }

  SPINDRIFT_HD bool areSame(PointId query, PointId source) const
  {
    return !hasOwnQueries && query == source;
  }

  /// Calls visit(image) for each entry that a pair has in a short box.
  template <class Visit>
  SPINDRIFT_HD void forEachListedImage(
    const Periods& periods, Pair pair, bool full, const Visit& visit) const
  {
    const bool isOwn = areSame(pair.first, pair.second);
    forEachImage(periods, queries.position(pair.first), sources.position(pair.second),
      rule.radiusBetween(pair.first, pair.second),
      [&](const Image& image)
      {
        if (!isOwn || (image.squaredDistance > 0 && (full || image.isForward())))
        {
          visit(image);
        }
      });
  }

  /// Calls visit(source) for each entry in one slice of the row of a query of a small cloud, in
  /// sorted order.
  template <class Visit>
  SPINDRIFT_HD void forEachInRow(
    const Member& member, PointId query, Slice slice, bool full, const Visit& visit) const
  {
    const Position position = queries.position(query);
    if (!member.isSmall || !isFinite(position))
    {
      return;
    }
    const Periods periods = member.periods;
    const PointId length = (member.endOfSources - member.firstSource - 1) / slice.count + 1;
    const PointId start =
      member.firstSource + lesser(slice.index * length, member.endOfSources - member.firstSource);
    const PointId first = full ? start : greater(start, query);
    const PointId end = start + lesser(length, member.endOfSources - start);
    if (member.isBoxShort)
    {
      for (PointId source = first; source < end; ++source)
      {
        if (isFinite(sources.position(source)))
        {
          forEachListedImage(
            periods, { query, source }, full, [&](const Image&) { visit(source); });
        }
      }
      return;
    }
    // The outcomes are gathered as bits, since a branch on each would often be mispredicted.
    constexpr PointId bits = 64;
    for (std::int64_t word = first; word < end; word += bits)
    {
      std::uint64_t near = 0;
      for (std::int64_t source = word; source < lesser<std::int64_t>(end, word + bits); ++source)
      {
        const Position other = sources.position(source);
        const Position offset =
          member.isPeriodic ? periods.separation(position, other) : difference(position, other);
        near |= std::uint64_t{ isWithin(squaredLength(offset), rule.radius) } << (source - word);
      }
      for (; near != 0; near &= near - 1)
      {
        if (const auto source = static_cast<PointId>(word + lowestBit(near));
            !areSame(query, source))
        {
          visit(source);
        }
      }
    }
  }
};

/// The second ids of a list: those of a table, or those of pairs.
struct Seconds
{
  PointId* ids;
  Pair* pairs;

  static PointId keyOf(PointId id) { return id; }

  SPINDRIFT_HD PointId get(std::int64_t index) const
  {
    return ids != nullptr ? ids[index] : pairs[index].second;
  }

  SPINDRIFT_HD void set(std::int64_t index, PointId id) const
  {
    (ids != nullptr ? ids[index] : pairs[index].second) = id;
  }
};

/// Surveys every `stride`-th point. A GPU adds up so few surveys with one kernel in place of two.
struct SurveyStride
{
  CloudView cloud;
  std::size_t stride;

  SPINDRIFT_HD CloudSurvey operator()(std::size_t first) const
  {
    CloudSurvey survey;
    for (std::size_t id = first; id < cloud.size; id += stride)
    {
      survey = survey + SurveyPoint{ cloud }(id);
    }
    return survey;
  }
};

struct CountSmallRows
{
  Batch batch;
  bool full;
  PointId slices;
  /// Of each slice of each row.
  PointId* lengths;

  /// Adjacent threads take the same slice, and so read the same sources.
  SPINDRIFT_HD void operator()(std::size_t index) const
  {
    const auto query = static_cast<PointId>(index % batch.queries.size);
    const Slice slice{ static_cast<PointId>(index / batch.queries.size), slices };
    PointId length = 0;
    batch.forEachInRow(batch.memberOf(query), query, slice, full, [&](PointId) { ++length; });
    lengths[query * slices + slice.index] = length;
  }
};

/// 0 for the row after the last, whose start is then the total.
struct LengthOfRow
{
  const PointId* lengths;
  std::size_t rows;

  SPINDRIFT_HD std::int64_t operator()(std::size_t row) const
  {
    return row < rows ? lengths[row] : 0;
  }
};

/// The total for the member after the last.
struct StartOfMember
{
  Batch batch;
  PointId slices;
  const std::int64_t* starts;

  SPINDRIFT_HD std::int64_t operator()(std::size_t index) const
  {
    return starts[slices *
      (index < batch.size ? batch.member(index).firstQuery : batch.queries.size)];
  }
};

/// Fills `offsets` and `ids` if the list is full, and otherwise `pairs`.
struct FillSmallRows
{
  Batch batch;
  bool full;
  PointId slices;
  /// Where each slice of each row would start if all clouds were small.
  const std::int64_t* starts;
  /// For each member, the entries of the large clouds before it. Null if there are none.
  const std::int64_t* skipped;
  std::int64_t entries;
  std::int64_t* offsets;
  PointId* ids;
  Pair* pairs;

  SPINDRIFT_HD void operator()(std::size_t index) const
  {
    const auto query = static_cast<PointId>(index % batch.queries.size);
    const Slice slice{ static_cast<PointId>(index / batch.queries.size), slices };
    const std::size_t member = batch.indexOfMember(query);
    std::int64_t entry =
      starts[query * slices + slice.index] + (skipped != nullptr ? skipped[member] : 0);
    if (full && slice.index == 0)
    {
      offsets[query] = entry;
    }
    if (full && index == 0)
    {
      offsets[batch.queries.size] = entries;
    }
    batch.forEachInRow(batch.member(member), query, slice, full,
      [&](PointId source)
      {
        if (full)
        {
          ids[entry++] = source;
        }
        else
        {
          pairs[entry++] = { query, source };
        }
      });
  }
};

template <class T>
struct Add
{
  const T* values;
  T term;

  SPINDRIFT_HD T operator()(std::size_t index) const
  {
    if constexpr (std::is_same_v<T, Pair>)
    {
      return { values[index].first + term.first, values[index].second + term.second };
    }
    else
    {
      return values[index] + term;
    }
  }
};

/// The queries' coordinates, followed by the sources'.
template <class Real>
struct JoinedCoordinate
{
  RealReader queries;
  std::size_t ofQueries;
  RealReader sources;

  SPINDRIFT_HD Real operator()(std::size_t index) const
  {
    return static_cast<Real>(index < ofQueries ? queries[index] : sources[index - ofQueries]);
  }
};

struct JoinedRole
{
  std::size_t queries;

  SPINDRIFT_HD Role operator()(std::size_t id) const
  {
    return id < queries ? Role::Query : Role::Source;
  }
};

/// The first of the pairs whose first id is at least `row`.
struct StartOfRow
{
  const Pair* pairs;
  std::int64_t size;

  SPINDRIFT_HD std::int64_t operator()(std::size_t row) const
  {
    std::int64_t low = 0;
    for (std::int64_t high = size; low < high;)
    {
      const std::int64_t middle = (low + high) / 2;
      const bool isBefore = static_cast<std::size_t>(pairs[middle].first) < row;
      (isBefore ? low : high) = isBefore ? middle + 1 : middle;
    }
    return low;
  }
};

struct SortRows
{
  const std::int64_t* offsets;
  Seconds seconds;

  SPINDRIFT_HD void operator()(std::size_t row) const
  {
    const std::int64_t start = offsets[row];
    sortRow(seconds.ids != nullptr ? Seconds{ seconds.ids + start, nullptr }
                                   : Seconds{ nullptr, seconds.pairs + start },
      offsets[row + 1] - start);
  }
};

struct Candidate
{
  double squaredDistance;
  PointId id;

  SPINDRIFT_HD bool operator<(const Candidate& other) const
  {
    return squaredDistance < other.squaredDistance ||
      (squaredDistance == other.squaredDistance && id < other.id);
  }
};

struct Candidates
{
  double* squaredDistances;
  PointId* ids;

  static float keyOf(const Candidate& one) { return static_cast<float>(one.squaredDistance); }

  SPINDRIFT_HD Candidate get(std::int64_t index) const
  {
    return { squaredDistances[index], ids[index] };
  }

  SPINDRIFT_HD void set(std::int64_t index, const Candidate& candidate) const
  {
    squaredDistances[index] = candidate.squaredDistance;
    ids[index] = candidate.id;
  }
};

/// Keeps the k nearest of a query's candidates, which are its row of the table or, without a table,
/// all sources of its cloud.
struct KeepNearest
{
  Batch batch;
  PointId k;
  PointId firstQuery;
  std::size_t rows;
  const std::int64_t* offsets;
  const PointId* table;
  /// From the table's ids to the batch's.
  PointId shift;
  /// k for each query.
  Candidates kept;
  RealWriter distances;

  SPINDRIFT_HD void operator()(std::size_t row) const
  {
    const PointId query = firstQuery + static_cast<PointId>(row);
    const Member& member = batch.memberOf(query);
    if (offsets == nullptr && !member.isSmall)
    {
      return;
    }
    const std::size_t start = static_cast<std::size_t>(query) * k;
    const Candidates best{ kept.squaredDistances + start, kept.ids + start };
    const Position position = batch.queries.position(query);
    const Periods periods = member.periods;
    const std::int64_t first = offsets != nullptr ? offsets[row] : member.firstSource;
    const std::int64_t end = offsets != nullptr ? offsets[row + 1] : member.endOfSources;
    const auto sourceAt = [&](std::int64_t entry)
    { return offsets != nullptr ? table[entry] + shift : static_cast<PointId>(entry); };
    const auto candidateAt = [&](std::int64_t entry)
    {
      const PointId source = sourceAt(entry);
      const double squared =
        squaredLength(periods.separation(position, batch.sources.position(source)));
      const bool counts = squared < kInfinity && !batch.areSame(query, source);
      return counts ? Candidate{ squared, source } : Candidate{ kInfinity, -1 };
    };

    // The next row's points are far apart in memory.
    const bool hasNext = offsets != nullptr && row + 1 < rows;
    for (std::int64_t entry = end; hasNext && entry < offsets[row + 2]; ++entry)
    {
      batch.sources.coordinates.prefetch(3 * static_cast<std::size_t>(sourceAt(entry)));
    }
    for (PointId rank = 0; rank < k; ++rank)
    {
      best.set(rank, first + rank < end ? candidateAt(first + rank) : Candidate{ kInfinity, -1 });
    }
    sortRow(best, k);
    for (std::int64_t entry = first + k; entry < end; ++entry)
    {
      if (const Candidate candidate = candidateAt(entry); candidate < best.get(k - 1))
      {
        insertInto(best, candidate, k - 1, 1);
      }
    }
    for (PointId rank = 0; distances && rank < k; ++rank)
    {
      distances.set(start + rank, std::sqrt(best.squaredDistances[rank]));
    }
  }
};

} // namespace spindrift::graph

// The lists of a NeighborGraph, on the Device that holds its points.
//
// Each large cloud has a NeighborSearch, which may itself run on either back end. The small clouds
// are taken together, and all their pairs are tested: count, take a prefix sum, then fill.
#pragma once

#include "core/base/value_checks.h"
#include "core/graph/lister.h"
#include "core/graph/measures.h"
#include "core/graph/tuning.h"
#include "core/search/type_cutoffs.h"
#include "spindrift/require.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <typeinfo>

namespace spindrift::graph
{

template <class Device>
class ListerOn final : public Lister
{
public:
  /// The job must outlive the lister.
  ListerOn(Device device, const Job& job)
    : device_(std::move(device))
    , job_(job)
    , input_(job.input)
    , radii_(device_, takesRadii(job.parameters.criterion) ? job.parameters.radii : RealInput())
    , typeCutoffs_(device_, job.parameters)
    , batch_{ { readerOf(input_.cloud.coordinates), nullptr, input_.cloud.size() }, {},
      input_.queries.has_value(), PairRule(job.parameters, radii_.reader()), input_.boxes.size() }
  {
    batch_.rule.types = typeCutoffs_.table();
    batch_.queries = input_.queries ? viewOf({ *input_.queries, {} }) : batch_.sources;
    for (std::size_t index = 0; index < batch_.size; ++index)
    {
      try
      {
        addMember(index);
      }
      catch (const Error& error)
      {
        // The subclasses of Error are not the cloud's fault.
        if (batch_.size == 1 || typeid(error) != typeid(Error))
        {
          throw;
        }
        throw Error(text("Cloud ", index, " of the batch: ", error.what()));
      }
    }
    if (hasSmallMembers())
    {
      surveySmallMembers();
    }
    batch_.firstMember = members_.empty() ? Member{} : members_[0];
    if (members_.size() > 1)
    {
      membersOnDevice_ = uploaded(device_, members_);
      batch_.members = membersOnDevice_.data();
    }
  }

  std::int64_t nonFinitePoints() const override { return nonFinitePoints_; }

  std::string gpuFailure() const override
  {
    const auto failed = std::find_if(large_.begin(), large_.end(),
      [](const auto& entry) { return !entry.second.search->gpuFailure().empty(); });
    return failed != large_.end() ? failed->second.search->gpuFailure() : std::string();
  }

  NeighborSearch& search() override
  {
    if (large_.empty() && !ofSmallCloud_.search)
    {
      ofSmallCloud_ = startSearch(0);
    }
    return *(large_.empty() ? ofSmallCloud_ : large_.begin()->second).search;
  }

  void list(const ListOrder& order, const ListAllocator& allocate) override
  {
    // For each member and one more, the entries that the small and the large ones before it have.
    BufferOf<Device, std::int64_t> smallRows;
    const std::vector<std::int64_t> ofSmall = countSmall(order.full, smallRows);
    const std::vector<std::int64_t> ofLarge = countLarge(order);
    const auto startOf = [&](std::size_t index) { return ofSmall[index] + ofLarge[index]; };
    const auto size = static_cast<std::size_t>(startOf(batch_.size));

    const ListOutputs outputs = allocate(size);
    const Measures measures = measuresOf(outputs);
    const Filled<std::int64_t> offsets(device_, outputs.offsets, order.full ? rows() + 1 : 0);
    const Filled<PointId> ids(device_, outputs.ids, order.full ? size : 0);
    const Filled<Pair> pairs(device_, outputs.pairs, order.full ? 0 : size);

    const bool fillsSmall = hasSmallMembers() && rows() > 0;
    if (fillsSmall)
    {
      const auto skipped =
        uploaded(device_, large_.empty() ? std::vector<std::int64_t>() : ofLarge);
      device_.forEachCostly(rows() * slices(),
        FillSmallRows{ batch_, order.full, slices(), smallRows.data(), skipped.data(),
          startOf(batch_.size), offsets.data, ids.data, pairs.data });
    }
    for (const auto& [index, large] : large_)
    {
      const std::int64_t start = startOf(index);
      const auto entries = static_cast<std::size_t>(startOf(index + 1) - start);
      if (order.full)
      {
        fillTable(index, order.sorted, offsets.data, start, spanOf(ids.data + start, entries));
      }
      else
      {
        fillPairs(index, order.sorted, spanOf(pairs.data + start, entries));
      }
    }
    if (order.full && !fillsSmall)
    {
      assign(device_, offsets.data + rows(), 1, Constant<std::int64_t>{ startOf(batch_.size) });
    }
    const Entries list{ offsets.data, ids.data, pairs.data, size };
    std::any_of(members_.begin(), members_.end(), std::mem_fn(&Member::isBoxShort))
      ? measure<true>(measures, order.full, list)
      : measure<false>(measures, order.full, list);
    if (outputs.waits)
    {
      device_.synchronize();
    }
  }

  void nearest(const Span<PointId>& ids, const RealOutput& distances) override
  {
    const StagedOutput<Device> lengths(device_, distances);
    checkRange(lengths.writer());
    const auto squared = device_.template allocate<double>(ids.size);
    KeepNearest keep{ batch_, job_.parameters.neighbors, 0, rows(), nullptr, nullptr, 0,
      { squared.data(), ids.data }, lengths.writer() };
    device_.forEachCostly(hasSmallMembers() ? rows() : 0, keep);
    for (const auto& [index, large] : large_)
    {
      const auto offsets = device_.template allocate<std::int64_t>(large.points + 1);
      const auto table = device_.template allocate<PointId>(large.search->count().entries);
      large.search->table(spanOf(offsets), spanOf(table));
      keep.firstQuery = members_[index].firstQuery;
      keep.rows = queriesOf(index);
      keep.offsets = offsets.data();
      keep.table = table.data();
      keep.shift = shiftOfSources(index);
      device_.forEachCostly(keep.rows, keep);
    }
    device_.synchronize();
  }

private:
  static constexpr bool kOnHost = Device::kMemory == Memory::Host;

  /// Separate queries are searched in a joined cloud, in which they come first.
  struct Large
  {
    BufferOf<Device, float> floats;
    BufferOf<Device, double> doubles;
    BufferOf<Device, Role> roles;
    std::size_t points = 0;
    std::unique_ptr<NeighborSearch> search;
  };

  /// The caller's array or, if there is none, one of `size` entries for the work.
  template <class T>
  struct Filled
  {
    Filled(Device& device, const Span<T>& given, std::size_t size)
      : own(device.template allocate<T>(given.size > 0 ? 0 : size))
      , data(given.size > 0 ? given.data : own.data())
    {
    }

    BufferOf<Device, T> own;
    T* data;
  };

  /// A filled list: `offsets` and `ids` if it is full, and otherwise `pairs`.
  struct Entries
  {
    const std::int64_t* offsets;
    const PointId* ids;
    Pair* pairs;
    std::size_t size;
  };

  template <class T>
  static Span<T> spanOf(T* data, std::size_t size)
  {
    return { data, size, Device::kMemory };
  }

  template <class Buffer>
  static auto spanOf(const Buffer& buffer)
  {
    return spanOf(buffer.data(), buffer.size());
  }

  static RealInput pointsOf(const RealInput& all, std::size_t first, std::size_t count)
  {
    return std::visit(
      [&](const auto& span) { return RealInput(spanOf(span.data + 3 * first, 3 * count)); }, all);
  }

  std::size_t rows() const { return batch_.queries.size; }
  bool hasSmallMembers() const { return large_.size() < batch_.size; }

  PointId slices() const
  {
    const std::size_t meanSources = batch_.sources.size / batch_.size;
    const std::size_t most = lesser(
      tuning::kThreadsForSmallClouds / (rows() + 1), meanSources / tuning::kFewestSourcesInSlice);
    return kOnHost ? 1 : static_cast<PointId>(greater<std::size_t>(most, 1));
  }

  std::size_t sourcesOf(std::size_t index) const
  {
    return input_.starts[index + 1] - input_.starts[index];
  }

  std::size_t queriesOf(std::size_t index) const
  {
    return input_.queryStarts[index + 1] - input_.queryStarts[index];
  }

  /// From the sources' ids in a member's search to those in the batch.
  PointId shiftOfSources(std::size_t index) const
  {
    return members_[index].firstSource -
      static_cast<PointId>(input_.queries ? queriesOf(index) : 0);
  }

  bool isSmall(std::size_t index, const Periods& periods) const
  {
    const SearchParameters& parameters = job_.parameters;
    const std::size_t sources = sourcesOf(index);
    if (takesRadii(parameters.criterion) || !parameters.typeCutoffs.empty() ||
      input_.cloud.roles.size > 0)
    {
      return false;
    }
    if (sources == 0 || queriesOf(index) == 0)
    {
      return true;
    }
    const bool isFew = kOnHost
      ? sources <= tuning::kMostSourcesOnHost && job_.execution.backend != Backend::GPU
      : sources <= tuning::kMostSourcesOnDevice;
    if (parameters.criterion == Criterion::Nearest)
    {
      // Only a search checks that the k-th neighbor is within half of a periodic box.
      return !isPeriodic(input_.boxes[index]) &&
        (isFew || sources <= static_cast<std::size_t>(parameters.neighbors));
    }
    auto images = static_cast<double>(sources);
    for (const double width : periods.length)
    {
      images *= periods.isShortFor(parameters.radius) ? 1 + 2 * parameters.radius / width : 1;
    }
    return isFew && images <= lesser(tuning::kMostImagesTested, parameters.maximumMeanNeighbors);
  }

  void addMember(std::size_t index)
  {
    const Periods periods(input_.boxes[index]);
    const bool small = isSmall(index, periods);
    double radius = batch_.rule.radius;
    if (!small)
    {
      const CloudSummary summary = (large_[index] = startSearch(index)).search->summary();
      radius = summary.largestRadius;
      nonFinitePoints_ += summary.nonFinitePoints;
    }
    longest_ = greater(longest_, radius);
    members_.push_back({ periods, static_cast<PointId>(input_.queryStarts[index]),
      static_cast<PointId>(input_.starts[index]), static_cast<PointId>(input_.starts[index + 1]),
      isPeriodic(input_.boxes[index]), periods.isShortFor(radius), small });
  }

  Large startSearch(std::size_t index)
  {
    SearchParameters parameters = job_.parameters;
    parameters.box = input_.boxes[index];
    Cloud cloud{ pointsOf(input_.cloud.coordinates, input_.starts[index], sourcesOf(index)),
      input_.cloud.roles };
    Large large;
    large.points = cloud.size();
    if (input_.queries)
    {
      const std::size_t count = parameters.queries = queriesOf(index);
      const RealReader queries =
        readerOf(pointsOf(*input_.queries, input_.queryStarts[index], count));
      const RealReader sources = readerOf(cloud.coordinates);
      large.points += count;
      if (queries.doubles == nullptr && sources.doubles == nullptr)
      {
        large.floats = tabulate(
          device_, 3 * large.points, JoinedCoordinate<float>{ queries, 3 * count, sources });
        cloud.coordinates = spanOf(large.floats);
      }
      else
      {
        large.doubles = tabulate(
          device_, 3 * large.points, JoinedCoordinate<double>{ queries, 3 * count, sources });
        cloud.coordinates = spanOf(large.doubles);
      }
      large.roles = tabulate(device_, large.points, JoinedRole{ count });
      cloud.roles = spanOf(large.roles);
    }
    large.search = std::make_unique<NeighborSearch>(cloud, std::move(parameters), job_.execution);
    return large;
  }

  /// Makes the checks that the searches of the small clouds would have made.
  void surveySmallMembers()
  {
    const auto surveyOf = [&](const CloudView& cloud)
    {
      const std::size_t stride = cloud.size <= tuning::kMostSourcesOnDevice
        ? lesser(cloud.size, tuning::kSurveyingThreads)
        : cloud.size;
      return device_.sum(stride, SurveyStride{ cloud, stride });
    };
    const CloudSurvey survey =
      surveyOf(batch_.sources) + (input_.queries ? surveyOf(batch_.queries) : CloudSurvey());
    nonFinitePoints_ = survey.nonFinite;
    CloudSummary& summary = summaryOfSmall_;
    summary.largestRadius = batch_.rule.radius;
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      summary.bounds[2 * axis] = survey.bounds.lower[axis];
      summary.bounds[2 * axis + 1] = survey.bounds.upper[axis];
    }
    SearchParameters parameters = job_.parameters;
    if (parameters.criterion == Criterion::Nearest)
    {
      longest_ = greater(longest_, 2 * survey.bounds.largestExtent());
      require(longest_ <= kMaximumRadius, "The extent of the points", longest_ / 2,
        text("at most ", kMaximumRadius / 2, ": rescale the data"));
    }
    for (const PeriodicBox& box : input_.boxes)
    {
      if (isPeriodic(box))
      {
        parameters.box = box;
        checkBoxFitsCloud(parameters, summary);
      }
    }
  }

  std::vector<std::int64_t> countSmall(bool full, BufferOf<Device, std::int64_t>& starts)
  {
    if (!hasSmallMembers())
    {
      return std::vector<std::int64_t>(batch_.size + 1);
    }
    const std::size_t size = rows() * slices();
    const auto lengths = device_.template allocate<PointId>(size);
    device_.forEachCostly(size, CountSmallRows{ batch_, full, slices(), lengths.data() });
    starts = device_.template allocate<std::int64_t>(size + 1);
    device_.exclusiveSum(size + 1, LengthOfRow{ lengths.data(), size }, starts.data());
    if (batch_.size == 1)
    {
      std::vector<std::int64_t> ends(2);
      device_.download(starts.data() + size, 1, &ends[1]);
      return ends;
    }
    return downloaded(device_,
      tabulate(device_, batch_.size + 1, StartOfMember{ batch_, slices(), starts.data() }));
  }

  std::vector<std::int64_t> countLarge(const ListOrder& order)
  {
    std::vector<std::int64_t> starts(batch_.size + 1);
    for (const auto& [index, large] : large_)
    {
      starts[index + 1] = order.full ? large.search->count().entries
        : order.sorted               ? large.search->count().pairs
                                     : large.search->countPairsInAnyOrder();
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    return starts;
  }

  void fillTable(std::size_t index, bool sorted, std::int64_t* offsets, std::int64_t start,
    const Span<PointId>& ids)
  {
    const Large& large = large_.at(index);
    const auto own = device_.template allocate<std::int64_t>(large.points + 1);
    large.search->table(spanOf(own), ids);
    device_.forEachCostly(
      sorted ? queriesOf(index) : 0, SortRows{ own.data(), { ids.data, nullptr } });
    const PointId shift = shiftOfSources(index);
    assign(device_, ids.data, shift != 0 ? ids.size : 0, Add<PointId>{ ids.data, shift });
    assign(device_, offsets + members_[index].firstQuery, queriesOf(index),
      Add<std::int64_t>{ own.data(), start });
  }

  void fillPairs(std::size_t index, bool sorted, const Span<Pair>& pairs)
  {
    const Large& large = large_.at(index);
    if (sorted)
    {
      large.search->pairs({ pairs, {}, {}, {} });
      const auto offsets = tabulate(
        device_, large.points + 1, StartOfRow{ pairs.data, static_cast<std::int64_t>(pairs.size) });
      device_.forEachCostly(large.points, SortRows{ offsets.data(), { nullptr, pairs.data } });
    }
    else
    {
      large.search->pairsInAnyOrder({ pairs, {}, {}, {} });
    }
    const PointId shift = shiftOfSources(index);
    assign(
      device_, pairs.data, shift != 0 ? pairs.size : 0, Add<Pair>{ pairs.data, { shift, shift } });
  }

  void checkRange(const RealWriter& lengths) const
  {
    if (lengths.floats != nullptr && longest_ > std::numeric_limits<float>::max())
    {
      refuseOutOfRange("distance", true);
    }
  }

  Measures measuresOf(const ListOutputs& outputs)
  {
    const auto writerOf = [&](const RealOutput& lengths)
    {
      const RealWriter writer = StagedOutput<Device>(device_, lengths).writer();
      checkRange(writer);
      return writer;
    };
    Shift* shifts = outputs.shifts.size > 0 ? outputs.shifts.data : nullptr;
    for (std::size_t index = 0; shifts != nullptr && index < batch_.size; ++index)
    {
      checkTurns(input_.boxes[index],
        members_[index].isSmall ? summaryOfSmall_ : large_.at(index).search->summary());
    }
    return { writerOf(outputs.distances), writerOf(outputs.vectors), writerOf(outputs.overlaps),
      shifts };
  }

  /// A full list also gets its pairs here.
  template <bool HasShortBox>
  void measure(const Measures& measures, bool full, const Entries& list)
  {
    if (full && (measures.areWanted() || list.pairs != nullptr))
    {
      constexpr std::size_t lanes = kOnHost ? 1 : tuning::kLanesOnDevice;
      const MeasureRows<HasShortBox, lanes> loop{ batch_, measures, list.offsets, list.ids,
        static_cast<std::int64_t>(list.size), list.pairs };
      forEach<HasShortBox || kOnHost>(lanes * rows(), loop);
    }
    else if (!full && measures.areWanted())
    {
      forEach<HasShortBox>(
        list.size, MeasurePairs<HasShortBox>{ batch_, measures, list.pairs, list.size });
    }
  }

  template <bool Costly, class Body>
  void forEach(std::size_t size, const Body& body)
  {
    if constexpr (Costly)
    {
      device_.forEachCostly(size, body);
    }
    else
    {
      device_.forEach(size, body);
    }
  }

  Device device_;
  const Job& job_;
  const GraphInput& input_;
  StagedInput<Device> radii_;
  TypeCutoffs<Device> typeCutoffs_;
  Batch batch_;
  std::vector<Member> members_;
  BufferOf<Device, Member> membersOnDevice_;
  /// By the member's index.
  std::map<std::size_t, Large> large_;
  Large ofSmallCloud_;
  CloudSummary summaryOfSmall_;
  std::int64_t nonFinitePoints_ = 0;
  /// No distance in a list is longer.
  double longest_ = 0;
};

} // namespace spindrift::graph

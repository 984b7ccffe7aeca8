#include "spindrift/query_search.h"

#include "cpu/device.h"
#include "engine/argument_checks.h"
#include "spindrift/analysis.h"

namespace spindrift
{
namespace
{

template <class Array>
void checkHostArray(const Array& array, std::size_t size, const std::string& name)
{
  checkArray(array, size, name);
  if (onDevice(array))
  {
    throw Error(text(name,
      " is in device memory, and a QuerySearch takes host arrays. Give a NeighborSearch one cloud "
      "with the roles Source and Query."));
  }
}

/// For one call, the arrays of the joined cloud that replace the caller's shorter arrays.
class JoinedArrays
{
public:
  JoinedArrays(std::size_t sources, std::size_t queries)
    : sources_(sources)
    , queries_(queries)
  {
  }

  /// Extends an array of the sources' values with zeros for the queries, which nothing reads.
  template <class T>
  Span<const T> input(const Span<const T>& ofSources, const std::string& name)
  {
    if (ofSources.size == 0)
    {
      return {};
    }
    checkHostArray(ofSources, sources_, name);
    const Span<T> joined = hold<T>(sources_ + queries_);
    std::copy_n(ofSources.data, sources_, joined.data);
    return joined;
  }

  RealInput input(const RealInput& ofSources, const std::string& name)
  {
    return std::visit([&](const auto& span) { return RealInput(input(span, name)); }, ofSources);
  }

  /// An output for the joined cloud, whose tail deliver() copies to `ofQueries`. `ofQueries` has
  /// `components` values per query, plus `extra` more.
  template <class T>
  Span<T> output(const Span<T>& ofQueries, const std::string& name, std::size_t components = 1,
    std::size_t extra = 0)
  {
    checkHostArray(ofQueries, queries_ * components + extra, name);
    const Span<T> joined = hold<T>(sources_ * components + ofQueries.size);
    copies_.emplace_back([=]
      { std::copy_n(joined.data + joined.size - ofQueries.size, ofQueries.size, ofQueries.data); });
    return joined;
  }

  void deliver() const
  {
    for (const auto& copy : copies_)
    {
      copy();
    }
  }

private:
  template <class T>
  Span<T> hold(std::size_t size)
  {
    const auto values = std::make_shared<std::vector<T>>(size);
    held_.push_back(values);
    return hostSpan(*values);
  }

  std::size_t sources_;
  std::size_t queries_;
  std::vector<std::shared_ptr<void>> held_;
  std::vector<std::function<void()>> copies_;
};

} // namespace

class SPINDRIFT_HIDDEN QuerySearch::State
{
public:
  State(const RealInput& sources, const RealInput& queries)
    : sources_(sizeOf(sources) / 3)
    , queries_(sizeOf(queries) / 3)
  {
    checkHostArray(sources, 3 * sources_, "sources");
    checkHostArray(queries, 3 * queries_, "queries");
    checkPointCount(sources_ + queries_);
    roles_.resize(sources_, Role::Source);
    roles_.resize(sources_ + queries_, Role::Query);
    const auto coordinate = [this, first = readerOf(sources), second = readerOf(queries)](
                              std::size_t index)
    { return index < 3 * sources_ ? first[index] : second[index - 3 * sources_]; };
    const cpu::Device host;
    if (readerOf(sources).doubles == nullptr && readerOf(queries).doubles == nullptr)
    {
      floats_ = tabulate(host, 3 * roles_.size(),
        [&](std::size_t index) { return static_cast<float>(coordinate(index)); });
    }
    else
    {
      doubles_ = tabulate(host, 3 * roles_.size(), coordinate);
    }
  }

  Cloud cloud() const
  {
    return { floats_.size() > 0 ? RealInput(hostSpan(floats_)) : RealInput(hostSpan(doubles_)),
      hostSpan(roles_) };
  }

  JoinedArrays newArrays() const { return { sources_, queries_ }; }

private:
  friend QuerySearch;

  std::size_t sources_;
  std::size_t queries_;
  cpu::Buffer<float> floats_;
  cpu::Buffer<double> doubles_;
  std::vector<Role> roles_;
  std::optional<NeighborSearch> search_;
};

QuerySearch::QuerySearch(const RealInput& sources, const RealInput& queries,
  SearchParameters parameters, Execution execution)
  : state_(std::make_unique<State>(sources, queries))
{
  state_->search_.emplace(state_->cloud(), std::move(parameters), std::move(execution));
}

QuerySearch::~QuerySearch() = default;

const NeighborSearch& QuerySearch::joined() const
{
  return *state_->search_;
}

std::int64_t QuerySearch::count(const Span<PointId>& counts)
{
  JoinedArrays arrays = state_->newArrays();
  const NeighborTotals totals =
    state_->search_->count(counts.size > 0 ? arrays.output(counts, "counts") : counts);
  arrays.deliver();
  return totals.entries;
}

void QuerySearch::table(const Span<std::int64_t>& offsets, const Span<PointId>& ids)
{
  // The sources' rows are empty, so the queries' offsets start at 0 and need no adjustment.
  JoinedArrays arrays = state_->newArrays();
  state_->search_->table(arrays.output(offsets, "offsets", 1, 1), ids);
  arrays.deliver();
}

void QuerySearch::nearestDistances(const RealOutput& distances)
{
  JoinedArrays arrays = state_->newArrays();
  std::visit([&](const auto& span)
    { state_->search_->nearestDistances(arrays.output(span, "distances")); },
    distances);
  arrays.deliver();
}

void QuerySearch::run(const AnalysisJob& job)
{
  JoinedArrays arrays = state_->newArrays();
  AnalysisJob ofJoined = job;
  VolumeParameters& weights = ofJoined.weights;
  weights.sph.masses = arrays.input(weights.sph.masses, weights.sph.massName);
  weights.densities = arrays.input(weights.densities, weights.densityName);
  weights.volumes = arrays.input(weights.volumes, "volumes");
  for (AnalysisArray& array : ofJoined.arrays)
  {
    if (array.isOutput() && array.size > 0)
    {
      array.visit(
        [&](const auto& span) { array.rebind(arrays.output(span, array.name, array.components)); });
    }
  }
  state_->search_->run(ofJoined);
  arrays.deliver();
}

} // namespace spindrift

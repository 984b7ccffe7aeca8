#include "spindrift/neighbor_graph.h"

#include "core/graph/lister_on.h"
#include "cpu/device.h"
#include "engine/argument_checks.h"
#include "engine/host/backend_choice.h"

namespace spindrift
{
namespace
{

template <class T>
Memory memoryOf(const Span<T>& span)
{
  return span.memory;
}

template <class... Spans>
Memory memoryOf(const std::variant<Spans...>& values)
{
  return std::visit([](const auto& span) { return span.memory; }, values);
}

void checkStarts(const std::vector<std::int64_t>& starts, std::size_t clouds, std::size_t points,
  const std::string& name)
{
  if (starts.size() != clouds + 1 || starts.front() != 0 ||
    starts.back() != static_cast<std::int64_t>(points) ||
    !std::is_sorted(starts.begin(), starts.end()))
  {
    throw Error(text(name, " must have one entry more than the batch has clouds, which is ", clouds,
      ", and ascend from 0 to ", points, "."));
  }
}

} // namespace

class SPINDRIFT_HIDDEN NeighborGraph::State
{
public:
  explicit State(graph::Job givenJob)
    : job(std::move(givenJob))
    , memory(memoryOf(job.input.cloud.coordinates))
    , rows(job.input.queries ? sizeOf(*job.input.queries) / 3 : job.input.cloud.size())
    , isBatch(!job.input.starts.empty())
  {
    completeInput();
    // Searches may start later, when the caller's workspace is gone.
    Workspace* given = std::exchange(job.execution.workspace, &workspace);
    workspace = given != nullptr ? *given : Workspace();
    choice.start(job.execution, memory == Memory::Device, false,
      [&](const auto& gpu)
      { lister = memory == Memory::Device ? cuda::makeLister(gpu, job) : nullptr; });
    if (!lister)
    {
      refuseDeviceMemory(memory == Memory::Device);
      lister = std::make_unique<graph::ListerOn<cpu::Device>>(
        cpu::Device(Progress(job.execution.progress)), job);
    }
    if (given != nullptr)
    {
      *given = workspace;
    }
  }

  State(const State&) = delete;
  State& operator=(const State&) = delete;

  ~State()
  {
    choice.finish([this] { lister.reset(); });
  }

  /// Calls work() with the device that holds the points selected.
  void run(const std::function<void()>& work)
  {
    if (memory == Memory::Device)
    {
      choice.run(true, {}, work);
    }
    else
    {
      work();
    }
  }

  template <class Array>
  void checkOutput(const Array& array, std::size_t size, const char* name) const
  {
    checkOptionalArray(array, size, name);
    if (sizeOf(array) > 0 && memoryOf(array) != memory)
    {
      throw Error(text(name, " must be in the same memory as the points: host, or device."));
    }
  }

private:
  friend NeighborGraph;

  void completeInput()
  {
    GraphInput& input = job.input;
    SearchParameters parameters = job.parameters;
    const std::size_t points = input.cloud.size();
    checkCloud(input.cloud);
    if (input.queries)
    {
      checkPointCount(points + rows);
      checkOutput(*input.queries, 3 * rows, "queries");
    }
    if ((isBatch || input.queries) &&
      (takesRadii(parameters.criterion) || !parameters.typeCutoffs.empty() ||
        input.cloud.roles.size > 0))
    {
      throw Error("A batch, and separate queries, take one radius or a number of neighbors. They "
                  "take no radius for each point, and no types.");
    }
    checkSearch(parameters, points);
    if (!isBatch)
    {
      input.starts = { 0, static_cast<std::int64_t>(points) };
      input.queryStarts = { 0, static_cast<std::int64_t>(rows) };
    }
    if (!isBatch && rows > 0 && parameters.criterion == Criterion::Nearest &&
      static_cast<std::size_t>(parameters.neighbors) >= points + (input.queries ? 1 : 0))
    {
      checkHasNeighbors(parameters, static_cast<std::int64_t>(points));
    }
    const std::size_t clouds = input.starts.size() - 1;
    input.queryStarts = input.queries ? input.queryStarts : input.starts;
    checkStarts(input.starts, clouds, points, "starts");
    checkStarts(input.queryStarts, clouds, rows, "queryStarts");
    std::for_each(input.boxes.begin(), input.boxes.end(), checkBox);
    if (input.boxes.empty())
    {
      input.boxes.assign(clouds, parameters.box);
    }
    if (input.boxes.size() != clouds)
    {
      throw Error(text("There are ", input.boxes.size(), " boxes for ", clouds,
        " clouds. Give one box, or one for each cloud."));
    }
  }

  graph::Job job;
  Memory memory;
  std::size_t rows;
  bool isBatch;
  Workspace workspace;
  BackendChoice choice;
  std::unique_ptr<graph::Lister> lister;
};

NeighborGraph::NeighborGraph(
  GraphInput input, const SearchParameters& parameters, const Execution& execution)
  : state_(std::make_unique<State>(graph::Job{ std::move(input), parameters, execution }))
{
}

NeighborGraph::~NeighborGraph() = default;

std::size_t NeighborGraph::rows() const
{
  return state_->rows;
}

std::int64_t NeighborGraph::nonFinitePoints() const
{
  return state_->lister->nonFinitePoints();
}

std::string NeighborGraph::gpuFailure() const
{
  return state_->lister->gpuFailure();
}

NeighborSearch& NeighborGraph::search()
{
  if (state_->isBatch || state_->job.input.queries)
  {
    throw Error("A batch, and separate queries, give only lists and nearest neighbors. Search one "
                "cloud at a time, and choose its queries by type.");
  }
  NeighborSearch* search = nullptr;
  state_->run([&] { search = &state_->lister->search(); });
  return *search;
}

void NeighborGraph::list(const ListOrder& order, const ListAllocator& allocate)
{
  const Criterion criterion = state_->job.parameters.criterion;
  const bool full = order.full || state_->job.input.queries.has_value();
  if (criterion == Criterion::Nearest)
  {
    throw Error("A search for a number of neighbors has no list. Ask for its nearest neighbors.");
  }
  if (!full && !isSymmetric(criterion))
  {
    throw Error("With a radius for each point, j may be a neighbor of i while i is none of j. Ask "
                "for the full list, or give the radii of spheres in contact.");
  }
  const ListAllocator checked = [&](std::size_t entries)
  {
    const ListOutputs outputs = allocate(entries);
    if (criterion != Criterion::Contact && sizeOf(outputs.overlaps) > 0)
    {
      throw Error("Overlaps exist under Criterion Contact only.");
    }
    state_->checkOutput(outputs.pairs, entries, "pairs");
    state_->checkOutput(outputs.offsets, full ? rows() + 1 : 0, "offsets");
    state_->checkOutput(outputs.ids, full ? entries : 0, "ids");
    state_->checkOutput(outputs.distances, entries, "distances");
    state_->checkOutput(outputs.vectors, 3 * entries, "vectors");
    state_->checkOutput(outputs.overlaps, entries, "overlaps");
    state_->checkOutput(outputs.shifts, entries, "shifts");
    return outputs;
  };
  state_->run([&] { state_->lister->list({ full, order.sorted }, checked); });
}

void NeighborGraph::nearest(const Span<PointId>& ids, const RealOutput& distances)
{
  const SearchParameters& parameters = state_->job.parameters;
  if (parameters.criterion != Criterion::Nearest)
  {
    throw Error(
      "A search for a radius has no nearest neighbors. Search for a number of neighbors.");
  }
  const std::size_t size = rows() * parameters.neighbors;
  checkArray(ids, size, "ids");
  state_->checkOutput(ids, size, "ids");
  state_->checkOutput(distances, size, "distances");
  state_->run([&] { state_->lister->nearest(ids, distances); });
}

} // namespace spindrift

// The object "search".
#include "capi/functions.h"
#include "cpu/free_memory.h"
#include "spindrift/neighbor_graph.h"

#include <utility>

namespace spindrift::capi
{
namespace
{

/// Which of some optional results the call asks for, by a flag of the same name.
class Wishes
{
public:
  Wishes(Call& call, std::initializer_list<const char*> names)
  {
    std::copy_if(names.begin(), names.end(), std::back_inserter(wanted_),
      [&](const char* name) { return call.flag(name); });
  }

  bool has(std::string_view name) const
  {
    return std::find(wanted_.begin(), wanted_.end(), name) != wanted_.end();
  }

private:
  std::vector<std::string_view> wanted_;
};

class Search final : public spindrift_object
{
public:
  void start(Call& call) override
  {
    GraphInput input{ readCloud(call) };
    if (call.has("queries"))
    {
      input.queries = call.reals("queries", 3);
      input.queryStarts = call.list<std::int64_t, std::int64_t>("query_starts");
    }
    input.starts = call.list<std::int64_t, std::int64_t>("starts");
    parameters_ = readCriterion(call);
    input.boxes = readBoxes(call);
    if (input.boxes.size() == 1)
    {
      parameters_.box = std::exchange(input.boxes, {})[0];
    }
    const SharedExecution execution(call, progress());
    call.checkAllRead();
    form_ = formOf(input.cloud.coordinates);
    form_.isFloat = form_.isFloat && (!input.queries || formOf(*input.queries).isFloat);
    graph_.emplace(std::move(input), parameters_, execution);
    warnOfNonFinite(call, graph_->nonFinitePoints());
  }

  void answer(std::string_view function, Call& call) override
  {
    if (function == "list")
    {
      list(call);
    }
    else if (function == "nearest")
    {
      nearest(call);
    }
    else if (function == "counts")
    {
      call.checkAllRead();
      graph_->search().count(makeIds(call, "NeighborCount", rows()));
    }
    else if (function == "analysis")
    {
      runAnalysis(call, graph_->search(), rows(), form_);
    }
    else if (function == "radial_distribution")
    {
      radialDistribution(call, graph_->search(), parameters_.box);
    }
    else if (function == "clusters")
    {
      clusters(call);
    }
    else if (function == "resample")
    {
      resample(call);
    }
    else if (function == "mesh")
    {
      mesh(call);
    }
    else if (function == "summary")
    {
      summary(call);
    }
    else
    {
      refuseFunction(function);
    }
    if (const std::string failure = graph_->gpuFailure();
        !std::exchange(warnedOfGpu_, !failure.empty()))
    {
      warnOfGpuFailure(call, failure);
    }
  }

private:
  std::size_t rows() const { return graph_->rows(); }

  Span<PointId> makeIds(
    const Call& call, const char* name, std::size_t count, std::size_t columns = 0) const
  {
    return call.make<PointId>(name, count, columns, form_.memory);
  }

  void list(Call& call)
  {
    const Wishes wishes(call, { "table", "distances", "vectors", "overlaps", "shifts" });
    const ListOrder order{ call.flag("full") || wishes.has("table"), call.flag("sorted") };
    const bool waits = !call.flag("queued");
    call.checkAllRead();
    graph_->list(order,
      [&](std::size_t entries)
      {
        ListOutputs outputs;
        outputs.waits = waits;
        if (wishes.has("table"))
        {
          outputs.offsets = call.make<std::int64_t>("offsets", rows() + 1, 0, form_.memory);
          outputs.ids = makeIds(call, "ids", entries);
        }
        else
        {
          outputs.pairs = rowsOf<Pair>(makeIds(call, "pairs", entries, 2));
        }
        const auto lengths = [&](const char* name, std::size_t columns)
        { return wishes.has(name) ? call.makeReals(name, entries, columns, form_) : RealOutput(); };
        outputs.distances = lengths("distances", 0);
        outputs.vectors = lengths("vectors", 3);
        outputs.overlaps = lengths("overlaps", 0);
        if (wishes.has("shifts"))
        {
          outputs.shifts = rowsOf<Shift>(makeIds(call, "shifts", entries, 3));
        }
        return outputs;
      });
  }

  void nearest(const Call& call)
  {
    call.checkAllRead();
    const auto k = static_cast<std::size_t>(parameters_.neighbors);
    const Span<PointId> ids = makeIds(call, "ids", rows(), k);
    graph_->nearest(ids, call.makeReals("distances", rows(), k, form_));
  }

  void clusters(Call& call)
  {
    const PointId minimumSize = call.whole("minimum_size", 1);
    call.checkAllRead();
    const ClusterOutputs outputs{ makeIds(call, "ClusterId", rows()),
      makeIds(call, "ClusterSize", rows()) };
    call.giveNumber("NumberOfClusters", graph_->search().clusters(outputs, minimumSize));
  }

  void resample(Call& call)
  {
    call.need("targets");
    const RealInput targets = call.reals("targets", 3);
    ResampleParameters fields{ readVolumes(call, rows()), {} };
    ResampleOutputs outputs;
    outputs.normalize = call.number("normalize", 1) != 0;
    for (std::string name; call.has(name = text("field", fields.fields.size()));)
    {
      fields.fields.push_back(readField(call, name, rows()));
    }
    call.checkAllRead();
    const std::size_t count = sizeOf(targets) / 3;
    outputs.weights = call.makeReals("weights", count, 0, form_);
    for (const FieldInput& field : fields.fields)
    {
      outputs.fields.push_back(
        call.makeReals(text("field", outputs.fields.size()), count, field.components, form_));
    }
    graph_->search().setFields(std::move(fields));
    graph_->search().resample(targets, outputs);
  }

  void mesh(Call& call)
  {
    MeshParameters parameters;
    parameters.cellSize = call.number("cell_size", parameters.cellSize);
    parameters.isoValue = call.number("iso_value", parameters.isoValue);
    parameters.smoothingIterations = call.whole("smoothing_iterations", 0);
    parameters.memoryLimit = freeHostBytes();
    const VolumeParameters volumes = readVolumes(call, rows());
    call.checkAllRead();
    MeshSize made;
    graph_->search().setFields({ volumes, {} });
    graph_->search().mesh(parameters,
      [&](const MeshSize& size)
      {
        made = size;
        return MeshOutputs{ call.makeReals("points", size.points, 3, form_),
          call.makeReals("normals", size.points, 3, form_),
          makeIds(call, "cells", size.cells, size.pointsPerCell) };
      });
    call.giveNumber("cell_size", made.cellSize);
    if (made.points == 0 && rows() > 0)
    {
      call.warn(text("There is no surface, since the fluid nowhere reaches the iso_value of ",
        parameters.isoValue, ". Lower that or cell_size, or check the masses."));
    }
  }

  void summary(const Call& call)
  {
    call.checkAllRead();
    const NeighborSearch& search = graph_->search();
    const CloudSummary cloud = search.summary();
    call.giveText("backend", search.backend() == Backend::GPU ? "GPU" : "CPU");
    call.giveText("device", search.placement().device);
    call.giveText("why_no_gpu", search.placement().whyNoGpu);
    call.giveNumber("dimension", cloud.dimension);
    call.giveNumber("largest_radius", cloud.largestRadius);
  }

  SearchParameters parameters_;
  Form form_;
  std::optional<NeighborGraph> graph_;
  bool warnedOfGpu_ = false;
};

} // namespace

SearchParameters readCriterion(Call& call)
{
  SearchParameters parameters;
  parameters.allowsShortBox = true;
  parameters.maximumMeanNeighbors =
    call.number("maximum_mean_neighbors", parameters.maximumMeanNeighbors);
  if (call.has("target_neighbors"))
  {
    parameters.criterion = Criterion::Nearest;
    parameters.radiusName = "The number of neighbors";
    parameters.neighbors = call.whole("target_neighbors", 0);
  }
  else if (call.has("contact_radii"))
  {
    parameters.criterion = Criterion::Contact;
    parameters.radiusName = "contact_radii";
    parameters.radii = call.reals("contact_radii");
    parameters.skin = call.number("skin", 0);
  }
  else if (call.has("type_cutoffs"))
  {
    parameters.radiusName = "type_cutoffs";
    parameters.types = call.array<std::int32_t>("types");
    for (const auto& [first, second, radius] : call.list<std::array<double, 3>>("type_cutoffs"))
    {
      for (const double type : { first, second })
      {
        require(type == std::trunc(type) && std::fabs(type) <= std::numeric_limits<int>::max(),
          "A type in type_cutoffs", type, "a whole number that fits 32 bits");
      }
      parameters.typeCutoffs.push_back(
        { static_cast<int>(first), static_cast<int>(second), radius });
      parameters.radius = std::max(parameters.radius, radius);
    }
    require(!parameters.typeCutoffs.empty(), "The number of type_cutoffs", 0, "at least 1");
  }
  else
  {
    readRadius(call, "radius", parameters);
  }
  return parameters;
}

std::unique_ptr<spindrift_object> newSearch()
{
  return std::make_unique<Search>();
}

} // namespace spindrift::capi

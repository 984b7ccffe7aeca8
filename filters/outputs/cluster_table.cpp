#include "filters/outputs/cluster_table.h"

#include "filters/outputs/unwrapped_clusters.h"
#include "filters/update/memory.h"

#include <vtkTable.h>

#include <algorithm>
#include <numeric>
#include <unordered_map>
#include <utility>

namespace spindrift::filters
{
namespace
{

struct Sums
{
  PointId cluster = 0;
  PointId count = 0;
  double mass = 0;
  double volume = 0;
  /// The first particle's position. Summing offsets from it keeps the precision far from the
  /// origin.
  Position anchor{};
  Position moment{};
  Position momentum{};
  /// For each axis, an upper bound on the particles' offsets from the anchor.
  Position reach{};
  /// For each axis, whether the cluster is linked to its own periodic image along it.
  std::array<std::uint8_t, 3> percolates{};
};

class Tabulator
{
public:
  Tabulator(const RankSearch& search, const ClusterInputs& inputs, const ClusterLabels& labels)
    : search_(search)
    , inputs_(inputs)
    , periods_(inputs.box)
    , cloud_(viewOf(search.cloud()))
    , masses_(readerOf(realInput(inputs.masses.perPoint)))
    , radii_(readerOf(realInput(search.radii())))
    , volumes_(readerOf(realInput(inputs.volumes ? inputs.volumes->perPoint : nullptr)))
    , velocities_(readerOf(realInput(inputs.velocities)))
    , clusterIds_(spanOf<PointId>(labels.ids).data)
  {
    if (search.comm().isRoot())
    {
      requireMemory(static_cast<double>(labels.count) * sizeof(Sums), "the table of clusters");
      sums_ = newVector<Sums>(labels.count);
    }
    addUp(periods_,
      [this](const auto& visit)
      {
        for (std::size_t id = 0; id < search_.owned(); ++id)
        {
          visit(id, cloud_.position(id));
        }
      });
    unwrapLongClusters();
  }

  const std::vector<Sums>& sums() const { return sums_; }

  /// One coordinate of the centroid, wrapped into the box if the axis is periodic. NaN if the
  /// cluster percolates along the axis, since it then has no centre.
  double centroidOf(const Sums& sums, std::size_t axis) const
  {
    if (sums.percolates[axis] != 0)
    {
      return kNaN;
    }
    const double centroid = sums.anchor[axis] + sums.moment[axis] / sums.mass;
    return inputs_.box.periodic[axis] ? centroid -
        periods_.length[axis] *
          std::floor((centroid - inputs_.box.bounds[2 * axis]) / periods_.length[axis])
                                      : centroid;
  }

private:
  Sums sumsOf(std::size_t id, const Position& position) const
  {
    const int dimension = search_.summary().dimension;
    const double volume = volumes_ ? volumes_[id]
      : inputs_.volumes            ? inputs_.volumes->value
                                   : unitBall(dimension) * std::pow(radii_[id], dimension);
    Sums sums{ clusterIds_[id], 1, masses_ ? masses_[id] : inputs_.masses.value, volume, position };
    for (std::size_t axis = 0; velocities_ && axis < 3; ++axis)
    {
      sums.momentum[axis] = sums.mass * velocities_[3 * id + axis];
    }
    return sums;
  }

  static void add(Sums& sums, const Sums& part, const Periods& periods)
  {
    if (sums.count == 0)
    {
      sums = part;
      return;
    }
    sums.count += part.count;
    sums.mass += part.mass;
    sums.volume += part.volume;
    const Position offset = periods.separation(part.anchor, sums.anchor);
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      sums.moment[axis] += part.moment[axis] + part.mass * offset[axis];
      sums.reach[axis] = std::max(sums.reach[axis], std::fabs(offset[axis]) + part.reach[axis]);
      sums.momentum[axis] += part.momentum[axis];
    }
  }

  /// Adds particles to their clusters' rows. forEachMember(visit) must call visit(id, position) for
  /// each particle.
  template <class ForEachMember>
  void addUp(const Periods& periods, const ForEachMember& forEachMember)
  {
    const bool isSerial = search_.comm().isSerial();
    std::unordered_map<PointId, std::size_t> places;
    std::vector<Sums> parts;
    const auto partOf = [&](PointId cluster) -> Sums&
    {
      const std::size_t place = places.try_emplace(cluster, parts.size()).first->second;
      parts.resize(places.size());
      return parts[place];
    };
    forEachMember(
      [&](std::size_t id, const Position& position)
      {
        checkAbort(id);
        const PointId cluster = clusterIds_[id];
        if (id < search_.owned() && cluster >= 0 && isAmong(cloud_.givenRole(id), kCounted))
        {
          add(isSerial ? sums_[cluster] : partOf(cluster), sumsOf(id, position), periods);
        }
      });
    parts = Route::toRoot(search_.comm(), parts.size()).forward(parts);
    for (std::size_t place = 0; place < parts.size(); ++place)
    {
      checkAbort(place);
      add(sums_[parts[place].cluster], parts[place], periods);
    }
  }

  /// Sums again, from unwrapped positions, the clusters that reach more than a quarter of a period
  /// from their anchor. For smaller clusters, each particle's nearest image is the right one.
  void unwrapLongClusters()
  {
    std::vector<PointId> longOnes;
    for (Sums& sums : sums_)
    {
      const auto isLong = [&](int axis) { return sums.reach[axis] > periods_.length[axis] / 4; };
      if (isLong(0) || isLong(1) || isLong(2))
      {
        longOnes.push_back(std::exchange(sums, {}).cluster);
      }
    }
    longOnes = search_.comm().all(longOnes);
    if (longOnes.empty())
    {
      return;
    }
    const UnwrappedClusters unwrapped = unwrapClusters(search_, clusterIds_, longOnes);
    addUp(Periods(),
      [&](const auto& visit)
      {
        for (std::size_t index = 0; index < unwrapped.ids.size(); ++index)
        {
          visit(unwrapped.ids[index], unwrapped.positions[index]);
        }
      });
    for (const auto& [cluster, axis] : unwrapped.percolating)
    {
      sums_[cluster].percolates[axis] = 1;
    }
  }

  const RankSearch& search_;
  const ClusterInputs& inputs_;
  Periods periods_;
  CloudView cloud_;
  RealReader masses_;
  RealReader radii_;
  RealReader volumes_;
  RealReader velocities_;
  const PointId* clusterIds_;
  std::vector<Sums> sums_;
};

} // namespace

double estimateParticleVolume(RankSearch& search)
{
  const DataArray array = newArray(VTK_TYPE_INT32, nullptr, search.size());
  const Span<PointId> counts = spanOf<PointId>(array);
  search.engine().count(counts);
  search.checkCounts(array);
  const auto most = search.comm().each(std::accumulate(counts.data, counts.data + search.owned(), 0,
    [](PointId a, PointId b) { return std::max(a, b); }));
  std::vector<double> points(*std::max_element(most.begin(), most.end()) + 1, 0);
  std::for_each(counts.data, counts.data + search.owned(),
    [&](PointId count) { points[count] += count > 0 ? 1 : 0; });
  points = search.comm().totals(points);
  std::partial_sum(points.begin(), points.end(), points.begin());
  if (points.back() == 0)
  {
    return kNaN;
  }
  // Take the upper quartile of the counts, since in small drops most particles are at a surface.
  const auto typical =
    std::upper_bound(points.begin(), points.end(), 0.75 * points.back()) - points.begin();
  const CloudSummary& cloud = search.summary();
  return unitBall(cloud.dimension) * std::pow(cloud.largestRadius, cloud.dimension) /
    static_cast<double>(typical + 1);
}

void tabulateClusters(const RankSearch& search, const ClusterInputs& inputs,
  const ClusterLabels& labels, vtkTable* table)
{
  const Tabulator tabulator(search, inputs, labels);
  const std::vector<Sums>& rows = tabulator.sums();
  const int dimension = search.summary().dimension;
  const auto addColumn = [&](const char* name, int components, const auto& valueOf)
  {
    using Value = decltype(valueOf(Sums(), 0));
    const DataArray column =
      newArray(vtkTypeTraits<Value>::VTK_TYPE_ID, name, rows.size(), components);
    Value* values = spanOf<Value>(column).data;
    inParallel(rows.size(),
      [&](std::size_t begin, std::size_t end)
      {
        for (std::size_t row = begin; row < end; ++row)
        {
          for (int axis = 0; axis < components; ++axis)
          {
            values[row * components + axis] = valueOf(rows[row], axis);
          }
        }
      });
    table->AddColumn(column);
  };
  addColumn("ClusterId", 1, [](const Sums& sums, int /*axis*/) { return sums.cluster; });
  addColumn("Count", 1, [](const Sums& sums, int /*axis*/) { return sums.count; });
  addColumn("Mass", 1, [](const Sums& sums, int /*axis*/) { return sums.mass; });
  addColumn(
    "Centroid", 3, [&](const Sums& sums, int axis) { return tabulator.centroidOf(sums, axis); });
  addColumn("EquivalentDiameter", 1,
    [&](const Sums& sums, int /*axis*/)
    { return 2 * std::pow(sums.volume / unitBall(dimension), 1.0 / dimension); });
  if (inputs.velocities)
  {
    addColumn("MeanVelocity", 3,
      [](const Sums& sums, int axis) { return sums.momentum[axis] / sums.mass; });
  }
  if (inputs.box.periodic != std::array<bool, 3>{})
  {
    addColumn(
      "Percolates", 3, [](const Sums& sums, int axis) { return int{ sums.percolates[axis] }; });
  }
}

} // namespace spindrift::filters

#include "filters/cluster_table.h"

#include "core/pair_rule.h"
#include "core/text.h"

#include <vtkTable.h>

#include <algorithm>
#include <map>

namespace spindrift::filters
{
namespace
{

struct Sums
{
  std::size_t firstId = 0;
  PointId count = 0;
  double mass = 0;
  double volume = 0;
  /// Of the offsets from the first particle, which keep their digits far from the origin.
  Position moment{};
  Position momentum{};
  /// Along periodic axes, the farthest of those offsets.
  Position reach{};
};

double unitBall(int dimension)
{
  return dimension == 1 ? 2 : dimension == 2 ? kPi : 4 * kPi / 3;
}

RealReader readerOf(const RealInput& values)
{
  const auto* floats = std::get_if<Span<const float>>(&values);
  return floats != nullptr ? RealReader{ floats->data, nullptr }
                           : RealReader{ nullptr, std::get<Span<const double>>(values).data };
}

class Tabulator
{
public:
  Tabulator(const ClusterInputs& inputs, const PointId* clusterIds, PointId clusters)
    : inputs_(inputs)
    , periods_(inputs.box)
    , cloud_{ readerOf(inputs.cloud.coordinates),
      inputs.cloud.roles.size > 0 ? inputs.cloud.roles.data : nullptr, inputs.cloud.size() }
    , masses_(readerOf(realInput(inputs.masses)))
    , radii_(readerOf(realInput(inputs.radii)))
    , velocities_(readerOf(realInput(inputs.velocities)))
    , clusterIds_(clusterIds)
    , sums_(clusters)
  {
    forEachMember([&](std::size_t id, PointId cluster) { add(id, sums_[cluster]); });
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      if (inputs.box.periodic[axis])
      {
        unwrapLongClusters(axis);
      }
    }
  }

  const std::vector<Sums>& sums() const { return sums_; }

  /// Within the box, along a periodic axis.
  double centroidOf(const Sums& sums, std::size_t axis) const
  {
    const double centroid = cloud_.position(sums.firstId)[axis] + sums.moment[axis] / sums.mass;
    return inputs_.box.periodic[axis] ? centroid -
        periods_.length[axis] *
          std::floor((centroid - inputs_.box.bounds[2 * axis]) / periods_.length[axis])
                                      : centroid;
  }

private:
  template <class Visit>
  void forEachMember(const Visit& visit) const
  {
    for (std::size_t id = 0; id < cloud_.size; ++id)
    {
      if (clusterIds_[id] >= 0 && cloud_.givenRole(id) == Role::Particle)
      {
        visit(id, clusterIds_[id]);
      }
    }
  }

  double massOf(std::size_t id) const { return masses_ ? masses_[id] : inputs_.mass; }

  double offsetOf(std::size_t id, const Sums& sums, std::size_t axis) const
  {
    const double offset =
      cloud_.coordinates[3 * id + axis] - cloud_.coordinates[3 * sums.firstId + axis];
    return inputs_.box.periodic[axis] ? std::remainder(offset, periods_.length[axis]) : offset;
  }

  void add(std::size_t id, Sums& sums) const
  {
    const double mass = massOf(id);
    if (!(mass >= 0 && mass < kInfinity))
    {
      throw Error(text(inputs_.massName, " holds ", mass, " at point ", id,
        ". Its values must be finite and not negative: mend them, or choose another array."));
    }
    sums.firstId = sums.count++ == 0 ? id : sums.firstId;
    sums.mass += mass;
    sums.volume += radii_ ? unitBall(inputs_.dimension) * std::pow(radii_[id], inputs_.dimension)
                          : inputs_.volume;
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      const double offset = offsetOf(id, sums, axis);
      sums.moment[axis] += mass * offset;
      sums.reach[axis] = std::max(sums.reach[axis], std::fabs(offset));
      sums.momentum[axis] += velocities_ ? mass * velocities_[3 * id + axis] : 0;
    }
  }

  /// The nearest image is wrong for a particle more than half a period along its cluster. So a long
  /// cluster is cut at its widest gap instead.
  void unwrapLongClusters(std::size_t axis)
  {
    const double period = periods_.length[axis];
    std::map<PointId, std::vector<std::pair<double, double>>> offsetsAndMasses;
    forEachMember(
      [&](std::size_t id, PointId cluster)
      {
        if (sums_[cluster].reach[axis] > period / 4)
        {
          offsetsAndMasses[cluster].emplace_back(offsetOf(id, sums_[cluster], axis), massOf(id));
        }
      });
    for (auto& [cluster, members] : offsetsAndMasses)
    {
      std::sort(members.begin(), members.end());
      double widest = members.front().first + period - members.back().first;
      double massBelow = 0;
      double massBelowWidest = 0;
      for (std::size_t index = 1; index < members.size(); ++index)
      {
        massBelow += members[index - 1].second;
        if (const double gap = members[index].first - members[index - 1].first; gap > widest)
        {
          widest = gap;
          massBelowWidest = massBelow;
        }
      }
      sums_[cluster].moment[axis] += period * massBelowWidest;
    }
  }

  const ClusterInputs& inputs_;
  Periods periods_;
  CloudView cloud_;
  RealReader masses_;
  RealReader radii_;
  RealReader velocities_;
  const PointId* clusterIds_;
  std::vector<Sums> sums_;
};

} // namespace

double estimateParticleVolume(NeighborSearch& search, std::size_t points)
{
  std::vector<PointId> counts(points);
  search.count(hostSpan(counts));
  counts.erase(std::remove(counts.begin(), counts.end(), 0), counts.end());
  if (counts.empty())
  {
    return kNaN;
  }
  // The upper quartile, since in small drops most particles are at a surface.
  const auto typical = counts.begin() + static_cast<std::ptrdiff_t>(3 * counts.size() / 4);
  std::nth_element(counts.begin(), typical, counts.end());
  const CloudSummary cloud = search.summary();
  return unitBall(cloud.dimension) * std::pow(cloud.largestRadius, cloud.dimension) /
    (*typical + 1);
}

void tabulateClusters(
  const ClusterInputs& inputs, const PointId* clusterIds, PointId clusters, vtkTable* table)
{
  const Tabulator tabulator(inputs, clusterIds, clusters);
  const auto addColumn = [&](int type, const char* name, int components, const auto& valueOf)
  {
    const DataArray column = newArray(type, name, clusters, components);
    for (PointId cluster = 0; cluster < clusters; ++cluster)
    {
      for (int axis = 0; axis < components; ++axis)
      {
        column->SetComponent(cluster, axis, valueOf(tabulator.sums()[cluster], axis));
      }
    }
    table->AddColumn(column);
  };
  addColumn(VTK_TYPE_INT32, "ClusterId", 1,
    [&](const Sums& sums, int /*axis*/) { return clusterIds[sums.firstId]; });
  addColumn(VTK_TYPE_INT32, "Count", 1, [](const Sums& sums, int /*axis*/) { return sums.count; });
  addColumn(VTK_DOUBLE, "Mass", 1, [](const Sums& sums, int /*axis*/) { return sums.mass; });
  addColumn(VTK_DOUBLE, "Centroid", 3,
    [&](const Sums& sums, int axis) { return tabulator.centroidOf(sums, axis); });
  addColumn(VTK_DOUBLE, "EquivalentDiameter", 1,
    [&](const Sums& sums, int /*axis*/)
    { return 2 * std::pow(sums.volume / unitBall(inputs.dimension), 1.0 / inputs.dimension); });
  if (inputs.velocities)
  {
    addColumn(VTK_DOUBLE, "MeanVelocity", 3,
      [](const Sums& sums, int axis) { return sums.momentum[axis] / sums.mass; });
  }
}

} // namespace spindrift::filters

// A test cloud distributed over the ranks, and the same cloud whole, to compare with a serial run.
// Every rank builds both.
#pragma once

#include "testing/support/vtk_clouds.h"

#include <vtkMultiBlockDataSet.h>
#include <vtkMultiProcessController.h>

namespace spindrift::test
{

inline vtkMultiProcessController* world()
{
  return vtkMultiProcessController::GetGlobalController();
}

inline int thisRank()
{
  return world()->GetLocalProcessId();
}

inline int allRanks()
{
  return world()->GetNumberOfProcesses();
}

/// The values of all ranks, concatenated in rank order.
inline std::vector<double> gathered(const std::vector<double>& own)
{
  const auto size = static_cast<vtkIdType>(own.size());
  std::vector<vtkIdType> sizes(allRanks());
  world()->AllGather(&size, sizes.data(), 1);
  std::vector<vtkIdType> starts(allRanks() + 1, 0);
  std::partial_sum(sizes.begin(), sizes.end(), starts.begin() + 1);
  std::vector<double> all(starts.back());
  if (!all.empty())
  {
    world()->AllGatherV(own.data(), all.data(), size, sizes.data(), starts.data());
  }
  return all;
}

enum class Distribution
{
  Slabs,
  ById,
  AllOnTheLast,
  EvenRanksEmpty,
  UnequalBlocks,
  SlabsWithGhosts,
  WithGlobalIds
};

class Spread
{
public:
  Spread(const std::vector<Point>& points, int pointType, Distribution distribution)
    : points_(points)
    , pointType_(pointType)
    , distribution_(distribution)
  {
    std::vector<std::size_t> byX(points.size());
    std::iota(byX.begin(), byX.end(), 0);
    const auto xOf = [&](std::size_t id) { return std::fmin(points[id][0], kInfinity); };
    std::stable_sort(
      byX.begin(), byX.end(), [&](std::size_t a, std::size_t b) { return xOf(a) < xOf(b); });
    std::vector<int> slabs(points.size());
    for (std::size_t place = 0; place < byX.size(); ++place)
    {
      slabs[byX[place]] = static_cast<int>(place * allRanks() / byX.size());
    }
    for (int rank = 0; rank < allRanks(); ++rank)
    {
      first_ = rank == thisRank() ? entries_.size() : first_;
      for (std::size_t id = 0; id < points.size(); ++id)
      {
        const bool isGhost =
          distribution == Distribution::SlabsWithGhosts && slabs[id] != rank && id % 16 == 3;
        if (isGhost || rankOf(id, slabs[id]) == rank)
        {
          entries_.push_back({ id, isGhost });
        }
      }
      last_ = rank == thisRank() ? entries_.size() : last_;
    }
  }

  /// The points of all ranks, concatenated in rank order.
  vtkSmartPointer<vtkPolyData> whole() const { return stretch(0, entries_.size()); }

  /// The range of this rank's points in whole().
  std::size_t first() const { return first_; }
  std::size_t last() const { return last_; }

  vtkSmartPointer<vtkDataObject> own() const
  {
    if (distribution_ != Distribution::UnequalBlocks)
    {
      // A rank without points has no arrays either.
      return first_ == last_ ? vtkSmartPointer<vtkPolyData>::New() : stretch(first_, last_);
    }
    auto blocks = vtkSmartPointer<vtkMultiBlockDataSet>::New();
    const std::size_t count = thisRank() + 1;
    for (std::size_t block = 0; block < count; ++block)
    {
      blocks->SetBlock(2 * block,
        stretch(first_ + (last_ - first_) * block / count,
          first_ + (last_ - first_) * (block + 1) / count));
    }
    return blocks;
  }

  /// The global id of the point at this index in whole(). Under WithGlobalIds the ids need 64 bits,
  /// and ascend with the index.
  double globalId(double place) const
  {
    return distribution_ == Distribution::WithGlobalIds ? 5e9 + 3 * place : place;
  }

private:
  struct Entry
  {
    std::size_t id;
    bool isGhost;
  };

  int rankOf(std::size_t id, int slab) const
  {
    switch (distribution_)
    {
      case Distribution::ById:
      case Distribution::WithGlobalIds:
        return static_cast<int>(id % allRanks());
      case Distribution::AllOnTheLast:
        return allRanks() - 1;
      case Distribution::EvenRanksEmpty:
        return allRanks() == 1 ? 0 : std::min(slab | 1, allRanks() / 2 * 2 - 1);
      default:
        return slab;
    }
  }

  vtkSmartPointer<vtkPolyData> stretch(std::size_t first, std::size_t last) const
  {
    std::vector<Point> points;
    std::map<std::string, std::vector<double>> arrays;
    for (std::size_t place = first; place < last; ++place)
    {
      const auto [id, isGhost] = entries_[place];
      const auto [x, y, z] = points.emplace_back(points_[id]);
      const double chance = static_cast<double>(scramble(id) >> 11U) * 0x1p-53;
      arrays["Velocity"].insert(
        arrays["Velocity"].end(), { std::sin(y / 3), std::cos(x / 3), chance + std::sin(z) });
      arrays["mass"].push_back(1 + chance);
      arrays["support"].push_back(id % 101 == 0 ? 3.9 : 1.6 + chance);
      arrays["radius"].push_back(id % 499 == 0 ? 3 : 0.2 + 0.3 * chance);
      arrays["type"].push_back(x > 60 ? 2 : static_cast<double>(scramble(id) % 3));
      arrays["place"].push_back(globalId(static_cast<double>(place)));
      arrays["ghost"].push_back(id % 97 == 96 ? vtkDataSetAttributes::HIDDENPOINT : int{ isGhost });
    }
    auto data = polyDataOf(points, pointType_);
    addArray(data->GetPointData(), "Velocity", arrays["Velocity"], pointType_, 3);
    for (const char* name : { "mass", "support", "radius", "type" })
    {
      addArray(data->GetPointData(), name, arrays[name], pointType_);
    }
    addArray(data->GetPointData(), "vtkGhostType", arrays["ghost"], VTK_UNSIGNED_CHAR);
    vtkDataArray* places = addArray(data->GetPointData(), "place", arrays["place"], VTK_ID_TYPE);
    if (distribution_ == Distribution::WithGlobalIds)
    {
      data->GetPointData()->SetGlobalIds(places);
    }
    return data;
  }

  std::vector<Point> points_;
  int pointType_;
  Distribution distribution_;
  std::vector<Entry> entries_;
  std::size_t first_ = 0;
  std::size_t last_ = 0;
};

} // namespace spindrift::test

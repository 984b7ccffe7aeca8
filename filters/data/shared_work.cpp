#include "filters/data/shared_work.h"

#include "core/search/occupancy.h"
#include "cpu/device.h"
#include "engine/host/shared_points.h"

namespace spindrift::filters
{
namespace
{

/// A ball touches at most 81 cells, so this keeps the mean number of neighbors far below 20,000.
constexpr double kMostOccupancyToShare = 100;

} // namespace

std::shared_ptr<SharedWork> SharedWork::forLeaves(
  const std::vector<DataArray>& parts, int pointType, std::shared_ptr<SharedWork> inherited)
{
  if (inherited && inherited->versions_ == versionsOf(parts) &&
    inherited->coordinates_->GetDataType() == pointType)
  {
    inherited->execution_ = nullptr;
    return inherited;
  }
  inherited.reset();
  return std::make_shared<SharedWork>(parts, pointType);
}

SharedWork::SharedWork(const std::vector<DataArray>& parts, int pointType)
  : versions_(versionsOf(parts))
  , coordinates_(endToEnd(parts, pointType, 3))
  , points_(std::make_shared<SharedPoints>(realInput(coordinates_)))
{
}

SharedWork::Versions SharedWork::versionsOf(const std::vector<DataArray>& parts)
{
  Versions versions;
  for (const DataArray& part : parts)
  {
    versions.emplace_back(part, part->GetMTime());
  }
  return versions;
}

Spacing SharedWork::spacingOf(const Cloud& cloud, const PeriodicBox& box)
{
  // Roles belong to one filter.
  const bool isShared = cloud.roles.size == 0;
  if (isShared && spacing_ && spacing_->first == box)
  {
    return spacing_->second;
  }
  std::optional<Execution> execution;
  if (execution_)
  {
    execution = execution_();
    execution->sharedPoints = points_;
  }
  Spacing spacing(
    cloud, box, AllGather(), currentProgress().paused(), 0.5, execution ? &*execution : nullptr);
  if (isShared)
  {
    spacing_.emplace(box, spacing);
  }
  return spacing;
}

bool SharedWork::KeptSearch::serves(
  const Cloud& cloud, const SearchParameters& wanted, const Execution& where) const
{
  if (wanted.radius != parameters.radius || wanted.box != parameters.box ||
    where.backend != execution->backend || where.device != execution->device ||
    !search->gpuFailure().empty())
  {
    return false;
  }
  // A search keeps its first filter's MaximumMeanNeighbors, and that filter's name for the radius.
  // So neither limit may be in reach.
  const double limit = lesser(parameters.maximumMeanNeighbors, wanted.maximumMeanNeighbors);
  if (!(wanted.maximumMeanNeighbors > 0) || limit < SearchParameters().maximumMeanNeighbors)
  {
    return false;
  }
  if (Periods(wanted.box).isShortFor(wanted.radius))
  {
    return false;
  }
  cpu::Device host;
  return static_cast<double>(search->summary().sources) <= limit ||
    hasOccupancyUpTo(host, viewOf(cloud),
      CellGrid(
        Bounds::from(search->summary().bounds), wanted.box, reachOf(wanted.radius), cloud.size()),
      kMostOccupancyToShare);
}

std::shared_ptr<NeighborSearch> SharedWork::searchOf(
  const Cloud& cloud, const SearchParameters& parameters, Execution execution)
{
  const bool hasLimit = execution.deviceMemoryLimit != kInfinity;
  const bool isShared = cloud.roles.size == 0 && parameters.criterion == Criterion::Radius &&
    parameters.typeCutoffs.empty() && !hasLimit;
  if (isShared && kept_ && kept_->serves(cloud, parameters, execution))
  {
    kept_->execution->progress = std::move(execution.progress);
    return kept_->search;
  }
  kept_.reset();
  if (hasLimit || execution.backend == Backend::CPU)
  {
    points_->release();
  }
  const auto user = std::make_shared<Execution>(execution);
  execution.sharedPoints = points_;
  execution.progress = [user](double share) { return !user->progress || user->progress(share); };
  auto search = std::make_shared<NeighborSearch>(cloud, parameters, std::move(execution));
  if (isShared)
  {
    kept_ = { parameters, user, search };
  }
  return search;
}

void SharedWork::forgetSearch()
{
  kept_.reset();
  points_->release();
}

} // namespace spindrift::filters

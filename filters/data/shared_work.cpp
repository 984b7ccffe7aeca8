#include "filters/data/shared_work.h"

#include "engine/host/shared_points.h"

namespace spindrift::filters
{
namespace
{

bool areSame(const PeriodicBox& a, const PeriodicBox& b)
{
  return a.periodic == b.periodic && a.bounds == b.bounds;
}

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
  if (isShared && spacing_ && areSame(spacing_->first, box))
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

bool SharedWork::KeptSearch::serves(const SearchParameters& wanted, const Execution& where) const
{
  // A search keeps its own limit, and its own name for the radius in the message about that limit.
  const double limit = parameters.maximumMeanNeighbors;
  const bool hasFittingLimit = limit >= SearchParameters().maximumMeanNeighbors &&
    (wanted.maximumMeanNeighbors == limit || wanted.maximumMeanNeighbors == kInfinity);
  return hasFittingLimit && wanted.radius == parameters.radius &&
    areSame(wanted.box, parameters.box) && where.backend == execution->backend &&
    where.device == execution->device && search->gpuFailure().empty();
}

std::shared_ptr<NeighborSearch> SharedWork::searchOf(
  const Cloud& cloud, const SearchParameters& parameters, Execution execution)
{
  const bool hasLimit = execution.deviceMemoryLimit != kInfinity;
  const bool isShared =
    cloud.roles.size == 0 && parameters.criterion == Criterion::Radius && !hasLimit;
  if (isShared && kept_ && kept_->serves(parameters, execution))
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

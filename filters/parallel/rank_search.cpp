#include "filters/parallel/rank_search.h"

#include "engine/cloud/parts.h"
#include "engine/host/memory.h"
#include "filters/data/shared_work.h"
#include "filters/parallel/owners.h"
#include "spindrift/detail/text.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace spindrift::filters
{
namespace
{

Cloud cloudOf(vtkDataArray* coordinates, vtkDataArray* roles, std::size_t size)
{
  return { std::visit([&](const auto& all) { return RealInput(hostSpan(all.data, 3 * size)); },
             realInput(coordinates)),
    hostSpan(static_cast<const Role*>(roles->GetVoidPointer(0)), size) };
}

} // namespace

DataArray roleArrayOf(const Cloud& cloud)
{
  DataArray roles = newArray(VTK_UNSIGNED_CHAR, nullptr, cloud.size());
  auto* values = static_cast<Role*>(roles->GetVoidPointer(0));
  std::fill_n(values, cloud.size(), Role::Particle);
  std::copy_n(cloud.roles.data, cloud.roles.size, values);
  return roles;
}

RankSearch::RankSearch(const ParticleSet& particles, const SearchSetup& setup, Execution execution,
  Halo halo, const HaloWidth& haloWidth)
  : particles_(particles)
  , parameters_(setup.parameters)
  , execution_(std::move(execution))
  , coordinates_(particles.coordinates())
  , radii_(setup.radii)
  , types_(setup.types)
  , cloud_(particles.cloud())
  , owned_(particles.size())
{
  if (comm().isSerial())
  {
    halo_.emplace(comm(), Route::IdsByRank(1));
    engine_ = particles.sharedWork()->searchOf(cloud_, parameters_, execution_);
  }
  else
  {
    exchangePoints(halo, haloWidth);
    engine_ = std::make_shared<NeighborSearch>(cloud_, parameters_, execution_);
  }
  requireMemory(static_cast<double>(size()) *
      bytesPerPoint(coordinates_->GetDataTypeSize(), engine_->backend() == Backend::CPU),
    "the search");
  summary_ = whole_ ? whole_->summary() : engine_->summary();
  if (whole_ && parameters_.criterion == Criterion::Nearest)
  {
    summarizeNearest();
  }
  summary_.dimension = std::min(summary_.dimension, setup.mostDimensions);
}

void RankSearch::exchangePoints(Halo halo, const HaloWidth& haloWidth)
{
  whole_.emplace(cloud_, parameters_, comm().gatherer(), currentProgress().paused());
  const Space space(parameters_.box, whole_->summary().bounds);
  const bool nearest = parameters_.criterion == Criterion::Nearest;
  // An original that is only a source in the halo would count as a neighbor of its copy.
  toOwners_ = filters::routeToOwners(comm(), space, viewOf(cloud_),
    nearest ? parameters_.neighbors + std::size_t{ 2 } : 0, halo == Halo::OnlySources);
  roles_ = toOwners(roleArrayOf(cloud_));
  coordinates_ = toOwners(coordinates_);
  radii_ = toOwners(radii_);
  owned_ = coordinates_->GetNumberOfTuples();
  const Cloud own = cloudOf(coordinates_, roles_, owned_);

  const PairRule rule(parameters_, readerOf(realInput(radii_)));
  const std::vector<double> bounds = nearest ? nearestBounds(space, own) : std::vector<double>();
  const Lengths reaches = haloWidth ? Lengths{ haloWidth(whole_->summary()), {}, 1 }
    : nearest ? Lengths{ bounds.empty() ? kInfinity : 0, readerOf(hostSpan(bounds)), 1 }
              : Lengths{ rule.radius + rule.skin, rule.radii, rule.radiusScale };
  haloMap_.emplace(comm(), space, viewOf(own), reaches);
  halo_ = haloMap_->routeFor(viewOf(own),
    { 0, rule.criterion == Criterion::Contact ? rule.radii : RealReader{}, 1 },
    HaloMap::Ranks::Others, halo == Halo::OnlySources ? kSources : kOriginals);

  roles_ = withHalo(roles_);
  if (halo == Halo::OnlySources)
  {
    std::fill_n(
      static_cast<Role*>(roles_->GetVoidPointer(0)) + owned_, halo_->received(), Role::Source);
  }
  coordinates_ = withHalo(coordinates_);
  radii_ = withHalo(radii_);
  cloud_ = cloudOf(coordinates_, roles_, owned_ + halo_->received());
  parameters_.radii = realInput(radii_);
  types_ = toSearchOrder(types_);
  parameters_.types = spanOf<std::int32_t>(types_);
  parameters_.queries = owned_;
  // The limit applies to the whole cloud (see checkCounts()). One rank's points may be more
  // crowded.
  parameters_.maximumMeanNeighbors = kInfinity;
}

std::vector<double> RankSearch::nearestBounds(const Space& space, const Cloud& own) const
{
  const Position anchor = space.anchorOf(viewOf(own));
  return boundNearestDistances(
    own, parameters_, [&](const Position& position) { return space.nearTo(anchor, position); },
    [this](const Cloud& cloud, const SearchParameters& parameters, const Span<double>& distances)
    { NeighborSearch(cloud, parameters, execution_).nearestDistances(distances); });
}

void RankSearch::summarizeNearest()
{
  std::vector<double> distances(size());
  engine_->nearestDistances(hostSpan(distances));
  SearchParameters supports = parameters_;
  supports.criterion = Criterion::Support;
  supports.radii = hostSpan(distances.data(), owned_);
  supports.radiusScale = 1;
  summary_ = WholeCloud(
    cloudOf(coordinates_, roles_, owned_), supports, comm().gatherer(), currentProgress().paused())
               .summary();
}

void RankSearch::moveToCpu()
{
  execution_.backend = Backend::CPU;
  particles_.sharedWork()->forgetSearch();
  engine_ = std::make_shared<NeighborSearch>(cloud_, parameters_, execution_);
}

Placement RankSearch::placement() const
{
  Placement own = engine_->placement();
  own.device += engine_->pieces() > 1 ? text(" in ", engine_->pieces(), " pieces") : "";
  if (comm().isSerial())
  {
    return own;
  }
  const std::vector<std::size_t> sizes = comm().each(size());
  const auto largest = std::max_element(sizes.begin(), sizes.end()) - sizes.begin();
  const std::vector<std::string> texts =
    comm().firstTexts(largest == comm().rank() ? std::vector{ own.device, own.whyNoGpu }
                                               : std::vector<std::string>());
  return { text(texts.at(0), ", for the fullest of ", comm().size(), " ranks"), texts.at(1) };
}

DataArray RankSearch::toOwners(vtkDataArray* asInput) const
{
  return toOwners_ && asInput != nullptr ? toOwners_->forward(asInput) : DataArray(asInput);
}

DataArray RankSearch::withHalo(vtkDataArray* own) const
{
  if (comm().isSerial() || own == nullptr)
  {
    return own;
  }
  DataArray array = resized(own, owned_ + halo_->received());
  refreshHalo(array);
  return array;
}

void RankSearch::refreshHalo(vtkDataArray* array) const
{
  if (!comm().isSerial())
  {
    auto* values = static_cast<char*>(array->GetVoidPointer(0));
    halo_->forward(values, values + owned_ * tupleBytes(array), tupleBytes(array));
  }
}

DataArray RankSearch::toInputOrder(vtkDataArray* array) const
{
  if (!toOwners_)
  {
    return slice(array, 0, static_cast<vtkIdType>(owned_));
  }
  const DataArray returned = toOwners_->backward(array);
  DataArray asInput = newArrayLike(array, particles_.size());
  const std::size_t bytes = tupleBytes(array);
  const auto* next = static_cast<const char*>(returned->GetVoidPointer(0));
  auto* values = static_cast<char*>(asInput->GetVoidPointer(0));
  for (const PointId id : toOwners_->sentIds())
  {
    std::copy_n(std::exchange(next, next + bytes), bytes, values + id * bytes);
  }
  return asInput;
}

void RankSearch::checkValues(vtkDataArray* asInput, const std::string& name) const
{
  if (whole_ && asInput != nullptr)
  {
    checkHostValues(particles_.cloud(), realInput(asInput), name, kSourcesAndTheirCopies);
  }
}

void RankSearch::checkCounts(vtkDataArray* counts) const
{
  if (whole_)
  {
    const PointId* values = spanOf<PointId>(counts).data;
    whole_->checkTotal(comm().total(std::accumulate(values, values + owned_, std::int64_t{ 0 })));
  }
}

} // namespace spindrift::filters

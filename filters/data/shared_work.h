// The work that consecutive filters on the same points share: one copy on the GPU, one estimate of
// the spacing, and one search if they have the same radius.
//
// A filter hands it on only to a Spindrift filter that takes its output directly, and only while
// that filter is waiting for it within one update. So nothing is kept between updates, and
// no other filter or script can have changed the points. Only an observer of the first filter
// could, and it must then call Modified() on them.
#pragma once

#include "engine/cloud/spacing.h"
#include "filters/data/arrays.h"
#include "spindrift/neighbor_search.h"

#include <memory>
#include <optional>
#include <vector>

namespace spindrift::filters
{

class SharedWork
{
public:
  /// Returns `inherited` if it is for these coordinates of the leaves, and otherwise a new object.
  static std::shared_ptr<SharedWork> forLeaves(
    const std::vector<DataArray>& parts, int pointType, std::shared_ptr<SharedWork> inherited);

  SharedWork(const std::vector<DataArray>& parts, int pointType);

  /// The leaves' coordinates, end to end.
  vtkDataArray* coordinates() const { return coordinates_; }

  /// Lets spacingOf() use the GPU that the filter's search will use.
  void planOn(std::function<Execution()> execution) { execution_ = std::move(execution); }

  // In both of these, `cloud` has coordinates(), and the run is serial.
  Spacing spacingOf(const Cloud& cloud, const PeriodicBox& box);
  std::shared_ptr<NeighborSearch> searchOf(
    const Cloud& cloud, const SearchParameters& parameters, Execution execution);

  void forgetSearch();

private:
  struct KeptSearch
  {
    bool serves(const Cloud& cloud, const SearchParameters& wanted, const Execution& where) const;

    SearchParameters parameters;
    /// Its progress callback is that of the search's present user.
    std::shared_ptr<Execution> execution;
    std::shared_ptr<NeighborSearch> search;
  };

  using Versions = std::vector<std::pair<DataArray, vtkMTimeType>>;
  static Versions versionsOf(const std::vector<DataArray>& parts);

  Versions versions_;
  DataArray coordinates_;
  std::shared_ptr<SharedPoints> points_;
  std::function<Execution()> execution_;
  std::optional<std::pair<PeriodicBox, Spacing>> spacing_;
  std::optional<KeptSearch> kept_;
};

} // namespace spindrift::filters

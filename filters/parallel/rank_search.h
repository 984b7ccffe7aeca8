// A filter's search, as one MPI rank runs it.
//
// Points come in two orders. In input order, a rank has the points of its own input. But each point
// also has an owner, the rank that computes its results, which is another rank if the input is not
// divided by region. In search order, a rank has the points that it owns and then its halo: copies
// of other ranks' points within their reach.
//
// In a serial run the two orders are the same, and nothing is copied. Otherwise the constructor and
// every member that moves an array are collective.
#pragma once

#include "engine/cloud/whole_cloud.h"
#include "filters/data/particle_set.h"
#include "filters/parallel/halo.h"

namespace spindrift::filters
{

/// A filter's search parameters, with the array of radii that they point into.
struct SearchSetup
{
  SearchParameters parameters;
  DataArray radii;
  /// An upper limit on the dimension that summary() reports.
  int mostDimensions = 3;
  /// The array that `parameters.types` points into.
  DataArray types = nullptr;
};

/// An array with the role of every point, even if the cloud has no array of roles.
DataArray roleArrayOf(const Cloud& cloud);

class RankSearch
{
public:
  /// Gives one halo width for all points. This is for filters that need more than the search
  /// radius.
  using HaloWidth = std::function<double(const CloudSummary&)>;

  enum class Halo
  {
    /// Halo points get no results, and add nothing to a reduction. An analysis needs this mode.
    OnlySources,
    /// Halo points keep the roles that they have on their owners, so a pair is found from both
    /// ends.
    AsOwned
  };

  RankSearch(const ParticleSet& particles, const SearchSetup& setup, Execution execution,
    Halo halo = Halo::OnlySources, const HaloWidth& haloWidth = {});

  const ParticleSet& particles() const { return particles_; }
  const Communicator& comm() const { return particles_.comm(); }
  NeighborSearch& engine() { return *engine_; }
  const NeighborSearch& engine() const { return *engine_; }

  /// The parameters that this rank's engine was given.
  const SearchParameters& parameters() const { return parameters_; }
  const Execution& execution() const { return execution_; }

  /// Replaces the engine with a new one on the CPU.
  void moveToCpu();

  /// Collective. Where the search ran on the rank with the most points.
  Placement placement() const;

  /// The summary of the whole cloud, over all ranks.
  const CloudSummary& summary() const { return summary_; }

  std::size_t owned() const { return owned_; }
  std::size_t size() const { return cloud_.size(); }
  const Cloud& cloud() const { return cloud_; }
  vtkDataArray* coordinates() const { return coordinates_; }
  vtkDataArray* radii() const { return radii_; }

  /// Only in a parallel run.
  const HaloMap& haloMap() const { return *haloMap_; }

  /// The route from the owned points to the halos of other ranks. Empty in a serial run.
  const Route& haloRoute() const { return *halo_; }

  /// None if every rank owns the points of its input.
  const std::optional<Route>& routeToOwners() const { return toOwners_; }

  /// toOwners() takes an array from input order to the owned points, and toSearchOrder() also
  /// appends the halo. A null array stays null.
  DataArray toOwners(vtkDataArray* asInput) const;
  DataArray toSearchOrder(vtkDataArray* asInput) const { return withHalo(toOwners(asInput)); }

  /// Checks masses or densities in input order, where a point's id means something to the user.
  void checkValues(vtkDataArray* asInput, const std::string& name) const;

  /// Overwrites the halo's values in the array with those from the ranks that own the points.
  void refreshHalo(vtkDataArray* array) const;

  /// Takes an array from search order to input order. The halo's values are dropped.
  DataArray toInputOrder(vtkDataArray* array) const;

  /// Applies MaximumMeanNeighbors to the whole cloud.
  void checkCounts(vtkDataArray* counts) const;

private:
  void exchangePoints(Halo halo, const HaloWidth& haloWidth);
  DataArray withHalo(vtkDataArray* own) const;
  std::vector<double> nearestBounds(const Space& space, const Cloud& own) const;
  void summarizeNearest();

  const ParticleSet& particles_;
  SearchParameters parameters_;
  Execution execution_;
  DataArray coordinates_;
  DataArray radii_;
  DataArray types_;
  DataArray roles_;
  Cloud cloud_;
  std::size_t owned_;
  std::optional<WholeCloud> whole_;
  std::optional<Route> toOwners_;
  std::optional<HaloMap> haloMap_;
  std::optional<Route> halo_;
  std::shared_ptr<NeighborSearch> engine_;
  CloudSummary summary_;
};

} // namespace spindrift::filters

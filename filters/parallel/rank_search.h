// A filter's search, on this rank's part of the cloud.
//
// The input's points are at home. Each has an owner, the rank that computes its results. The engine
// sees a rank's own points and then its halo: copies of the other ranks' particles in their reach.
// For a process alone all three are the same, and nothing is copied. Otherwise the constructor and
// every member that moves an array are collective.
#pragma once

#include "engine/cloud/whole_cloud.h"
#include "filters/data/particle_set.h"
#include "filters/parallel/halo.h"

namespace spindrift::filters
{

/// A filter's criterion, with the array of radii that it points into.
struct SearchSetup
{
  SearchParameters parameters;
  DataArray radii;
  /// The cloud counts as having no more dimensions than this.
  int mostDimensions = 3;
};

class RankSearch
{
public:
  /// For a halo of one width, where the criterion's own reach is not enough.
  using HaloWidth = std::function<double(const CloudSummary&)>;

  RankSearch(const ParticleSet& particles, const SearchSetup& setup, Execution execution,
    const HaloWidth& haloWidth = {});

  const ParticleSet& particles() const { return particles_; }
  const Communicator& comm() const { return particles_.comm(); }
  NeighborSearch& engine() { return *engine_; }
  const NeighborSearch& engine() const { return *engine_; }

  /// Those of the engine.
  const SearchParameters& parameters() const { return parameters_; }
  const Execution& execution() const { return execution_; }

  /// Starts the engine anew.
  void moveToCpu();

  /// That of the rank with the most points. Collective.
  Placement placement() const;

  /// Of the whole cloud.
  const CloudSummary& summary() const { return summary_; }

  std::size_t owned() const { return owned_; }
  std::size_t size() const { return cloud_.size(); }
  const Cloud& cloud() const { return cloud_; }
  vtkDataArray* coordinates() const { return coordinates_; }
  vtkDataArray* radii() const { return radii_; }

  // These three are for a team of several.
  const HaloMap& haloMap() const { return *haloMap_; }
  const Route& haloRoute() const { return *halo_; }
  const std::optional<Route>& routeToOwners() const { return toOwners_; }

  /// From home, for the own points alone or for the halo too. Null stays null.
  DataArray toOwners(vtkDataArray* asInput) const;
  DataArray toSearchOrder(vtkDataArray* asInput) const { return withHalo(toOwners(asInput)); }

  /// Checks masses or densities at home, where a point's id means something to the user.
  void checkValues(vtkDataArray* asInput, const std::string& name) const;

  /// Gives the halo the values of its points' owners.
  void refreshHalo(vtkDataArray* array) const;

  /// The own points' values, in the input's order and on its ranks.
  DataArray toInputOrder(vtkDataArray* array) const;

  /// Applies MaximumMeanNeighbors to the whole cloud.
  void checkCounts(vtkDataArray* counts) const;

private:
  void gatherPart(const HaloWidth& haloWidth);
  DataArray withHalo(vtkDataArray* own) const;
  DataArray nearestBounds(const Space& space, const Cloud& own) const;
  void summarizeNearest();

  const ParticleSet& particles_;
  SearchParameters parameters_;
  Execution execution_;
  DataArray coordinates_;
  DataArray radii_;
  DataArray roles_;
  Cloud cloud_;
  std::size_t owned_;
  std::optional<WholeCloud> whole_;
  std::optional<Route> toOwners_;
  std::optional<HaloMap> haloMap_;
  std::optional<Route> halo_;
  std::unique_ptr<NeighborSearch> engine_;
  CloudSummary summary_;
};

} // namespace spindrift::filters

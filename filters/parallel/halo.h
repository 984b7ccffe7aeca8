// Works out which ranks need copies of which points. Every filter's halo exchange is planned here.
#pragma once

#include "filters/parallel/region.h"
#include "filters/parallel/route.h"

namespace spindrift::filters
{

/// The patches of all ranks (see region.h), in a bounding volume hierarchy.
class HaloMap
{
public:
  /// Collective. `reaches` gives, for each of this rank's points, the distance within which it
  /// needs other points.
  HaloMap(
    const Communicator& comm, const Space& space, const CloudView& cloud, const Lengths& reaches);

  enum class Ranks
  {
    Others,
    All
  };

  /// Collective. A route that sends each point with one of these roles to every rank that has it
  /// within reach. Each point counts as a ball whose radius is its entry in `sizes`.
  Route routeFor(const CloudView& cloud, const Lengths& sizes, Ranks ranks, Roles roles) const;

  const Space& space() const { return space_; }
  const std::vector<Patch>& patches() const { return patches_; }

private:
  struct Node
  {
    /// The union of the patches below this node. Its rank is -1 if they belong to several ranks.
    Patch patch;
    /// The index of the first node after this node's subtree.
    std::size_t end;
  };

  void addNodes(std::vector<Patch>::iterator first, std::vector<Patch>::iterator last);

  const Communicator* comm_;
  Space space_;
  std::vector<Patch> patches_;
  std::vector<Node> nodes_;
};

} // namespace spindrift::filters

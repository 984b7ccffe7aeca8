// The halo exchange: who needs which points. Every filter finds that out here.
#pragma once

#include "filters/parallel/region.h"
#include "filters/parallel/route.h"

namespace spindrift::filters
{

/// The patches of every rank, in a tree of boxes.
class HaloMap
{
public:
  /// Collective. Each of this rank's points needs what lies within its reach.
  HaloMap(
    const Communicator& comm, const Space& space, const CloudView& cloud, const Lengths& reaches);

  enum class Ranks
  {
    Others,
    All
  };

  /// Collective. Takes each point of these roles to the ranks that reach a ball of its size about
  /// it.
  Route routeFor(const CloudView& cloud, const Lengths& sizes, Ranks ranks, Roles roles) const;

  const Space& space() const { return space_; }
  const std::vector<Patch>& patches() const { return patches_; }

private:
  struct Node
  {
    /// Its rank is -1 if it holds those of several.
    Patch patch;
    /// The next node that is not below this one.
    std::size_t end;
  };

  void addNodes(std::vector<Patch>::iterator first, std::vector<Patch>::iterator last);

  const Communicator* comm_;
  Space space_;
  std::vector<Patch> patches_;
  std::vector<Node> nodes_;
};

} // namespace spindrift::filters

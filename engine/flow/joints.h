// The edges that exactly two facets share. In 2-D, these are the points where two lines meet.
#pragma once

#include "core/flow/scene.h"

namespace spindrift::flow
{

struct Joint
{
  Vector from;
  Vector to;
  /// Their indices in the forest.
  std::array<std::int32_t, 2> facets;
  /// The unit vectors that lead from the edge straight into them.
  std::array<Position, 2> faces;
};

/// Those of one group of a scene's forest.
class Joints
{
public:
  Joints(const Scene& scene, int group);

  /// In ascending order of their ends.
  void forEach(const std::function<void(const Joint&)>& visit) const;

private:
  struct Side
  {
    Vector from;
    Vector to;
    Vector opposite;
    std::int32_t facet;

    Position inwards() const;
  };

  /// Sorted, so that the sides of an edge are adjacent.
  std::vector<Side> sides_;
};

} // namespace spindrift::flow

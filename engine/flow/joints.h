// The edges that exactly two facets share. In 2-D, these are the points where two lines meet.
// Corners may differ by rounding, and a facet that is there twice counts once.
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

  /// Each facet that repeats another, and that other. It has no joints of its own.
  const std::vector<std::array<std::int32_t, 2>>& repeats() const { return repeats_; }

private:
  struct Side
  {
    Vector from;
    Vector to;
    Vector opposite;
    std::int32_t facet;

    Position inwards() const;
    bool meets(const Side& other) const { return from == other.from && to == other.to; }
  };

  /// Also drops the sides of repeats.
  void sort();
  /// Moves the ends of sides that meet no other onto the corners beside them. False if none moves.
  bool weld(const Scene& scene, int group);

  /// Sorted, so that the sides of an edge are adjacent.
  std::vector<Side> sides_;
  std::vector<std::array<std::int32_t, 2>> repeats_;
};

} // namespace spindrift::flow

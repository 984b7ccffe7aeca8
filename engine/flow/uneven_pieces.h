// Tells uneven ground from other walls.
#pragma once

#include "engine/flow/joints.h"

namespace spindrift::flow
{

struct Piece
{
  std::vector<std::int32_t> facets;
  /// See Sheet.
  bool isBowl = false;
};

/// The connected sets of facets that nowhere overhang, and that have many bends, valleys among
/// them. Sets that nearly touch come as one, and those with the most facets come first. The joints
/// are those of the fixed group.
std::vector<Piece> unevenPieces(const Joints& joints, const Bounds& water, const Scene& scene);

} // namespace spindrift::flow

// How the ranks divide a mesh. Each rank builds the mesh somewhat beyond its own particles, and
// overlapping ranks get bit-identical vertices there. A rank then keeps the cells whose centres are
// nearer to its bounding box than to any other rank's.
#pragma once

#include "filters/parallel/rank_search.h"

namespace spindrift::filters
{

class MeshShare
{
public:
  MeshShare(const MeshParameters& parameters, const CloudSummary& cloud);

  /// A rank needs every particle within this distance of its bounding box.
  double haloWidth() const { return reach_.nearest + reach_.farthest; }

  /// A function from a cell's centre to the rank that keeps the cell. It is exact for this rank's
  /// cells and the cells next to them. For other cells it may be wrong, but never returns this
  /// rank.
  std::function<int(const Position&)> owners(const RankSearch& search) const;

private:
  MeshReach reach_;
};

} // namespace spindrift::filters

// How the ranks divide a mesh. Each builds it somewhat beyond its particles, where two ranks get
// the same vertices to the last bit, and keeps the cells whose centres are nearest to its box.
#pragma once

#include "filters/parallel/rank_search.h"

namespace spindrift::filters
{

class MeshShare
{
public:
  MeshShare(const MeshParameters& parameters, const CloudSummary& cloud);

  /// Within this of a rank's box, it needs every particle.
  double haloWidth() const { return reach_.nearest + reach_.farthest; }

  /// From a cell's centre, its rank. That is right for this rank's cells and those beside them, and
  /// never this rank for another.
  std::function<int(const Position&)> owners(const RankSearch& search) const;

private:
  MeshReach reach_;
};

} // namespace spindrift::filters

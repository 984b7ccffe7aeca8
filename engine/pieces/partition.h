// Cuts a cloud into boxes, as small as the work on them turns out to need.
#pragma once

#include "core/progress.h"
#include "cpu/buffer.h"
#include "engine/space.h"

#include <optional>
#include <vector>

namespace spindrift::pieces
{

using Ids = cpu::Buffer<PointId>;

struct Piece
{
  /// Ascending.
  Ids ids;
  /// Around its points. Those that take no part have pieces of their own, without a box.
  std::optional<Bounds> box;
};

class Partition
{
public:
  using Work = std::function<void(const Piece&, const Progress&)>;

  /// A piece of `tooMany` points is known not to fit.
  Partition(const CloudView& cloud, const Space& space, std::size_t tooMany);

  /// Calls work() for pieces that hold each point once. A piece for which it throws
  /// OutOfDeviceMemory is halved for good, and so is one whose rows would be too long together.
  void forEach(const Progress& progress, const Work& work, const PointId* rowLengths = nullptr);

  std::size_t size() const { return pieces_; }

private:
  /// The points whose place is at least region.lower, and below region.upper.
  struct Cell
  {
    bool ofHidden;
    Bounds region{ { -kInfinity, -kInfinity, -kInfinity }, { kInfinity, kInfinity, kInfinity } };
    int cuts = 0;
  };

  /// Hidden points may have no position, so they are lined up by their ids.
  Position placeOf(const Cell& cell, std::size_t id) const;
  Ids pointsIn(const Cell& cell) const;
  std::array<Cell, 2> halves(const Cell& cell, const Ids& ids, const Bounds& box) const;

  CloudView cloud_;
  Space space_;
  std::size_t tooMany_;
  std::vector<Cell> cells_{ { false }, { true } };
  std::size_t pieces_ = 1;
};

} // namespace spindrift::pieces

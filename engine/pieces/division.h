// Cuts a cloud into box-shaped pieces, and halves a piece whenever it proves too large.
#pragma once

#include "core/base/progress.h"
#include "core/base/space.h"
#include "cpu/device.h"

#include <optional>
#include <vector>

namespace spindrift::pieces
{

using Ids = cpu::Buffer<PointId>;

/// The entries of `ids` that are accepted, in their original order. accepts(id) reads that point.
template <class Accepts>
Ids selectAmong(const CloudView& cloud, const Ids& ids, const Accepts& accepts)
{
  const cpu::Device host;
  Ids kept = host.select(ids.size(),
    [&](std::size_t index)
    {
      cloud.coordinates.prefetch(3 *
        static_cast<std::size_t>(ids.data()[lesser(index + tuning::kReadsAhead, ids.size() - 1)]));
      return accepts(ids.data()[index]);
    });
  host.forEach(
    kept.size(), [&](std::size_t index) { kept.data()[index] = ids.data()[kept.data()[index]]; });
  return kept;
}

struct Piece
{
  /// The piece's own points, in ascending order.
  Ids ids;
  /// The bounding box of the piece's points. Points that take no part go into separate pieces,
  /// which have no box.
  std::optional<Bounds> box;
  /// The space that the piece owns, including the lower faces but not the upper ones. The regions
  /// of the pieces that have a box fill all space.
  Bounds region;
  /// The particles that may be neighbors of the piece's points, in ascending order.
  Ids sources;
  int cuts = 0;
  /// Set if the piece is too large for the GPU and cannot be cut further. For example, an outlier's
  /// support may hold most of the cloud.
  bool needsCpu = false;
};

class Division
{
public:
  using Work = std::function<void(const Piece&, const Progress&)>;
  /// Selects a new piece's sources from the sources of its parent. Called for pieces with a box.
  using Narrow = std::function<Ids(const Piece&, const Ids&)>;

  /// A piece whose points and sources together number `tooMany` is known not to fit.
  Division(const CloudView& cloud, const Space& space, const Ids& sources, Narrow narrow,
    std::size_t tooMany);

  /// Calls work() for each piece. Every point is in exactly one piece. A piece is halved, for later
  /// calls too, if work() throws OutOfDeviceMemory or its points' `rowLengths` add up to too much.
  void forEach(const Progress& progress, const Work& work, const PointId* rowLengths = nullptr);

  std::size_t size() const { return pieces_.size(); }

private:
  /// Hidden points may have no position, so they are lined up by their ids.
  Position placeOf(PointId id, bool isHidden) const;
  Piece pieceOf(Ids ids, const std::optional<Bounds>& box, const Bounds& region, const Ids& sources,
    int cuts) const;
  bool canBeCut(const Piece& piece) const;
  void cut(std::size_t index);

  CloudView cloud_;
  Space space_;
  Narrow narrow_;
  std::size_t tooMany_;
  int piecesOnCpu_ = 0;
  std::vector<Piece> pieces_;
};

} // namespace spindrift::pieces

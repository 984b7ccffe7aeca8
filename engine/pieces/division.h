// Cuts a cloud into boxes, as small as the work on them turns out to need.
#pragma once

#include "core/base/progress.h"
#include "cpu/device.h"
#include "engine/cloud/space.h"

#include <optional>
#include <vector>

namespace spindrift::pieces
{

using Ids = cpu::Buffer<PointId>;

/// Ascending, those of `ids` that are accepted.
template <class Accepts>
Ids selectAmong(const Ids& ids, const Accepts& accepts)
{
  const cpu::Device host;
  Ids kept = host.select(ids.size(), [&](std::size_t index) { return accepts(ids.data()[index]); });
  host.forEach(
    kept.size(), [&](std::size_t index) { kept.data()[index] = ids.data()[kept.data()[index]]; });
  return kept;
}

struct Piece
{
  /// Ascending.
  Ids ids;
  /// Around its points. Those that take no part have pieces of their own, without a box.
  std::optional<Bounds> box;
  /// From its lower corner to just below its upper. Those of the pieces with a box fill all space.
  Bounds region;
  /// Ascending, the particles that may be its points' neighbors.
  Ids sources;
  int cuts = 0;
  /// It cannot be cut, and is still too large: an outlier's support may hold most of the cloud.
  bool needsCpu = false;
};

class Division
{
public:
  using Work = std::function<void(const Piece&, const Progress&)>;
  /// Chooses the sources of a piece with a box among those of the piece that it is cut from.
  using Narrow = std::function<Ids(const Piece&, const Ids&)>;

  /// A piece of `tooMany` points and sources is known not to fit.
  Division(const CloudView& cloud, const Space& space, const Ids& sources, Narrow narrow,
    std::size_t tooMany);

  /// Calls work() for pieces that hold each point once. A piece for which it throws
  /// OutOfDeviceMemory is halved for good, and so is one whose rows would be too long together.
  void forEach(const Progress& progress, const Work& work, const PointId* rowLengths = nullptr);

  std::size_t size() const { return pieces_.size(); }

private:
  /// Hidden points may have no position, so they are lined up by their ids.
  Position placeOf(PointId id, bool isHidden) const;
  Piece pieceOf(Ids ids, bool isHidden, const Bounds& region, const Ids& sources, int cuts) const;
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

#include "engine/pieces/partition.h"

#include "engine/tuning.h"

namespace spindrift::pieces
{

Partition::Partition(const CloudView& cloud, const Space& space, const Ids& sources, Narrow narrow,
  std::size_t tooMany)
  : cloud_(cloud)
  , space_(space)
  , narrow_(std::move(narrow))
  , tooMany_(tooMany)
{
  for (const bool isHidden : { false, true })
  {
    Ids ids = cpu::Device().select(
      cloud.size, [&](std::size_t id) { return (cloud.role(id) == Role::Hidden) == isHidden; });
    if (ids.size() > 0)
    {
      pieces_.push_back(pieceOf(std::move(ids), isHidden, sources, 0));
    }
  }
}

void Partition::forEach(const Progress& progress, const Work& work, const PointId* rowLengths)
{
  double done = 0;
  for (std::size_t index = 0; index < pieces_.size();)
  {
    progress.report(done);
    const Piece& piece = pieces_[index];
    const std::size_t size = piece.ids.size();
    const std::int64_t entries = cpu::Device().sum(rowLengths != nullptr ? size : 0,
      [&](std::size_t at) { return std::int64_t{ rowLengths[piece.ids.data()[at]] }; });
    // Siblings differ a little in size, and what fails for one would fail for the other.
    if (canBeCut(piece) &&
      (size >= tooMany_ - tooMany_ / 4 || entries > tuning::kMostEntriesInPiece))
    {
      cut(index);
      continue;
    }
    try
    {
      const double next =
        lesser(1.0, done + static_cast<double>(size) / static_cast<double>(cloud_.size));
      work(piece, progress.between(done, next));
      done = next;
      ++index;
    }
    catch (const OutOfDeviceMemory&)
    {
      if (!canBeCut(piece))
      {
        throw;
      }
      tooMany_ = size;
    }
  }
}

Position Partition::placeOf(PointId id, bool isHidden) const
{
  return isHidden ? Position{ static_cast<double>(id), 0, 0 } : space_.wrapped(cloud_.position(id));
}

Piece Partition::pieceOf(Ids ids, bool isHidden, const Ids& sources, int cuts) const
{
  Piece piece{ std::move(ids), {}, {}, cuts };
  if (!isHidden)
  {
    piece.box = cpu::Device().sum(piece.ids.size(),
      [&](std::size_t at) { return boxOf(placeOf(piece.ids.data()[at], false)); });
    piece.sources = narrow_(piece, sources);
  }
  return piece;
}

bool Partition::canBeCut(const Piece& piece)
{
  return piece.cuts < tuning::kMostCuts &&
    (piece.box ? piece.box->largestExtent() > 0 : piece.ids.size() > 1);
}

void Partition::cut(std::size_t index)
{
  const Piece& whole = pieces_[index];
  const Ids& ids = whole.ids;
  const bool isHidden = !whole.box;
  const std::size_t axis = isHidden ? 0 : longestAxis(*whole.box);
  const auto along = [&](PointId id) { return placeOf(id, isHidden)[axis]; };

  std::vector<double> sample(lesser(ids.size(), tuning::kSampleForCut));
  for (std::size_t at = 0; at < sample.size(); ++at)
  {
    sample[at] = along(ids.data()[scramble(at) % ids.size()]);
  }
  const auto middle = sample.begin() + static_cast<std::ptrdiff_t>(sample.size() / 2);
  std::nth_element(sample.begin(), middle, sample.end());
  // Neither half is empty, even if most points share the lowest place.
  const double lowest = isHidden ? along(ids.data()[0]) : whole.box->lower[axis];
  const double plane = greater(*middle, std::nextafter(lowest, kInfinity));

  const auto half = [&](bool isLower)
  {
    return pieceOf(selectAmong(ids, [&](PointId id) { return (along(id) < plane) == isLower; }),
      isHidden, whole.sources, whole.cuts + 1);
  };
  Piece lower = half(true);
  pieces_.push_back(half(false));
  pieces_[index] = std::move(lower);
}

} // namespace spindrift::pieces

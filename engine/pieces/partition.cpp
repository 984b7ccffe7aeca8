#include "engine/pieces/partition.h"

#include "cpu/device.h"
#include "engine/tuning.h"

namespace spindrift::pieces
{

Partition::Partition(const CloudView& cloud, const Space& space, std::size_t tooMany)
  : cloud_(cloud)
  , space_(space)
  , tooMany_(tooMany)
{
}

void Partition::forEach(const Progress& progress, const Work& work, const PointId* rowLengths)
{
  const cpu::Device host;
  const auto shareOf = [&](std::size_t points) {
    return static_cast<double>(points) / static_cast<double>(greater<std::size_t>(cloud_.size, 1));
  };
  std::size_t done = 0;
  std::size_t pieces = 0;
  for (std::size_t index = 0; index < cells_.size();)
  {
    progress.report(shareOf(done));
    const Cell cell = cells_[index];
    Piece piece{ pointsIn(cell), {} };
    const std::size_t size = piece.ids.size();
    const PointId* ids = piece.ids.data();
    const Bounds box =
      host.sum(size, [&](std::size_t at) { return boxOf(placeOf(cell, ids[at])); });
    piece.box = cell.ofHidden ? std::nullopt : std::optional(box);
    const std::int64_t entries = host.sum(rowLengths != nullptr ? size : 0,
      [&](std::size_t at) { return std::int64_t{ rowLengths[ids[at]] }; });

    const bool canBeCut = cell.cuts < tuning::kMostCuts && box.largestExtent() > 0;
    // Siblings differ a little in size, and what fails for one would fail for the other.
    bool fits =
      !canBeCut || (size < tooMany_ - tooMany_ / 4 && entries <= tuning::kMostEntriesInPiece);
    if (fits && size > 0)
    {
      try
      {
        work(piece, progress.between(shareOf(done), shareOf(done + size)));
        done += size;
        ++pieces;
      }
      catch (const OutOfDeviceMemory&)
      {
        if (!canBeCut)
        {
          throw;
        }
        fits = false;
        tooMany_ = size;
      }
    }
    if (fits)
    {
      ++index;
      continue;
    }
    const auto [lower, upper] = halves(cell, piece.ids, box);
    cells_.push_back(upper);
    cells_[index] = lower;
  }
  pieces_ = pieces;
}

Position Partition::placeOf(const Cell& cell, std::size_t id) const
{
  return cell.ofHidden ? Position{ static_cast<double>(id), 0, 0 }
                       : space_.wrapped(cloud_.position(id));
}

Ids Partition::pointsIn(const Cell& cell) const
{
  return cpu::Device().select(cloud_.size,
    [&](std::size_t id)
    {
      const Position place = placeOf(cell, id);
      bool inside = true;
      for (std::size_t axis = 0; axis < 3; ++axis)
      {
        inside &= place[axis] >= cell.region.lower[axis];
        inside &= place[axis] < cell.region.upper[axis];
      }
      return inside && (cloud_.role(id) == Role::Hidden) == cell.ofHidden;
    });
}

std::array<Partition::Cell, 2> Partition::halves(
  const Cell& cell, const Ids& ids, const Bounds& box) const
{
  const std::size_t axis = longestAxis(box);
  std::vector<double> sample(lesser(ids.size(), tuning::kSampleForCut));
  for (std::size_t index = 0; index < sample.size(); ++index)
  {
    sample[index] = placeOf(cell, ids.data()[scramble(index) % ids.size()])[axis];
  }
  const auto middle = sample.begin() + static_cast<std::ptrdiff_t>(sample.size() / 2);
  std::nth_element(sample.begin(), middle, sample.end());
  // Neither half is empty, even if most points share the lowest place.
  const double cut = greater(*middle, std::nextafter(box.lower[axis], kInfinity));

  std::array<Cell, 2> both{ cell, cell };
  both[0].region.upper[axis] = both[1].region.lower[axis] = cut;
  both[0].cuts = both[1].cuts = cell.cuts + 1;
  return both;
}

} // namespace spindrift::pieces

#include "engine/pieces/division.h"

#include "cpu/free_memory.h"
#include "engine/tuning.h"
#include "spindrift/detail/text.h"

namespace spindrift::pieces
{
namespace
{

struct Halves
{
  std::array<Bounds, 2> boxes;

  Halves operator+(const Halves& other) const
  {
    return { { boxes[0] + other.boxes[0], boxes[1] + other.boxes[1] } };
  }
};

} // namespace

Division::Division(const CloudView& cloud, const Space& space, const Ids& sources, Narrow narrow,
  std::size_t tooMany)
  : cloud_(cloud)
  , space_(space)
  , narrow_(std::move(narrow))
  , tooMany_(tooMany)
{
  const Bounds everywhere{ { -kInfinity, -kInfinity, -kInfinity },
    { kInfinity, kInfinity, kInfinity } };
  for (const bool isHidden : { false, true })
  {
    Ids ids = cpu::Device().select(
      cloud.size, [&](std::size_t id) { return (cloud.role(id) == Role::Hidden) == isHidden; });
    if (ids.size() > 0)
    {
      const Bounds box = cpu::Device().sum(
        ids.size(), [&](std::size_t at) { return boxOf(placeOf(ids.data()[at], isHidden)); });
      pieces_.push_back(pieceOf(
        std::move(ids), isHidden ? std::nullopt : std::optional(box), everywhere, sources, 0));
    }
  }
}

void Division::forEach(const Progress& progress, const Work& work, const PointId* rowLengths)
{
  const double mostEntries =
    lesser(tuning::kMostEntriesInPiece, freeHostBytes() / tuning::kFreeBytesPerEntry);
  double done = 0;
  for (std::size_t index = 0; index < pieces_.size();)
  {
    progress.report(done);
    Piece& piece = pieces_[index];
    const std::size_t size = piece.ids.size();
    const std::int64_t entries = cpu::Device().sum(rowLengths != nullptr ? size : 0,
      [&](std::size_t at) { return std::int64_t{ rowLengths[piece.ids.data()[at]] }; });
    const std::size_t load = size + piece.sources.size();
    // Sibling pieces differ little in size, so a piece nearly as large as one that failed is cut
    // without being tried. A piece that is mostly halo is always tried, since a cut gains it
    // little.
    const bool wouldFail = load >= tooMany_ - tooMany_ / 4 && piece.sources.size() < 4 * size;
    if (canBeCut(piece) && (wouldFail || static_cast<double>(entries) > mostEntries))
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
    catch (const OutOfDeviceMemory& error)
    {
      if (canBeCut(piece))
      {
        // If a piece's sources are not known, its size says nothing about how much fits.
        tooMany_ = piece.sources.size() > 0 ? load : tooMany_;
        cut(index);
      }
      else if (!piece.needsCpu && piecesOnCpu_ < tuning::kMostPiecesOnCpu)
      {
        piece.needsCpu = true;
        ++piecesOnCpu_;
      }
      else
      {
        throw OutOfDeviceMemory(text(
          error.what(), " That is so even for a piece of ", size, " points with their neighbors."));
      }
    }
  }
}

Position Division::placeOf(PointId id, bool isHidden) const
{
  return isHidden ? Position{ static_cast<double>(id), 0, 0 } : space_.wrapped(cloud_.position(id));
}

Piece Division::pieceOf(Ids ids, const std::optional<Bounds>& box, const Bounds& region,
  const Ids& sources, int cuts) const
{
  Piece piece{ std::move(ids), box, region, {}, cuts };
  if (box)
  {
    piece.sources = narrow_(piece, sources);
  }
  return piece;
}

bool Division::canBeCut(const Piece& piece) const
{
  return piece.cuts < tuning::kMostCuts &&
    piece.ids.size() > 1 + cloud_.size / tuning::kSmallestPiecesInCloud &&
    (!piece.box || piece.box->largestExtent() > 0);
}

void Division::cut(std::size_t index)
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
  const double lowest = isHidden ? along(ids.data()[0]) : whole.box->lower[axis];
  // The cut is normally at the median. A halo that far outweighs the piece may belong to an
  // outlier, and a cut at the middle of the box separates that outlier from the rest.
  const bool isEven =
    isHidden || (whole.sources.size() > 0 && whole.sources.size() < 2 * ids.size());
  const double wanted = isEven ? *middle : lowest / 2 + whole.box->upper[axis] / 2;
  // This leaves neither half empty, even if most points share the lowest coordinate.
  const double plane = greater(wanted, std::nextafter(lowest, kInfinity));

  // The points lie far apart in memory, so one pass reads all that is needed of them.
  const cpu::Device host;
  const cpu::Buffer<bool> isUpper(ids.size());
  const Halves boxes = host.sum(ids.size(),
    [&](std::size_t at)
    {
      cloud_.coordinates.prefetch(
        3 * static_cast<std::size_t>(ids.data()[lesser(at + tuning::kReadsAhead, ids.size() - 1)]));
      const Position place = placeOf(ids.data()[at], isHidden);
      const bool upper = isUpper.data()[at] = !(place[axis] < plane);
      Halves one;
      one.boxes[upper ? 1 : 0] = boxOf(place);
      return one;
    });
  const auto half = [&](bool isLower)
  {
    Bounds region = whole.region;
    (isLower ? region.upper : region.lower)[axis] = plane;
    Ids own =
      host.select(ids.size(), [&](std::size_t at) { return isUpper.data()[at] != isLower; });
    host.forEach(own.size(), [&](std::size_t at) { own.data()[at] = ids.data()[own.data()[at]]; });
    return pieceOf(std::move(own),
      isHidden ? std::nullopt : std::optional(boxes.boxes[isLower ? 0 : 1]), region, whole.sources,
      whole.cuts + 1);
  };
  Piece lower = half(true);
  pieces_.push_back(half(false));
  pieces_[index] = std::move(lower);
}

} // namespace spindrift::pieces

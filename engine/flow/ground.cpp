#include "engine/flow/ground.h"

#include "core/base/space.h"
#include "engine/flow/tree_builder.h"
#include "engine/flow/uneven_pieces.h"
#include "engine/host/abortable.h"

namespace spindrift::flow
{
namespace
{

/// With more particles, the sheets may have a cell for every two.
constexpr std::size_t kCellsAlwaysAllowed = std::size_t{ 1 } << 21U;
/// In cells. The copy goes on this far beyond a sheet's rim.
constexpr int kMargin = 5;
/// Keeps the margins of adjacent rows apart.
constexpr int kPadding = kMargin + 1;
constexpr std::size_t kSamples = 16;

constexpr float kMissing = std::numeric_limits<float>::quiet_NaN();
constexpr float kAmbiguous = std::numeric_limits<float>::infinity();

/// The cells of one sheet, from kSamples heights in each.
class Raster
{
public:
  Raster(const Bounds& window, const Scene& scene)
    : scene_(scene)
    , up_(scene.up())
    , pitch_(static_cast<float>(kGroundPitch) * static_cast<float>(scene.supportRadius))
    , samplesAlong_(up_ == 1 ? kSamples : kSamples / 4)
  {
    for (std::size_t axis = 0; axis < up_; ++axis)
    {
      sheet.origin[axis] = static_cast<float>(window.lower[axis] - kPadding * pitch_);
      sheet.counts[axis] =
        static_cast<std::int32_t>(window.extent(axis) / pitch_) + 2 * kPadding + 2;
    }
  }

  std::size_t size() const { return static_cast<std::size_t>(sheet.counts[0]) * sheet.counts[1]; }

  std::vector<Quartiles> cellsOf(const Piece& piece)
  {
    Samples none;
    none.fill(kMissing);
    samples_.assign(size(), none);
    for (std::size_t index = 0; index < piece.facets.size(); ++index)
    {
      checkAbort(index);
      add(scene_.forest.facets()[piece.facets[index]]);
    }
    std::vector<Quartiles> cells(size());
    inParallel(size(),
      [&](std::size_t begin, std::size_t end)
      { std::transform(&samples_[begin], samples_.data() + end, &cells[begin], quartilesOf); });
    std::vector<std::ptrdiff_t> steps{ 1, sheet.counts[0] };
    steps.resize(up_);
    for (int round = 0; round < kMargin; ++round)
    {
      checkAbort();
      for (const std::ptrdiff_t step : steps)
      {
        extend(cells.begin(), cells.end(), step);
        extend(cells.rbegin(), cells.rend(), step);
      }
    }
    markBreaks(steps, cells);
    return cells;
  }

  // These two come after cellsOf().

  /// Whether the piece is both skins of a thin shell. A copy would jump between them.
  bool isShell() const { return 2 * doubled_ > covered_; }

  void addCoversTo(std::vector<std::uint8_t>& covers) const
  {
    for (const Samples& own : samples_)
    {
      const std::size_t known = std::count_if(own.begin(), own.end(), isKnown);
      covers.push_back(static_cast<std::uint8_t>(100 * known / kSamples));
    }
  }

  Sheet sheet{ {}, { 1, 1 }, 0 };

private:
  using Samples = std::array<float, kSamples>;

  static bool isKnown(float height) { return !std::isnan(height); }

  static Quartiles quartilesOf(Samples samples)
  {
    const std::size_t known =
      std::partition(samples.begin(), samples.end(), isKnown) - samples.begin();
    std::sort(samples.begin(), samples.begin() + known);
    Quartiles cell{};
    for (std::size_t index = 0; index < kSamples; ++index)
    {
      cell.heights[4 * index / kSamples] +=
        samples[(2 * index + 1) * known / (2 * kSamples)] / (kSamples / 4.0F);
    }
    if (std::isinf(cell.heights.back()))
    {
      cell.heights.fill(kAmbiguous);
    }
    return cell;
  }

  double placeOf(std::size_t axis, std::int64_t sample) const
  {
    return sheet.origin[axis] +
      ((static_cast<double>(sample) + 0.5) / samplesAlong_ - 0.5) * pitch_;
  }

  /// The first sample that is not before a coordinate, within the window.
  std::int64_t sampleFrom(std::size_t axis, double coordinate) const
  {
    const double cells = clamped((coordinate - sheet.origin[axis]) / pitch_ + 0.5, 1.0 * kPadding,
      1.0 * (sheet.counts[axis] - kPadding));
    return static_cast<std::int64_t>(std::ceil(samplesAlong_ * cells - 0.5));
  }

  void add(const Facet& facet)
  {
    std::array corners{ widened(facet.a), widened(facet.b), widened(facet.c) };
    if (up_ == 1)
    {
      addRow(0, corners[0], corners[1]);
      return;
    }
    std::sort(
      corners.begin(), corners.end(), [](const auto& a, const auto& b) { return a[1] < b[1]; });
    for (const std::size_t half : { 0, 1 })
    {
      const std::int64_t end = sampleFrom(1, corners[half + 1][1]);
      for (std::int64_t row = sampleFrom(1, corners[half][1]); row < end; ++row)
      {
        const auto between = [y = placeOf(1, row)](const Position& from, const Position& to)
        { return from + (y - from[1]) / (to[1] - from[1]) * (to - from); };
        addRow(row, between(corners[0], corners[2]), between(corners[half], corners[half + 1]));
      }
    }
  }

  void addRow(std::int64_t row, const Position& one, const Position& other)
  {
    const auto [left, right] = std::minmax(one, other);
    const std::int64_t end = sampleFrom(0, right[0]);
    for (std::int64_t sample = sampleFrom(0, left[0]); sample < end; ++sample)
    {
      const double part = clamped((placeOf(0, sample) - left[0]) / (right[0] - left[0]), 0.0, 1.0);
      const auto height = static_cast<float>(left[up_] + part * (right[up_] - left[up_]));
      // Tiles may overlap, but one layer above another has no copy.
      float& known = samples_[row / samplesAlong_ * sheet.counts[0] + sample / samplesAlong_]
                             [row % samplesAlong_ * samplesAlong_ + sample % samplesAlong_];
      covered_ += isKnown(known) ? 0 : 1;
      const float apart = std::fabs(known - height);
      doubled_ += apart > scene_.flatness() && apart < 2 * pitch_ ? 1 : 0;
      known = apart > pitch_ / 2 ? kAmbiguous : height;
    }
  }

  /// Continues the slope into the missing cell before each rim. Of the last two slopes the gentler
  /// counts, since the other may be a cliff's.
  template <class Iterator>
  static void extend(Iterator at, const Iterator& end, std::ptrdiff_t step)
  {
    const auto heightOf = [&](int cell)
    { return at[cell * step].heights[1] + at[cell * step].heights[2]; };
    for (; end - at > 3 * step; ++at)
    {
      if (std::isnan(heightOf(0)) && std::isfinite(heightOf(1) + heightOf(2) + heightOf(3)))
      {
        const float nearer = (heightOf(1) - heightOf(2)) / 2;
        const float farther = (heightOf(2) - heightOf(3)) / 2;
        *at = at[step];
        for (float& height : at->heights)
        {
          height += clamped(nearer, lesser(farther, 0.0F), greater(farther, 0.0F));
        }
      }
    }
  }

  /// Whether the heights of two adjacent cells differ by a step that the ground does not climb. The
  /// top and the foot of an upright wall may belong to one sheet.
  bool breaksBetween(const std::vector<Quartiles>& cells, std::size_t one, std::size_t other) const
  {
    const float low = std::min(cells[one].heights.front(), cells[other].heights.front());
    const float high = std::max(cells[one].heights.back(), cells[other].heights.back());
    float reach = 1.2F * pitch_;
    if (!(high - low > 2 * reach &&
          std::isfinite(cells[one].heights[0] + cells[other].heights[0]) && isSampled(one) &&
          isSampled(other)))
    {
      return false;
    }
    Vector middle = 0.5F * (centreOf(one) + centreOf(other));
    middle[up_] = (low + high) / 2;
    const FacetTrees trees = scene_.forest.view();
    trees.forEachNear(kFixedGroup, middle, reach,
      [&](const Facet& facet)
      {
        const bool climbs = scene_.sheetOfFacet[&facet - trees.facets] != Sheet::kNone &&
          lengthOf(trees.separation(facet, middle).offset) < reach;
        reach = climbs ? 0 : reach;
      });
    return reach > 0;
  }

  bool isSampled(std::size_t cell) const
  {
    return std::any_of(samples_[cell].begin(), samples_[cell].end(), isKnown);
  }

  Vector centreOf(std::size_t cell) const
  {
    const std::size_t row = cell / sheet.counts[0];
    return { sheet.origin[0] + pitch_ * static_cast<float>(cell % sheet.counts[0]),
      sheet.origin[1] + pitch_ * static_cast<float>(row), 0 };
  }

  void markBreaks(const std::vector<std::ptrdiff_t>& steps, std::vector<Quartiles>& cells) const
  {
    std::vector<std::size_t> broken;
    for (const std::ptrdiff_t step : steps)
    {
      for (std::size_t index = step; index < cells.size(); ++index)
      {
        checkAbort(index);
        if (breaksBetween(cells, index, index - step))
        {
          broken.insert(broken.end(), { index, index - step });
        }
      }
    }
    for (const std::size_t index : broken)
    {
      cells[index].heights[0] = kAmbiguous;
    }
  }

  const Scene& scene_;
  std::size_t up_;
  float pitch_;
  int samplesAlong_;
  std::vector<Samples> samples_;
  std::size_t covered_ = 0;
  std::size_t doubled_ = 0;
};

/// The part of `bounds` near the water that takes at most so many cells. It may be empty.
Bounds windowOn(const Bounds& bounds, const Bounds& water, std::size_t most, const Scene& scene)
{
  for (double margin = scene.bounds.largestExtent(); margin > scene.supportRadius; margin *= 0.9)
  {
    Bounds window = bounds;
    for (std::size_t axis = 0; axis < scene.up(); ++axis)
    {
      window.lower[axis] = std::max(bounds.lower[axis], water.lower[axis] - margin);
      window.upper[axis] = std::min(bounds.upper[axis], water.upper[axis] + margin);
      if (window.upper[axis] - window.lower[axis] < scene.supportRadius)
      {
        return {};
      }
    }
    if (Raster(window, scene).size() <= most)
    {
      return window;
    }
  }
  return {};
}

FacetForest forestBesideGround(const Scene& scene)
{
  const FacetTrees trees = scene.forest.view();
  FacetForest forest(scene.dimension);
  for (int group = 0; group < trees.groups; ++group)
  {
    checkAbort();
    std::vector<Facet> facets;
    trees.forEachIn(group,
      [&](const Facet& facet)
      {
        if (scene.sheetOfFacet[&facet - trees.facets] == Sheet::kNone)
        {
          facets.push_back(facet);
        }
      });
    addGroup(facets, forest);
  }
  return forest;
}

} // namespace

void findGround(const Joints& joints, Scene& scene)
{
  Bounds water;
  for (const Vector& position : scene.positions)
  {
    water = water + boxOf(widened(position));
  }
  const std::size_t allowed = std::max(kCellsAlwaysAllowed, scene.positions.size() / 2);
  for (const Piece& piece : unevenPieces(joints, water, scene))
  {
    Bounds bounds;
    for (const std::int32_t index : piece.facets)
    {
      bounds = bounds + boundsOf(scene.forest.facets()[index]);
    }
    const Bounds window = windowOn(bounds, water, allowed - scene.groundCells.size(), scene);
    if (!(window.lower[0] < window.upper[0]))
    {
      continue;
    }
    scene.sheetOfFacet.resize(scene.forest.facets().size(), Sheet::kNone);
    const auto assignTo = [&](std::int32_t sheet)
    {
      for (const std::int32_t index : piece.facets)
      {
        scene.sheetOfFacet[index] = sheet;
      }
    };
    assignTo(static_cast<std::int32_t>(scene.sheets.size()));
    Raster raster(window, scene);
    const std::vector<Quartiles> cells = raster.cellsOf(piece);
    if (raster.isShell())
    {
      assignTo(Sheet::kNone);
      continue;
    }
    raster.sheet.isBowl = piece.isBowl;
    raster.sheet.first = static_cast<std::int64_t>(scene.groundCells.size());
    scene.sheets.push_back(raster.sheet);
    scene.groundCells.insert(scene.groundCells.end(), cells.begin(), cells.end());
    raster.addCoversTo(scene.groundCovers);
  }
  if (scene.sheets.empty())
  {
    scene.sheetOfFacet = {};
    return;
  }
  scene.besideGround = forestBesideGround(scene);
}

} // namespace spindrift::flow

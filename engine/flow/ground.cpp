#include "engine/flow/ground.h"

#include "core/base/space.h"
#include "engine/flow/uneven_pieces.h"
#include "engine/host/abortable.h"

namespace spindrift::flow
{
namespace
{

/// With more particles, the sheets may have as many heights as there are particles.
constexpr std::size_t kHeightsAlwaysAllowed = std::size_t{ 1 } << 22U;
/// In cells. The copy goes on this far beyond a sheet's rim.
constexpr int kMargin = 6;
/// Keeps the margins of adjacent rows apart.
constexpr int kPadding = kMargin + 1;

constexpr float kMissing = std::numeric_limits<float>::quiet_NaN();
constexpr float kAmbiguous = std::numeric_limits<float>::infinity();

/// The heights of one sheet. Each is the mean of two samples along each horizontal axis.
class Raster
{
public:
  Raster(const Bounds& window, const Scene& scene)
    : up_(scene.up())
    , pitch_(static_cast<float>(kGroundPitch * scene.supportRadius))
  {
    for (std::size_t axis = 0; axis < up_; ++axis)
    {
      sheet.origin[axis] = static_cast<float>(window.lower[axis] - kPadding * pitch_);
      sheet.counts[axis] =
        static_cast<std::int32_t>(window.extent(axis) / pitch_) + 2 * kPadding + 2;
    }
  }

  std::size_t size() const { return static_cast<std::size_t>(sheet.counts[0]) * sheet.counts[1]; }

  std::vector<float> heightsOf(const std::vector<std::int32_t>& piece, const FacetForest& forest)
  {
    samples_.assign(size(), { kMissing, kMissing, kMissing, kMissing });
    for (std::size_t index = 0; index < piece.size(); ++index)
    {
      checkAbort(index);
      add(forest.facets()[piece[index]]);
    }
    std::vector<float> heights(size());
    std::transform(samples_.begin(), samples_.end(), heights.begin(),
      [&](const std::array<float, 4>& own)
      { return up_ == 1 ? (own[0] + own[1]) / 2 : (own[0] + own[1] + own[2] + own[3]) / 4; });
    std::vector<std::ptrdiff_t> steps{ 1, sheet.counts[0] };
    steps.resize(up_);
    for (int round = 0; round < kMargin; ++round)
    {
      checkAbort();
      for (const std::ptrdiff_t step : steps)
      {
        extend(heights.begin(), heights.end(), step);
        extend(heights.rbegin(), heights.rend(), step);
      }
    }
    return withoutCliffs(heights, steps);
  }

  Sheet sheet{ {}, { 1, 1 }, 0 };

private:
  double placeOf(std::size_t axis, std::int64_t sample) const
  {
    return sheet.origin[axis] + (static_cast<double>(sample) - 0.5) * pitch_ / 2;
  }

  /// The first sample that is not before a coordinate, within the window.
  std::int64_t sampleFrom(std::size_t axis, double coordinate) const
  {
    return static_cast<std::int64_t>(
      clamped(std::ceil(2 * (coordinate - sheet.origin[axis]) / pitch_ + 0.5), 2.0 * kPadding,
        2.0 * (sheet.counts[axis] - kPadding)));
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
      float& known = samples_[row / 2 * sheet.counts[0] + sample / 2][row % 2 * 2 + sample % 2];
      known = std::fabs(known - height) > pitch_ / 2 ? kAmbiguous : height;
    }
  }

  /// Continues the slope into the missing height before each rim.
  template <class Iterator>
  static void extend(Iterator at, const Iterator& end, std::ptrdiff_t step)
  {
    for (; end - at > 3 * step; ++at)
    {
      if (std::isnan(*at) && std::isfinite(at[step] + at[2 * step] + at[3 * step]))
      {
        *at = at[step] + (at[step] - at[3 * step]) / 2;
      }
    }
  }

  /// The top and the foot of a cliff may belong to one sheet.
  std::vector<float> withoutCliffs(
    const std::vector<float>& heights, const std::vector<std::ptrdiff_t>& steps) const
  {
    std::vector<float> kept = heights;
    for (const std::ptrdiff_t step : steps)
    {
      for (std::size_t index = step; index < heights.size(); ++index)
      {
        if (const float rise = std::fabs(heights[index] - heights[index - step]);
            rise > kSteepestGround * pitch_ && rise < kAmbiguous)
        {
          kept[index] = kept[index - step] = kAmbiguous;
        }
      }
    }
    return kept;
  }

  std::size_t up_;
  float pitch_;
  std::vector<std::array<float, 4>> samples_;
};

/// The part of `bounds` near the water that takes at most so many heights. It may be empty.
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
    forest.addGroup(facets);
  }
  return forest;
}

} // namespace

void findGround(const Joints& joints, Scene& scene)
{
  const auto pieces = unevenPieces(joints, scene);
  if (pieces.empty())
  {
    return;
  }
  Bounds water;
  for (const Vector& position : scene.positions)
  {
    water = water + boxOf(widened(position));
  }
  const std::size_t allowed = std::max(kHeightsAlwaysAllowed, scene.positions.size());
  for (const std::vector<std::int32_t>& piece : pieces)
  {
    Bounds bounds;
    for (const std::int32_t index : piece)
    {
      bounds = bounds + boundsOf(scene.forest.facets()[index]);
    }
    const Bounds window = windowOn(bounds, water, allowed - scene.groundHeights.size(), scene);
    if (!(window.lower[0] < window.upper[0]))
    {
      continue;
    }
    Raster raster(window, scene);
    const std::vector<float> heights = raster.heightsOf(piece, scene.forest);
    raster.sheet.first = static_cast<std::int64_t>(scene.groundHeights.size());
    scene.groundHeights.insert(scene.groundHeights.end(), heights.begin(), heights.end());
    scene.sheetOfFacet.resize(scene.forest.facets().size(), Sheet::kNone);
    for (const std::int32_t index : piece)
    {
      scene.sheetOfFacet[index] = static_cast<std::int32_t>(scene.sheets.size());
    }
    scene.sheets.push_back(raster.sheet);
  }
  if (!scene.sheets.empty())
  {
    scene.besideGround = forestBesideGround(scene);
  }
}

} // namespace spindrift::flow

// On uneven ground, a particle's planes jump from facet to facet as it moves. Such a force has no
// potential, and keeps still water boiling. So the water's pressure meets a smooth copy of the
// ground instead: the plane that has as much of the kernel behind it as the ground has. The guard
// keeps the true facets. The loads are summed over them, and the copy decides which water each
// feels.
#pragma once

#include "core/flow/wall_shadow.h"

namespace spindrift::flow
{

/// The width of a Sheet's cells, in units of the support radius. The spline through them then
/// blurs as much as the kernel does.
constexpr double kGroundPitch = 0.41;
/// In the same units: how much nearer than the ground's rim its copy may be.
constexpr double kGroundSlack = 0.2;

/// The ground in one cell, as the mean heights of its lowest quarter, its next, and so on. One
/// height alone would move a cliff to the side of its cell.
struct alignas(16) Quartiles
{
  std::array<float, 4> heights;
};

/// A connected piece of uneven ground, as a grid of Quartiles. Where these are not finite, there is
/// no copy. In 2-D there is one row.
struct Sheet
{
  static constexpr std::int32_t kNone = -1;

  std::array<float, 2> origin;
  std::array<std::int32_t, 2> counts;
  /// The index of its first cell.
  std::int64_t first;
  /// It curves up into walls, and its copy goes on in their place. That is right only within it.
  bool isBowl = false;
};

/// The fraction of the kernel around a place that is under a sheet, with its derivatives. Lengths
/// are in units of the support radius.
struct Burial
{
  float share = 0;
  Vector gradient{};
  MatrixOf<float> curvature{};
};

/// The plane that stands for the ground at one place.
struct Footing
{
  Plane plane{};
  bool isUnder = false;
  /// The ground's push, over the plane's.
  float gain = 1;
  /// If not, the plane is all there is to it.
  bool isCurved = false;
  /// In a pit the ground hides more than any plane does.
  float extraShare = 0;
  /// The derivatives of the normal, before they are projected into the plane.
  MatrixOf<float> bending{};

  /// As on a rim, the plane turns as the particle moves. Here the curvature gives the whole of what
  /// gravity adds to the pressure's push, so the plane's own part is taken back.
  SPINDRIFT_HD Relief reliefOf(const ShadowTable::Face& ofPlane, const Head& head) const
  {
    if (!isCurved)
    {
      return {};
    }
    const ShadowTable::Face face = ofPlane.times(gain);
    const Vector push = times(bending, face.along);
    const Vector sway = head.variance * face.push * times(bending, head.gravity) -
      dot(face.across, head.gravity) * plane.normal;
    return { -extraShare * face.part, push, head.supportFrom(push) + head.submersion * sway };
  }
};

struct Sheets
{
  const Sheet* sheets;
  const Quartiles* cells;
  /// The percentage of each cell that the true ground covers.
  const std::uint8_t* covers;
  float support;
  bool areLines;

  SPINDRIFT_HD bool hasCopyAt(int index, const Vector& place) const
  {
    const Stencil stencil = stencilAt(sheets[index], place);
    float sum = stencil.first >= 0 ? 0 : std::numeric_limits<float>::infinity();
    for (int cell = 0; stencil.first >= 0 && cell < 4 * rows(); ++cell)
    {
      sum += cells[stencil.at(cell % 4, cell / 4)].heights[0];
    }
    return std::fabs(sum) < std::numeric_limits<float>::max();
  }

  // For these two, the sheet must have a copy at the place.

  SPINDRIFT_HD bool isBeyondRim(int index, const Vector& place) const
  {
    const Stencil stencil = stencilAt(sheets[index], place);
    const auto coverIn = [&](int row)
    {
      return (1 - stencil.x) * static_cast<float>(covers[stencil.at(1, row)]) +
        stencil.x * static_cast<float>(covers[stencil.at(2, row)]);
    };
    return (areLines ? coverIn(0) : (1 - stencil.y) * coverIn(1) + stencil.y * coverIn(2)) < 40;
  }

  SPINDRIFT_HD Burial burialAt(int index, const Vector& place) const
  {
    const Stencil stencil = stencilAt(sheets[index], place);
    const float level = areLines ? place[1] : place[2];
    Burial all;
    Vector& slope = all.gradient;
    MatrixOf<float>& bend = all.curvature;
    for (int row = 0; row < rows(); ++row)
    {
      // By the order of the derivative along x: of the share, and of its first along z.
      Vector shares{};
      Vector rises{};
      float bends = 0;
      SPINDRIFT_UNROLL
      for (int column = 0; column < 4; ++column)
      {
        const Vector own = burialIn(cells[stencil.at(column, row)], level);
        const Vector weights = weightsOf(column, stencil.x);
        shares = shares + own[0] * weights;
        rises = rises + own[1] * weights;
        bends += own[2] * weights[0];
      }
      const Vector weights = areLines ? Vector{ 1, 0, 0 } : weightsOf(row, stencil.y);
      all.share += weights[0] * shares[0];
      slope =
        slope + Vector{ weights[0] * shares[1], weights[1] * shares[0], weights[0] * rises[0] };
      bend[0] =
        bend[0] + Vector{ weights[0] * shares[2], weights[1] * shares[1], weights[0] * rises[1] };
      bend[1] = bend[1] + Vector{ 0, weights[2] * shares[0], weights[1] * rises[0] };
      bend[2][2] += weights[0] * bends;
    }
    if (areLines)
    {
      return { all.share, { slope[0], slope[2], 0 },
        { { { bend[0][0], bend[0][2], 0 }, { bend[0][2], bend[2][2], 0 }, {} } } };
    }
    bend[1][0] = bend[0][1];
    bend[2] = { bend[0][2], bend[1][2], bend[2][2] };
    return all;
  }

private:
  /// The 4 x 4 cells around a place.
  struct Stencil
  {
    /// Negative outside the sheet.
    std::int64_t first = -1;
    std::int64_t stride = 0;
    /// Where the place is between the middle cells.
    float x = 0;
    float y = 0;

    SPINDRIFT_HD std::int64_t at(int column, int row) const
    {
      return first + row * stride + column;
    }
  };

  SPINDRIFT_HD int rows() const { return areLines ? 1 : 4; }

  SPINDRIFT_HD Stencil stencilAt(const Sheet& sheet, const Vector& place) const
  {
    const float pitch = static_cast<float>(kGroundPitch) * support;
    const float x = (place[0] - sheet.origin[0]) / pitch - 1;
    const float y = areLines ? 0 : (place[1] - sheet.origin[1]) / pitch - 1;
    if (!(x >= 0 && x < static_cast<float>(sheet.counts[0] - 3) && y >= 0 &&
          (areLines || y < static_cast<float>(sheet.counts[1] - 3))))
    {
      return {};
    }
    const auto column = static_cast<std::int64_t>(x);
    const auto row = static_cast<std::int64_t>(y);
    return { sheet.first + row * sheet.counts[0] + column, sheet.counts[0],
      x - static_cast<float>(column), y - static_cast<float>(row) };
  }

  /// A cubic B-spline's weight for one of four cells, with its first two derivatives.
  SPINDRIFT_HD static Vector weightsOf(int cell, float t)
  {
    constexpr auto perPitch = static_cast<float>(1 / kGroundPitch);
    const float s = cell % 2 == 0 ? 1 - t : t;
    const Vector own = cell % 3 == 0
      ? Vector{ s * s * s / 6, s * s / 2, s }
      : Vector{ s * s * (s / 2 - 1) + 2.0F / 3, s * (1.5F * s - 2), 3 * s - 2 };
    return { own[0], (cell % 2 == 0 ? -perPitch : perPitch) * own[1],
      perPitch * perPitch * own[2] };
  }

  /// The share under level ground, with its first two derivatives. See Ground::footingOn().
  SPINDRIFT_HD Vector burialIn(Quartiles cell, float level) const
  {
    const float scale = quickInverse(2 * support);
    Vector sums{};
    SPINDRIFT_UNROLL
    for (const float height : cell.heights)
    {
      const float u = clamped(0.5F + scale * (height - level), 0.0F, 1.0F);
      const float both = u * (1 - u);
      const float inverse = quickInverse(1 - 3 * both);
      const float ratio = both * inverse;
      sums = sums +
        Vector{ u * u * u * inverse, ratio * ratio, ratio * inverse * inverse * (1 - 2 * u) };
    }
    return { sums[0] / 4, -3.0F / 8 * sums[1], 3.0F / 8 * sums[2] };
  }
};

struct Ground
{
  Sheets copy;
  const std::int32_t* sheetOfFacet;
  /// All walls but the sheets.
  Walls rest;

  /// The index of the ground's nearest facet, or -1 if that is out of reach or has no copy. If it
  /// is known, `fixed` must have all the fixed facets in reach.
  SPINDRIFT_HD std::int32_t facetNear(
    const FacetTrees& trees, const Vector& place, float reach, FacetList fixed) const
  {
    std::int32_t nearest = -1;
    forEachFixed(trees, fixed, place, reach,
      [&](const Facet& facet)
      {
        const auto index = static_cast<std::int32_t>(&facet - trees.facets);
        if (const float distance = sheetOfFacet[index] != Sheet::kNone
              ? lengthOf(trees.separation(facet, place).offset)
              : reach;
            distance < reach)
        {
          reach = distance;
          nearest = index;
        }
      });
    const std::int32_t sheet = nearest >= 0 ? sheetOfFacet[nearest] : Sheet::kNone;
    if (sheet == Sheet::kNone || !copy.hasCopyAt(sheet, place))
    {
      return -1;
    }
    const bool isOutside = copy.sheets[sheet].isBowl &&
      (trees.heightOver(trees.facets[nearest], place) < 0 || copy.isBeyondRim(sheet, place));
    return isOutside ? -1 : nearest;
  }

  /// The plane on that facet, and then those of the other walls.
  SPINDRIFT_HD Planes planesAround(
    const FacetTrees& trees, std::int32_t facet, const Vector& place, float reach) const
  {
    Planes planes = rest.planesAround(place, reach);
    planes.putFirst(Plane::touching(trees, trees.facets[facet], place));
    return planes;
  }

  /// Level ground at a distance d hides about u^3 / (u^3 + (1 - u)^3) of the kernel, with
  /// u = (1 - d / support) / 2. That is solved for d.
  SPINDRIFT_HD Footing footingOn(
    std::int32_t facet, Plane nearest, const Vector& place, const ShadowTable& shadows) const
  {
    const std::int32_t sheet = sheetOfFacet[facet];
    constexpr float least = 1e-6F;
    const float support = copy.support;
    const Burial burial = copy.burialAt(sheet, place);
    // The water may be under the sheet. Only near the copy must the true plane tell.
    const bool facesUp = (copy.areLines ? nearest.normal[1] : nearest.normal[2]) > 0;
    const bool isUnder = burial.share > (facesUp ? 0.9F : 0.1F);
    const float share = clamped(isUnder ? 1 - burial.share : burial.share, least, 1 - least);
    const float odds = std::cbrt(share / (1 - share));
    const float distance = support * (1 - odds) / (1 + odds);
    // The copy goes on beyond the sheet's rim.
    nearest.distance -= lesser(static_cast<float>(kGroundSlack) * support, 0.9F * nearest.distance);
    if (distance < nearest.distance && copy.isBeyondRim(sheet, place))
    {
      return { nearest, isUnder };
    }
    const float steepness = lengthOf(burial.gradient);
    if (!(steepness > least))
    {
      return { { nearest.normal, support }, isUnder };
    }
    const float scale = (isUnder ? 1 : -1) / steepness;
    const float levelSteepness = 1.5F * power<2>(odds / (1 - odds + odds * odds));
    Footing footing{ { scale * burial.gradient, greater(distance, 0.0F) }, isUnder,
      steepness / levelSteepness, true };
    if (distance < 0)
    {
      footing.gain *= shadows.faceOf(Plane{ {}, -distance }).push / shadows.faceOf(Plane{}).push;
      footing.extraShare = shadows.shareBehind(0) - shadows.shareBehind(-distance);
    }
    footing.bending = { scale / support * burial.curvature[0],
      scale / support * burial.curvature[1], scale / support * burial.curvature[2] };
    return footing;
  }
};

} // namespace spindrift::flow

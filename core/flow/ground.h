// On uneven ground, a particle's planes jump from facet to facet as it moves. Such a force has no
// potential, and keeps still water boiling. So the water's pressure meets a smooth copy of the
// ground instead, blurred about as much as the kernel would blur it. The guard and the loads keep
// the true facets.
#pragma once

#include "core/flow/wall_shadow.h"

namespace spindrift::flow
{

/// The distance between the heights of a Sheet, in units of the support radius.
constexpr double kGroundPitch = 1.0 / 3;
/// In the same units: how much nearer than the true ground its copy may be.
constexpr double kGroundSlack = 0.2;

/// A connected piece of uneven ground, as the control points of a cubic B-spline. A height that is
/// not finite says that there is no copy there. In 2-D there is one row.
struct Sheet
{
  static constexpr std::int32_t kNone = -1;

  std::array<float, 2> origin;
  std::array<std::int32_t, 2> counts;
  /// The index of its first height.
  std::int64_t first;
};

/// The plane that stands for the ground at one place.
struct Footing
{
  Plane plane{};
  /// The gradient of the plane's distance, less its normal.
  Vector surplus{};
  /// The normal's derivatives along x and y, before they are projected into the plane.
  std::array<Vector, 2> bending{};

  /// What the ground's curvature adds to a face's push.
  SPINDRIFT_HD Vector turningOf(const ShadowTable::Face& face) const
  {
    const Vector turn = face.along[0] * bending[0] + face.along[1] * bending[1];
    return face.push * surplus + turn - dot(turn, plane.normal) * plane.normal;
  }
};

struct Ground
{
  const Sheet* sheets;
  const std::int32_t* sheetOfFacet;
  const float* heights;
  float pitch;
  float slack;
  /// All walls but the sheets.
  Walls rest;

  /// Which of a place's planes touches which sheet.
  struct Touch
  {
    std::int32_t sheet = Sheet::kNone;
    int plane = 0;
  };

  /// Finds the planes as Walls does, but only the first one on the ground, if that has a copy.
  SPINDRIFT_HD Touch findPlanes(
    Planes& planes, const Walls& walls, const Vector& place, float reach, FacetList fixed) const
  {
    std::int32_t sheet = Sheet::kNone;
    walls.addPlanes(planes, place, reach, fixed,
      [&](std::int32_t facet)
      {
        const std::int32_t own = sheetOfFacet[facet];
        sheet = own != Sheet::kNone && hasCopyAt(sheets[own], place) ? own : Sheet::kNone;
        return sheet != Sheet::kNone;
      });
    if (sheet == Sheet::kNone)
    {
      return {};
    }
    const int index = planes.count - 1;
    rest.addPlanes(planes, place, reach, rest.grid.listAt(place));
    return { sheet, index };
  }

  SPINDRIFT_HD Footing footingOn(std::int32_t sheet, const Vector& place, Plane nearest) const
  {
    const Vector up = rest.trees.areLines ? Vector{ 0, 1, 0 } : Vector{ 0, 0, 1 };
    const Jet jet = jetAt(sheets[sheet], place, dot(place, up));
    const Vector slope = 1 / pitch * Vector{ jet.x, jet.y, 0 };
    const float cosine = 1 / lengthOf(up - slope);
    // The water may be under the sheet. Only near the copy must the true plane tell.
    const float scale = pitch * dot(nearest.normal, up) < jet.value ? -cosine : cosine;
    const float distance = -jet.value * scale;
    // The copy goes on beyond the sheet's rim, and bridges narrow pits.
    if (nearest.distance -= lesser(slack, 0.9F * nearest.distance); distance < nearest.distance)
    {
      return { nearest };
    }
    const float bend = -scale / (pitch * pitch);
    const std::array bending{ bend * Vector{ jet.xx, jet.xy, 0 },
      bend * Vector{ jet.xy, jet.yy, 0 } };
    return { { scale * (up - slope), distance },
      distance * scale * (slope[0] * bending[0] + slope[1] * bending[1]), bending };
  }

private:
  /// A height, with its first and second derivatives.
  struct Jet
  {
    float value = 0;
    float x = 0;
    float y = 0;
    float xx = 0;
    float xy = 0;
    float yy = 0;
  };

  /// Along one axis, by the order of the derivative and then by the control point.
  using Weights = std::array<std::array<float, 4>, 3>;

  SPINDRIFT_HD static Weights weightsAt(float t)
  {
    const float s = 1 - t;
    return { { { s * s * s / 6, t * t * (t / 2 - 1) + 2.0F / 3, s * s * (s / 2 - 1) + 2.0F / 3,
                 t * t * t / 6 },
      { -s * s / 2, t * (1.5F * t - 2), s * (2 - 1.5F * s), t * t / 2 },
      { s, 3 * t - 2, 3 * s - 2, t } } };
  }

  /// Of the height above `level`, by cells. It is not finite outside the sheet.
  SPINDRIFT_HD Jet jetAt(const Sheet& sheet, const Vector& place, float level) const
  {
    const bool isLine = rest.trees.areLines;
    const float x = (place[0] - sheet.origin[0]) / pitch - 1;
    const float y = isLine ? 0 : (place[1] - sheet.origin[1]) / pitch - 1;
    if (!(x >= 0 && x < static_cast<float>(sheet.counts[0] - 3) && y >= 0 &&
          (isLine || y < static_cast<float>(sheet.counts[1] - 3))))
    {
      return { std::numeric_limits<float>::infinity() };
    }
    const auto column = static_cast<std::int64_t>(x);
    const auto row = static_cast<std::int64_t>(y);
    const Weights alongX = weightsAt(x - static_cast<float>(column));
    const Weights alongY = isLine ? Weights{ { { 1 } } } : weightsAt(y - static_cast<float>(row));
    Jet jet{};
    SPINDRIFT_UNROLL
    for (int j = 0; j < 4; ++j)
    {
      const float* line = heights + sheet.first + (isLine ? 0 : row + j) * sheet.counts[0] + column;
      Vector sums{};
      SPINDRIFT_UNROLL
      for (int i = 0; i < 4; ++i)
      {
        sums = sums + (line[i] - level) * Vector{ alongX[0][i], alongX[1][i], alongX[2][i] };
      }
      jet = { jet.value + alongY[0][j] * sums[0], jet.x + alongY[0][j] * sums[1],
        jet.y + alongY[1][j] * sums[0], jet.xx + alongY[0][j] * sums[2],
        jet.xy + alongY[1][j] * sums[1], jet.yy + alongY[2][j] * sums[0] };
    }
    return jet;
  }

  SPINDRIFT_HD bool hasCopyAt(const Sheet& sheet, const Vector& place) const
  {
    return std::fabs(jetAt(sheet, place, 0).value) < std::numeric_limits<float>::max();
  }
};

} // namespace spindrift::flow

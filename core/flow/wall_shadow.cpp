#include "core/flow/wall_shadow.h"

#include "spindrift/kernels.h"

namespace spindrift::flow
{

ShadowTable::ShadowTable(int dimension, double spacing, double support)
  : stepsPerLength_(static_cast<float>(kSteps / support))
{
  // Lengths are in units of the support.
  const double pitch = spacing / support;
  const double peak =
    kernelNormalization(Kernel::WendlandC2, dimension) * std::pow(pitch, dimension);
  const int most = static_cast<int>(2 / pitch) + 1;
  const int across = dimension == 3 ? most / 2 + 1 : 0;
  // Calls visit(y, z, V W, V F z) for a lattice behind the plane that has a point at y = `shift`.
  const auto forEachPoint = [&](double distance, double shift, const auto& visit)
  {
    for (int layer = 0; distance + (layer + 0.5) * pitch < 1; ++layer)
    {
      for (int row = -most; row <= most; ++row)
      {
        for (int column = -across; column <= across; ++column)
        {
          const Position at{ column * pitch, shift + row * pitch,
            distance + (layer + 0.5) * pitch };
          if (const double r = lengthOf(at); r < 1)
          {
            visit(at[1], at[2], peak * kernelShape<Kernel::WendlandC2>(r * r, 1.0),
              20 * peak * power<3>(1 - r) * at[2]);
          }
        }
      }
    }
  };
  for (int step = 0; step <= kSteps; ++step)
  {
    const double distance = static_cast<double>(step) / kSteps;
    Position sums{};
    forEachPoint(distance, 0,
      [&](double /*y*/, double z, double share, double push) {
        sums = sums + Position{ share, push / support, push * z - share };
      });
    const Vector values = rounded(sums);
    sums_[step] = { values[0], values[1], values[2] };
    for (int column = 0; column <= kSteps; ++column)
    {
      const double line = static_cast<double>(column) / kSteps;
      double beyond = 0;
      double moment = 0;
      double all = 0;
      forEachPoint(distance, line + pitch / 2,
        [&](double y, double /*z*/, double /*share*/, double push)
        {
          beyond += y > line ? push : 0;
          moment += y > line ? push * y : 0;
          all += push;
        });
      if (all > 0)
      {
        beyond_[step][column] = { static_cast<float>(beyond / all),
          static_cast<float>(support * moment / all) };
      }
      else if (step > 0)
      {
        beyond_[step][column] = beyond_[step - 1][column];
      }
      double hidden = 0;
      forEachPoint(distance, pitch / 2,
        [&](double y, double z, double share, double /*push*/)
        {
          // The part of the point's cell that is beyond the ray through the line.
          const double ray = line * z / std::max(distance, 1e-9);
          hidden += share * clamped((y - ray) / pitch + 0.5, 0.0, 1.0);
        });
      beyond_[step][column][kHidden] = static_cast<float>(hidden);
    }
  }
}

} // namespace spindrift::flow

#include "io/frame_parts.h"

#include <algorithm>

namespace spindrift::io
{

PeriodicBox plainestBox(
  const std::array<bool, 3>& periodic, const std::array<double, 3>& origin, const Edges& edges)
{
  const PeriodicBox box = boxOfEdges(periodic, origin, edges);
  const PeriodicBox plain{ periodic, box.bounds };
  return edgesOf(plain) == edges && !isTilted(box) ? plain : box;
}

ParticleValues radiiOf(const ParticleValues& diameters)
{
  return std::visit(
    [](const auto& values) -> ParticleValues
    {
      using Value = std::decay_t<decltype(values[0])>;
      using Real = std::conditional_t<std::is_same_v<Value, float>, float, double>;
      Numbers<Real> radii;
      if constexpr (std::is_arithmetic_v<Value>)
      {
        radii = Numbers<Real>(values.size);
        std::transform(
          values.begin(), values.end(), radii.begin(), [](Real value) { return value / 2; });
      }
      return radii;
    },
    diameters);
}

} // namespace spindrift::io

#include "spindrift/analyses/free_surface.h"

namespace spindrift
{

HalfSpace::HalfSpace(int dimensions)
  : dimension(dimensions)
{
  // The weight's integral over the plane at height z is scale * (1 - z^2)^exponent.
  constexpr std::array<double, 3> scales{ 1, 4.0 / 3, kPi / 2 };
  const double scale = scales.at(dimension - 1);
  const double exponent = (dimension + 1) / 2.0;
  constexpr int slicesPerStep = 16;
  constexpr double thickness = 1.0 / (kSteps * slicesPerStep);
  double weight = 0;
  for (int slice = -kSteps * slicesPerStep; slice <= kSteps * slicesPerStep; ++slice)
  {
    const double z = slice * thickness;
    if (slice >= 0 && slice % slicesPerStep == 0)
    {
      const double moment = scale * std::pow(1 - z * z, exponent + 1) / (2 * (exponent + 1));
      weights.at(slice / slicesPerStep) = static_cast<float>(weight);
      offsets.at(slice / slicesPerStep) = static_cast<float>(moment / weight);
    }
    const double middle = z + thickness / 2;
    weight += thickness * scale * std::pow(greater(1 - middle * middle, 0.0), exponent);
  }
  deepestLayer = lesser(placeWithOffset(kLeastOffset).depth, 0.9 * kDeepestSeen);
}

} // namespace spindrift

#include "engine/dam_break/dam_break_cases.h"

#include "engine/argument_checks.h"
#include "engine/flow/timing.h"

#include <algorithm>

namespace spindrift
{
namespace
{

using Point = std::array<double, 3>;

/// Within these sizes, in metres, every term of the equations fits a float.
constexpr double kSmallestSize = 1e-6;
constexpr double kLargestSize = 1e6;

/// The default spacing of the Custom case gives about this many particles.
constexpr double kCustomParticles = 3000;

Box flatBox(double length, double height)
{
  return { 0, length, 0, height, -0.5, 0.5 };
}

CaseDefaults column()
{
  DamBreakSetup setup;
  setup.tank = flatBox(6, 2.5);
  setup.water = flatBox(1, 1);
  setup.heightGauges = { { 0.5, 0, 0 }, { 3, 0, 0 }, { 5.5, 0, 0 } };
  setup.pressureGauges = { { 6, 0.1, 0 } };
  setup.spacing = 0.02;
  setup.frameInterval = 0.01;
  return { setup, 3 };
}

CaseDefaults lobovsky()
{
  DamBreakSetup setup;
  setup.tank = flatBox(1.61, 0.6);
  setup.water = flatBox(0.6, 0.3);
  for (const double x : { 0.3, 0.865, 1.114, 1.3625 })
  {
    setup.heightGauges.push_back({ x, 0, 0 });
  }
  for (const double y : { 0.003, 0.015, 0.03, 0.08 })
  {
    setup.pressureGauges.push_back({ 1.61, y, 0 });
  }
  setup.spacing = 0.0075;
  setup.frameInterval = 0.005;
  return { setup, 1.5 };
}

CaseDefaults kleefsman()
{
  DamBreakSetup setup;
  setup.dimension = 3;
  setup.tank = { 0, 3.22, 0, 1, 0, 1 };
  setup.water = { 1.992, 3.22, 0, 1, 0, 0.55 };
  setup.obstacles = { { 0.6635, 0.8245, 0.2985, 0.7015, 0, 0.161 } };
  for (const double x : { 0.496, 0.992, 1.488, 2.638 })
  {
    setup.heightGauges.push_back({ x, 0.5, 0 });
  }
  for (const double z : { 0.021, 0.061, 0.101, 0.141 })
  {
    setup.pressureGauges.push_back({ 0.8245, 0.4745, z });
  }
  for (const double x : { 0.8035, 0.7635, 0.7235, 0.6835 })
  {
    setup.pressureGauges.push_back({ x, 0.5255, 0.161 });
  }
  setup.spacing = 0.05;
  setup.frameInterval = 0.02;
  return { setup, 6 };
}

std::string nameOf(const char* property, std::size_t index, std::size_t axis)
{
  return text("The ", "xyz"[axis], " of entry ", index + 1, " of ", property);
}

Box obstacleIn(const DamBreakSetup& setup, const Box& given, std::size_t index)
{
  Box box = setup.tank;
  for (std::size_t axis = 0; axis <= setup.up(); ++axis)
  {
    const double lower = given[2 * axis];
    const double upper = given[2 * axis + 1];
    const double side = axis == setup.up() ? kLargestSize : setup.tank[2 * axis + 1];
    if (!(lower < upper && lower < side && upper > 0))
    {
      throw Error(text(nameOf("Obstacles", index, axis), " runs from ", lower, " to ", upper,
        ". Give xmin, xmax, ymin, ymax, zmin, zmax, each minimum below its maximum, of a box that "
        "reaches into the tank."));
    }
    // The box is clipped to the tank, since no water reaches behind the tank's walls.
    box[2 * axis] = std::max(lower, 0.0);
    box[2 * axis + 1] = std::min(upper, side);
  }
  return box;
}

/// A gauge position from the first `axes` coordinates of `given`. Throws if it is outside the tank.
Point gaugeIn(const DamBreakSetup& setup, const double* given, std::size_t axes,
  const char* property, std::size_t index)
{
  Point point{};
  for (std::size_t axis = 0; axis < axes; ++axis)
  {
    point[axis] = given[axis];
    const double side = setup.tank[2 * axis + 1];
    require(point[axis] >= 0 && point[axis] <= side, nameOf(property, index, axis), point[axis],
      text("within the tank, from 0 to ", side));
  }
  return point;
}

/// Throws unless a pressure gauge has free space on some side, even where several solids touch.
void refuseBuriedGauge(const DamBreakSetup& setup, const Point& point, std::size_t index)
{
  for (int corner = 0; corner < 1 << setup.dimension; ++corner)
  {
    Point beside = point;
    for (std::size_t axis = 0; axis <= setup.up(); ++axis)
    {
      beside[axis] += ((corner >> axis & 1) != 0 ? 1e-9 : -1e-9) * setup.tank[2 * axis + 1];
    }
    const auto holds = [&](const Box& box)
    {
      return box[0] < beside[0] && beside[0] < box[1] && box[2] < beside[1] && beside[1] < box[3] &&
        box[4] < beside[2] && beside[2] < box[5];
    };
    if (holds(setup.tank) && std::none_of(setup.obstacles.begin(), setup.obstacles.end(), holds))
    {
      return;
    }
  }
  throw Error(text("Entry ", index + 1, " of PressureGauges, at (", point[0], ", ", point[1], ", ",
    point[2], "), is inside an obstacle or behind one. Put it on a free face, or in the open."));
}

CaseDefaults custom(const DamBreakParameters& parameters)
{
  DamBreakSetup setup;
  setup.dimension = parameters.dimension;
  require(setup.dimension == 2 || setup.dimension == 3, "Dimension", setup.dimension, "2 or 3");
  setup.tank = setup.water = flatBox(0, 0);
  double volume = 1;
  double thinnest = kLargestSize;
  for (std::size_t axis = 0; axis <= setup.up(); ++axis)
  {
    const double tank = parameters.tankSize[axis];
    const double water = parameters.waterSize[axis];
    require(tank >= kSmallestSize && tank <= kLargestSize, text("TankSize in ", "xyz"[axis]), tank,
      text("from ", kSmallestSize, " to ", kLargestSize, " m"));
    require(water >= kSmallestSize && water <= tank, text("WaterSize in ", "xyz"[axis]), water,
      text("at least ", kSmallestSize, " m, and no larger than the tank: TankSize is ", tank));
    setup.tank[2 * axis] = setup.water[2 * axis] = 0;
    setup.tank[2 * axis + 1] = tank;
    setup.water[2 * axis + 1] = water;
    volume *= water;
    thinnest = std::min(thinnest, water);
  }
  for (const Box& box : parameters.obstacles)
  {
    setup.obstacles.push_back(obstacleIn(setup, box, setup.obstacles.size()));
  }
  for (const auto& foot : parameters.heightGauges)
  {
    setup.heightGauges.push_back(
      gaugeIn(setup, foot.data(), setup.up(), "HeightGauges", setup.heightGauges.size()));
  }
  for (const Point& given : parameters.pressureGauges)
  {
    const std::size_t index = setup.pressureGauges.size();
    setup.pressureGauges.push_back(
      gaugeIn(setup, given.data(), setup.up() + 1, "PressureGauges", index));
    refuseBuriedGauge(setup, setup.pressureGauges.back(), index);
  }

  const double spacing =
    std::min(std::pow(volume / kCustomParticles, 1.0 / setup.dimension), thinnest / 4);
  setup.spacing = setup.depth() / std::round(setup.depth() / spacing);
  setup.frameInterval = flow::usualFrameInterval(setup.depth(), kGravity);
  return { setup, 300 * setup.frameInterval };
}

CaseDefaults geometryOf(const DamBreakParameters& parameters)
{
  switch (parameters.testCase)
  {
    case DamBreakCase::Column2D:
      return column();
    case DamBreakCase::Lobovsky2D:
      return lobovsky();
    case DamBreakCase::Kleefsman3D:
      return kleefsman();
    case DamBreakCase::Custom:
      return custom(parameters);
  }
  throw Error(text("Case is ", static_cast<int>(parameters.testCase),
    ". Use 0 (Column 2D), 1 (Lobovsky 2D), 2 (Kleefsman 3D) or 3 (Custom)."));
}

} // namespace

CaseDefaults defaultsOf(const DamBreakParameters& parameters)
{
  CaseDefaults defaults = geometryOf(parameters);
  DamBreakSetup& setup = defaults.setup;
  setup.smoothingRatio = setup.dimension == 2 ? 2 : 1.5;
  // Ten times the speed of the front, which keeps the density within about 1 %.
  setup.soundSpeed = 20 * std::sqrt(kGravity * setup.depth());
  return defaults;
}

} // namespace spindrift

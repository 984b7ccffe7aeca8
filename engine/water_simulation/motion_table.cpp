#include "engine/water_simulation/motion_table.h"

#include "core/base/space.h"
#include "spindrift/require.h"

#include <algorithm>

namespace spindrift::flow
{
namespace
{

constexpr double kRadiansPerDegree = kPi / 180;

RigidMap<double> rotationAbout(std::size_t axis, double degrees)
{
  const std::size_t first = (axis + 1) % 3;
  const std::size_t second = (axis + 2) % 3;
  RigidMap<double> map;
  map.rotation[first][first] = map.rotation[second][second] = std::cos(kRadiansPerDegree * degrees);
  map.rotation[second][first] = std::sin(kRadiansPerDegree * degrees);
  map.rotation[first][second] = -map.rotation[second][first];
  return map;
}

} // namespace

MotionTable::MotionTable(const WaterSimulationParameters& parameters, const View& view)
  : rows_(parameters.motion)
  , pivot_(view.fromWorld(parameters.pivot))
  , toWorld_{ view.toWorld.rotation }
{
  if (rows_.empty())
  {
    throw Error(
      "MovingWalls needs Motion: a table with the column Time, and any of X, Y, Z, RX, RY "
      "and RZ.");
  }
  const Position across = toWorld_.turn({ 0, 0, 1 });
  for (std::size_t index = 0; index < rows_.size(); ++index)
  {
    const auto& [time, shift, angles] = rows_[index];
    if (!std::isfinite(time) || !isFinite(shift) || !isFinite(angles))
    {
      throw Error(text("Row ", index + 1, " of Motion has a value that is NaN or infinite."));
    }
    if (index > 0 && !(time > rows_[index - 1].time))
    {
      throw Error(text("The Time in row ", index + 1, " of Motion is ", time,
        ". It must be later than that of the row before, which is ", rows_[index - 1].time, "."));
    }
    for (std::size_t axis = 0; view.dimension == 2 && axis < 3; ++axis)
    {
      const bool isAcross = across[axis] != 0;
      if (const double value = isAcross ? shift[axis] : angles[axis]; value != 0)
      {
        throw Error(text(isAcross ? "" : "R", "XYZ"[axis], " in row ", index + 1, " of Motion is ",
          value, ". It must be 0, or the walls would leave the plane of the 2-D case."));
      }
    }
  }
}

RigidMap<double> MotionTable::operator()(double time) const
{
  const auto later = std::partition_point(
    rows_.begin(), rows_.end(), [&](const WallPose& row) { return row.time <= time; });
  const WallPose& from = later == rows_.begin() ? *later : later[-1];
  const WallPose& to = later == rows_.end() ? from : *later;
  const double share = to.time > from.time ? (time - from.time) / (to.time - from.time) : 0;
  const auto [x, y, z] = from.angles + share * (to.angles - from.angles);
  RigidMap<double> map = toWorld_.inverse().after(
    rotationAbout(2, z).after(rotationAbout(0, x)).after(rotationAbout(1, y)).after(toWorld_));
  map.origin = pivot_ + toWorld_.turnBack(from.shift + share * (to.shift - from.shift));
  return map;
}

double MotionTable::fastest(double radius) const
{
  double speed = 0;
  for (std::size_t index = 1; index < rows_.size(); ++index)
  {
    const WallPose& from = rows_[index - 1];
    const WallPose& to = rows_[index];
    const auto [x, y, z] = kRadiansPerDegree * (to.angles - from.angles);
    const double way =
      lengthOf(to.shift - from.shift) + radius * (std::fabs(x) + std::fabs(y) + std::fabs(z));
    speed = to.time > 0 ? std::max(speed, way / (to.time - from.time)) : speed;
  }
  return speed;
}

Bounds MotionTable::sweptBy(const Bounds& box) const
{
  // Enough for the few rows that a whole revolution may have.
  const int parts = 1 + 360 / static_cast<int>(rows_.size());
  Bounds swept;
  for (std::size_t index = 0; index < rows_.size(); ++index)
  {
    const double start = rows_[index].time;
    const double length = rows_[std::min(index + 1, rows_.size() - 1)].time - start;
    for (int part = 0; part < parts; ++part)
    {
      const RigidMap<double> map = (*this)(std::max(start + length * part / parts, 0.0));
      for (unsigned corner = 0; corner < 8; ++corner)
      {
        const auto end = [&](unsigned axis)
        { return ((corner >> axis & 1U) != 0 ? box.upper : box.lower)[axis]; };
        swept = swept + boxOf(map.move({ end(0), end(1), end(2) }));
      }
    }
  }
  return swept;
}

} // namespace spindrift::flow

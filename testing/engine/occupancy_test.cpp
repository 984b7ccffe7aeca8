// The sample that decides between one level and several.
#include "core/search/occupancy.h"
#include "cpu/device.h"
#include "testing/support/scene.h"

#include <gtest/gtest.h>

namespace spindrift::test
{
namespace
{

/// In cells of 1/40 by 1/10 by 1/10, of which the unit cube has 4,000.
bool isAtMost(const std::vector<Point>& points, double most, const std::vector<Role>& roles = {})
{
  const std::vector<double> coordinates = flatten<double>(points);
  const CellGrid grid({ { 0, 0, 0 }, { 1, 1, 1 } }, {}, 0.1, points.size());
  cpu::Device device;
  return hasOccupancyUpTo(device, viewOf({ hostSpan(coordinates), hostSpan(roles) }), grid, most);
}

TEST(Occupancy, IsFoundWithinAFactorOfTwoInAnyOrder)
{
  for (const auto& points : { Random(1).box(216000), lattice({ 60, 60, 60 }, 1.0 / 60) })
  {
    EXPECT_TRUE(isAtMost(points, 2 * 54));
    EXPECT_FALSE(isAtMost(points, 0.5 * 54));
  }
}

TEST(Occupancy, IsThatOfThePointsAndNotOfTheCells)
{
  std::vector<Point> points = Random(1).box(200000);
  std::fill_n(points.begin(), 20000, Point{ 0.51, 0.51, 0.51 });
  EXPECT_FALSE(isAtMost(points, 200));
}

TEST(Occupancy, LeavesHiddenPointsOut)
{
  std::vector<Point> points = Random(1).box(200000);
  std::vector<Role> roles(points.size(), Role::Particle);
  std::fill_n(points.begin(), 150000, Point{ 0.51, 0.51, 0.51 });
  std::fill_n(roles.begin(), 150000, Role::Hidden);
  EXPECT_TRUE(isAtMost(points, 30, roles));
  EXPECT_FALSE(isAtMost(points, 5, roles));
}

} // namespace
} // namespace spindrift::test

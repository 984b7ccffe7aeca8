// Lists that are larger than the memory of a device that is the CPU in disguise.
#include "core/analyses/neighbor_lists.h"
#include "cpu/device.h"
#include "testing/support/random_scene.h"

#include <gtest/gtest.h>

namespace spindrift::test
{
namespace
{

struct CrampedDevice : cpu::Device
{
  static constexpr Memory kMemory = Memory::Device;

  template <class T>
  Buffer<T> allocate(std::size_t size) const
  {
    if (size > mostValues)
    {
      throw OutOfDeviceMemory("The array is too large.");
    }
    return Buffer<T>(size);
  }

  std::size_t mostValues = std::numeric_limits<std::size_t>::max();
};

struct Filled
{
  std::vector<std::int64_t> offsets;
  std::vector<PointId> ids;
  std::vector<PointId> pairs;
  std::vector<double> distances;

  auto all() const { return std::tie(offsets, ids, pairs, distances); }
};

/// An array on the device may be as long as the table divided by `parts`, or as the cloud.
Filled fill(const Scene& scene, std::size_t parts)
{
  const std::vector<double> coordinates = flatten<double>(scene.points);
  SearchParameters parameters = scene.search;
  parameters.radii = hostSpan(scene.radii);
  CrampedDevice device;
  Search search(device, { hostSpan(coordinates), hostSpan(scene.roles) }, parameters);
  NeighborLists lists(search);
  const NeighborTotals totals = lists.totals({});
  const auto pairs = static_cast<std::size_t>(totals.pairs);
  if (parts > 1)
  {
    device.mostValues = greater(totals.entries / parts, scene.points.size() + 1);
  }
  Filled filled{ std::vector<std::int64_t>(scene.points.size() + 1),
    std::vector<PointId>(totals.entries), std::vector<PointId>(2 * pairs),
    std::vector<double>(pairs) };
  lists.fillTable(hostSpan(filled.offsets), hostSpan(filled.ids), {});
  lists.fillPairs({ hostSpan(reinterpret_cast<Pair*>(filled.pairs.data()), pairs),
                    hostSpan(filled.distances), {}, {} },
    {});
  return filled;
}

Scene denseScene()
{
  Scene scene;
  scene.points = Random(1).box(20000);
  scene.search.radius = 0.1;
  return scene;
}

TEST(RowBatches, GiveTheBytesOfASingleBatch)
{
  Scene spheres = denseScene();
  spheres.search.criterion = Criterion::Contact;
  for (std::size_t id = 0; id < spheres.points.size(); ++id)
  {
    spheres.radii.push_back(id % 500 == 0 ? 0.25 : 0.04);
  }
  for (const Scene& scene :
    { denseScene(), withOneSidedRoles(denseScene(), 3), spheres, withOneSidedRoles(spheres, 4) })
  {
    const Filled whole = fill(scene, 1);
    ASSERT_GT(whole.distances.size(), 4 * scene.points.size());
    EXPECT_TRUE(fill(scene, 3).all() == whole.all());
    EXPECT_TRUE(fill(scene, 12).all() == whole.all());
  }
}

TEST(RowBatches, LeaveAListThatNeedsTooManyToThePieces)
{
  EXPECT_THROW(fill(denseScene(), 20), OutOfDeviceMemory);
}

} // namespace
} // namespace spindrift::test

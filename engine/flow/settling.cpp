#include "engine/flow/settling.h"

#include "engine/flow/timing.h"
#include "engine/host/abortable.h"

#include <algorithm>
#include <atomic>

namespace spindrift::flow
{
namespace
{

constexpr std::int64_t kPackingSteps = 800;
constexpr std::int64_t kLooseSteps = 750;
constexpr double kFewestStiffSteps = 200;
/// Of the sound that goes to and fro between the surface and the bottom: the number of its periods
/// that the stiff steps last, and their damping as a share of the critical one.
constexpr double kStiffPeriods = 1.25;
constexpr double kStiffDamping = 0.7;
/// In units of sqrt(g spacing).
constexpr double kShake = 0.25;
/// In units of sqrt(g depth). Longer steps leave the particles less to rearrange after time 0, but
/// the soft water is unstable in steps that are half as long again.
constexpr double kPackingSpeed = 0.75;

bool startsNearEdge(const Scene& scene)
{
  const std::vector<Pose> poses = scene.startingPoses();
  const Walls walls{ scene.forest.view(), poses.data(), scene.flatness() };
  const auto reach = static_cast<float>(scene.supportRadius - scene.clearance);
  std::atomic<bool> isNear = false;
  inParallel(scene.positions.size(),
    [&](std::size_t begin, std::size_t end)
    {
      for (std::size_t id = begin; id < end && !isNear; ++id)
      {
        const Planes planes = walls.planesAround(scene.positions[id], reach);
        if (std::any_of(planes.all.begin(), planes.all.begin() + planes.count,
              [](const Plane& plane) { return plane.isOnRim; }))
        {
          isNear = true;
        }
      }
    });
  return isNear;
}

} // namespace

bool leavesLattice(const Scene& scene, bool stands)
{
  return (stands && scene.dimension == 3) || startsNearEdge(scene);
}

Settling settlingFor(const Scene& scene, double depth, double longestStep)
{
  const double h = scene.supportRadius / 2;
  const double period = 4 * depth / scene.soundSpeed;
  // In a very viscous liquid the steps are shorter, but it does not ring.
  const double stiffSteps = kStiffPeriods * period / longestStepFor(h, scene.soundSpeed, 0);
  const double speed = kPackingSpeed * std::sqrt(scene.gravity * (depth + scene.supportRadius));
  Settling settling{ kPackingSteps + std::llround(std::max(stiffSteps, kFewestStiffSteps)),
    longestStep, 2 * kStiffDamping * 2 * kPi / period, kPackingSteps, longestStepFor(h, speed, 0),
    speed };
  if (scene.dimension == 3)
  {
    settling.looseSteps = kLooseSteps;
    settling.shake = kShake * std::sqrt(scene.gravity * scene.spacing);
  }
  return settling;
}

} // namespace spindrift::flow

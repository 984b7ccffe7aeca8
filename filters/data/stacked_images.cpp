#include "filters/data/stacked_images.h"

#include "core/base/survey.h"
#include "spindrift/detail/text.h"

namespace spindrift::filters
{

std::string warningOfStackedImages(const CloudSummary& cloud, const PeriodicBox& box)
{
  // The few atoms of a crystal's cell may well lie in one plane.
  constexpr std::int64_t fewestPoints = 50;
  constexpr double flatTurns = 1e-6;
  const Periods periods(box);
  const Bounds bounds = Bounds::from(cloud.bounds);
  for (std::size_t axis = 0; cloud.sources >= fewestPoints && axis < 3; ++axis)
  {
    if (periods.length[axis] <= cloud.largestRadius &&
      bounds.extentAlong(periods.duals[axis]) < flatTurns)
    {
      return text("The points lie in one plane, and the periodic box is only ",
        periods.length[axis], " thick in ", "xyz"[axis],
        ", so copies of that plane count as neighbors too. For a run in 2-D, set PeriodicBox, and "
        "turn Periodic on for the other two axes only.");
    }
  }
  return {};
}

} // namespace spindrift::filters

#include "core/base/space.h"

#include <complex>

namespace spindrift
{
namespace
{

constexpr std::size_t kAnchorSample = 1024;
constexpr double kRelativeSlack = 0x1p-46;

} // namespace

Space::Space(const PeriodicBox& box, const std::array<double, 6>& bounds)
  : periods_(box)
{
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    if (box.periodic[axis])
    {
      centre_[axis] = box.bounds[2 * axis] + periods_.length[axis] / 2;
      slack_[axis] = kRelativeSlack *
        std::max({ -bounds[2 * axis], bounds[2 * axis + 1], std::fabs(centre_[axis]),
          periods_.length[axis] });
    }
  }
}

Space Space::with(const Bounds& more) const
{
  Space wider = *this;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    wider.slack_[axis] =
      std::max(slack_[axis], kRelativeSlack * std::max(-more.lower[axis], more.upper[axis]));
  }
  return wider;
}

Position Space::anchorOf(const CloudView& cloud) const
{
  Position anchor{};
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    const double period = periods_.length[axis];
    if (period == kInfinity)
    {
      continue;
    }
    std::complex<double> sum;
    for (std::size_t id = 0; id < cloud.size; id += 1 + cloud.size / kAnchorSample)
    {
      if (cloud.role(id) != Role::Hidden)
      {
        sum += std::polar(1.0, 2 * kPi * std::remainder(cloud.position(id)[axis], period) / period);
      }
    }
    anchor[axis] = std::arg(sum) / (2 * kPi) * period;
  }
  return anchor;
}

std::size_t longestAxis(const Bounds& box)
{
  const Position extents{ box.extent(0), box.extent(1), box.extent(2) };
  return std::max_element(extents.begin(), extents.end()) - extents.begin();
}

} // namespace spindrift

#include "core/base/space.h"

#include <complex>

namespace spindrift
{
namespace
{

constexpr std::size_t kAnchorSample = 1024;
constexpr double kMostImagesTried = 125;
constexpr double kRelativeSlack = 0x1p-46;

} // namespace

Space::Space(const PeriodicBox& box, const std::array<double, 6>& bounds)
  : periods_(box)
{
  if (periods_.isTilted)
  {
    squaredSkew_ = periods_.skew() * periods_.skew();
    centre_ = originOf(box);
    accumulate(centre_, 1, periods_.displacementBy({ 0.5, 0.5, 0.5 }));
    Bounds all = Bounds::from(bounds) + boxOf(centre_);
    for (const Position& edge : periods_.edges)
    {
      all = all + boxOf(edge);
    }
    *this = with(all);
    return;
  }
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
  if (periods_.isTilted)
  {
    const double largest = *std::max_element(wider.slack_.begin(), wider.slack_.end());
    wider.slack_.fill(largest);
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
        const Position position = cloud.position(id);
        const double along =
          periods_.isTilted ? period * dot(periods_.duals[axis], position) : position[axis];
        sum += std::polar(1.0, 2 * kPi * std::remainder(along, period) / period);
      }
    }
    accumulate(anchor, std::arg(sum) / (2 * kPi), periods_.edges[axis]);
  }
  return anchor;
}

bool Space::isWithinInTilt(const Bounds& a, const Bounds& b, double reach) const
{
  const double most = reach + 8 * squaredSkew_ * slack_[0];
  Position between{};
  Position halfExtents{};
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    between[axis] = (a.lower[axis] + a.upper[axis]) / 2 - (b.lower[axis] + b.upper[axis]) / 2;
    halfExtents[axis] = (a.extent(axis) + b.extent(axis)) / 2;
  }
  // The images of b that may be in reach. If they are many, one of them is taken to be.
  const Position middle = periods_.turnsOf(between);
  Position first{};
  Position counts{};
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    const Position& dual = periods_.duals[axis];
    const double spread = most / periods_.length[axis] +
      dot({ std::fabs(dual[0]), std::fabs(dual[1]), std::fabs(dual[2]) }, halfExtents);
    first[axis] = std::ceil(middle[axis] - spread);
    counts[axis] = std::floor(middle[axis] + spread) - first[axis] + 1;
  }
  const double images = counts[0] * counts[1] * counts[2];
  if (!(images <= kMostImagesTried))
  {
    return true;
  }
  for (int image = 0; image < static_cast<int>(images); ++image)
  {
    const auto [inLayer, layer] = std::pair(image % static_cast<int>(counts[0] * counts[1]),
      image / static_cast<int>(counts[0] * counts[1]));
    const int row = inLayer / static_cast<int>(counts[0]);
    const Position turns{ first[0] + inLayer % static_cast<int>(counts[0]), first[1] + row,
      first[2] + layer };
    Position gap = difference(between, periods_.displacementBy(turns));
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      gap[axis] = greater(std::fabs(gap[axis]) - halfExtents[axis], 0.0);
    }
    if (spindrift::isWithin(squaredLength(gap), most))
    {
      return true;
    }
  }
  return false;
}

std::size_t longestAxis(const Bounds& box)
{
  const Position extents{ box.extent(0), box.extent(1), box.extent(2) };
  return std::max_element(extents.begin(), extents.end()) - extents.begin();
}

} // namespace spindrift

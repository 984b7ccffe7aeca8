#include "spindrift/detail/periods.h"

namespace spindrift
{

Edges normalsOf(const PeriodicBox& box)
{
  Edges directions{ { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } } };
  if (!isTilted(box))
  {
    return directions;
  }
  std::array<bool, 3> isKnown = box.periodic;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    directions[axis] = isKnown[axis] ? unit((*box.edges)[axis]) : Position{};
  }
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    const std::size_t next = (axis + 1) % 3;
    const std::size_t last = (axis + 2) % 3;
    if (!isKnown[axis])
    {
      const Position& one = directions[isKnown[next] ? next : last];
      directions[axis] =
        unit(cross(one, isKnown[next] && isKnown[last] ? directions[last] : axisMostAcross(one)));
      isKnown[axis] = true;
    }
  }
  Edges normals{};
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    const Position normal = unit(cross(directions[(axis + 1) % 3], directions[(axis + 2) % 3]));
    normals[axis] = scaled(normal, dot(normal, directions[axis]) < 0 ? -1 : 1);
  }
  return normals;
}

Periods::Periods(const PeriodicBox& box)
  : isTilted(spindrift::isTilted(box))
{
  const Edges normals = normalsOf(box);
  const Edges given = edgesOf(isTilted ? box : PeriodicBox{ box.periodic, box.bounds });
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    if (box.periodic[axis])
    {
      edges[axis] = given[axis];
      length[axis] = dot(normals[axis], edges[axis]);
      duals[axis] = scaled(normals[axis], 1 / length[axis]);
    }
  }
}

double Periods::skew() const
{
  double largest = 1;
  for (std::size_t axis = 0; isTilted && axis < 3; ++axis)
  {
    largest = greater(largest, std::sqrt(squaredLength(edges[axis])) / length[axis]);
  }
  return largest;
}

} // namespace spindrift

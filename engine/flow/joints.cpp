#include "engine/flow/joints.h"

#include "engine/host/abortable.h"

#include <tuple>

namespace spindrift::flow
{

Position Joints::Side::inwards() const
{
  const Position along = from == to ? Position{} : unitOf(widened(to) - widened(from));
  const Position way = widened(opposite) - widened(from);
  return unitOf(way - dot(way, along) * along);
}

Joints::Joints(const Scene& scene, int group)
{
  const FacetTrees trees = scene.forest.view();
  const int count = scene.dimension;
  trees.forEachIn(group,
    [&](const Facet& facet)
    {
      const std::array corners{ facet.a, facet.b, facet.c };
      for (int corner = 0; corner < count; ++corner)
      {
        const auto [from, to] =
          std::minmax(corners[(corner + 1) % count], corners[(corner + count - 1) % count]);
        sides_.push_back(
          { from, to, corners[corner], static_cast<std::int32_t>(&facet - trees.facets) });
      }
    });
  sortAbortably(sides_,
    [](const Side& a, const Side& b)
    { return std::tie(a.from, a.to, a.opposite) < std::tie(b.from, b.to, b.opposite); });
}

void Joints::forEach(const std::function<void(const Joint&)>& visit) const
{
  std::size_t edges = 0;
  for (auto first = sides_.begin(), end = first; first != sides_.end(); first = end)
  {
    checkAbort(edges++);
    end = std::find_if(first, sides_.end(),
      [&](const Side& side) { return side.from != first->from || side.to != first->to; });
    if (end - first == 2)
    {
      visit({ first->from, first->to, { first[0].facet, first[1].facet },
        { first[0].inwards(), first[1].inwards() } });
    }
  }
}

} // namespace spindrift::flow

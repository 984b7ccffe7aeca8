#include "engine/flow/joints.h"

#include "engine/host/abortable.h"

#include <atomic>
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
  sort();
  if (weld(scene, group))
  {
    sort();
  }
}

void Joints::sort()
{
  const auto keyOf = [](const Side& side)
  { return std::tie(side.from, side.to, side.opposite, side.facet); };
  sortAbortably(sides_, [&](const Side& a, const Side& b) { return keyOf(a) < keyOf(b); });
  std::size_t kept = 0;
  for (const Side& side : sides_)
  {
    if (kept > 0 && side.meets(sides_[kept - 1]) && side.opposite == sides_[kept - 1].opposite)
    {
      repeats_.push_back({ side.facet, sides_[kept - 1].facet });
      continue;
    }
    sides_[kept++] = side;
  }
  sides_.resize(kept);
}

bool Joints::weld(const Scene& scene, int group)
{
  std::vector<Side*> lone;
  for (std::size_t index = 0; index < sides_.size(); ++index)
  {
    if ((index == 0 || !sides_[index].meets(sides_[index - 1])) &&
      (index + 1 == sides_.size() || !sides_[index].meets(sides_[index + 1])))
    {
      lone.push_back(&sides_[index]);
    }
  }
  const FacetTrees trees = scene.forest.view();
  const auto leastCornerNear = [&](const Vector& place, float reach)
  {
    Vector least = place;
    trees.forEachNear(group, place, reach,
      [&](const Facet& facet)
      {
        for (const Vector& corner : { facet.a, facet.b, facet.c })
        {
          least = lengthOf(corner - place) < reach ? std::min(least, corner) : least;
        }
      });
    return least;
  };
  std::atomic<bool> hasMoved = false;
  inParallel(lone.size(),
    [&](std::size_t begin, std::size_t end)
    {
      for (std::size_t index = begin; index < end; ++index)
      {
        Side& side = *lone[index];
        const Side before = side;
        const float size = lengthOf((side.from == side.to ? side.opposite : side.to) - side.from);
        const float reach = std::min(scene.flatness(), size / 10);
        std::tie(side.from, side.to) =
          std::minmax({ leastCornerNear(side.from, reach), leastCornerNear(side.to, reach) });
        if (!side.meets(before))
        {
          hasMoved = true;
        }
      }
    });
  return hasMoved;
}

void Joints::forEach(const std::function<void(const Joint&)>& visit) const
{
  std::size_t edges = 0;
  for (auto first = sides_.begin(), end = first; first != sides_.end(); first = end)
  {
    checkAbort(edges++);
    end = std::find_if(first, sides_.end(), [&](const Side& side) { return !side.meets(*first); });
    if (end - first == 2)
    {
      visit({ first->from, first->to, { first[0].facet, first[1].facet },
        { first[0].inwards(), first[1].inwards() } });
    }
  }
}

} // namespace spindrift::flow

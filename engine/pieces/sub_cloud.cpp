#include "engine/pieces/sub_cloud.h"

namespace spindrift::pieces
{

Excerpt::Excerpt(const Ids& own, const Ids& halo, Order order)
  : ids_(own.size() + halo.size())
  , isHalo_(ids_.size())
{
  std::size_t nextOwn = 0;
  std::size_t nextHalo = 0;
  for (std::size_t index = 0; index < size(); ++index)
  {
    const bool isHalo = nextOwn == own.size() ||
      (order == Order::Ascending && nextHalo < halo.size() &&
        halo.data()[nextHalo] < own.data()[nextOwn]);
    isHalo_.data()[index] = isHalo;
    ids_.data()[index] = isHalo ? halo.data()[nextHalo++] : own.data()[nextOwn++];
  }
}

RealInput Excerpt::take(const RealInput& whole, std::size_t components)
{
  return std::visit([&](const auto& span) { return RealInput(take(span, components)); }, whole);
}

Cloud Excerpt::take(const Cloud& whole)
{
  return { take(whole.coordinates, 3), take(whole.roles) };
}

FieldInput Excerpt::take(const FieldInput& whole)
{
  return { take(whole.values, whole.components), whole.components };
}

RealOutput Excerpt::standIn(const RealOutput& whole, std::size_t components)
{
  return std::visit([&](const auto& span) { return RealOutput(standIn(span, components)); }, whole);
}

void Excerpt::deliver() const
{
  for (const auto& delivery : deliveries_)
  {
    delivery();
  }
}

} // namespace spindrift::pieces

#include "engine/pieces/sub_cloud.h"

namespace spindrift::pieces
{

SubCloud::SubCloud(const Ids& own, const Ids& halo, Order order)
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

RealInput SubCloud::gather(const RealInput& whole, std::size_t components)
{
  return std::visit([&](const auto& span) { return RealInput(gather(span, components)); }, whole);
}

Cloud SubCloud::gather(const Cloud& whole)
{
  return { gather(whole.coordinates, 3), gather(whole.roles) };
}

FieldInput SubCloud::gather(const FieldInput& whole)
{
  return { gather(whole.values, whole.components), whole.components };
}

RealOutput SubCloud::outputFor(const RealOutput& whole, std::size_t components)
{
  return std::visit(
    [&](const auto& span) { return RealOutput(outputFor(span, components)); }, whole);
}

void SubCloud::rebind(AnalysisArray& array)
{
  array.visit(
    [&](const auto whole)
    {
      using T = std::remove_pointer_t<decltype(whole.data)>;
      if (array.isReduction())
      {
        const Span<T> part = hold<T>(whole.size);
        array.rebind(part);
        scatters_.emplace_back(
          [=] {
            std::transform(
              part.data, part.data + part.size, whole.data, whole.data, std::plus<T>());
          });
      }
      else if (array.isOutput())
      {
        array.rebind(outputFor(whole, array.components));
      }
      else
      {
        array.rebind(gather<T>(whole, array.components));
      }
    });
}

void SubCloud::scatter() const
{
  for (const auto& one : scatters_)
  {
    one();
  }
}

} // namespace spindrift::pieces

#include "engine/pieces/sub_cloud.h"

namespace spindrift::pieces
{

SubCloud::SubCloud(const Ids& own, const Ids& halo, Order order)
  : ids_(own.size() + halo.size())
  , isHalo_(ids_.size())
{
  const PointId* halos = halo.data();
  const std::size_t merged = order == Order::Ascending ? halo.size() : 0;
  const auto put = [this](std::size_t index, PointId id, bool isHalo)
  {
    ids_.data()[index] = id;
    isHalo_.data()[index] = isHalo;
  };
  // A chunk of the own points takes the halo points that lie before its last one.
  const auto haloBefore = [&](std::size_t ownEnd) -> std::size_t
  {
    return ownEnd == 0 ? 0
                       : std::lower_bound(halos, halos + merged, own.data()[ownEnd - 1]) - halos;
  };
  cpu::Chunks(own.size())
    .forEach(
      [&](std::size_t /*chunk*/, std::size_t begin, std::size_t end)
      {
        for (std::size_t next = begin, nextHalo = haloBefore(begin); next < end; ++next)
        {
          for (; nextHalo < merged && halos[nextHalo] < own.data()[next]; ++nextHalo)
          {
            put(next + nextHalo, halos[nextHalo], true);
          }
          put(next + nextHalo, own.data()[next], false);
        }
      });
  for (std::size_t index = haloBefore(own.size()); index < halo.size(); ++index)
  {
    put(own.size() + index, halos[index], true);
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

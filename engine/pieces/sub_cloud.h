// Some points of a cloud as a cloud of their own, and the arrays that go there and back.
#pragma once

#include "engine/pieces/division.h"
#include "spindrift/analysis.h"

namespace spindrift::pieces
{

class SubCloud
{
public:
  enum class Order
  {
    /// As in the whole cloud, so that a pair's first point is the same in both.
    Ascending,
    OwnFirst
  };

  /// The points of the halo are only others' neighbors. Both lists are ascending.
  SubCloud(const Ids& own, const Ids& halo, Order order = Order::Ascending);
  SubCloud(const SubCloud&) = delete;
  SubCloud& operator=(const SubCloud&) = delete;

  std::size_t size() const { return ids_.size(); }
  PointId idOf(std::size_t index) const { return ids_.data()[index]; }
  Span<const bool> isHalo() const { return hostSpan(isHalo_); }

  /// These points' values. An empty array stays empty. What is returned lives as long as this.
  template <class T>
  Span<const T> gather(const Span<const T>& whole, std::size_t components = 1);
  RealInput gather(const RealInput& whole, std::size_t components = 1);
  Cloud gather(const Cloud& whole);
  FieldInput gather(const FieldInput& whole);

  /// Room for these points' results. deliver() copies those of the own points into `whole`.
  template <class T>
  Span<T> outputFor(const Span<T>& whole, std::size_t components = 1);
  RealOutput outputFor(const RealOutput& whole, std::size_t components = 1);

  /// Binds an array of the whole cloud to what stands for it here. A reduction gets totals of its
  /// own, which scatter() adds to the whole's. So a piece that fails and is tried again adds once.
  void rebind(AnalysisArray& array);

  void scatter() const;

private:
  template <class T>
  Span<T> hold(std::size_t size);

  Ids ids_;
  cpu::Buffer<bool> isHalo_;
  std::vector<std::shared_ptr<void>> held_;
  std::vector<std::function<void()>> scatters_;
};

template <class T>
Span<T> SubCloud::hold(std::size_t size)
{
  const auto buffer = std::make_shared<cpu::Buffer<T>>(size);
  held_.push_back(buffer);
  return hostSpan(*buffer);
}

template <class T>
Span<const T> SubCloud::gather(const Span<const T>& whole, std::size_t components)
{
  const Span<T> part = hold<T>(whole.size > 0 ? size() * components : 0);
  cpu::Device().forEach(part.size / components,
    [&](std::size_t index)
    {
      std::copy_n(
        whole.data + idOf(index) * components, components, part.data + index * components);
    });
  return part;
}

template <class T>
Span<T> SubCloud::outputFor(const Span<T>& whole, std::size_t components)
{
  const Span<T> part = hold<T>(whole.size > 0 ? size() * components : 0);
  scatters_.emplace_back(
    [this, whole, part, components]
    {
      cpu::Device().forEach(part.size / components,
        [&](std::size_t index)
        {
          if (!isHalo_.data()[index])
          {
            std::copy_n(
              part.data + index * components, components, whole.data + idOf(index) * components);
          }
        });
    });
  return part;
}

} // namespace spindrift::pieces

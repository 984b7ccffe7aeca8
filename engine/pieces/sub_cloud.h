// A subset of a cloud as a cloud of its own. It gathers the inputs and scatters the outputs.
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
    /// The order of the whole cloud, so that a pair's first point is the same in both.
    Ascending,
    OwnFirst
  };

  /// The halo's points serve only as neighbors of the `own` points. Both lists must be ascending.
  SubCloud(const Ids& own, const Ids& halo, Order order = Order::Ascending);
  SubCloud(const SubCloud&) = delete;
  SubCloud& operator=(const SubCloud&) = delete;

  std::size_t size() const { return ids_.size(); }
  PointId idOf(std::size_t index) const { return ids_.data()[index]; }
  Span<const PointId> ids() const { return hostSpan(ids_); }
  Span<const bool> isHalo() const { return hostSpan(isHalo_); }

  /// Copies the sub-cloud's values out of an array of the whole cloud. An empty array stays empty.
  /// The result lives as long as this object.
  template <class T>
  Span<const T> gather(const Span<const T>& whole, std::size_t components = 1);
  RealInput gather(const RealInput& whole, std::size_t components = 1);
  Cloud gather(const Cloud& whole);
  FieldInput gather(const FieldInput& whole);

  /// A buffer for the sub-cloud's results. scatter() copies them into `whole`, except the halo's.
  template <class T>
  Span<T> outputFor(const Span<T>& whole, std::size_t components = 1);
  RealOutput outputFor(const RealOutput& whole, std::size_t components = 1);

  /// Rebinds an array of the whole cloud to its counterpart in the sub-cloud. A reduction gets
  /// separate totals, which scatter() adds to the whole cloud's. So a piece that fails and is tried
  /// again is counted only once.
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

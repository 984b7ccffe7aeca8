#pragma once

#include "span.h"

#include <algorithm>
#include <functional>
#include <numeric>
#include <vector>

namespace spindrift
{

/// Collects a few values from all ranks that share a cloud. It is a collective operation: every
/// rank must make the same calls in the same order.
class AllGather
{
public:
  /// Returns the concatenated bytes of all ranks, in the same order on every rank.
  using Bytes = std::function<std::vector<std::byte>(const Span<const std::byte>&)>;

  /// Without a function there is a single rank, which gets its own values back.
  explicit AllGather(Bytes bytes = {})
    : bytes_(std::move(bytes))
  {
  }

  template <class T>
  std::vector<T> operator()(std::vector<T> values) const
  {
    static_assert(std::is_trivially_copyable_v<T>);
    if (bytes_)
    {
      const auto all = bytes_(
        hostSpan(reinterpret_cast<const std::byte*>(values.data()), values.size() * sizeof(T)));
      values.resize(all.size() / sizeof(T));
      std::copy(all.begin(), all.end(), reinterpret_cast<std::byte*>(values.data()));
    }
    return values;
  }

  template <class T>
  T sum(const T& own) const
  {
    const std::vector<T> all = (*this)(std::vector<T>{ own });
    return std::accumulate(all.begin(), all.end(), T{});
  }

private:
  Bytes bytes_;
};

} // namespace spindrift

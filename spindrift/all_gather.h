#pragma once

#include "span.h"

#include <algorithm>
#include <functional>
#include <numeric>
#include <vector>

namespace spindrift
{

/// How the processes that each hold a part of a cloud pool a few values. All must call it alike.
class AllGather
{
public:
  /// Returns the bytes of every process, end to end, in the same order on each.
  using Bytes = std::function<std::vector<std::byte>(const Span<const std::byte>&)>;

  /// Without a function, a process is alone.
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

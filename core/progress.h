#pragma once

#include "core/error.h"
#include "core/parameters.h"

namespace spindrift
{

/// A stretch of the caller's progress bar, and the place where work can be aborted.
class Progress
{
public:
  /// Nobody watches.
  Progress() = default;

  explicit Progress(const ProgressCallback& callback)
    : callback_(&callback)
  {
  }

  bool watched() const { return callback_ != nullptr && *callback_; }

  void report(double share) const
  {
    if (watched() && !(*callback_)(start_ + share * length_))
    {
      throw Aborted();
    }
  }

  Progress part(std::size_t index, std::size_t parts) const
  {
    Progress result = *this;
    result.length_ = length_ / static_cast<double>(parts);
    result.start_ = start_ + static_cast<double>(index) * result.length_;
    return result;
  }

  Progress between(double first, double last) const
  {
    Progress result = *this;
    result.start_ = start_ + first * length_;
    result.length_ = (last - first) * length_;
    return result;
  }

  /// For work that can be aborted, and does not move the bar from this share.
  Progress at(double share) const { return between(share, share); }

private:
  const ProgressCallback* callback_ = nullptr;
  double start_ = 0;
  double length_ = 1;
};

} // namespace spindrift

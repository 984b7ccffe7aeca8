#pragma once

#include "spindrift/errors.h"
#include "spindrift/parameters.h"

namespace spindrift
{

/// A stretch of the caller's progress bar, and the place where work can be aborted.
class Progress
{
public:
  /// Nobody watches.
  Progress() = default;

  /// `shown` keeps the share that was last reported, which poll() needs.
  explicit Progress(const ProgressCallback& callback, double* shown = nullptr)
    : callback_(&callback)
    , shown_(shown)
  {
  }

  bool watched() const { return callback_ != nullptr && *callback_; }

  void report(double share) const { show(start_ + share * length_); }

  /// A chance to abort, for work that does not know where the bar is.
  void poll() const
  {
    if (shown_ != nullptr)
    {
      show(*shown_);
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
  void show(double share) const
  {
    if (shown_ != nullptr)
    {
      *shown_ = share;
    }
    if (watched() && !(*callback_)(share))
    {
      throw Aborted();
    }
  }

  const ProgressCallback* callback_ = nullptr;
  double* shown_ = nullptr;
  double start_ = 0;
  double length_ = 1;
};

} // namespace spindrift

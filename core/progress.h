#pragma once

#include "core/error.h"
#include "core/parameters.h"

namespace spindrift
{

/// A stretch of the caller's progress bar, and the place where work can be aborted.
class Progress
{
public:
  explicit Progress(const ProgressCallback& callback)
    : callback_(&callback)
  {
  }

  bool watched() const { return static_cast<bool>(*callback_); }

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

private:
  const ProgressCallback* callback_;
  double start_ = 0;
  double length_ = 1;
};

} // namespace spindrift

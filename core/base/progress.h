#pragma once

#include "spindrift/errors.h"
#include "spindrift/parameters.h"

#include <memory>

namespace spindrift
{

/// A subrange of the caller's progress bar. Every layer reports through it, and a report throws
/// Aborted if the caller wants to stop.
class Progress
{
public:
  /// A Progress without a callback, whose reports do nothing.
  Progress() = default;

  explicit Progress(ProgressCallback callback)
    : bar_(callback ? std::make_shared<Bar>(Bar{ std::move(callback) }) : nullptr)
  {
  }

  bool watched() const { return bar_ != nullptr; }

  void report(double share) const
  {
    if (bar_ && !bar_->callback(bar_->shown = start_ + share * length_))
    {
      throw Aborted();
    }
  }

  /// A Progress whose reports can abort the work, but leave the bar where it is now.
  Progress paused() const
  {
    Progress result = *this;
    result.start_ = bar_ ? bar_->shown : 0;
    result.length_ = 0;
    return result;
  }

  /// Gives the caller a chance to abort.
  void poll() const { paused().report(0); }

  /// Takes the bar back to 0 for the next call, without a report.
  void rewind() const
  {
    if (bar_)
    {
      bar_->shown = 0;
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

  /// A Progress whose reports can abort the work, but hold the bar at the fraction `share`.
  Progress at(double share) const { return between(share, share); }

private:
  struct Bar
  {
    ProgressCallback callback;
    double shown = 0;
  };

  std::shared_ptr<Bar> bar_;
  double start_ = 0;
  double length_ = 1;
};

} // namespace spindrift

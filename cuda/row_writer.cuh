#pragma once

#include "core/parameters.h"

namespace spindrift::cuda
{

/// Appends ids to a row. The threads of a warp write rows that lie far apart, so each store is a
/// transaction of its own: four ids wait in registers, and leave in one.
class RowWriter
{
public:
  __device__ explicit RowWriter(PointId* first)
    : skipped_(reinterpret_cast<std::uintptr_t>(first) / sizeof(PointId) % 4)
    , count_(skipped_)
    , base_(first - skipped_)
  {
  }

  __device__ void push(PointId id)
  {
    waiting_ = { waiting_.y, waiting_.z, waiting_.w, id };
    if (++count_ % 4 != 0)
    {
      return;
    }
    // The row's first group may begin in the row before, so that one goes id by id.
    if (count_ == 4)
    {
      storeLast(4 - skipped_);
    }
    else
    {
      // A plain assignment is split into four stores.
      __stcg(reinterpret_cast<int4*>(base_ + (count_ - 4)), waiting_);
    }
  }

  __device__ PointId* close() const
  {
    storeLast(count_ < 4 ? count_ - skipped_ : count_ % 4);
    return base_ + count_;
  }

private:
  __device__ void storeLast(unsigned ids) const
  {
    const std::array<PointId, 4> backwards{ waiting_.w, waiting_.z, waiting_.y, waiting_.x };
#pragma unroll
    for (unsigned back = 0; back < 4; ++back)
    {
      if (back < ids)
      {
        *(base_ + count_ - 1 - back) = backwards[back];
      }
    }
  }

  /// Counted from base_, the 16-byte boundary at or before the row.
  unsigned skipped_;
  unsigned count_;
  PointId* base_;
  int4 waiting_{};
};

} // namespace spindrift::cuda

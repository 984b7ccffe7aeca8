#pragma once

#include "engine/water/water_view.h"

namespace spindrift::water
{

struct LoadSum : Load
{
  /// `arm` leads from the pivot to where the force acts.
  void add(const Position& arm, const Position& push)
  {
    accumulate(force, 1, push);
    accumulate(moment, 1, cross(arm, push));
  }

  LoadSum operator+(const LoadSum& other) const
  {
    return { { along(force, 1, other.force), along(moment, 1, other.moment) } };
  }
};

} // namespace spindrift::water

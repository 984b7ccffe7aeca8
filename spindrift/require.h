#pragma once

#include "detail/text.h"
#include "errors.h"

namespace spindrift
{

/// Unless `holds`, throws an Error such as "Bins is 0. It must be at least 1."
inline void require(
  bool holds, const std::string& name, double value, const std::string& requirement)
{
  if (!holds)
  {
    throw Error(text(name, " is ", value, ". It must be ", requirement, "."));
  }
}

} // namespace spindrift

#pragma once

#include <string_view>

namespace spindrift::io
{

inline bool startsWith(std::string_view text, std::string_view start)
{
  return text.substr(0, start.size()) == start;
}

} // namespace spindrift::io

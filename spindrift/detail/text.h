#pragma once

#include <locale>
#include <sstream>
#include <string>

namespace spindrift
{

/// Joins the parts of a message. Numbers can be typed back in, whatever the user's locale.
template <class... Parts>
std::string text(const Parts&... parts)
{
  std::ostringstream stream;
  stream.imbue(std::locale::classic());
  (stream << ... << parts);
  return stream.str();
}

} // namespace spindrift

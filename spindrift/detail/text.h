#pragma once

#include <locale>
#include <sstream>
#include <string>

namespace spindrift
{

/// Joins the parts of a message. Numbers use the C locale, so that a user can type them back in.
template <class... Parts>
std::string text(const Parts&... parts)
{
  std::ostringstream stream;
  stream.imbue(std::locale::classic());
  (stream << ... << parts);
  return stream.str();
}

} // namespace spindrift

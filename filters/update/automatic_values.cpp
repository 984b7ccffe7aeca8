#include "filters/update/automatic_values.h"

#include "spindrift/detail/text.h"

#include <algorithm>
#include <array>

namespace spindrift::filters
{

void AutomaticValues::note(const std::string& property, const std::string& value, Origin origin)
{
  constexpr std::array origins{ "described", "estimated", "default" };
  auto place = std::find_if(
    notes_.begin(), notes_.end(), [&](const auto& note) { return note.first == property; });
  if (place == notes_.end())
  {
    place = notes_.insert(place, { property, {} });
  }
  place->second = text(value, " (", origins.at(static_cast<std::size_t>(origin)), ")");
  // An array's name must not start a line of its own.
  std::replace(place->second.begin(), place->second.end(), '\n', ' ');
}

void AutomaticValues::note(const std::string& property, double value, Origin origin)
{
  note(property, text(value), origin);
}

void AutomaticValues::noteArray(const std::string& property, const std::string& name, double scale)
{
  note(property,
    name.empty() ? "each block's own" : text(scale != 1 ? text(scale, " x ") : "", '"', name, '"'),
    Origin::Described);
}

std::string AutomaticValues::lines() const
{
  std::string lines;
  for (const auto& [property, value] : notes_)
  {
    lines += text(lines.empty() ? "" : "\n", property, ": ", value);
  }
  return lines;
}

} // namespace spindrift::filters

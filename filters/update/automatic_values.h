// The values that a filter chose for the properties that the user left automatic.
#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace spindrift::filters
{

enum class Origin : std::uint8_t
{
  Described,
  /// From the points.
  Estimated,
  Default
};

class AutomaticValues
{
public:
  /// Replaces an earlier note on the property.
  void note(const std::string& property, const std::string& value, Origin origin);
  void note(const std::string& property, double value, Origin origin);

  /// Notes the described array of this name. An empty name stands for each block's own array.
  void noteArray(const std::string& property, const std::string& name, double scale = 1);

  /// Appends notes on other properties.
  void add(const AutomaticValues& others)
  {
    notes_.insert(notes_.end(), others.notes_.begin(), others.notes_.end());
  }

  void clear() { notes_.clear(); }

  /// One line for each property, as in "Mass: 0.027 (described)".
  std::string lines() const;

private:
  std::vector<std::pair<std::string, std::string>> notes_;
};

} // namespace spindrift::filters

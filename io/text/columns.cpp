#include "io/text/columns.h"

#include "io/text/cells.h"

#include <algorithm>
#include <map>
#include <set>

namespace spindrift::io
{
namespace
{

using Names = std::initializer_list<std::string_view>;

bool isAmong(std::string_view name, Names names)
{
  return std::find(names.begin(), names.end(), name) != names.end();
}

std::string_view withoutUnit(std::string_view name)
{
  const std::size_t open = name.find_last_of("[(");
  const bool hasUnit = open != std::string_view::npos && open > 0 &&
    (name.back() == ']' || name.back() == ')') &&
    name.find_first_not_of("0123456789", open + 1) < name.size() - 1;
  return hasUnit ? trimmed(name.substr(0, open)) : name;
}

/// A column's place in a vector.
struct Component
{
  enum class Style
  {
    Axis,
    /// Brackets or a colon, with any number of components.
    Index,
    /// An underscore and a number, which is a component only if there are three.
    Suffix
  };

  std::string stem;
  Style style;
  std::size_t index;
};

std::optional<Component> componentOf(std::string_view name)
{
  constexpr std::string_view kAxes = "xyzXYZ";
  name = withoutUnit(name);
  for (const auto& [column, vector] : { std::pair("s", "scaled_position"),
         std::pair("u", "unwrapped_position"), std::pair("su", "scaled_unwrapped_position") })
  {
    if (name.size() > 1 && name.substr(1) == column && kAxes.find(name[0]) < 3)
    {
      return Component{ vector, Component::Style::Axis, kAxes.find(name[0]) };
    }
  }
  if (name.empty())
  {
    return std::nullopt;
  }
  if (const std::size_t axis = kAxes.find(name.back()); axis != std::string_view::npos)
  {
    name.remove_suffix(1);
    return Component{ std::string(name.substr(0, name.find_last_not_of("_.: ") + 1)),
      Component::Style::Axis, axis % 3 };
  }
  const bool hasBrackets = name.back() == ']';
  name.remove_suffix(hasBrackets ? 1 : 0);
  const std::size_t mark = name.find_last_not_of("0123456789");
  const auto index = wholeIn<std::size_t>(name.substr(mark + 1));
  if (!index || mark == 0 || mark == std::string_view::npos ||
    !(hasBrackets ? name[mark] == '[' : name[mark] == ':' || name[mark] == '_'))
  {
    return std::nullopt;
  }
  return Component{ std::string(name.substr(0, mark)),
    name[mark] == '_' ? Component::Style::Suffix : Component::Style::Index, *index };
}

std::string vectorName(const std::string& stem)
{
  static const std::map<std::string, std::string> spelledOut{ { "v", "velocity" }, { "f", "force" },
    { "n", "normal" }, { "i", "image" }, { "tq", "torque" } };
  const auto found = spelledOut.find(lowered(stem));
  return found != spelledOut.end() ? found->second : stem;
}

/// The columns of a vector in order. Empty if some are missing.
std::vector<std::size_t> columnsOfVector(const std::map<std::size_t, std::size_t>& byIndex,
  Component::Style style, const PositionColumns& position)
{
  std::vector<std::size_t> columns;
  if (style == Component::Style::Axis)
  {
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      const auto found = byIndex.find(axis);
      if (found == byIndex.end() && position[axis] != kNoColumn)
      {
        return {};
      }
      columns.push_back(found != byIndex.end() ? found->second : kNoColumn);
    }
    return columns;
  }
  const std::size_t first = byIndex.begin()->first;
  const bool isWhole = byIndex.rbegin()->first - first == byIndex.size() - 1 &&
    (style == Component::Style::Index ? first <= 1 && byIndex.size() > 1
                                      : first == 0 && byIndex.size() == 3);
  for (auto part = byIndex.begin(); isWhole && part != byIndex.end(); ++part)
  {
    columns.push_back(part->second);
  }
  return columns;
}

/// Hands out names, with a number after one that is taken.
class UniqueNames
{
public:
  std::string take(const std::string& wanted)
  {
    std::string name = wanted;
    while (!taken_.insert(name).second)
    {
      name = wanted + " " + std::to_string(++repeats_[wanted] + 1);
    }
    return name;
  }

private:
  std::set<std::string> taken_;
  std::map<std::string, std::size_t> repeats_;
};

bool isNumber(CellType type)
{
  return type < CellType::Logical;
}

bool isWhole(CellType type)
{
  return isNumber(type) && type > CellType::Double;
}

bool isText(CellType type)
{
  return type == CellType::Text;
}

void describe(ColumnLayout& layout, UniqueNames& names)
{
  auto& arrays = layout.arrays;
  const auto find = [&](Names wanted, std::size_t components, bool (*hasType)(CellType))
  {
    return std::find_if(arrays.begin(), arrays.end(),
      [&](const ArrayColumns& array)
      {
        return array.columns.size() == components && hasType(array.type) &&
          isAmong(plainName(array.name), wanted);
      });
  };
  const auto nameOf = [&](auto found) { return found != arrays.end() ? found->name : ""; };

  ParticleDescription& said = layout.description;
  said.massArray = nameOf(find({ "mass", "masses" }, 1, isNumber));
  // Without masses, a density is more likely a scan's count of points.
  if (!said.massArray.empty())
  {
    said.densityArray = nameOf(find({ "density", "rho", "rhop" }, 1, isNumber));
  }
  said.velocityArray = nameOf(find({ "velocity", "velocities", "velo", "vel" }, 3, isNumber));
  said.radiusArray = nameOf(find({ "radius", "radii" }, 1, isNumber));
  if (said.radiusArray.empty())
  {
    layout.diameterArray = nameOf(find({ "diameter" }, 1, isNumber));
    said.radiusArray = layout.diameterArray.empty() ? "" : names.take("radius");
  }
  said.typeArray = nameOf(find({ "type" }, 1, isWhole));
  const auto labels = find({ "type", "typelabel", "element", "species" }, 1, isText);
  if (said.typeArray.empty() && labels != arrays.end())
  {
    layout.labelColumn = labels->columns[0];
    const bool isReplaced = plainName(labels->name) == "type";
    said.typeArray = isReplaced ? labels->name : names.take("type");
    arrays.erase(labels, labels + (isReplaced ? 1 : 0));
  }
  if (std::count(layout.position.begin(), layout.position.end(), kNoColumn) > 0)
  {
    said.dimension = 2;
  }
}

} // namespace

std::string plainName(std::string_view name)
{
  return lowered(withoutUnit(name));
}

std::string nameByNumber(std::size_t column)
{
  return "Column " + std::to_string(column + 1);
}

std::vector<ArrayColumns> joinedColumns(
  const std::vector<Column>& columns, const PositionColumns& position)
{
  using Vector = std::tuple<std::string, Component::Style, CellType>;
  std::map<Vector, std::map<std::size_t, std::size_t>> vectors;
  std::map<std::size_t, ArrayColumns> byFirstColumn;
  for (std::size_t index = 0; index < columns.size(); ++index)
  {
    const auto& [name, type] = columns[index];
    if (name.empty() || type == CellType::List ||
      std::count(position.begin(), position.end(), index) > 0)
    {
      continue;
    }
    byFirstColumn[index] = { name, type, { index } };
    if (const auto part = componentOf(name); part && !part->stem.empty() && isNumber(type))
    {
      vectors[{ part->stem, part->style, type }].emplace(part->index, index);
    }
  }
  for (const auto& [vector, byIndex] : vectors)
  {
    const auto& [stem, style, type] = vector;
    const std::vector<std::size_t> joined = columnsOfVector(byIndex, style, position);
    for (const std::size_t column : joined)
    {
      byFirstColumn.erase(column);
    }
    if (!joined.empty())
    {
      const std::string name = style == Component::Style::Axis ? vectorName(stem) : stem;
      byFirstColumn[*std::min_element(joined.begin(), joined.end())] = { name, type, joined };
    }
  }
  std::vector<ArrayColumns> arrays;
  arrays.reserve(byFirstColumn.size());
  for (auto& [first, array] : byFirstColumn)
  {
    arrays.push_back(std::move(array));
  }
  return arrays;
}

ColumnLayout layoutOf(
  std::vector<Column> columns, const PositionColumns& position, std::vector<ArrayColumns> arrays)
{
  ColumnLayout layout;
  layout.columns = std::move(columns);
  layout.position = position;
  layout.arrays = std::move(arrays);
  UniqueNames names;
  for (ArrayColumns& array : layout.arrays)
  {
    array.name = names.take(array.name);
  }
  describe(layout, names);
  return layout;
}

std::vector<std::string> arrayNamesOf(const ColumnLayout& layout)
{
  std::vector<std::string> names(layout.arrays.size());
  std::transform(layout.arrays.begin(), layout.arrays.end(), names.begin(),
    [](const ArrayColumns& array) { return array.name; });
  if (!layout.diameterArray.empty())
  {
    names.push_back(layout.description.radiusArray);
  }
  if (layout.labelColumn != kNoColumn)
  {
    names.push_back(layout.description.typeArray);
  }
  return names;
}

std::vector<std::string> textArraysOf(const ColumnLayout& layout)
{
  std::vector<std::string> names;
  for (const ArrayColumns& array : layout.arrays)
  {
    if (isText(array.type))
    {
      names.push_back(array.name);
    }
  }
  return names;
}

std::optional<PositionColumns> positionByName(const std::vector<std::string>& names)
{
  std::map<std::string, std::size_t> columnOf;
  for (std::size_t column = 0; column < names.size(); ++column)
  {
    std::string name = plainName(names[column]);
    if (const std::size_t mark = name.rfind('_'); mark != std::string::npos &&
        isAmong(name.substr(mark + 1), { "km", "m", "cm", "mm", "um", "nm" }))
    {
      name.resize(mark);
    }
    name.erase(std::remove_if(name.begin(), name.end(),
                 [](char letter) { return std::string_view("_.:- []").find(letter) < 7; }),
      name.end());
    columnOf.emplace(name, column);
  }
  const auto firstOf = [&](Names wanted)
  {
    const auto* found = std::find_if(wanted.begin(), wanted.end(),
      [&](std::string_view name) { return columnOf.count(std::string(name)) > 0; });
    return found != wanted.end() ? columnOf[std::string(*found)] : kNoColumn;
  };

  // ParaView's "Points" comes first, since it is newer than any columns that the points came from.
  std::vector<PositionColumns> candidates;
  for (const std::string stem : { "points", "", "pos", "position", "positions", "point", "coord",
         "coords", "coordinate", "coordinates", "centroid", "center", "centre" })
  {
    PositionColumns& columns = candidates.emplace_back();
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      const std::string letter(1, "xyz"[axis]);
      const bool isNumbered = stem.size() > 1 && columnOf.count(stem + "0") > 0;
      columns[axis] = firstOf({ isNumbered ? stem + "012"[axis] : stem + letter, letter + stem });
    }
  }
  candidates.push_back({ firstOf({ "x", "easting", "east" }), firstOf({ "y", "northing", "north" }),
    firstOf({ "z", "elevation", "elev", "altitude", "height" }) });

  const auto missing = [](const PositionColumns& columns)
  { return std::count(columns.begin(), columns.end(), kNoColumn); };
  const auto best = std::min_element(candidates.begin(), candidates.end(),
    [&](const auto& a, const auto& b) { return missing(a) < missing(b); });
  return missing(*best) <= 1 ? std::optional(*best) : std::nullopt;
}

} // namespace spindrift::io

// Decides which arrays the named columns of a file become.
#pragma once

#include "io/binary/numbers.h"

#include <limits>
#include <string>

namespace spindrift::io
{

/// The numbers are in the order of binary::NumberType.
enum class CellType
{
  Float,
  Double,
  Int8,
  UInt8,
  Int16,
  UInt16,
  Int32,
  UInt32,
  Int64,
  UInt64,
  Logical,
  Text,
  /// A count and that many values, which are left out.
  List
};

/// The type in which such cells are stored. They must not be text or lists.
inline binary::NumberType storedTypeOf(CellType type)
{
  static_assert(static_cast<int>(CellType::UInt64) == static_cast<int>(binary::NumberType::UInt64));
  return static_cast<binary::NumberType>(type == CellType::Logical ? CellType::UInt8 : type);
}

/// Calls visit() with a value of that type.
template <class Visit>
decltype(auto) withStoredType(CellType type, const Visit& visit)
{
  return binary::withType(storedTypeOf(type), visit);
}

struct Column
{
  std::string name;
  CellType type = CellType::Double;
};

/// In place of a column: a component that the file lacks, and that is zero.
constexpr std::size_t kNoColumn = std::numeric_limits<std::size_t>::max();
/// The columns of x, y and z.
using PositionColumns = std::array<std::size_t, 3>;

struct ArrayColumns
{
  std::string name;
  CellType type = CellType::Double;
  std::vector<std::size_t> columns;
};

struct ColumnLayout
{
  std::vector<Column> columns;
  PositionColumns position{};
  std::vector<ArrayColumns> arrays;
  /// The column of text, if any, from which the array of types is made.
  std::size_t labelColumn = kNoColumn;
  /// The array, if any, from which the array of radii is made.
  std::string diameterArray;
  /// What the names state.
  ParticleDescription description;
};

/// Joins columns such as vx, vy and vz, or c_s[1] to c_s[6], and leaves out those without a name.
std::vector<ArrayColumns> joinedColumns(
  const std::vector<Column>& columns, const PositionColumns& position);

/// Makes the arrays' names unique, and finds what they state.
ColumnLayout layoutOf(
  std::vector<Column> columns, const PositionColumns& position, std::vector<ArrayColumns> arrays);

inline ColumnLayout layoutOf(const std::vector<Column>& columns, const PositionColumns& position)
{
  return layoutOf(columns, position, joinedColumns(columns, position));
}

/// With the arrays that are made from others.
std::vector<std::string> arrayNamesOf(const ColumnLayout& layout);
std::vector<std::string> textArraysOf(const ColumnLayout& layout);

/// In lower case and without a unit, so that "Mass [kg]" is "mass".
std::string plainName(std::string_view name);
/// The name of a column that has none, counted from 0.
std::string nameByNumber(std::size_t column);

/// The columns whose names plainly say that they are coordinates. Empty unless there are two or
/// three.
std::optional<PositionColumns> positionByName(const std::vector<std::string>& names);

} // namespace spindrift::io

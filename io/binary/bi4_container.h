// The tree of named values and arrays in which DualSPHysics stores its files.
#pragma once

#include "io/binary/columns.h"

#include <map>

namespace spindrift::io::binary
{

constexpr std::string_view kBi4Signature = "#FileJBD ";

struct Bi4Array : Column
{
  std::uint64_t rows = 0;
};

struct Bi4Item
{
  std::string path;
  std::uint64_t offset = 0;
  std::string name;
  /// A single number is the first of three.
  std::map<std::string, std::array<double, 3>> numbers;
  std::map<std::string, std::string> texts;
  /// Those of numbers. The file is known to hold them.
  std::vector<Bi4Array> arrays;
  std::vector<Bi4Item> children;

  /// These throw if the value is missing or out of range.
  std::array<double, 3> triple(const std::string& key) const;
  double number(const std::string& key) const { return triple(key)[0]; }
  double positive(const std::string& key) const;
  std::uint64_t count(const std::string& key) const;

  [[noreturn]] void fail(const std::string& problem) const;
};

struct Bi4File
{
  /// Reads the first tree, without the arrays' values.
  explicit Bi4File(const std::string& path);

  /// Such as "JPartDataBi4".
  std::string kind;
  ByteOrder order = ByteOrder::Little;
  Bi4Item root;
};

} // namespace spindrift::io::binary

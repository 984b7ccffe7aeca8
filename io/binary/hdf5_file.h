// The few uses of libhdf5 that snapshots need.
#pragma once

#include "io/binary/columns.h"

namespace spindrift::io::binary
{

/// Only for use in a ChildProcess, since a damaged file can crash the library or send it into an
/// endless loop. Objects are named by their path from the root. Failures throw Error.
class Hdf5File
{
public:
  explicit Hdf5File(std::string path);
  Hdf5File(const Hdf5File&) = delete;
  Hdf5File& operator=(const Hdf5File&) = delete;
  ~Hdf5File();

  const std::string& path() const { return path_; }

  bool hasGroup(const std::string& group) const;
  /// In alphabetical order.
  std::vector<std::string> membersOf(const std::string& group) const;

  bool hasAttribute(const std::string& group, const std::string& name) const;
  /// Empty if the attribute is missing or holds no numbers.
  std::vector<double> numbers(const std::string& group, const std::string& name) const;
  /// The first number, which may be written as text.
  std::optional<double> number(const std::string& group, const std::string& name) const;
  /// Empty if the attribute is missing or is not one string.
  std::string string(const std::string& group, const std::string& name) const;

  struct Dataset
  {
    NumberType type;
    std::uint64_t rows;
    int components;
    /// The library would make up the values that the file does not store.
    bool isWritten;
    /// The files that hold the values of a virtual dataset.
    std::vector<std::string> sources;
    /// Where the file has the values as a plain array of `type`. 0 if only read() can get them.
    std::uint64_t offset;
  };

  /// Empty unless the object is a dataset with rows of numbers.
  std::optional<Dataset> dataset(const std::string& name) const;

  using TakeBytes = std::function<void(const char* bytes, std::size_t count)>;
  /// Hands the rows to take(), block by block.
  void read(
    const std::string& dataset, const Column& column, PointRange rows, const TakeBytes& take) const;

  [[noreturn]] void fail(const std::string& problem) const;

private:
  std::string path_;
  /// What the file claims is checked against its size.
  mutable InputFile bytes_;
  std::int64_t id_;
};

} // namespace spindrift::io::binary

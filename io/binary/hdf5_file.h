// The few uses of libhdf5 that snapshots need.
#pragma once

#include "io/binary/columns.h"

namespace spindrift::io::binary
{

/// While one exists, other threads wait to open theirs, and the library prints no errors. Objects
/// are named by their path from the root. Failures throw Error.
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
  };

  /// Empty unless the object is a dataset with rows of numbers.
  std::optional<Dataset> dataset(const std::string& name) const;
  void read(const std::string& dataset, const Column& column, PointRange rows, char* to) const;

  [[noreturn]] void fail(const std::string& problem) const;

private:
  class Session;

  std::string path_;
  std::unique_ptr<Session> session_;
};

} // namespace spindrift::io::binary

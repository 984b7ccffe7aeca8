#pragma once

#include <string>
#include <unordered_map>
#include <vector>

class vtkTable;

namespace spindrift::filters
{

/// A table that grows by a row for each time step. Columns keep the order in which they were first
/// named.
class TimeTable
{
public:
  void addRow(double time) { times_.push_back(time); }
  std::size_t rows() const { return times_.size(); }

  /// Gives the last row's value. Throws if the column has had another number of components.
  void set(const std::string& name, const double* values, int components = 1);

  /// Makes sure of the column, and gives the value of the rows that set() leaves out, 0 otherwise.
  void setDefault(const std::string& name, double value, int components = 1);

  /// The table gets the column Time and then the others, with all rows or with none.
  void writeTo(vtkTable* table, bool withRows) const;

private:
  struct Column
  {
    std::string name;
    int components;
    double absent;
    std::vector<std::size_t> rows;
    std::vector<double> values;
  };

  Column& columnOf(const std::string& name, int components);

  std::vector<double> times_;
  std::vector<Column> columns_;
  std::unordered_map<std::string, std::size_t> places_;
};

} // namespace spindrift::filters

#include "filters/outputs/time_table.h"

#include "filters/data/arrays.h"
#include "spindrift/detail/text.h"

#include <vtkDataSetAttributes.h>
#include <vtkDoubleArray.h>
#include <vtkTable.h>

namespace spindrift::filters
{

TimeTable::Column& TimeTable::columnOf(const std::string& name, int components)
{
  const auto [place, isNew] = places_.try_emplace(name, columns_.size());
  Column& column =
    isNew ? columns_.emplace_back(Column{ name, components, 0, {}, {} }) : columns_[place->second];
  if (column.components != components)
  {
    throw Error(text("The array of the column \"", name, "\" has ", components,
      " components, and had ", column.components, " before. Leave it out of PointArrays."));
  }
  return column;
}

void TimeTable::set(const std::string& name, const double* values, int components)
{
  Column& column = columnOf(name, components);
  column.rows.push_back(rows() - 1);
  column.values.insert(column.values.end(), values, values + components);
}

void TimeTable::setDefault(const std::string& name, double value, int components)
{
  columnOf(name, components).absent = value;
}

void TimeTable::writeTo(vtkTable* table, bool withRows) const
{
  const std::size_t count = withRows ? rows() : 0;
  vtkDataSetAttributes* data = table->GetRowData();
  data->AllocateArrays(static_cast<int>(columns_.size()) + 1);
  const auto add = [&](const std::string& name, int components)
  {
    // Named only afterwards, since VTK would compare the name with those of all other columns.
    vtkNew<vtkDoubleArray> array;
    array->SetNumberOfComponents(components);
    allocateTuples(array, count);
    data->AddArray(array);
    array->SetName(name.c_str());
    return spanOf<double>(array);
  };
  std::copy_n(times_.begin(), count, add("Time", 1).data);
  for (const Column& column : columns_)
  {
    const Span<double> values = add(column.name, column.components);
    std::fill_n(values.data, values.size, column.absent);
    for (std::size_t index = 0; withRows && index < column.rows.size(); ++index)
    {
      std::copy_n(&column.values[index * column.components], column.components,
        values.data + column.rows[index] * column.components);
    }
  }
}

} // namespace spindrift::filters

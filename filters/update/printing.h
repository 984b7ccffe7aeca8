#pragma once

#include <vtkIndent.h>

#include <ostream>

namespace spindrift::filters
{

/// Prints a line of PrintSelf, for a property of several values.
template <class Values>
void printValues(std::ostream& os, vtkIndent indent, const char* name, const Values& values)
{
  os << indent << name << ":";
  for (const auto& value : values)
  {
    os << " " << value;
  }
  os << "\n";
}

} // namespace spindrift::filters

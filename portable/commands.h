// The methods that the proxies' XML names, callable by name. CMake lists them in commands.cpp.
#pragma once

#include "portable/vtk/algorithm.h"

#include <map>
#include <stdexcept>

namespace spindrift::portable
{

/// An argument from ParaView. It converts to what the method takes.
struct Given
{
  double number = 0;
  std::string text;

  template <class T, class = std::enable_if_t<std::is_arithmetic_v<T>>>
  operator T() const
  {
    return static_cast<T>(number);
  }

  operator const char*() const { return text.c_str(); }
};

using Command = Argument (*)(Algorithm& filter, const std::vector<Given>& given);

struct FilterClass
{
  Algorithm* (*construct)();
  std::map<std::string, Command> commands;
};

const std::map<std::string, FilterClass>& filterClasses();

inline constexpr PyObject* kNone = nullptr;

/// Calls method(filter, given...) with as many arguments as it takes.
template <class Filter, class Method, class... Indices>
Argument callWith(
  Filter& filter, const Method& method, const std::vector<Given>& given, Indices... indices)
{
  if constexpr (!std::is_invocable_v<Method, Filter&, decltype(given[indices])...>)
  {
    static_assert(sizeof...(indices) < 6, "The XML names a method that the class lacks.");
    return callWith(filter, method, given, indices..., sizeof...(indices));
  }
  else
  {
    if (given.size() != sizeof...(indices))
    {
      throw std::invalid_argument("The number of arguments is wrong.");
    }
    using Answer = std::remove_reference_t<decltype(method(filter, given[indices]...))>;
    if constexpr (std::is_void_v<Answer>)
    {
      method(filter, given[indices]...);
      return kNone;
    }
    else if constexpr (std::is_array_v<Answer>)
    {
      return List<std::remove_extent_t<Answer>>{ method(filter), std::extent_v<Answer> };
    }
    else
    {
      return method(filter, given[indices]...);
    }
  }
}

} // namespace spindrift::portable

#define SPINDRIFT_COMMAND(Filter, Name)                                                            \
  {                                                                                                \
#Name, [](Algorithm& any, const std::vector<Given>& given)                                     \
    {                                                                                              \
      const auto method = [](auto& filter, const auto&... values) -> decltype(filter.Name(values...)) \
      { return filter.Name(values...); };                                                          \
      return callWith(static_cast<Filter&>(any), method, given);                                     \
    }   \
  }

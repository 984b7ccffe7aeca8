// Calls into ParaView's Python interpreter. The filters run without the GIL, and each call takes
// it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <string>
#include <type_traits>
#include <variant>
#include <vector>

// Only the sources of this folder include Python.h.
using PyObject = struct _object; // NOLINT(bugprone-reserved-identifier)
class vtkObjectBase;

namespace spindrift::portable
{

class InterpreterLock
{
public:
  InterpreterLock();
  InterpreterLock(const InterpreterLock&) = delete;
  InterpreterLock& operator=(const InterpreterLock&) = delete;
  ~InterpreterLock();

private:
  int state_;
};

struct Release
{
  void operator()(PyObject* object) const;
};

/// Owns one reference. Giving that up needs the lock.
using Reference = std::unique_ptr<PyObject, Release>;

/// An argument that becomes a list.
template <class T>
struct List
{
  const T* values;
  std::size_t size;
};

/// An argument that VTK takes as void*.
struct Address
{
  const void* value;
};

/// A C++ value on its way to Python.
class Argument
{
public:
  using Value = std::variant<long long, double, const char*, const vtkObjectBase*, PyObject*,
    Address, List<int>, List<long long>, List<double>>;

  template <class T>
  Argument(const T& given)
  {
    if constexpr (std::is_integral_v<T> || std::is_enum_v<T>)
    {
      value_ = static_cast<long long>(given);
    }
    else
    {
      value_ = given;
    }
  }

  /// A new reference. It needs the lock.
  PyObject* toPython() const;

private:
  Value value_;
};

using Arguments = std::initializer_list<Argument>;

/// The result of a call, which holds the lock while it lives. It converts to the caller's type. A
/// pointer stays valid as long as one from VTK would, but at most until the Visit ends.
class Result
{
public:
  /// Calls a method, and throws if that raises an exception. Its name must be a literal.
  Result(PyObject* object, const char* method, Arguments arguments);
  Result(const Result&) = delete;
  Result& operator=(const Result&) = delete;
  ~Result();

  PyObject* get() const { return result_; }

  template <class T, class = std::enable_if_t<std::is_arithmetic_v<T>>>
  operator T() const
  {
    return std::is_integral_v<T> ? static_cast<T>(integer()) : static_cast<T>(real());
  }

  template <class T>
  operator T*() const
  {
    if constexpr (std::is_class_v<T>)
    {
      return dynamic_cast<T*>(borrowed());
    }
    else if constexpr (std::is_same_v<T, const char>)
    {
      return text();
    }
    else if constexpr (std::is_same_v<T, const double>)
    {
      return reals();
    }
    else
    {
      return static_cast<T*>(address());
    }
  }

  /// The object, with a reference that the caller owns.
  template <class T>
  T* owned() const
  {
    return static_cast<T*>(registered());
  }

  std::string string() const;
  void copyTo(double* values) const;

private:
  long long integer() const;
  double real() const;
  const char* text() const;
  const double* reals() const;
  void* address() const;
  vtkObjectBase* borrowed() const;
  vtkObjectBase* registered() const;

  InterpreterLock lock_;
  PyObject* result_;
};

/// A new reference, to None if the object is null. It needs the lock.
PyObject* shared(PyObject* object);
PyObject* typeOf(PyObject* object);

/// Grows whenever VTK's objects may have changed: with each Visit, and each call that may do so.
std::uint64_t changeCount();

/// The module Spindrift.py. Its attributes are helper functions and VTK's classes.
PyObject* plugin();
void setPlugin(PyObject* module);

template <class... Values>
Result callPlugin(const char* function, const Values&... values)
{
  return { plugin(), function, { values... } };
}

/// One of VTK's classes, for its static methods. The reference is never given up.
PyObject* classNamed(const char* name);
Result newInstanceOf(const char* className);

/// One call from Python into the filters. It keeps alive what the filters borrow from VTK.
class Visit
{
public:
  Visit();
  Visit(const Visit&) = delete;
  Visit& operator=(const Visit&) = delete;
  ~Visit();

  // These need the lock.
  static Visit& current();
  /// Null for None.
  vtkObjectBase* borrow(PyObject* wrapper);
  template <class T>
  const T& keep(T value);

  /// Lets go of the objects that VTK itself has let go, such as those of an earlier time step.
  static void releaseOrphans();

private:
  struct Kept;
  std::unique_ptr<Kept> kept_;
  Visit* outer_;
};

} // namespace spindrift::portable

#include <Python.h>

#include "portable/python.h"

#include "portable/vtk/object.h"
#include "spindrift/detail/text.h"
#include "spindrift/errors.h"

#include <algorithm>
#include <any>
#include <charconv>
#include <cinttypes>
#include <cstring>
#include <list>
#include <map>
#include <unordered_map>
#include <unordered_set>

namespace spindrift::portable
{
namespace
{

PyObject* pluginModule = nullptr;
thread_local Visit* innermost = nullptr;
/// Those of all threads, for a worker thread that has none of its own.
std::vector<Visit*> openVisits;
std::atomic<std::uint64_t> changes{ 1 };

std::string bytesOf(PyObject* words)
{
  const Reference encoded(PyUnicode_Check(words)
      ? PyUnicode_AsEncodedString(words, "utf-8", "surrogateescape")
      : nullptr);
  PyObject* bytes = encoded ? encoded.get() : words;
  return PyBytes_Check(bytes) ? std::string(PyBytes_AsString(bytes), PyBytes_Size(bytes)) : "";
}

[[noreturn]] void throwPythonError(const char* method)
{
  PyObject* type = nullptr;
  PyObject* value = nullptr;
  PyObject* traceback = nullptr;
  PyErr_Fetch(&type, &value, &traceback);
  const Reference owners[] = { Reference(type), Reference(value), Reference(traceback) };
  if (PyErr_GivenExceptionMatches(type, PyExc_MemoryError) != 0)
  {
    throw std::bad_alloc();
  }
  const Reference words(PyObject_Str(value != nullptr ? value : type));
  throw Error(text("VTK's ", method, " failed in the portable plugin: ",
    words ? bytesOf(words.get()) : "", ". Use the native plugin."));
}

PyObject* checked(PyObject* result, const char* method)
{
  if (result == nullptr)
  {
    throwPythonError(method);
  }
  return result;
}

struct ToPython
{
  PyObject* operator()(long long value) const { return PyLong_FromLongLong(value); }
  PyObject* operator()(int value) const { return PyLong_FromLong(value); }
  PyObject* operator()(double value) const { return PyFloat_FromDouble(value); }
  PyObject* operator()(PyObject* object) const { return shared(object); }

  PyObject* operator()(const vtkObjectBase* object) const
  {
    return shared(object != nullptr ? object->wrapper() : nullptr);
  }

  /// VTK's wrappers take and give bytes for a text that is not UTF-8.
  PyObject* operator()(const char* words) const
  {
    if (PyObject* decoded = words != nullptr ? PyUnicode_FromString(words) : shared(nullptr))
    {
      return decoded;
    }
    PyErr_Clear();
    return PyBytes_FromString(words);
  }

  /// The wrappers' notation for a pointer.
  PyObject* operator()(const Address& address) const
  {
    std::array<char, 32> notation{};
    std::snprintf(notation.data(), notation.size(), "_%016" PRIxPTR "_p_void",
      reinterpret_cast<std::uintptr_t>(address.value));
    return (*this)(address.value != nullptr ? notation.data() : nullptr);
  }

  template <class T>
  PyObject* operator()(const List<T>& list) const
  {
    Reference items(checked(PyList_New(static_cast<Py_ssize_t>(list.size)), "list"));
    for (std::size_t index = 0; index < list.size; ++index)
    {
      PyList_SetItem(
        items.get(), static_cast<Py_ssize_t>(index), checked((*this)(list.values[index]), "list"));
    }
    return items.release();
  }
};

/// How the names of the methods begin that change no object which is there, and call no observer.
constexpr std::array<std::string_view, 5> kHarmless{ "Get", "Has", "IsA", "CheckAbort", "Create" };

struct Method
{
  Reference name;
  /// The C function behind a method of VTK's. Calling it spares making a bound method.
  PyCFunction function = nullptr;
  bool mayChange = true;
};

Method methodNamed(PyObject* object, const char* name)
{
  Method method{ Reference(checked(PyUnicode_InternFromString(name), name)) };
  const Reference bound(checked(PyObject_GetAttr(object, method.name.get()), name));
  if (PyCFunction_Check(bound.get()) && PyCFunction_GetFlags(bound.get()) == METH_VARARGS &&
    PyCFunction_GetSelf(bound.get()) == object && !PyType_Check(object))
  {
    method.function = PyCFunction_GetFunction(bound.get());
  }
  method.mayChange = std::none_of(kHarmless.begin(), kHarmless.end(),
    [&](std::string_view start)
    { return std::string_view(name).substr(0, start.size()) == start; });
  return method;
}

const Method& methodOf(PyObject* object, const char* name)
{
  // It is never destroyed, since Python may end before this library.
  static auto& ofType = *new std::unordered_map<PyObject*, std::unordered_map<const char*, Method>>;
  const auto [entry, isNew] = ofType.try_emplace(typeOf(object));
  if (isNew)
  {
    shared(entry->first);
  }
  auto& methods = entry->second;
  const auto known = methods.find(name);
  return (known != methods.end() ? known : methods.emplace(name, methodNamed(object, name)).first)
    ->second;
}

PyObject* call(PyObject* object, const char* name, Arguments arguments)
{
  const Method& method = methodOf(object, name);
  const Reference tuple(checked(PyTuple_New(static_cast<Py_ssize_t>(arguments.size())), name));
  Py_ssize_t place = 0;
  for (const Argument& argument : arguments)
  {
    PyTuple_SetItem(tuple.get(), place++, checked(argument.toPython(), name));
  }
  const Reference bound(method.function == nullptr
      ? checked(PyObject_GetAttr(object, method.name.get()), name)
      : nullptr);
  PyObject* result =
    bound ? PyObject_CallObject(bound.get(), tuple.get()) : method.function(object, tuple.get());
  if (method.mayChange)
  {
    ++changes;
  }
  return checked(result, name);
}

template <class T>
T unlessFailed(T value)
{
  if (PyErr_Occurred() != nullptr)
  {
    throwPythonError("conversion of a result");
  }
  return value;
}

} // namespace

PyObject* shared(PyObject* object)
{
  object = object != nullptr ? object : Py_None;
  Py_IncRef(object);
  return object;
}

PyObject* typeOf(PyObject* object)
{
  return reinterpret_cast<PyObject*>(Py_TYPE(object));
}

std::uint64_t changeCount()
{
  return changes;
}

void Release::operator()(PyObject* object) const
{
  Py_DecRef(object);
}

InterpreterLock::InterpreterLock()
  : state_(PyGILState_Ensure())
{
}

InterpreterLock::~InterpreterLock()
{
  PyGILState_Release(static_cast<PyGILState_STATE>(state_));
}

PyObject* Argument::toPython() const
{
  return std::visit(ToPython(), value_);
}

struct Visit::Kept
{
  std::unordered_set<vtkObjectBase*> objects;
  std::list<std::any> values;
};

Visit::Visit()
  : kept_(std::make_unique<Kept>())
  , outer_(innermost)
{
  const InterpreterLock lock;
  openVisits.push_back(this);
  innermost = this;
  ++changes;
}

Visit::~Visit()
{
  const InterpreterLock lock;
  innermost = outer_;
  openVisits.erase(std::find(openVisits.begin(), openVisits.end(), this));
  for (vtkObjectBase* object : kept_->objects)
  {
    object->UnRegister();
  }
}

Visit& Visit::current()
{
  return innermost != nullptr ? *innermost : *openVisits.at(openVisits.size() - 1);
}

vtkObjectBase* Visit::borrow(PyObject* wrapper)
{
  vtkObjectBase* object = standInFor(wrapper);
  if (object != nullptr && !kept_->objects.insert(object).second)
  {
    object->UnRegister();
  }
  return object;
}

template <class T>
const T& Visit::keep(T value)
{
  return std::any_cast<const T&>(kept_->values.emplace_back(std::move(value)));
}

void Visit::releaseOrphans()
{
  const InterpreterLock lock;
  auto& objects = current().kept_->objects;
  // An orphan's parts become orphans in turn.
  for (std::size_t before = 0; before != objects.size();)
  {
    before = objects.size();
    for (vtkObjectBase* object : std::vector(objects.begin(), objects.end()))
    {
      if (object->hasOneOwner())
      {
        objects.erase(object);
        object->UnRegister();
      }
    }
  }
}

Result::Result(PyObject* object, const char* method, Arguments arguments)
  : result_(call(object, method, arguments))
{
}

Result::~Result()
{
  Py_DecRef(result_);
}

long long Result::integer() const
{
  return unlessFailed(PyLong_AsLongLong(result_));
}

double Result::real() const
{
  return unlessFailed(PyFloat_AsDouble(result_));
}

std::string Result::string() const
{
  return bytesOf(result_);
}

const char* Result::text() const
{
  return result_ != Py_None ? Visit::current().keep(string()).c_str() : nullptr;
}

void Result::copyTo(double* values) const
{
  for (Py_ssize_t index = 0; index < unlessFailed(PySequence_Size(result_)); ++index)
  {
    const Reference item(unlessFailed(PySequence_GetItem(result_, index)));
    values[index] = unlessFailed(PyFloat_AsDouble(item.get()));
  }
}

const double* Result::reals() const
{
  if (result_ == Py_None || PyUnicode_Check(result_))
  {
    return static_cast<const double*>(address());
  }
  std::vector<double> values(unlessFailed(PySequence_Size(result_)));
  copyTo(values.data());
  return Visit::current().keep(std::move(values)).data();
}

void* Result::address() const
{
  if (result_ == Py_None)
  {
    return nullptr;
  }
  std::uintptr_t value = 0;
  const std::string notation = string();
  if (notation.empty() ||
    std::from_chars(&notation[1], notation.data() + notation.size(), value, 16).ec != std::errc())
  {
    throw Error("This ParaView's Python gives no address for an array. Use the native plugin.");
  }
  return reinterpret_cast<void*>(value); // NOLINT(performance-no-int-to-ptr)
}

vtkObjectBase* Result::borrowed() const
{
  return Visit::current().borrow(result_);
}

vtkObjectBase* Result::registered() const
{
  return standInFor(result_);
}

PyObject* plugin()
{
  return pluginModule;
}

void setPlugin(PyObject* module)
{
  pluginModule = shared(module);
}

PyObject* classNamed(const char* name)
{
  static std::map<std::string, PyObject*, std::less<>> classes;
  const InterpreterLock lock;
  const auto known = classes.find(name);
  return known != classes.end() ? known->second
                                : classes[name] = shared(callPlugin("vtk_class", name).get());
}

Result newInstanceOf(const char* className)
{
  PyObject* type = classNamed(className);
  return { typeOf(type), "__call__", { type } };
}

} // namespace spindrift::portable

// The Python module _filters, through which Spindrift.py makes and drives the filters.
#include <Python.h>

#include "portable/commands.h"

namespace spindrift::portable
{
namespace
{

class WithoutLock
{
public:
  WithoutLock() = default;
  WithoutLock(const WithoutLock&) = delete;
  WithoutLock& operator=(const WithoutLock&) = delete;
  ~WithoutLock() { PyEval_RestoreThread(state_); }

private:
  PyThreadState* state_ = PyEval_SaveThread();
};

/// The arguments of a function of this module.
class Call
{
public:
  explicit Call(PyObject* tuple)
    : tuple_(tuple)
  {
  }

  Py_ssize_t size() const { return PyTuple_Size(tuple_); }

  PyObject* at(Py_ssize_t index) const
  {
    if (index >= size())
    {
      throw std::invalid_argument("An argument is missing.");
    }
    return PyTuple_GetItem(tuple_, index);
  }

  template <class T>
  T* object(Py_ssize_t index)
  {
    auto* typed = dynamic_cast<T*>(visit_.borrow(at(index)));
    if (typed == nullptr)
    {
      throw std::invalid_argument("An argument has the wrong class.");
    }
    return typed;
  }

  /// Spindrift.py passes bytes or a float.
  Given given(Py_ssize_t index) const
  {
    PyObject* value = at(index);
    return PyBytes_Check(value) ? Given{ 0, PyBytes_AsString(value) }
                                : Given{ PyFloat_AsDouble(value), {} };
  }

private:
  PyObject* tuple_;
  Visit visit_;
};

template <PyObject* (*Function)(Call&)>
PyObject* guarded(PyObject* /*module*/, PyObject* arguments)
try
{
  Call call(arguments);
  return Function(call);
}
catch (const std::exception& error)
{
  PyErr_SetString(PyExc_RuntimeError, error.what());
  return nullptr;
}

/// attach(plugin module)
PyObject* attach(Call& call)
{
  setPlugin(call.at(0));
  Py_RETURN_NONE;
}

/// commands(class name) gives their names, separated by spaces.
PyObject* commands(Call& call)
{
  std::string names;
  for (const auto& command : filterClasses().at(call.given(0).text).commands)
  {
    names += command.first + " ";
  }
  return PyUnicode_FromString(names.c_str());
}

/// create(algorithm, class name) gives the capsule that owns the filter.
PyObject* create(Call& call)
{
  Algorithm* filter =
    Algorithm::create(call.at(0), filterClasses().at(call.given(1).text).construct);
  filter->UnRegister();
  return PyCapsule_New(filter, nullptr,
    [](PyObject* capsule)
    { delete static_cast<Algorithm*>(PyCapsule_GetPointer(capsule, nullptr)); });
}

/// command(algorithm, name, arguments...)
PyObject* command(Call& call)
{
  auto* filter = call.object<Algorithm>(0);
  std::vector<Given> given;
  for (Py_ssize_t index = 2; index < call.size(); ++index)
  {
    given.push_back(call.given(index));
  }
  const Command method = filterClasses().at(filter->GetClassName()).commands.at(call.given(1).text);
  const auto run = [&]
  {
    const WithoutLock unlocked;
    return method(*filter, given);
  };
  return run().toPython();
}

/// fill_port(algorithm, is input, port, information)
PyObject* fillPort(Call& call)
{
  return PyLong_FromLong(call.object<Algorithm>(0)->FillPortInformation(
    call.given(1), call.given(2), call.object<vtkInformation>(3)));
}

/// process(algorithm, request, outputs, inputs...)
PyObject* process(Call& call)
{
  auto* filter = call.object<Algorithm>(0);
  auto* request = call.object<vtkInformation>(1);
  auto* outputs = call.object<vtkInformationVector>(2);
  std::vector<vtkInformationVector*> inputs;
  for (Py_ssize_t index = 3; index < call.size(); ++index)
  {
    inputs.push_back(call.object<vtkInformationVector>(index));
  }
  const auto run = [&]
  {
    const WithoutLock unlocked;
    return filter->ProcessRequest(request, inputs.data(), outputs);
  };
  return PyLong_FromLong(run());
}

PyMethodDef functions[] = { { "attach", guarded<attach>, METH_VARARGS, nullptr },
  { "commands", guarded<commands>, METH_VARARGS, nullptr },
  { "create", guarded<create>, METH_VARARGS, nullptr },
  { "command", guarded<command>, METH_VARARGS, nullptr },
  { "fill_port", guarded<fillPort>, METH_VARARGS, nullptr },
  { "process", guarded<process>, METH_VARARGS, nullptr }, {} };

PyModuleDef definition{ PyModuleDef_HEAD_INIT, "_filters", nullptr, -1, functions, nullptr, nullptr,
  nullptr, nullptr };

} // namespace
} // namespace spindrift::portable

PyMODINIT_FUNC PyInit__filters() // NOLINT(bugprone-reserved-identifier)
{
  return PyModule_Create(&spindrift::portable::definition);
}

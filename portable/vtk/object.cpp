#include <Python.h>

#include "portable/vtk/object.h"

#include <unordered_map>

using namespace spindrift::portable;

namespace
{

using Observer = std::function<void(std::string)>;

/// Guarded by the lock. It is never destroyed, since Python may end after this library.
std::unordered_map<PyObject*, vtkObjectBase*>& standIns()
{
  static auto* const all = new std::unordered_map<PyObject*, vtkObjectBase*>;
  return *all;
}

Observer* observerIn(PyObject* capsule)
{
  return static_cast<Observer*>(PyCapsule_GetPointer(capsule, nullptr));
}

PyObject* notify(PyObject* capsule, PyObject* bytes)
{
  (*observerIn(capsule))(PyBytes_AsString(bytes));
  Py_RETURN_NONE;
}

} // namespace

vtkObjectBase* spindrift::portable::standInFor(PyObject* wrapper)
{
  if (wrapper == Py_None)
  {
    return nullptr;
  }
  if (standIns().count(wrapper) == 0)
  {
    vtkObjectBase* object = newStandInFor(wrapper);
    // Another thread may have been quicker, since calls to Python can give up the lock.
    if (standIns().count(wrapper) == 0)
    {
      object->attach(wrapper);
      return object;
    }
  }
  vtkObjectBase* known = standIns().at(wrapper);
  known->Register();
  return known;
}

void vtkObjectBase::attach(PyObject* wrapper)
{
  standIns().emplace(wrapper, this);
  Py_IncRef(wrapper);
  wrapper_ = wrapper;
  references_ = 1;
}

void vtkObjectBase::UnRegister()
{
  const InterpreterLock lock;
  if (--references_ > 0)
  {
    return;
  }
  PyObject* former = std::exchange(wrapper_, nullptr);
  standIns().erase(former);
  if (!belongsToWrapper())
  {
    delete this;
  }
  Py_DecRef(former);
}

bool vtkObjectBase::hasOneOwner() const
{
  return references_ == 1 && static_cast<int>(call("GetReferenceCount")) == 1;
}

unsigned long vtkObject::observe(const char* event, Observer observer)
{
  static PyMethodDef definition{ "notify", notify, METH_O, nullptr };
  const InterpreterLock lock;
  const Reference capsule(PyCapsule_New(
    new Observer(std::move(observer)), nullptr, [](PyObject* dying) { delete observerIn(dying); }));
  const Reference function(
    capsule ? PyCFunction_NewEx(&definition, capsule.get(), nullptr) : nullptr);
  if (!function)
  {
    PyErr_Clear();
    throw std::bad_alloc();
  }
  return callPlugin("observe", this, event, function.get());
}

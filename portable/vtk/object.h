// The root of the stand-ins, and their smart pointers. A stand-in has the name and some methods of
// a VTK class, and passes each call on to the Python wrapper of the real object.
#pragma once

#include "portable/python.h"
#include "portable/vtk/types.h"

#include <atomic>
#include <functional>
#include <string_view>
#include <utility>

/// What every stand-in has.
#define SPINDRIFT_STAND_IN(Class)                                                                  \
  static constexpr const char* kName = #Class;                                                     \
  static Class* SafeDownCast(vtkObjectBase* object)                                                \
  {                                                                                                \
    return dynamic_cast<Class*>(object);                                                           \
  }                                                                                                \
  static Class* New()                                                                              \
  {                                                                                                \
    return spindrift::portable::newInstanceOf(kName).owned<Class>();                               \
  }                                                                                                \
  Class* NewInstance() const                                                                       \
  {                                                                                                \
    return call(__func__).owned<Class>();                                                          \
  }

class vtkObjectBase
{
public:
  vtkObjectBase() = default;
  vtkObjectBase(const vtkObjectBase&) = delete;
  vtkObjectBase& operator=(const vtkObjectBase&) = delete;
  virtual ~vtkObjectBase() = default;

  virtual const char* GetClassName() const { return call(__func__); }
  vtkTypeBool IsA(const char* name) const { return call(__func__, name); }

  void Register() { ++references_; }
  /// With the last reference, the stand-in gives up its wrapper.
  void UnRegister();

  PyObject* wrapper() const { return wrapper_; }
  /// Takes the first reference. It needs the lock.
  void attach(PyObject* wrapper);
  /// Whether one reference to this stand-in is all that keeps the real object alive.
  bool hasOneOwner() const;

protected:
  template <class... Values>
  spindrift::portable::Result call(const char* method, const Values&... values) const
  {
    return { wrapper_, method, { values... } };
  }

  template <class... Values>
  static spindrift::portable::Result callStatic(
    const char* className, const char* method, const Values&... values)
  {
    return { spindrift::portable::classNamed(className), method, { values... } };
  }

  /// Otherwise the stand-in is deleted with its last reference.
  virtual bool belongsToWrapper() const { return false; }

private:
  PyObject* wrapper_ = nullptr;
  std::atomic<int> references_{ 0 };
};

namespace spindrift::portable
{

/// The one stand-in of a wrapper, with a new reference. Null for None. It needs the lock.
vtkObjectBase* standInFor(PyObject* wrapper);

/// Of the most derived class that the real object belongs to, or a filter that the wrapper owns.
vtkObjectBase* newStandInFor(PyObject* wrapper);

} // namespace spindrift::portable

class vtkObject : public vtkObjectBase
{
public:
  SPINDRIFT_STAND_IN(vtkObject)

  void Modified() { call(__func__); }
  vtkMTimeType GetMTime() const { return call(__func__); }
  void RemoveObserver(unsigned long tag) { call(__func__, tag); }

  /// For events whose data is a text.
  template <class Observer>
  unsigned long AddObserver(const char* event, Observer* observer,
    void (Observer::*method)(vtkObject*, unsigned long, void*))
  {
    return observe(event, [=](std::string words) { (observer->*method)(this, 0, words.data()); });
  }

private:
  unsigned long observe(const char* event, std::function<void(std::string)> observer);
};

struct vtkCommand
{
  static constexpr const char* ErrorEvent = "ErrorEvent";
};

class vtkOutputWindow : public vtkObject
{
public:
  SPINDRIFT_STAND_IN(vtkOutputWindow)

  static vtkOutputWindow* GetInstance() { return callStatic(kName, __func__); }
};

template <class T>
class vtkSmartPointer
{
public:
  vtkSmartPointer() = default;

  vtkSmartPointer(T* object)
    : object_(object)
  {
    if (object_ != nullptr)
    {
      object_->Register();
    }
  }

  vtkSmartPointer(const vtkSmartPointer& other)
    : vtkSmartPointer(other.Get())
  {
  }

  template <class U, class = std::enable_if_t<std::is_convertible_v<U*, T*>>>
  vtkSmartPointer(const vtkSmartPointer<U>& other)
    : vtkSmartPointer(other.Get())
  {
  }

  vtkSmartPointer(vtkSmartPointer&& other) noexcept
    : object_(std::exchange(other.object_, nullptr))
  {
  }

  vtkSmartPointer& operator=(vtkSmartPointer other) noexcept
  {
    std::swap(object_, other.object_);
    return *this;
  }

  ~vtkSmartPointer()
  {
    if (object_ != nullptr)
    {
      object_->UnRegister();
    }
  }

  static vtkSmartPointer Take(T* object)
  {
    vtkSmartPointer pointer;
    pointer.object_ = object;
    return pointer;
  }

  static vtkSmartPointer New() { return Take(T::New()); }

  T* Get() const { return static_cast<T*>(object_); }
  T* operator->() const { return Get(); }
  operator T*() const { return Get(); }

private:
  /// T may be incomplete where the pointer is copied or destroyed.
  vtkObjectBase* object_ = nullptr;
};

template <class T>
class vtkNew : public vtkSmartPointer<T>
{
public:
  vtkNew()
    : vtkSmartPointer<T>(vtkSmartPointer<T>::New())
  {
  }
};

namespace vtk
{

template <class T>
vtkSmartPointer<T> TakeSmartPointer(T* object)
{
  return vtkSmartPointer<T>::Take(object);
}

} // namespace vtk

class vtkTimeStamp
{
public:
  void Modified() { time_ = vtkNew<vtkObject>()->GetMTime(); }
  operator vtkMTimeType() const { return time_; }

private:
  vtkMTimeType time_ = 0;
};

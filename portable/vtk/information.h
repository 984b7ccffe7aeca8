// Stand-ins for vtkInformation and its keys.
#pragma once

#include "portable/vtk/object.h"

class vtkExecutive;
class vtkInformation;

namespace spindrift::portable
{

/// A key whose entries have this type. Keys live for ever.
template <class Value>
class Key : public vtkObjectBase
{
public:
  static Key* from(const Result& result)
  {
    auto* key = new Key;
    key->attach(result.get());
    return key;
  }

  static Key* MakeKey(const char* name, const char* location)
  {
    return from(
      callPlugin("make_key", std::is_integral_v<Value> ? "Integer" : "Double", name, location));
  }

  Value Get(const vtkInformation* information) const { return call(__func__, information); }
  int Length(const vtkInformation* information) const { return call(__func__, information); }
  template <class... Values>
  void Set(vtkInformation* information, const Values&... values) const
  {
    call(__func__, information, values...);
  }
  vtkExecutive* GetExecutive(const vtkInformation* information) const
  {
    return call(__func__, information);
  }
  int GetPort(const vtkInformation* information) const { return call(__func__, information); }
};

} // namespace spindrift::portable

/// Declares a static method that returns a key.
#define SPINDRIFT_KEY(Value, Name)                                                                 \
  static spindrift::portable::Key<Value>* Name()                                                   \
  {                                                                                                \
    static auto* const key = spindrift::portable::Key<Value>::from(callStatic(kName, #Name));      \
    return key;                                                                                    \
  }

using vtkInformationIntegerKey = spindrift::portable::Key<int>;
using vtkInformationDoubleKey = spindrift::portable::Key<double>;

class vtkInformation : public vtkObject
{
  template <class Value>
  using Key = spindrift::portable::Key<Value>;

public:
  SPINDRIFT_STAND_IN(vtkInformation)

  /// Asking the key spares Python the search among dozens of overloads.
  template <class Value>
  Value Get(const Key<Value>* key) const
  {
    return key->Get(this);
  }

  template <class Value>
  int Length(const Key<Value>* key) const
  {
    return key->Length(this);
  }

  int Has(const vtkObjectBase* key) const
  {
    return spindrift::portable::Result(key->wrapper(), __func__, { this });
  }
  void Remove(const vtkObjectBase* key) { call(__func__, key); }
  void CopyEntry(vtkInformation* from, const vtkObjectBase* key) { call(__func__, from, key); }
  void Append(const Key<const char*>* key, const char* value) { call(__func__, key, value); }
  void Set(const Key<void>* request) { request->Set(this); }

  template <class Value>
  void Set(const Key<Value>* key, std::common_type_t<Value> value)
  {
    key->Set(this, value);
  }

  template <class T>
  void Set(const Key<const T*>* key, const T* values, int size)
  {
    call(
      __func__, key, spindrift::portable::List<T>{ values, static_cast<std::size_t>(size) }, size);
  }
};

class vtkInformationVector : public vtkObject
{
public:
  SPINDRIFT_STAND_IN(vtkInformationVector)

  int GetNumberOfInformationObjects() const { return call(__func__); }
  vtkInformation* GetInformationObject(int index) { return call(__func__, index); }
};

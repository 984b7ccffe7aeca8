// Stand-ins for VTK's arrays.
#pragma once

#include "portable/vtk/object.h"

#include <typeinfo>

class vtkAbstractArray : public vtkObject
{
public:
  SPINDRIFT_STAND_IN(vtkAbstractArray)

  enum DeleteMethod
  {
    VTK_DATA_ARRAY_DELETE = 1,
    VTK_DATA_ARRAY_USER_DEFINED = 3
  };

  static vtkAbstractArray* CreateArray(int type)
  {
    return callStatic(kName, __func__, type).owned<vtkAbstractArray>();
  }

  static int GetDataTypeSize(int type)
  {
    return vtkSmartPointer<vtkAbstractArray>::Take(CreateArray(type))->GetDataTypeSize();
  }
  virtual int GetDataTypeSize() const { return call(__func__); }
  int GetDataType() const
  {
    return type_ != 0 ? type_.load() : type_ = static_cast<int>(call(__func__));
  }
  const char* GetName() const { return call(__func__); }
  void SetName(const char* name) { call(__func__, name); }
  int GetNumberOfComponents() const { return call(__func__); }
  void SetNumberOfComponents(int count) { call(__func__, count); }
  vtkIdType GetNumberOfTuples() const { return call(__func__); }
  void SetNumberOfTuples(vtkIdType count) { call(__func__, count); }
  vtkIdType GetNumberOfValues() const { return call(__func__); }
  void SetNumberOfValues(vtkIdType count) { call(__func__, count); }
  bool HasAComponentName() const { return call(__func__); }
  const char* GetComponentName(vtkIdType index) const { return call(__func__, index); }
  void SetComponentName(vtkIdType index, const char* name) { call(__func__, index, name); }
  void CopyComponentNames(vtkAbstractArray* other) { call(__func__, other); }
  void* GetVoidPointer(vtkIdType index) { return call(__func__, index); }

  void SetVoidArray(void* values, vtkIdType size, int save, int deleteMethod = 0)
  {
    call(__func__, spindrift::portable::Address{ values }, size, save, deleteMethod);
  }

  void InsertTuples(vtkIdType place, vtkIdType count, vtkIdType first, vtkAbstractArray* source)
  {
    call(__func__, place, count, first, source);
  }

private:
  mutable std::atomic<int> type_{ 0 };
};

class vtkStringArray : public vtkAbstractArray
{
public:
  SPINDRIFT_STAND_IN(vtkStringArray)

  std::string GetValue(vtkIdType index) const { return call(__func__, index).string(); }
  void SetValue(vtkIdType index, const std::string& value) { call(__func__, index, value.c_str()); }
  void InsertNextValue(const std::string& value) { call(__func__, value.c_str()); }
};

class vtkDataArray : public vtkAbstractArray
{
public:
  SPINDRIFT_STAND_IN(vtkDataArray)

  static vtkDataArray* CreateDataArray(int type)
  {
    return callStatic(kName, __func__, type).owned<vtkDataArray>();
  }

  void ShallowCopy(vtkDataArray* other) { call(__func__, other); }
  void Fill(double value) { call(__func__, value); }
  const double* GetRange() { return call(__func__); }
  double GetComponent(vtkIdType tuple, int index) { return call(__func__, tuple, index); }
  void SetComponent(vtkIdType tuple, int index, double value)
  {
    call(__func__, tuple, index, value);
  }
  void InsertNextTuple1(double value) { call(__func__, value); }
  void GetTuple(vtkIdType tuple, double* values) { call(__func__, tuple).copyTo(values); }
  void SetTuple(vtkIdType tuple, vtkIdType from, vtkAbstractArray* source)
  {
    call(__func__, tuple, from, source);
  }

  void SetTuple(vtkIdType tuple, const double* values)
  {
    const auto size = static_cast<std::size_t>(GetNumberOfComponents());
    call(__func__, tuple, spindrift::portable::List<double>{ values, size });
  }

protected:
  using FreeFunctionSetter = void (*)(void* array, void (*free)(void*));
  /// `templateName` is the mangled name of the real array's template.
  static FreeFunctionSetter freeFunctionSetterOf(const std::string& templateName);
};

template <class T>
class vtkAOSDataArrayTemplate : public vtkDataArray
{
public:
  /// VTK knows a class template by its mangled name, and this template has the same one.
  static const char* mangledName() { return typeid(vtkAOSDataArrayTemplate).name(); }

  static vtkAOSDataArrayTemplate* New()
  {
    return FastDownCast(CreateDataArray(vtkTypeTraits<T>::VTK_TYPE_ID));
  }

  static vtkAOSDataArrayTemplate* FastDownCast(vtkAbstractArray* array)
  {
    return dynamic_cast<vtkAOSDataArrayTemplate*>(array);
  }

  int GetDataTypeSize() const override { return sizeof(T); }
  T* GetPointer(vtkIdType index) { return static_cast<T*>(GetVoidPointer(index)); }
  T* Begin() { return GetPointer(0); }
  T* End() { return Begin() + GetNumberOfValues(); }
  T GetValue(vtkIdType index) { return *GetPointer(index); }
  void SetArray(T* values, vtkIdType size, int save, int deleteMethod)
  {
    SetVoidArray(values, size, save, deleteMethod);
  }
  void SetArrayFreeFunction(void (*free)(void*))
  {
    static const FreeFunctionSetter set = freeFunctionSetterOf(mangledName());
    set(call("__getattribute__", "__this__"), free);
  }
};

using vtkDoubleArray = vtkAOSDataArrayTemplate<double>;
using vtkUnsignedCharArray = vtkAOSDataArrayTemplate<unsigned char>;

class vtkIdList : public vtkObject
{
public:
  SPINDRIFT_STAND_IN(vtkIdList)

  vtkIdType GetNumberOfIds() const { return call(__func__); }
  vtkIdType* begin() { return call("GetPointer", 0); }
  vtkIdType* end() { return begin() + GetNumberOfIds(); }
};

class vtkPoints : public vtkObject
{
public:
  SPINDRIFT_STAND_IN(vtkPoints)

  vtkDataArray* GetData() { return call(__func__); }
  void SetData(vtkDataArray* coordinates) { call(__func__, coordinates); }
  int GetDataType() const { return call(__func__); }
  void SetDataType(int type) { call(__func__, type); }
  void SetDataTypeToDouble() { call(__func__); }
  vtkIdType GetNumberOfPoints() const { return call(__func__); }
  void SetNumberOfPoints(vtkIdType count) { call(__func__, count); }
  void Reset() { call(__func__); }
  void GetPoint(vtkIdType id, double* point) { call(__func__, id).copyTo(point); }
  vtkIdType InsertNextPoint(double x, double y, double z) { return call(__func__, x, y, z); }
  vtkIdType InsertNextPoint(const double* at) { return InsertNextPoint(at[0], at[1], at[2]); }
};

class vtkCellArray : public vtkObject
{
public:
  SPINDRIFT_STAND_IN(vtkCellArray)

  vtkIdType GetNumberOfCells() const { return call(__func__); }
  vtkDataArray* GetOffsetsArray() { return call(__func__); }
  vtkDataArray* GetConnectivityArray() { return call(__func__); }
  void SetData(vtkDataArray* offsets, vtkDataArray* ids) { call(__func__, offsets, ids); }

  void InsertNextCell(std::initializer_list<vtkIdType> ids)
  {
    call(__func__, ids.size(), spindrift::portable::List<vtkIdType>{ ids.begin(), ids.size() });
  }
};

class vtkFieldData : public vtkObject
{
public:
  SPINDRIFT_STAND_IN(vtkFieldData)

  int GetNumberOfArrays() const { return call(__func__); }
  void AllocateArrays(int count) { call(__func__, count); }
  vtkTypeBool HasArray(const char* name) const;
  const char* GetArrayName(int index) const { return call(__func__, index); }
  vtkDataArray* GetArray(const char* name);
  vtkAbstractArray* GetAbstractArray(const char* name);
  vtkAbstractArray* GetAbstractArray(int index) { return call(__func__, index); }
  void AddArray(vtkAbstractArray* array) { call(__func__, array); }
  void RemoveArray(const char* name) { call(__func__, name); }
  void ShallowCopy(vtkFieldData* other) { call(__func__, other); }
  void Reset() { call(__func__); }
  void CopyAllOn() { call(__func__); }

private:
  /// Whether the name is known to be absent. The filters ask for dozens that seldom are there.
  bool lacks(const char* name) const;

  /// Guarded by the lock.
  mutable std::vector<std::string> names_;
  mutable std::uint64_t listedAt_ = 0;
};

class vtkDataSetAttributes : public vtkFieldData
{
public:
  SPINDRIFT_STAND_IN(vtkDataSetAttributes)

  static constexpr int SCALARS = 0;
  static constexpr int VECTORS = 1;
  /// More than any VTK has. The surplus attributes are never set.
  static constexpr int NUM_ATTRIBUTES = 16;
  static constexpr int DUPLICATEPOINT = 1;
  static constexpr int HIDDENPOINT = 2;
  static constexpr int DUPLICATECELL = 1;
  static constexpr int HIDDENCELL = 32;

  static const char* GhostArrayName() { return "vtkGhostType"; }

  vtkAbstractArray* GetAbstractAttribute(int role);
  void SetActiveAttribute(const char* name, int role) { call(__func__, name, role); }
  vtkDataArray* GetScalars() { return call(__func__); }
  void SetScalars(vtkDataArray* array) { call(__func__, array); }
  void SetActiveScalars(const char* name) { call(__func__, name); }
  void SetVectors(vtkDataArray* array) { call(__func__, array); }
  void SetActiveVectors(const char* name) { call(__func__, name); }
  void SetNormals(vtkDataArray* array) { call(__func__, array); }
  vtkDataArray* GetGlobalIds() { return call(__func__); }
  void SetGlobalIds(vtkDataArray* array) { call(__func__, array); }
  void CopyAllocate(vtkDataSetAttributes* source, vtkIdType size) { call(__func__, source, size); }
  void CopyData(vtkDataSetAttributes* source, vtkIdType from, vtkIdType to)
  {
    call(__func__, source, from, to);
  }
};

class vtkPointData : public vtkDataSetAttributes
{
public:
  SPINDRIFT_STAND_IN(vtkPointData)
};

class vtkCellData : public vtkDataSetAttributes
{
public:
  SPINDRIFT_STAND_IN(vtkCellData)
};

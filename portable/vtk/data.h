// Stand-ins for VTK's datasets and tables.
#pragma once

#include "portable/vtk/arrays.h"
#include "portable/vtk/information.h"

#define SPINDRIFT_DATA_STAND_IN(Class)                                                             \
  SPINDRIFT_STAND_IN(Class)                                                                        \
  static Class* GetData(vtkInformation* information)                                               \
  {                                                                                                \
    return SafeDownCast(dataIn(information));                                                      \
  }                                                                                                \
  static Class* GetData(vtkInformationVector* all, int index = 0)                                  \
  {                                                                                                \
    return GetData(all->GetInformationObject(index));                                              \
  }

class vtkDataObject : public vtkObject
{
public:
  SPINDRIFT_DATA_STAND_IN(vtkDataObject)

  static constexpr int POINT = 0;
  static constexpr int ROW = 6;
  static constexpr int FIELD_ASSOCIATION_POINTS = 0;

  SPINDRIFT_KEY(const int*, ALL_PIECES_EXTENT)
  SPINDRIFT_KEY(const int*, DATA_EXTENT)
  SPINDRIFT_KEY(vtkDataObject*, DATA_OBJECT)
  SPINDRIFT_KEY(double, DATA_TIME_STEP)
  SPINDRIFT_KEY(const char*, DATA_TYPE_NAME)
  SPINDRIFT_KEY(const double*, DIRECTION)
  SPINDRIFT_KEY(int, FIELD_ASSOCIATION)
  SPINDRIFT_KEY(const char*, FIELD_NAME)
  SPINDRIFT_KEY(const double*, ORIGIN)
  SPINDRIFT_KEY(const double*, SPACING)

  void Initialize() { call(__func__); }
  void ReleaseData() { call(__func__); }
  void ShallowCopy(vtkDataObject* other) { call(__func__, other); }
  vtkInformation* GetInformation() { return call(__func__); }
  vtkFieldData* GetFieldData() { return call(__func__); }
  vtkDataSetAttributes* GetAttributes(int kind) { return call(__func__, kind); }
  vtkIdType GetNumberOfElements(int kind) const { return call(__func__, kind); }
  vtkMTimeType GetUpdateTime() const { return call(__func__); }
  int GetExtentType() const { return call(__func__); }

protected:
  static vtkDataObject* dataIn(vtkInformation* information)
  {
    return information != nullptr ? information->Get(DATA_OBJECT()) : nullptr;
  }
};

class vtkTable : public vtkDataObject
{
public:
  SPINDRIFT_DATA_STAND_IN(vtkTable)

  void AddColumn(vtkAbstractArray* column) { call(__func__, column); }
  vtkDataSetAttributes* GetRowData() { return call(__func__); }
};

class vtkGenericCell : public vtkObject
{
public:
  SPINDRIFT_STAND_IN(vtkGenericCell)

  int GetCellDimension() const { return call(__func__); }
  int Triangulate(int index, vtkIdList* ids, vtkPoints* points)
  {
    return call(__func__, index, ids, points);
  }
};

class vtkDataSet : public vtkDataObject
{
public:
  SPINDRIFT_DATA_STAND_IN(vtkDataSet)

  vtkIdType GetNumberOfPoints() const { return call(__func__); }
  vtkIdType GetNumberOfCells() const { return call(__func__); }
  vtkPointData* GetPointData() { return call(__func__); }
  vtkCellData* GetCellData() { return call(__func__); }
  vtkUnsignedCharArray* GetCellGhostArray() { return call(__func__); }
  void GetBounds(double* bounds) { call(__func__).copyTo(bounds); }
  int GetCellType(vtkIdType cell) const { return call(__func__, cell); }
  void GetCell(vtkIdType id, vtkGenericCell* cell) { call(__func__, id, cell); }
  void GetCellPoints(vtkIdType cell, vtkIdList* points) { call(__func__, cell, points); }
  void CopyStructure(vtkDataSet* other) { call(__func__, other); }
};

class vtkImageData : public vtkDataSet
{
  using Reals = spindrift::portable::List<double>;

public:
  SPINDRIFT_DATA_STAND_IN(vtkImageData)

  void SetExtent(const int* extent) { call(__func__, spindrift::portable::List<int>{ extent, 6 }); }
  void SetSpacing(const double* spacing) { call(__func__, Reals{ spacing, 3 }); }
  void SetOrigin(const double* origin) { call(__func__, Reals{ origin, 3 }); }
  void SetOrigin(double x, double y, double z) { call(__func__, x, y, z); }

  template <class... Entries>
  void SetDirectionMatrix(Entries... entries)
  {
    call(__func__, static_cast<double>(entries)...);
  }
};

class vtkPointSet : public vtkDataSet
{
public:
  SPINDRIFT_DATA_STAND_IN(vtkPointSet)

  vtkPoints* GetPoints() { return call(__func__); }
  void SetPoints(vtkPoints* points) { call(__func__, points); }

  // VTK declares these in both vtkPolyData and vtkUnstructuredGrid.
  void Allocate(vtkIdType cells) { call(__func__, cells); }
  vtkIdType InsertNextCell(int type, vtkIdList* points) { return call(__func__, type, points); }

  vtkIdType InsertNextCell(int type, int size, const vtkIdType* points)
  {
    return call(__func__, type, size,
      spindrift::portable::List<vtkIdType>{ points, static_cast<std::size_t>(size) });
  }
};

class vtkStructuredGrid : public vtkPointSet
{
public:
  SPINDRIFT_DATA_STAND_IN(vtkStructuredGrid)

  void SetExtent(const int* extent) { call(__func__, spindrift::portable::List<int>{ extent, 6 }); }
};

class vtkUnstructuredGrid : public vtkPointSet
{
public:
  SPINDRIFT_DATA_STAND_IN(vtkUnstructuredGrid)

  vtkCellArray* GetCells() { return call(__func__); }
  void GetFaceStream(vtkIdType cell, vtkIdList* points) { call(__func__, cell, points); }
};

class vtkPolyData : public vtkPointSet
{
public:
  SPINDRIFT_DATA_STAND_IN(vtkPolyData)

  vtkIdType GetNumberOfVerts() const { return call(__func__); }
  vtkIdType GetNumberOfPolys() const { return call(__func__); }
  vtkCellArray* GetVerts() { return call(__func__); }
  vtkCellArray* GetLines() { return call(__func__); }
  vtkCellArray* GetPolys() { return call(__func__); }
  void SetVerts(vtkCellArray* cells) { call(__func__, cells); }
  void SetLines(vtkCellArray* cells) { call(__func__, cells); }
  void SetPolys(vtkCellArray* cells) { call(__func__, cells); }
};

class vtkCompositeDataIterator : public vtkObject
{
public:
  SPINDRIFT_STAND_IN(vtkCompositeDataIterator)

  void InitTraversal() { call(__func__); }
  int IsDoneWithTraversal() const { return call(__func__); }
  void GoToNextItem() { call(__func__); }
  vtkDataObject* GetCurrentDataObject() { return call(__func__); }
};

class vtkCompositeDataSet : public vtkDataObject
{
public:
  SPINDRIFT_DATA_STAND_IN(vtkCompositeDataSet)

  vtkCompositeDataIterator* NewIterator()
  {
    return call(__func__).owned<vtkCompositeDataIterator>();
  }
  void CopyStructure(vtkCompositeDataSet* other) { call(__func__, other); }
  void SetDataSet(vtkCompositeDataIterator* place, vtkDataObject* leaf)
  {
    call(__func__, place, leaf);
  }

  template <class Leaf = vtkDataSet>
  static std::vector<Leaf*> GetDataSets(vtkDataObject* data)
  {
    std::vector<Leaf*> leaves;
    const auto add = [&](vtkDataObject* any)
    {
      if (Leaf* leaf = Leaf::SafeDownCast(any))
      {
        leaves.push_back(leaf);
      }
    };
    if (vtkCompositeDataSet* composite = SafeDownCast(data))
    {
      const auto place = vtk::TakeSmartPointer(composite->NewIterator());
      for (place->InitTraversal(); place->IsDoneWithTraversal() == 0; place->GoToNextItem())
      {
        add(place->GetCurrentDataObject());
      }
    }
    else
    {
      add(data);
    }
    return leaves;
  }
};

class vtkMultiBlockDataSet : public vtkCompositeDataSet
{
public:
  SPINDRIFT_DATA_STAND_IN(vtkMultiBlockDataSet)

  unsigned GetNumberOfBlocks() const { return call(__func__); }
  vtkDataObject* GetBlock(unsigned index) { return call(__func__, index); }
};

class vtkPartitionedDataSetCollection : public vtkCompositeDataSet
{
public:
  SPINDRIFT_DATA_STAND_IN(vtkPartitionedDataSetCollection)

  unsigned GetNumberOfPartitionedDataSets() const { return call(__func__); }
  vtkCompositeDataSet* GetPartitionedDataSet(unsigned index) { return call(__func__, index); }
};

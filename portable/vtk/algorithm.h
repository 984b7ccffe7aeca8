// The base classes of the filters. The real object behind one is a vtkPythonAlgorithm, whose
// wrapper owns the filter and passes VTK's requests on to it.
#pragma once

#include "portable/vtk/macros.h"
#include "portable/vtk/pipeline.h"

namespace spindrift::portable
{

class Algorithm : public vtkAlgorithm
{
public:
  /// A new filter for this wrapper, with one reference. It needs the lock.
  static Algorithm* create(PyObject* wrapper, Algorithm* (*construct)());
  /// The filter that a wrapper owns, or null.
  static Algorithm* of(PyObject* wrapper);

  int ProcessRequest(
    vtkInformation* request, vtkInformationVector** inputs, vtkInformationVector* outputs);
  int FillPortInformation(bool isInput, int port, vtkInformation* information);

  virtual void PrintSelf(ostream& /*stream*/, vtkIndent /*indent*/) {}
  virtual void SetExecutive(vtkExecutive* executive) { call(__func__, executive); }

  // vtkPythonAlgorithm does not pass these on, so ProcessRequest calls them in the nearest pass.
  virtual int ModifyRequest(vtkInformation* /*request*/, int /*when*/) { return 1; }
  virtual int ComputePipelineMTime(vtkInformation* /*request*/, vtkInformationVector** /*inputs*/,
    vtkInformationVector* /*outputs*/, int /*port*/, vtkMTimeType* /*time*/)
  {
    return 1;
  }

  /// Expires with the filter.
  std::weak_ptr<void> life() const { return life_; }

protected:
  explicit Algorithm(const char* outputType);

  void SetNumberOfInputPorts(int count) { call(__func__, count); }
  void SetNumberOfOutputPorts(int count) { call(__func__, count); }

  virtual int FillInputPortInformation(int /*port*/, vtkInformation* /*information*/) { return 1; }
  virtual int FillOutputPortInformation(int port, vtkInformation* information);
  virtual int RequestDataObject(vtkInformation* /*request*/, vtkInformationVector** /*inputs*/,
    vtkInformationVector* /*outputs*/)
  {
    return 1;
  }
  virtual int RequestUpdateExtent(vtkInformation* /*request*/, vtkInformationVector** /*inputs*/,
    vtkInformationVector* /*outputs*/)
  {
    return 1;
  }
  virtual int RequestInformation(
    vtkInformation* request, vtkInformationVector** inputs, vtkInformationVector* outputs) = 0;
  virtual int RequestData(
    vtkInformation* request, vtkInformationVector** inputs, vtkInformationVector* outputs) = 0;

  template <class T, std::size_t Size>
  void assign(T* property, const std::array<T, Size>& values)
  {
    if (!std::equal(values.begin(), values.end(), property))
    {
      std::copy(values.begin(), values.end(), property);
      Modified();
    }
  }

private:
  bool belongsToWrapper() const final { return true; }

  const char* outputType_;
  std::shared_ptr<void> life_ = std::make_shared<char>();
};

} // namespace spindrift::portable

#define SPINDRIFT_ALGORITHM(Class, Output)                                                         \
  class Class : public spindrift::portable::Algorithm                                              \
  {                                                                                                \
  protected:                                                                                       \
    Class()                                                                                        \
      : Algorithm(#Output)                                                                         \
    {                                                                                              \
    }                                                                                              \
  }

SPINDRIFT_ALGORITHM(vtkPassInputTypeAlgorithm, vtkDataObject);
SPINDRIFT_ALGORITHM(vtkPolyDataAlgorithm, vtkPolyData);
SPINDRIFT_ALGORITHM(vtkStructuredGridAlgorithm, vtkStructuredGrid);

/// For filters only. Without a reference, only their C++ members may be used.
template <class Filter>
class vtkWeakPointer
{
public:
  vtkWeakPointer(Filter* filter = nullptr)
    : filter_(filter)
    , life_(filter != nullptr ? filter->life() : std::weak_ptr<void>())
  {
  }

  operator Filter*() const { return life_.expired() ? nullptr : filter_; }
  Filter* operator->() const { return *this; }

private:
  Filter* filter_;
  std::weak_ptr<void> life_;
};

#include <Python.h>

#include "portable/vtk/algorithm.h"

namespace spindrift::portable
{
namespace
{

/// For the constructor, since VTK's New() takes no arguments.
thread_local PyObject* wrapperOfNext = nullptr;

} // namespace

Algorithm* Algorithm::create(PyObject* wrapper, Algorithm* (*construct)())
{
  wrapperOfNext = wrapper;
  return construct();
}

Algorithm* Algorithm::of(PyObject* wrapper)
{
  const Result capsule = callPlugin("filter_of", wrapper);
  return capsule.get() != Py_None
    ? static_cast<Algorithm*>(PyCapsule_GetPointer(capsule.get(), nullptr))
    : nullptr;
}

Algorithm::Algorithm(const char* outputType)
  : outputType_(outputType)
{
  attach(wrapperOfNext);
  SetNumberOfInputPorts(1);
  SetNumberOfOutputPorts(1);
}

int Algorithm::FillPortInformation(bool isInput, int port, vtkInformation* information)
{
  return isInput ? FillInputPortInformation(port, information)
                 : FillOutputPortInformation(port, information);
}

int Algorithm::FillOutputPortInformation(int /*port*/, vtkInformation* information)
{
  information->Set(vtkDataObject::DATA_TYPE_NAME(), outputType_);
  return 1;
}

int Algorithm::ProcessRequest(
  vtkInformation* request, vtkInformationVector** inputs, vtkInformationVector* outputs)
{
  using Pipeline = vtkStreamingDemandDrivenPipeline;
  if (request->Has(Pipeline::REQUEST_DATA()) != 0)
  {
    ModifyRequest(request, vtkExecutive::AfterForward);
    return RequestData(request, inputs, outputs);
  }
  if (request->Has(Pipeline::REQUEST_UPDATE_EXTENT()) != 0)
  {
    vtkNew<vtkInformation> comingRequest;
    comingRequest->Set(Pipeline::REQUEST_DATA());
    ModifyRequest(comingRequest, vtkExecutive::BeforeForward);
    return RequestUpdateExtent(request, inputs, outputs);
  }
  if (request->Has(Pipeline::REQUEST_INFORMATION()) != 0)
  {
    vtkMTimeType time = 0;
    ComputePipelineMTime(request, inputs, outputs, 0, &time);
    return RequestInformation(request, inputs, outputs);
  }
  return request->Has(Pipeline::REQUEST_DATA_OBJECT()) != 0
    ? RequestDataObject(request, inputs, outputs)
    : 1;
}

} // namespace spindrift::portable

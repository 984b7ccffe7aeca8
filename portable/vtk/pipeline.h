// Stand-ins for VTK's algorithms and executives.
#pragma once

#include "portable/vtk/data.h"

class vtkAlgorithmOutput : public vtkObject
{
};

class vtkAlgorithm : public vtkObject
{
public:
  SPINDRIFT_STAND_IN(vtkAlgorithm)

  SPINDRIFT_KEY(int, ABORTED)
  SPINDRIFT_KEY(int, CAN_HANDLE_PIECE_REQUEST)
  SPINDRIFT_KEY(int, INPUT_IS_OPTIONAL)
  SPINDRIFT_KEY(int, INPUT_IS_REPEATABLE)
  SPINDRIFT_KEY(const char*, INPUT_REQUIRED_DATA_TYPE)

  vtkInformation* GetInformation() { return call(__func__); }
  vtkExecutive* GetExecutive();

  void SetInputConnection(int port, vtkAlgorithmOutput* source) { call(__func__, port, source); }
  void SetInputData(int port, vtkDataObject* data) { call("SetInputDataObject", port, data); }
  int GetNumberOfInputPorts() const { return call(__func__); }
  int GetNumberOfInputConnections(int port) const { return call(__func__, port); }
  int GetTotalNumberOfInputConnections() const { return call(__func__); }
  vtkAlgorithm* GetInputAlgorithm(int port = 0, int index = 0)
  {
    return call(__func__, port, index);
  }
  vtkExecutive* GetInputExecutive(int port, int index);
  vtkInformation* GetInputInformation(int port, int index) { return call(__func__, port, index); }
  vtkDataObject* GetInputDataObject(int port, int index) { return call(__func__, port, index); }
  vtkInformation* GetInputArrayInformation(int index) { return call(__func__, index); }

  void SetInputArrayToProcess(int index, int port, int connection, int kind, const char* name)
  {
    call(__func__, index, port, connection, kind, name);
  }

  int GetNumberOfOutputPorts() const { return call(__func__); }
  vtkInformation* GetOutputPortInformation(int port) { return call(__func__, port); }
  vtkInformation* GetOutputInformation(int port) { return call(__func__, port); }
  vtkDataObject* GetOutputDataObject(int port) { return call(__func__, port); }

  double GetProgress() const { return call(__func__); }
  double GetProgressShift() const { return call(__func__); }
  double GetProgressScale() const { return call(__func__); }
  void UpdateProgress(double share) { call(__func__, share); }
  bool CheckAbort() { return call(__func__); }
  bool GetAbortOutput() const { return call(__func__); }
  void SetAbortOutput(bool isAborted) { call(__func__, isAborted); }
};

class vtkExecutive : public vtkObject
{
public:
  SPINDRIFT_STAND_IN(vtkExecutive)

  static constexpr int BeforeForward = 0;
  static constexpr int AfterForward = 1;

  SPINDRIFT_KEY(void, CONSUMERS)
  SPINDRIFT_KEY(int, FROM_OUTPUT_PORT)
  SPINDRIFT_KEY(void, PRODUCER)

  vtkAlgorithm* GetAlgorithm() { return call(__func__); }
  int GetNumberOfOutputPorts() const { return call(__func__); }
  vtkInformation* GetOutputInformation(int port) { return call(__func__, port); }

  vtkTypeBool Update(int port)
  {
    const vtkTypeBool result = call(__func__, port);
    spindrift::portable::Visit::releaseOrphans();
    return result;
  }
};

inline vtkExecutive* vtkAlgorithm::GetExecutive()
{
  return call(__func__);
}

inline vtkExecutive* vtkAlgorithm::GetInputExecutive(int port, int index)
{
  return call(__func__, port, index);
}

class vtkDemandDrivenPipeline : public vtkExecutive
{
public:
  SPINDRIFT_STAND_IN(vtkDemandDrivenPipeline)

  SPINDRIFT_KEY(void, REQUEST_DATA)
  SPINDRIFT_KEY(void, REQUEST_DATA_OBJECT)
  SPINDRIFT_KEY(void, REQUEST_INFORMATION)

  vtkMTimeType GetPipelineMTime() const { return call(__func__); }
};

class vtkStreamingDemandDrivenPipeline : public vtkDemandDrivenPipeline
{
public:
  SPINDRIFT_STAND_IN(vtkStreamingDemandDrivenPipeline)

  SPINDRIFT_KEY(void, REQUEST_UPDATE_EXTENT)
  SPINDRIFT_KEY(const double*, TIME_RANGE)
  SPINDRIFT_KEY(const double*, TIME_STEPS)
  SPINDRIFT_KEY(const int*, UPDATE_EXTENT)
  SPINDRIFT_KEY(int, UPDATE_NUMBER_OF_GHOST_LEVELS)
  SPINDRIFT_KEY(int, UPDATE_NUMBER_OF_PIECES)
  SPINDRIFT_KEY(int, UPDATE_PIECE_NUMBER)
  SPINDRIFT_KEY(double, UPDATE_TIME_STEP)
  SPINDRIFT_KEY(const int*, WHOLE_EXTENT)

  static int GetUpdatePiece(vtkInformation* output) { return callStatic(kName, __func__, output); }
  static int GetUpdateNumberOfPieces(vtkInformation* output)
  {
    return callStatic(kName, __func__, output);
  }
};

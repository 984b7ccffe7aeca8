// The portable plugin runs on one rank, and checkRanks() refuses more. So there is never a
// controller, and these classes only let the filters' parallel code compile.
#pragma once

#include "portable/vtk/object.h"

#include <stdexcept>

struct vtkCommunicator
{
  static constexpr int MIN_OP = 1;
  static constexpr int SUM_OP = 2;
};

class vtkMultiProcessStream
{
public:
  vtkMultiProcessStream() { throw std::logic_error("Several ranks need the native plugin."); }

  template <class T>
  vtkMultiProcessStream& operator<<(const T& /*value*/)
  {
    return *this;
  }
  template <class T>
  vtkMultiProcessStream& operator>>(T& /*value*/)
  {
    return *this;
  }
  std::vector<unsigned char> GetRawData() const { return {}; }
  void SetRawData(const unsigned char* /*bytes*/, unsigned /*size*/) {}
};

class vtkMultiProcessController : public vtkObject
{
public:
  static vtkMultiProcessController* GetGlobalController() { return nullptr; }

  virtual int GetLocalProcessId() = 0;
  virtual int GetNumberOfProcesses() = 0;
  virtual int AllGather(const void*, void*, vtkIdType) = 0;
  virtual int AllGatherV(const void*, void*, vtkIdType, vtkIdType*, vtkIdType*) = 0;
  virtual int AllReduce(const void*, void*, vtkIdType, int) = 0;
  virtual int Broadcast(vtkMultiProcessStream&, int) = 0;
  virtual int Receive(void*, vtkIdType, int, int) = 0;
  virtual int Send(const void*, vtkIdType, int, int) = 0;
};

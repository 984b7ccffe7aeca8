/**
 * @class   vtkSpindriftSolver
 * @brief   base class of the algorithms that simulate water, frame by frame as time is requested
 *
 * The outputs are the fluid, the solids, and a vtkTable of the gauges.
 */

#ifndef vtkSpindriftSolver_h
#define vtkSpindriftSolver_h

#include "SpindriftFiltersModule.h"

#include <vtkPolyDataAlgorithm.h>

#include <string>
#include <vector>

class vtkTable;

class SPINDRIFTFILTERS_EXPORT vtkSpindriftSolver : public vtkPolyDataAlgorithm
{
public:
  vtkAbstractTypeMacro(vtkSpindriftSolver, vtkPolyDataAlgorithm);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  enum Backends
  {
    AUTO = 0,
    GPU = 1,
    CPU = 2
  };

  ///@{
  /**
   * The distance between particles, the end time, the time between frames, the smoothing length in
   * spacings, and the speed of sound. Each is 0 by default, which chooses it to suit the case.
   * Changing EndTime keeps the frames that have been computed.
   */
  vtkSetMacro(Spacing, double);
  vtkGetMacro(Spacing, double);
  vtkSetMacro(EndTime, double);
  vtkGetMacro(EndTime, double);
  vtkSetMacro(FrameInterval, double);
  vtkGetMacro(FrameInterval, double);
  vtkSetMacro(SmoothingRatio, double);
  vtkGetMacro(SmoothingRatio, double);
  vtkSetMacro(SoundSpeed, double);
  vtkGetMacro(SoundSpeed, double);
  ///@}

  ///@{
  /**
   * Where to compute. AUTO, the default, takes the GPU when one is usable, for all but tiny cases.
   */
  vtkSetMacro(Backend, int);
  vtkGetMacro(Backend, int);
  ///@}

  ///@{
  /**
   * The index of the GPU. -1, the default, is the thread's current CUDA device.
   */
  vtkSetMacro(Device, int);
  vtkGetMacro(Device, int);
  ///@}

  ///@{
  /**
   * The host memory, in GiB, for the checkpoints from which earlier frames are replayed. The
   * default is 1. It changes no result.
   */
  vtkSetMacro(CheckpointMemory, double);
  vtkGetMacro(CheckpointMemory, double);
  ///@}

  ///@{
  /**
   * The coordinates of each gauge in turn, which the subclass describes. By default there are none.
   */
  void SetHeightGauges(const std::vector<double>& values);
  const std::vector<double>& GetHeightGauges() const { return this->HeightGauges; }
  void SetPressureGauges(const std::vector<double>& values);
  const std::vector<double>& GetPressureGauges() const { return this->PressureGauges; }
  ///@}

  ///@{
  /**
   * Build the lists one number at a time. If ParaView sent whole entries, it would silently drop an
   * incomplete one.
   */
  void ClearHeightGauges() { this->SetHeightGauges({}); }
  void AppendToHeightGauges(double value) { this->Append(this->HeightGauges, value); }
  void ClearPressureGauges() { this->SetPressureGauges({}); }
  void AppendToPressureGauges(double value) { this->Append(this->PressureGauges, value); }
  ///@}

  /**
   * Where the last frame was computed, how long it took and, if the GPU was not used, why not.
   */
  vtkGetCharFromStdStringMacro(RunReport);

  /**
   * How many updates have failed or been aborted. ParaView raises no exception for either, so a
   * script can check this count.
   */
  int GetFailedUpdates();

  vtkTable* GetGaugesOutput();

  /**
   * Replaces the default executive with a subclass that makes all ranks fail together.
   */
  void SetExecutive(vtkExecutive* executive) override;

  vtkSpindriftSolver(const vtkSpindriftSolver&) = delete;
  void operator=(const vtkSpindriftSolver&) = delete;

  int ComputePipelineMTime(vtkInformation* request, vtkInformationVector** inputVector,
    vtkInformationVector* outputVector, int port, vtkMTimeType* time) override;

protected:
  enum Outputs
  {
    FLUID = 0,
    SOLIDS = 1,
    GAUGES = 2
  };

  vtkSpindriftSolver();
  ~vtkSpindriftSolver() override = default;

  int FillOutputPortInformation(int port, vtkInformation* info) override;

  void SetList(std::vector<double>& list, const std::vector<double>& values);
  void Append(std::vector<double>& list, double value);

  ///@{
  /**
   * A run lasts while Backend and Device are as they were when NoteNewRun() was called.
   */
  void NoteNewRun();
  bool IsRunInPlace() const;
  ///@}

  /**
   * Warns once for each run, unless the text is empty.
   */
  void WarnOfGpuFailure(const std::string& failure);

  double Spacing = 0;
  double EndTime = 0;
  double FrameInterval = 0;
  double SmoothingRatio = 0;
  double SoundSpeed = 0;
  int Backend = AUTO;
  int Device = -1;
  double CheckpointMemory = 1;
  std::vector<double> HeightGauges;
  std::vector<double> PressureGauges;
  std::string RunReport;

private:
  int BackendOfRun = AUTO;
  int DeviceOfRun = -1;
  bool WarnedOfGpu = false;
};

#endif

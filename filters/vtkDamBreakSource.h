/**
 * @class   vtkDamBreakSource
 * @brief   simulate a dam break with weakly compressible SPH, frame by frame as time is requested
 *
 * Output 0 is the fluid, as vertices with the point arrays Id, Velocity, Density, Pressure and
 * Mass. Output 1 is the tank and the obstacles. Output 2 is a vtkTable of the gauge readings up to
 * the current time. Units are SI. Up is y in 2-D and z in 3-D.
 *
 * A frame depends only on the properties, its index and the back end. A requested time gives the
 * nearest frame. Arrays that have been handed out are never changed. If VTK's piece request asks
 * for several parts, the first gets all the data.
 *
 * Setters take any value. A bad one makes the update fail, with an error and empty outputs.
 */

#ifndef vtkDamBreakSource_h
#define vtkDamBreakSource_h

#include "SpindriftFiltersModule.h"

#include <vtkPolyDataAlgorithm.h>

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

class vtkTable;

namespace spindrift
{
struct DamBreakParameters;
struct DamBreakPlan;
namespace filters
{
class DamBreakOutputs;
}
} // namespace spindrift

class SPINDRIFTFILTERS_EXPORT vtkDamBreakSource : public vtkPolyDataAlgorithm
{
public:
  static vtkDamBreakSource* New();
  vtkTypeMacro(vtkDamBreakSource, vtkPolyDataAlgorithm);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  enum Cases
  {
    COLUMN_2D = 0,
    LOBOVSKY_2D = 1,
    KLEEFSMAN_3D = 2,
    CUSTOM = 3
  };

  enum Backends
  {
    AUTO = 0,
    GPU = 1,
    CPU = 2
  };

  ///@{
  /**
   * The default is COLUMN_2D.
   */
  vtkSetMacro(Case, int);
  vtkGetMacro(Case, int);
  ///@}

  ///@{
  /**
   * The distance between particles, the end time, the time between frames, the smoothing length in
   * spacings, and the speed of sound. Each is 0 by default, which selects the chosen case's value.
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
   * For CUSTOM: 2 or 3, and the sizes of the tank and the water, which both start at the origin. In
   * 2-D, z is ignored. The defaults are 2, (3, 1, 1) and (1, 0.5, 0.5).
   */
  vtkSetMacro(Dimension, int);
  vtkGetMacro(Dimension, int);
  vtkSetVector3Macro(TankSize, double);
  vtkGetVector3Macro(TankSize, double);
  vtkSetVector3Macro(WaterSize, double);
  vtkGetVector3Macro(WaterSize, double);
  ///@}

  ///@{
  /**
   * For CUSTOM: six bounds for each obstacle, x and y for each height gauge, and x, y and z for
   * each pressure gauge. By default there are none.
   */
  void SetObstacles(const std::vector<double>& values);
  const std::vector<double>& GetObstacles() const { return this->Obstacles; }
  void SetHeightGauges(const std::vector<double>& values);
  const std::vector<double>& GetHeightGauges() const { return this->HeightGauges; }
  void SetPressureGauges(const std::vector<double>& values);
  const std::vector<double>& GetPressureGauges() const { return this->PressureGauges; }
  ///@}

  ///@{
  /**
   * Build the lists of obstacles and gauges one number at a time. If ParaView sent whole entries,
   * it would silently drop an incomplete one.
   */
  void ClearObstacles() { this->SetObstacles({}); }
  void AppendToObstacles(double value);
  void ClearHeightGauges() { this->SetHeightGauges({}); }
  void AppendToHeightGauges(double value);
  void ClearPressureGauges() { this->SetPressureGauges({}); }
  void AppendToPressureGauges(double value);
  ///@}

  /**
   * The number of fluid particles that the properties give, or 0 if they are invalid. This needs no
   * update.
   */
  vtkIdType GetParticleCount() const;

  /**
   * A sentence on the size of the run, or on why the properties are invalid. This needs no update.
   */
  std::string Describe() const;

  /**
   * The number of solver steps taken since the run was set up, replays included.
   */
  vtkTypeInt64 GetStepsTaken() const;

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

  vtkDamBreakSource(const vtkDamBreakSource&) = delete;
  void operator=(const vtkDamBreakSource&) = delete;

  int ComputePipelineMTime(vtkInformation* request, vtkInformationVector** inputVector,
    vtkInformationVector* outputVector, int port, vtkMTimeType* time) override;

protected:
  vtkDamBreakSource();
  ~vtkDamBreakSource() override;

  int FillOutputPortInformation(int port, vtkInformation* info) override;
  int RequestInformation(vtkInformation* request, vtkInformationVector** inputVector,
    vtkInformationVector* outputVector) override;
  int RequestData(vtkInformation* request, vtkInformationVector** inputVector,
    vtkInformationVector* outputVector) override;

private:
  spindrift::DamBreakParameters GetParameters() const;
  void SetList(std::vector<double>& list, const std::vector<double>& values);
  void Execute(
    const spindrift::DamBreakPlan& plan, std::int64_t frame, vtkInformationVector* outputVector);

  /**
   * Starts a new run, unless the present one gives the same frames.
   */
  void PrepareRun(const spindrift::DamBreakPlan& plan);

  int Case = COLUMN_2D;
  double Spacing = 0;
  double EndTime = 0;
  double FrameInterval = 0;
  double SmoothingRatio = 0;
  double SoundSpeed = 0;
  int Backend = AUTO;
  int Device = -1;
  double CheckpointMemory = 1;
  int Dimension = 2;
  double TankSize[3] = { 3, 1, 1 };
  double WaterSize[3] = { 1, 0.5, 0.5 };
  std::vector<double> Obstacles;
  std::vector<double> HeightGauges;
  std::vector<double> PressureGauges;

  std::unique_ptr<spindrift::filters::DamBreakOutputs> Run;
  int BackendOfRun = AUTO;
  int DeviceOfRun = -1;
  bool WarnedOfGpu = false;
  std::string RunReport;
};

#endif

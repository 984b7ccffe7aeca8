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

#include "vtkSpindriftSolver.h"

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace spindrift
{
struct DamBreakParameters;
struct DamBreakPlan;
namespace filters
{
class DamBreakOutputs;
}
} // namespace spindrift

class SPINDRIFTFILTERS_EXPORT vtkDamBreakSource : public vtkSpindriftSolver
{
public:
  static vtkDamBreakSource* New();
  vtkTypeMacro(vtkDamBreakSource, vtkSpindriftSolver);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  enum Cases
  {
    COLUMN_2D = 0,
    LOBOVSKY_2D = 1,
    KLEEFSMAN_3D = 2,
    CUSTOM = 3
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
   * For CUSTOM: six bounds for each obstacle. By default there are none. A height gauge has x and
   * y, and a pressure gauge x, y and z.
   */
  void SetObstacles(const std::vector<double>& values);
  const std::vector<double>& GetObstacles() const { return this->Obstacles; }
  void ClearObstacles() { this->SetObstacles({}); }
  void AppendToObstacles(double value) { this->Append(this->Obstacles, value); }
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

  vtkDamBreakSource(const vtkDamBreakSource&) = delete;
  void operator=(const vtkDamBreakSource&) = delete;

protected:
  vtkDamBreakSource();
  ~vtkDamBreakSource() override;

  int RequestInformation(vtkInformation* request, vtkInformationVector** inputVector,
    vtkInformationVector* outputVector) override;
  int RequestData(vtkInformation* request, vtkInformationVector** inputVector,
    vtkInformationVector* outputVector) override;

private:
  spindrift::DamBreakParameters GetParameters() const;
  void Execute(
    const spindrift::DamBreakPlan& plan, std::int64_t frame, vtkInformationVector* outputVector);

  /**
   * Starts a new run, unless the present one gives the same frames.
   */
  void PrepareRun(const spindrift::DamBreakPlan& plan);

  int Case = COLUMN_2D;
  int Dimension = 2;
  double TankSize[3] = { 3, 1, 1 };
  double WaterSize[3] = { 1, 0.5, 0.5 };
  std::vector<double> Obstacles;

  std::unique_ptr<spindrift::filters::DamBreakOutputs> Run;
};

#endif

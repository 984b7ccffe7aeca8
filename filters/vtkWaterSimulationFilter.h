/**
 * @class   vtkWaterSimulationFilter
 * @brief   simulate water among any walls, moving walls and floating bodies
 *
 * The inputs are listed in Inputs. Each is optional, and all but MOTION take several connections.
 * They are surfaces, or lines if all of them lie in one axis plane, which makes the case 2-D.
 *
 * Output 0 is the fluid, as that of vtkDamBreakSource. Output 1 is the solids where they are now,
 * with the cell arrays Pressure and Solid. Output 2 is a vtkTable of the gauges and the loads up to
 * the current time. Units are SI.
 *
 * The time steps depend on the geometry, so UpdateInformation() updates the inputs. A frame depends
 * only on the inputs, the properties, its index and the back end. If VTK's piece request asks for
 * several parts, the first gets all the data.
 *
 * Setters take any value. A bad one makes the update fail, with an error and empty outputs.
 */

#ifndef vtkWaterSimulationFilter_h
#define vtkWaterSimulationFilter_h

#include "vtkSpindriftSolver.h"

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace spindrift
{
struct WaterSimulationParameters;
}

class SPINDRIFTFILTERS_EXPORT vtkWaterSimulationFilter : public vtkSpindriftSolver
{
public:
  static vtkWaterSimulationFilter* New();
  vtkTypeMacro(vtkWaterSimulationFilter, vtkSpindriftSolver);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  enum Inputs
  {
    WALLS = 0,
    WATER = 1,
    MOVING_WALLS = 2,
    MOTION = 3,
    FLOATING_BODIES = 4
  };

  ///@{
  /**
   * Remove all connections of one input.
   */
  void ClearWalls() { this->SetInputConnection(WALLS, nullptr); }
  void ClearWater() { this->SetInputConnection(WATER, nullptr); }
  void ClearMovingWalls() { this->SetInputConnection(MOVING_WALLS, nullptr); }
  void ClearFloatingBodies() { this->SetInputConnection(FLOATING_BODIES, nullptr); }
  ///@}

  ///@{
  /**
   * x, y and z of each level. The basin that holds a level's point is filled up to it. By default
   * there are none. The gauges have x, y and z too: a height gauge is the vertical through them.
   */
  void SetWaterLevels(const std::vector<double>& values);
  const std::vector<double>& GetWaterLevels() const { return this->WaterLevels; }
  ///@}

  ///@{
  /**
   * One density for all floating bodies, or one for each. The default is 500.
   */
  void SetBodyDensity(const std::vector<double>& values);
  const std::vector<double>& GetBodyDensity() const { return this->BodyDensity; }
  ///@}

  ///@{
  /**
   * Build the lists one number at a time, as ParaView does.
   */
  void ClearWaterLevels() { this->SetWaterLevels({}); }
  void AppendToWaterLevels(double value) { this->Append(this->WaterLevels, value); }
  void ClearBodyDensity() { this->SetBodyDensity({}); }
  void AppendToBodyDensity(double value) { this->Append(this->BodyDensity, value); }
  ///@}

  ///@{
  /**
   * The point that the moving walls turn about, and that the walls' moments are about.
   */
  vtkSetVector3Macro(Pivot, double);
  vtkGetVector3Macro(Pivot, double);
  ///@}

  ///@{
  /**
   * Whether each connected part of the walls is a solid of its own. The default is off.
   */
  vtkSetMacro(SplitWalls, bool);
  vtkGetMacro(SplitWalls, bool);
  vtkBooleanMacro(SplitWalls, bool);
  ///@}

  ///@{
  /**
   * The defaults are (0, 0, -9.81), 1000, a kinematic viscosity of 1e-6, and a Manning's n of 0. In
   * the x-y plane, gravity along z is taken along y.
   */
  vtkSetVector3Macro(Gravity, double);
  vtkGetVector3Macro(Gravity, double);
  vtkSetMacro(WaterDensity, double);
  vtkGetMacro(WaterDensity, double);
  vtkSetMacro(Viscosity, double);
  vtkGetMacro(Viscosity, double);
  vtkSetMacro(Roughness, double);
  vtkGetMacro(Roughness, double);
  ///@}

  ///@{
  /**
   * If a file is named, the run is taken up from it if it exists, and is saved to it at the last
   * frame and whenever SaveInterval seconds of computing have passed. The default interval is 60.
   */
  vtkSetStdStringFromCharMacro(RunFile);
  vtkGetCharFromStdStringMacro(RunFile);
  vtkSetMacro(SaveInterval, double);
  vtkGetMacro(SaveInterval, double);
  ///@}

  ///@{
  /**
   * A dry run only fills in ForecastText, or ForecastWarning if the case is invalid or doubtful.
   */
  vtkSetMacro(DryRun, int);
  vtkGetMacro(DryRun, int);
  vtkGetCharFromStdStringMacro(ForecastText);
  vtkGetCharFromStdStringMacro(ForecastWarning);
  ///@}

  ///@{
  /**
   * As in vtkDamBreakSource. The count of particles is known after UpdateInformation().
   */
  vtkIdType GetParticleCount() const;
  vtkTypeInt64 GetStepsTaken() const;
  ///@}

  vtkWaterSimulationFilter(const vtkWaterSimulationFilter&) = delete;
  void operator=(const vtkWaterSimulationFilter&) = delete;

protected:
  vtkWaterSimulationFilter();
  ~vtkWaterSimulationFilter() override;

  int FillInputPortInformation(int port, vtkInformation* info) override;
  int RequestInformation(vtkInformation* request, vtkInformationVector** inputVector,
    vtkInformationVector* outputVector) override;
  int RequestUpdateExtent(vtkInformation* request, vtkInformationVector** inputVector,
    vtkInformationVector* outputVector) override;
  int RequestData(vtkInformation* request, vtkInformationVector** inputVector,
    vtkInformationVector* outputVector) override;

private:
  struct Case;
  struct Run;

  spindrift::WaterSimulationParameters GetParameters(std::vector<std::string>& warnings);
  /**
   * Reads the inputs and fills them with water, unless neither they nor the properties have
   * changed.
   */
  const Case& PrepareCase();
  /**
   * Starts a new run, unless the present one gives the same frames.
   */
  Run& PrepareRun(const Case& wanted);
  void WarnOfRounding(double spacing, std::vector<std::string>& warnings);
  void Forecast();
  void Execute(const Case& wanted, std::int64_t frame, bool isLast, vtkInformationVector* outputs);

  std::vector<double> WaterLevels;
  std::vector<double> BodyDensity{ 500 };
  double Pivot[3] = { 0, 0, 0 };
  bool SplitWalls = false;
  double Gravity[3] = { 0, 0, -9.81 };
  double WaterDensity = 1000;
  double Viscosity = 1e-6;
  double Roughness = 0;
  std::string RunFile;
  double SaveInterval = 60;
  int DryRun = 0;

  std::unique_ptr<Case> PresentCase;
  std::unique_ptr<Run> PresentRun;
  std::string ForecastText;
  std::string ForecastWarning;
};

#endif

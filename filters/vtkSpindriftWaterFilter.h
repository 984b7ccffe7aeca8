/**
 * @class   vtkSpindriftWaterFilter
 * @brief   base class of the filters that measure an SPH run's water over time
 *
 * The first output is a table with the column Time and a row for each time step. Under MPI the
 * first rank has the rows. The fluid is that of SourceTypes, or else the described one. A
 * particle's volume is its mass over its density, and it is an error if the input lacks either.
 *
 * These filters run on the CPU whatever Backend is.
 */

#ifndef vtkSpindriftWaterFilter_h
#define vtkSpindriftWaterFilter_h

#include "vtkSpindriftFieldFilter.h"

class vtkTable;

namespace spindrift
{
namespace cpu
{
class Recycling;
} // namespace cpu
namespace filters
{
class BlockDescriptions;
class TimeTable;
struct WaterChoice;
struct WaterStep;
} // namespace filters
} // namespace spindrift

class SPINDRIFTFILTERS_EXPORT vtkSpindriftWaterFilter : public vtkSpindriftFieldFilter
{
public:
  vtkAbstractTypeMacro(vtkSpindriftWaterFilter, vtkSpindriftFieldFilter);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  ///@{
  /**
   * Whether to measure all of the input's time steps, the default, or only the requested one.
   */
  vtkSetMacro(AllTimeSteps, bool);
  vtkGetMacro(AllTimeSteps, bool);
  vtkBooleanMacro(AllTimeSteps, bool);
  ///@}

  ///@{
  /**
   * The point array of velocities, for the filters that need them. It is input array 3. By default
   * it is the described array, or else one with a usual name.
   */
  void SetVelocityArray(const char* name);
  const char* GetVelocityArray();
  ///@}

  /**
   * The number of time steps that the last update measured.
   */
  vtkGetMacro(NumberOfTimeSteps, int);

  /**
   * Empty, since these filters do not search the whole cloud.
   */
  const char* GetForecastText() override { return ""; }

  vtkTable* GetOutput();

  vtkSpindriftWaterFilter(const vtkSpindriftWaterFilter&) = delete;
  void operator=(const vtkSpindriftWaterFilter&) = delete;

protected:
  static constexpr int VelocityArrayIndex = 3;

  vtkSpindriftWaterFilter();
  ~vtkSpindriftWaterFilter() override;

  /**
   * The inputs after the first are optional datasets that say where to measure.
   */
  int FillInputPortInformation(int port, vtkInformation* info) override;
  int FillOutputPortInformation(int port, vtkInformation* info) override;
  int RequestUpdateExtent(vtkInformation* request, vtkInformationVector** inputVector,
    vtkInformationVector* outputVector) override;
  int RequestData(vtkInformation* request, vtkInformationVector** inputVector,
    vtkInformationVector* outputVector) override;
  void Execute(
    const spindrift::filters::ParticleSet& particles, vtkInformationVector* outputVector) final;
  spindrift::filters::Forecast MakeForecast(
    const spindrift::filters::ParticleSet& particles) override;
  bool RunsOverTime() const override { return this->AllTimeSteps; }
  spindrift::filters::MassUse GetMassUse() override;
  spindrift::filters::TypeSelection GetTypeSelection() override;
  spindrift::filters::NonFluidRoles GetNonFluidRoles() override;

  /**
   * Called before the first time step.
   */
  virtual void Begin() {}

  /**
   * Fills the table's last row from a step that has points.
   */
  virtual void Measure(const spindrift::filters::ParticleSet& particles,
    spindrift::filters::WaterStep& step, spindrift::filters::TimeTable& table) = 0;

  /**
   * Called after the last time step. Gives the table the columns that empty steps need, and fills
   * any further outputs.
   */
  virtual void Finish(spindrift::filters::TimeTable& table, vtkInformationVector* outputVector) = 0;

  /**
   * Which particles are the fluid, and which the body.
   */
  virtual spindrift::filters::WaterChoice GetChoice(
    const spindrift::filters::ParticleSet& particles,
    const spindrift::filters::BlockDescriptions& blocks);

  /**
   * The input array `index` if the user chose one, or else the first point array with one of these
   * names. Throws if there is none. `what` names the values in that error.
   */
  vtkSmartPointer<vtkDataArray> GetRequiredArray(const spindrift::filters::ParticleSet& particles,
    int index, const char* property, const char* what, int components,
    const std::vector<std::string>& names);

  vtkSmartPointer<vtkDataArray> GetVelocities(const spindrift::filters::ParticleSet& particles);

  /**
   * The data of an optional input, or null.
   */
  vtkDataObject* GetOptionalInput(int port);

private:
  struct Series;

  spindrift::filters::WaterStep ReadWater(const spindrift::filters::ParticleSet& particles);
  spindrift::filters::SPHSetup GetCheckedSetup(const spindrift::filters::ParticleSet& particles,
    const spindrift::filters::BlockDescriptions& blocks);
  void FindPlane(const spindrift::filters::ParticleSet& particles,
    const spindrift::filters::SPHSetup& setup, int described);
  vtkSmartPointer<vtkDataArray> GetDescribedOrRequiredArray(
    const spindrift::filters::ParticleSet& particles, int index, const char* property,
    spindrift::filters::ArrayPart part, const char* what, const std::vector<std::string>& names);

  bool AllTimeSteps = true;
  int NumberOfTimeSteps = 0;
  /// Lets each frame reuse the memory of the one before.
  std::unique_ptr<spindrift::cpu::Recycling> Recycling;
  /// What one update learns from step to step.
  std::unique_ptr<Series> Steps;
  /// The last setup that needed no array and gave no warning, and what it was made from.
  struct Trusted;
  std::unique_ptr<Trusted> TrustedSetup;
};

#endif

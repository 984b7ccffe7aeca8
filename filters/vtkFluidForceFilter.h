/**
 * @class   vtkFluidForceFilter
 * @brief   measure the water's force and moment on a body over time
 *
 * The body is the optional input 1, a surface of any cells, or else boundary particles. The output
 * is a table with the columns Time, Force and Moment. In 2-D they are per unit of width.
 */

#ifndef vtkFluidForceFilter_h
#define vtkFluidForceFilter_h

#include "vtkSpindriftWaterFilter.h"

class SPINDRIFTFILTERS_EXPORT vtkFluidForceFilter : public vtkSpindriftWaterFilter
{
public:
  static vtkFluidForceFilter* New();
  vtkTypeMacro(vtkFluidForceFilter, vtkSpindriftWaterFilter);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  ///@{
  /**
   * The types of the body's particles. They are values of TypeArray, or else of the described array
   * of types or, if the description names no such types, of the array Mk. The default, an empty
   * list, takes all particles that are not fluid.
   */
  void SetBodies(const std::vector<int>& types);
  std::vector<int> GetBodies() const { return this->Bodies; }
  void AddBody(int type);
  void ClearBodies();
  ///@}

  void SetSurfaceConnection(vtkAlgorithmOutput* surface) { this->SetInputConnection(1, surface); }

  ///@{
  /**
   * The point that the moment is about. The default is the origin.
   */
  vtkSetVector3Macro(Pivot, double);
  vtkGetVector3Macro(Pivot, double);
  ///@}

  ///@{
  /**
   * The point array of pressures. It is input array 4. By default it is one with a usual name.
   */
  void SetPressureArray(const char* name);
  const char* GetPressureArray();
  ///@}

  ///@{
  /**
   * The run's alpha and speed of sound, to add the viscous force on boundary particles as
   * DualSPHysics's ComputeForces does. An ArtificialViscosity of 0, the default, leaves it out,
   * unless Viscous is on. A value that is needed and 0 is taken from the field array
   * SpindriftArtificialViscosity or SpindriftSoundSpeed.
   */
  vtkSetMacro(Viscous, bool);
  vtkGetMacro(Viscous, bool);
  vtkBooleanMacro(Viscous, bool);
  vtkSetMacro(ArtificialViscosity, double);
  vtkGetMacro(ArtificialViscosity, double);
  vtkSetMacro(SoundSpeed, double);
  vtkGetMacro(SoundSpeed, double);
  ///@}

  ///@{
  /**
   * Whether the water on both sides of a closed surface counts. By default only that outside does,
   * unless the water is mostly inside. Both sides of an open surface always count.
   */
  vtkSetMacro(BothSides, bool);
  vtkGetMacro(BothSides, bool);
  vtkBooleanMacro(BothSides, bool);
  ///@}

  vtkFluidForceFilter(const vtkFluidForceFilter&) = delete;
  void operator=(const vtkFluidForceFilter&) = delete;

protected:
  static constexpr int PressureArrayIndex = 4;

  vtkFluidForceFilter();
  ~vtkFluidForceFilter() override = default;

  void Begin() override;
  void Measure(const spindrift::filters::ParticleSet& particles,
    spindrift::filters::WaterStep& step, spindrift::filters::TimeTable& table) override;
  void Finish(spindrift::filters::TimeTable& table, vtkInformationVector* outputVector) override;
  spindrift::filters::WaterChoice GetChoice(const spindrift::filters::ParticleSet& particles,
    const spindrift::filters::BlockDescriptions& blocks) override;

private:
  /**
   * Collective. The typed value, or if that is 0, the one in the input's field data.
   */
  double GetValueOfRun(
    const spindrift::filters::ParticleSet& particles, double typed, const std::string& property);

  std::vector<int> Bodies;
  double Pivot[3] = { 0, 0, 0 };
  bool Viscous = false;
  double ArtificialViscosity = 0;
  double SoundSpeed = 0;
  bool BothSides = false;

  /// What the steps of the update under way have had.
  struct Record
  {
    bool hasPoints = false;
    bool hasBody = false;
    bool hasForce = false;
    bool hasBodyPressure = false;
    double squaredPressure = 0;
    double scatter = 0;
  };

  Record Seen;
  std::string BodyArray;
};

#endif

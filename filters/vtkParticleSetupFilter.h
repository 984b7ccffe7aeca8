/**
 * @class   vtkParticleSetupFilter
 * @brief   describe particles, so that later filters need no settings
 *
 * The output is the input with a description in the field data of each block. Each part comes from
 * the property of its name if that is set, or else from the preset for Solver, or else from the
 * input's own description.
 *
 * The inherited properties Kernel, SupportRadius, SupportRadiusArray, SupportRadiusScale, Mass,
 * MassArray, Dimension, TypeArray, Periodic, PeriodicBox and PeriodicTilt are such parts. The
 * filter searches nothing, so it does not use the other inherited properties.
 *
 * @sa vtkSpindriftSPHFilter
 */

#ifndef vtkParticleSetupFilter_h
#define vtkParticleSetupFilter_h

#include "vtkSpindriftSPHFilter.h"

namespace spindrift
{
struct ParticleDescription;
}

class SPINDRIFTFILTERS_EXPORT vtkParticleSetupFilter : public vtkSpindriftSPHFilter
{
public:
  static vtkParticleSetupFilter* New();
  vtkTypeMacro(vtkParticleSetupFilter, vtkSpindriftSPHFilter);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  enum Solvers
  {
    NO_SOLVER = 0,
    DUALSPHYSICS = 1,
    SPLISHSPLASH = 2,
    LIGGGHTS = 3
  };

  ///@{
  /**
   * The code that wrote the input as a VTK file. The default is NO_SOLVER.
   */
  vtkSetMacro(Solver, int);
  vtkGetMacro(Solver, int);
  ///@}

  ///@{
  /**
   * The distance between neighboring particles at the start of the run. 0, the default, gives none.
   */
  vtkSetMacro(Spacing, double);
  vtkGetMacro(Spacing, double);
  ///@}

  ///@{
  /**
   * The density by which an SPH solver's preset relates mass and spacing. The default is 1000.
   */
  vtkSetMacro(RestDensity, double);
  vtkGetMacro(RestDensity, double);
  ///@}

  ///@{
  /**
   * The point arrays of densities, of the spheres' radii and of velocities. They are input arrays
   * 2, 3 and 4. By default there are none.
   */
  void SetDensityArray(const char* name);
  const char* GetDensityArray();
  void SetRadiusArray(const char* name);
  const char* GetRadiusArray();
  void SetVelocityArray(const char* name);
  const char* GetVelocityArray();
  ///@}

  ///@{
  /**
   * The types that are fluid or gas. The default, an empty list, gives none.
   */
  void AddFluidType(int type);
  void ClearFluidTypes();
  std::vector<int> GetFluidTypes() const { return this->FluidTypes; }
  ///@}

  ///@{
  /**
   * The names of type 0, 1, 2 and so on. The default, an empty list, gives none.
   */
  void AddTypeName(const char* name);
  void ClearTypeNames();
  const std::vector<std::string>& GetTypeNames() const { return this->TypeNames; }
  ///@}

  ///@{
  /**
   * Whether to keep the parts of the input's description that are not given here. On by default.
   */
  vtkSetMacro(KeepDescription, bool);
  vtkGetMacro(KeepDescription, bool);
  vtkBooleanMacro(KeepDescription, bool);
  ///@}

  vtkParticleSetupFilter(const vtkParticleSetupFilter&) = delete;
  void operator=(const vtkParticleSetupFilter&) = delete;

protected:
  vtkParticleSetupFilter() = default;
  ~vtkParticleSetupFilter() override = default;

  void PrepareSearch(spindrift::filters::ParticleSet& /*particles*/) override {}
  void Execute(
    const spindrift::filters::ParticleSet& particles, vtkInformationVector* outputVector) override;

private:
  /**
   * The parts that the properties give. Throws if one is bad.
   */
  spindrift::ParticleDescription GetGivenParts(const spindrift::filters::ParticleSet& particles);

  int Solver = NO_SOLVER;
  double Spacing = 0;
  double RestDensity = 1000;
  std::vector<int> FluidTypes;
  std::vector<std::string> TypeNames;
  bool KeepDescription = true;
};

#endif

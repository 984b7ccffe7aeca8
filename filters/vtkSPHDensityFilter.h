/**
 * @class   vtkSPHDensityFilter
 * @brief   compute the SPH density of each point
 *
 * The density is rho_i = sum_j m_j W(r_ij, H), the point itself included (Monaghan 1992). The
 * output is the input with two more point arrays: the density, in the precision of the points, and
 * NeighborCount, which leaves the point itself out.
 *
 * @sa vtkSpindriftSPHFilter, vtkNeighborPairsFilter
 */

#ifndef vtkSPHDensityFilter_h
#define vtkSPHDensityFilter_h

#include "vtkSpindriftSPHFilter.h"

class SPINDRIFTFILTERS_EXPORT vtkSPHDensityFilter : public vtkSpindriftSPHFilter
{
public:
  static vtkSPHDensityFilter* New();
  vtkTypeMacro(vtkSPHDensityFilter, vtkSpindriftSPHFilter);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  ///@{
  /**
   * The name of the density array. The default is "SPHDensity".
   */
  vtkSetStdStringFromCharMacro(ResultArrayName);
  vtkGetCharFromStdStringMacro(ResultArrayName);
  ///@}

  ///@{
  /**
   * If set to k > 0, each point's support radius H is the distance to its k-th nearest neighbor,
   * and is written to the point array SupportRadius. The properties SupportRadius and
   * SupportRadiusArray are then not used. The default is 0, which turns this off.
   */
  vtkSetMacro(TargetNeighbors, int);
  vtkGetMacro(TargetNeighbors, int);
  ///@}

  vtkSPHDensityFilter(const vtkSPHDensityFilter&) = delete;
  void operator=(const vtkSPHDensityFilter&) = delete;

protected:
  vtkSPHDensityFilter() = default;
  ~vtkSPHDensityFilter() override = default;

  /**
   * Walls are part of the sum, as in the solver, and get a density too.
   */
  spindrift::filters::NonFluidRoles GetNonFluidRoles() override;

  bool TakesEveryImage() const override;
  void Execute(
    const spindrift::filters::ParticleSet& particles, vtkInformationVector* outputVector) override;
  spindrift::filters::MassUse GetMassUse() override;
  spindrift::filters::Forecast MakeForecast(
    const spindrift::filters::ParticleSet& particles) override;

private:
  std::string ResultArrayName = "SPHDensity";
  int TargetNeighbors = 0;
};

#endif

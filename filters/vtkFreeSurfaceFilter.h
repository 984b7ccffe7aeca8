/**
 * @class   vtkFreeSurfaceFilter
 * @brief   find the particles at a fluid's surface
 *
 * The output is the input with three more point arrays. SurfaceMeasure runs from 0 within the fluid
 * to 1 at its surface, and is 1/2 about one particle spacing below the surface. FreeSurface is 1
 * where SurfaceMeasure reaches Threshold. SurfaceNormal points outward. A wall without particles is
 * a surface too.
 *
 * @sa vtkSpindriftSPHFilter
 */

#ifndef vtkFreeSurfaceFilter_h
#define vtkFreeSurfaceFilter_h

#include "vtkSpindriftSPHFilter.h"

class SPINDRIFTFILTERS_EXPORT vtkFreeSurfaceFilter : public vtkSpindriftSPHFilter
{
public:
  static vtkFreeSurfaceFilter* New();
  vtkTypeMacro(vtkFreeSurfaceFilter, vtkSpindriftSPHFilter);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  ///@{
  /**
   * The lowest SurfaceMeasure that is flagged as FreeSurface, from 0 to 1. The default is 0.5.
   */
  vtkSetMacro(Threshold, double);
  vtkGetMacro(Threshold, double);
  ///@}

  vtkFreeSurfaceFilter(const vtkFreeSurfaceFilter&) = delete;
  void operator=(const vtkFreeSurfaceFilter&) = delete;

protected:
  vtkFreeSurfaceFilter() = default;
  ~vtkFreeSurfaceFilter() override = default;

  /**
   * Walls count as neighbors, so that the fluid beside them is not taken for a surface.
   */
  spindrift::filters::NonFluidRoles GetNonFluidRoles() override;

  void Execute(
    const spindrift::filters::ParticleSet& particles, vtkInformationVector* outputVector) override;

private:
  double Threshold = 0.5;
};

#endif

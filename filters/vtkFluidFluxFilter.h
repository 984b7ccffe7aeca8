/**
 * @class   vtkFluidFluxFilter
 * @brief   measure the discharge through a plane or a surface over time
 *
 * The output is a table with the columns Time, Discharge and VolumeBeyond. In 2-D they are per unit
 * of width. Beyond is the side that the normal points to, or the inside of a closed surface, and
 * the discharge is the rate at which the water goes there.
 *
 * The optional input 1, a surface of any cells, takes the place of the plane.
 */

#ifndef vtkFluidFluxFilter_h
#define vtkFluidFluxFilter_h

#include "vtkSpindriftWaterFilter.h"

class SPINDRIFTFILTERS_EXPORT vtkFluidFluxFilter : public vtkSpindriftWaterFilter
{
public:
  static vtkFluidFluxFilter* New();
  vtkTypeMacro(vtkFluidFluxFilter, vtkSpindriftWaterFilter);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  ///@{
  /**
   * The plane. By default it is x = 0, and its normal is 1, 0, 0.
   */
  vtkSetVector3Macro(Origin, double);
  vtkGetVector3Macro(Origin, double);
  vtkSetVector3Macro(Normal, double);
  vtkGetVector3Macro(Normal, double);
  ///@}

  void SetSurfaceConnection(vtkAlgorithmOutput* surface) { this->SetInputConnection(1, surface); }

  vtkFluidFluxFilter(const vtkFluidFluxFilter&) = delete;
  void operator=(const vtkFluidFluxFilter&) = delete;

protected:
  vtkFluidFluxFilter();
  ~vtkFluidFluxFilter() override = default;

  void Measure(const spindrift::filters::ParticleSet& particles,
    spindrift::filters::WaterStep& step, spindrift::filters::TimeTable& table) override;
  void Finish(spindrift::filters::TimeTable& table, vtkInformationVector* outputVector) override;

private:
  double Origin[3] = { 0, 0, 0 };
  double Normal[3] = { 1, 0, 0 };
};

#endif

/**
 * @class   vtkSpindriftRadiusFilter
 * @brief   base class of the filters that look at the points within a radius, without weights
 *
 * @sa vtkSpindriftFilter
 */

#ifndef vtkSpindriftRadiusFilter_h
#define vtkSpindriftRadiusFilter_h

#include "vtkSpindriftFilter.h"

class SPINDRIFTFILTERS_EXPORT vtkSpindriftRadiusFilter : public vtkSpindriftFilter
{
public:
  vtkAbstractTypeMacro(vtkSpindriftRadiusFilter, vtkSpindriftFilter);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  ///@{
  /**
   * The largest distance between neighbors. 0, the default, is the radius in the input's field
   * data, or else an estimate for about 50 neighbors (20 in a flat cloud).
   */
  vtkSetMacro(Radius, double);
  vtkGetMacro(Radius, double);
  ///@}

  vtkSpindriftRadiusFilter(const vtkSpindriftRadiusFilter&) = delete;
  void operator=(const vtkSpindriftRadiusFilter&) = delete;

protected:
  vtkSpindriftRadiusFilter() = default;
  ~vtkSpindriftRadiusFilter() override = default;

  spindrift::filters::Forecast MakeForecast(
    const spindrift::filters::ParticleSet& particles) override;

  /**
   * The search setup for an update. If Radius is 0 and the blocks' described radii differ, each
   * block keeps its own.
   */
  virtual spindrift::filters::SearchSetup GetSetup(
    const spindrift::filters::ParticleSet& particles);

private:
  double Radius = 0;
};

#endif

/**
 * @class   vtkBondOrderFilter
 * @brief   tell crystals from liquids by Steinhardt's order parameter q
 *
 * The output is the input with the point array Steinhardt, and on request AveragedSteinhardt. Both
 * are NaN for a point without neighbors. While Radius is 0 under the criterion RADIUS, a point's
 * neighbors are its 12 nearest. The criterion TYPE_PAIRS is refused.
 *
 * @sa vtkSpindriftPairFilter
 */

#ifndef vtkBondOrderFilter_h
#define vtkBondOrderFilter_h

#include "vtkSpindriftPairFilter.h"

class SPINDRIFTFILTERS_EXPORT vtkBondOrderFilter : public vtkSpindriftPairFilter
{
public:
  static vtkBondOrderFilter* New();
  vtkTypeMacro(vtkBondOrderFilter, vtkSpindriftPairFilter);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  ///@{
  /**
   * The degree l of the spherical harmonics, from 1 to 12. The default is 6.
   */
  vtkSetMacro(Degree, int);
  vtkGetMacro(Degree, int);
  ///@}

  ///@{
  /**
   * Whether to add AveragedSteinhardt, the form of Lechner and Dellago. Off by default.
   */
  vtkSetMacro(ComputeAveraged, bool);
  vtkGetMacro(ComputeAveraged, bool);
  vtkBooleanMacro(ComputeAveraged, bool);
  ///@}

  ///@{
  /**
   * If set to k > 0, a point's neighbors are its k nearest points, and the criterion is not used.
   * The default is 0, which turns this off.
   */
  vtkSetMacro(TargetNeighbors, int);
  vtkGetMacro(TargetNeighbors, int);
  ///@}

  vtkBondOrderFilter(const vtkBondOrderFilter&) = delete;
  void operator=(const vtkBondOrderFilter&) = delete;

protected:
  vtkBondOrderFilter() = default;
  ~vtkBondOrderFilter() override = default;

  void Execute(
    const spindrift::filters::ParticleSet& particles, vtkInformationVector* outputVector) override;
  spindrift::filters::Forecast MakeForecast(
    const spindrift::filters::ParticleSet& particles) override;

private:
  spindrift::filters::SearchSetup GetSetup(const spindrift::filters::ParticleSet& particles);

  int Degree = 6;
  bool ComputeAveraged = false;
  int TargetNeighbors = 0;
};

#endif

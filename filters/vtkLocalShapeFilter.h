/**
 * @class   vtkLocalShapeFilter
 * @brief   compute each point's normal, and tell lines, planes and blobs apart
 *
 * The output is the input with the point arrays Normal, Eigenvalues, Linearity, Planarity and
 * Sphericity. They come from the covariance of each point and its neighbors, and are NaN for a
 * point with fewer than two neighbors.
 */

#ifndef vtkLocalShapeFilter_h
#define vtkLocalShapeFilter_h

#include "vtkSpindriftRadiusFilter.h"

class SPINDRIFTFILTERS_EXPORT vtkLocalShapeFilter : public vtkSpindriftRadiusFilter
{
public:
  static vtkLocalShapeFilter* New();
  vtkTypeMacro(vtkLocalShapeFilter, vtkSpindriftRadiusFilter);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  ///@{
  /**
   * If set to k > 0, a point's neighbors are its k nearest points, and Radius is not used. The
   * default is 0, which turns this off.
   */
  vtkSetMacro(TargetNeighbors, int);
  vtkGetMacro(TargetNeighbors, int);
  ///@}

  vtkLocalShapeFilter(const vtkLocalShapeFilter&) = delete;
  void operator=(const vtkLocalShapeFilter&) = delete;

protected:
  vtkLocalShapeFilter() = default;
  ~vtkLocalShapeFilter() override = default;

  spindrift::filters::SearchSetup GetSetup(
    const spindrift::filters::ParticleSet& particles) override;
  void Execute(
    const spindrift::filters::ParticleSet& particles, vtkInformationVector* outputVector) override;

private:
  int TargetNeighbors = 0;
};

#endif

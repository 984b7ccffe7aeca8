/**
 * @class   vtkSPHResampleFilter
 * @brief   put the particles' arrays on the points of any dataset
 *
 * Input 0 is the particles, and input 1 the target. The output is the target with the sum of V W f
 * for each chosen array f, where W is the kernel and a particle's volume V is its mass over its
 * density. SPHWeight is the sum of V W, and vtkValidPointMask is 1 where that reaches
 * MinimumWeight.
 *
 * The sorted particles stay on the back end until they or a property that they depend on change, so
 * a new target costs little.
 *
 * @sa vtkSpindriftFieldFilter
 */

#ifndef vtkSPHResampleFilter_h
#define vtkSPHResampleFilter_h

#include "vtkSpindriftFieldFilter.h"

#include <vtkMath.h>

class SPINDRIFTFILTERS_EXPORT vtkSPHResampleFilter : public vtkSpindriftFieldFilter
{
public:
  static vtkSPHResampleFilter* New();
  vtkTypeMacro(vtkSPHResampleFilter, vtkSpindriftFieldFilter);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  ///@{
  /**
   * Whether to divide by SPHWeight, which keeps a uniform field uniform up to the surface. On by
   * default.
   */
  vtkSetMacro(Normalize, bool);
  vtkGetMacro(Normalize, bool);
  vtkBooleanMacro(Normalize, bool);
  ///@}

  ///@{
  /**
   * The lowest SPHWeight that counts as fluid, and whether to hide the cells that have a point with
   * a lower weight. The defaults are 0.25 and on.
   */
  vtkSetMacro(MinimumWeight, double);
  vtkGetMacro(MinimumWeight, double);
  vtkSetMacro(HideEmptyCells, bool);
  vtkGetMacro(HideEmptyCells, bool);
  vtkBooleanMacro(HideEmptyCells, bool);
  ///@}

  ///@{
  /**
   * Input 1: any dataset, or a composite one.
   */
  void SetTargetConnection(vtkAlgorithmOutput* target) { this->SetInputConnection(1, target); }
  void SetTargetData(vtkDataObject* target) { this->SetInputData(1, target); }
  ///@}

  /**
   * How often the particles have been sorted.
   */
  vtkGetMacro(NumberOfPreparations, int);

  /**
   * If the last update's target was a vtkSpindriftSliceSource that follows the particles, an origin
   * at which it meets many of them. Otherwise NaN.
   */
  vtkGetVector3Macro(OriginAmongParticles, double);

  vtkSPHResampleFilter(const vtkSPHResampleFilter&) = delete;
  void operator=(const vtkSPHResampleFilter&) = delete;

protected:
  vtkSPHResampleFilter();
  ~vtkSPHResampleFilter() override;

  int RequestInformation(vtkInformation* request, vtkInformationVector** inputVector,
    vtkInformationVector* outputVector) override;
  int RequestUpdateExtent(vtkInformation* request, vtkInformationVector** inputVector,
    vtkInformationVector* outputVector) override;
  int RequestData(vtkInformation* request, vtkInformationVector** inputVector,
    vtkInformationVector* outputVector) override;

  /**
   * Unlike in the other filters, the points passed in are the target's, and not the particles.
   */
  void Execute(
    const spindrift::filters::ParticleSet& targets, vtkInformationVector* outputVector) override;
  spindrift::filters::TypeSelection GetTypeSelection() override;

private:
  void SelectTargets(spindrift::filters::ParticleSet& targets);
  /// Collective. The target, moved to the particles if it is a vtkSpindriftSliceSource that follows
  /// them, or if they lie in a tilted plane. That source itself sees only a bounding box.
  vtkSmartPointer<vtkDataObject> FitTarget();

  struct Prepared;

  /**
   * A string that encodes everything that the sorted particles depend on. They are reused while it
   * stays the same.
   */
  std::string GetSignature(vtkDataObject* input);
  void Prepare(vtkDataObject* input);

  std::unique_ptr<Prepared> Particles;
  int NumberOfPreparations = 0;
  double OriginAmongParticles[3] = { vtkMath::Nan(), vtkMath::Nan(), vtkMath::Nan() };
  bool Normalize = true;
  double MinimumWeight = 0.25;
  bool HideEmptyCells = true;
};

#endif

/**
 * @class   vtkSPHGradientFilter
 * @brief   compute the gradient, divergence, vorticity and Q criterion of a point array
 *
 * The SPH gradient has the first-order correction, so it is exact for a linear field, at a free
 * surface too. Where the neighbors lie in a plane or on a line, the gradient has no component
 * perpendicular to it. The point array GradientRank gives the number of directions that were
 * resolved. The layout of the results is that of vtkGradientFilter.
 *
 * @sa vtkSpindriftSPHFilter
 */

#ifndef vtkSPHGradientFilter_h
#define vtkSPHGradientFilter_h

#include "vtkSpindriftSPHFilter.h"

class SPINDRIFTFILTERS_EXPORT vtkSPHGradientFilter : public vtkSpindriftSPHFilter
{
public:
  static vtkSPHGradientFilter* New();
  vtkTypeMacro(vtkSPHGradientFilter, vtkSpindriftSPHFilter);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  ///@{
  /**
   * The point array to differentiate, with any number of components. It is input array 2. By
   * default, the filter takes the active vectors, or else the alphabetically first array of floats
   * or doubles.
   */
  void SetScalarArray(const char* name);
  const char* GetScalarArray();
  ///@}

  ///@{
  /**
   * Which results to add. Only the gradient is on by default; the others need three components.
   */
  vtkSetMacro(ComputeGradient, bool);
  vtkGetMacro(ComputeGradient, bool);
  vtkBooleanMacro(ComputeGradient, bool);
  vtkSetMacro(ComputeDivergence, bool);
  vtkGetMacro(ComputeDivergence, bool);
  vtkBooleanMacro(ComputeDivergence, bool);
  vtkSetMacro(ComputeVorticity, bool);
  vtkGetMacro(ComputeVorticity, bool);
  vtkBooleanMacro(ComputeVorticity, bool);
  vtkSetMacro(ComputeQCriterion, bool);
  vtkGetMacro(ComputeQCriterion, bool);
  vtkBooleanMacro(ComputeQCriterion, bool);
  ///@}

  ///@{
  /**
   * The names of the results: by default "Gradient", "Divergence", "Vorticity" and "QCriterion".
   */
  vtkSetStdStringFromCharMacro(ResultArrayName);
  vtkGetCharFromStdStringMacro(ResultArrayName);
  vtkSetStdStringFromCharMacro(DivergenceArrayName);
  vtkGetCharFromStdStringMacro(DivergenceArrayName);
  vtkSetStdStringFromCharMacro(VorticityArrayName);
  vtkGetCharFromStdStringMacro(VorticityArrayName);
  vtkSetStdStringFromCharMacro(QCriterionArrayName);
  vtkGetCharFromStdStringMacro(QCriterionArrayName);
  ///@}

  vtkSPHGradientFilter(const vtkSPHGradientFilter&) = delete;
  void operator=(const vtkSPHGradientFilter&) = delete;

protected:
  vtkSPHGradientFilter() = default;
  ~vtkSPHGradientFilter() override = default;

  void Execute(
    const spindrift::filters::ParticleSet& particles, vtkInformationVector* outputVector) override;

private:
  bool ComputeGradient = true;
  bool ComputeDivergence = false;
  bool ComputeVorticity = false;
  bool ComputeQCriterion = false;
  std::string ResultArrayName = "Gradient";
  std::string DivergenceArrayName = "Divergence";
  std::string VorticityArrayName = "Vorticity";
  std::string QCriterionArrayName = "QCriterion";
};

#endif

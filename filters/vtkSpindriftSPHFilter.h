/**
 * @class   vtkSpindriftSPHFilter
 * @brief   base class of the filters that sum over an SPH kernel
 *
 * Codes disagree on what "h" means, so the one length here is the support radius H: the distance
 * at which the kernel reaches zero. Each kernel integrates to 1 in 1, 2 and 3 dimensions.
 *
 * @sa vtkSpindriftFilter
 */

#ifndef vtkSpindriftSPHFilter_h
#define vtkSpindriftSPHFilter_h

#include "vtkSpindriftFilter.h"

namespace spindrift
{
namespace filters
{
enum class MassUse;
struct SPHSetup;
} // namespace filters
} // namespace spindrift

class SPINDRIFTFILTERS_EXPORT vtkSpindriftSPHFilter : public vtkSpindriftFilter
{
public:
  vtkAbstractTypeMacro(vtkSpindriftSPHFilter, vtkSpindriftFilter);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  enum Kernels
  {
    CUBIC_SPLINE = 0,
    QUARTIC_SPLINE = 1,
    QUINTIC_SPLINE = 2,
    WENDLAND_C2 = 3,
    WENDLAND_C4 = 4,
    WENDLAND_C6 = 5,
    POLY6 = 6,
    /// It leaves room for more kernels.
    AUTO_KERNEL = 128
  };

  ///@{
  /**
   * The default, AUTO_KERNEL, is the described kernel, or else WENDLAND_C2. GetKernel() always
   * returns a real kernel, which for AUTO_KERNEL is WENDLAND_C2.
   */
  vtkSetMacro(Kernel, int);
  virtual int GetKernel() { return this->GetKernelIsAutomatic() ? WENDLAND_C2 : this->Kernel; }
  bool GetKernelIsAutomatic() const { return this->Kernel == AUTO_KERNEL; }
  ///@}

  ///@{
  /**
   * The support radius H. 0, the default, is the described radius or array of radii, or else an
   * estimate for about 50 neighbors (20 in a flat cloud).
   */
  vtkSetMacro(SupportRadius, double);
  vtkGetMacro(SupportRadius, double);
  ///@}

  ///@{
  /**
   * A point array that, times SupportRadiusScale, gives each point its own H in place of
   * SupportRadius. It is input array 1. By default there is none.
   */
  void SetSupportRadiusArray(const char* name);
  const char* GetSupportRadiusArray();
  ///@}

  ///@{
  /**
   * The factor from an array's values to H. 0, the default, is the described factor for the
   * described array, and 1 for any other. GetSupportRadiusScale() then returns 1.
   */
  vtkSetMacro(SupportRadiusScale, double);
  virtual double GetSupportRadiusScale()
  {
    return this->GetSupportRadiusScaleIsAutomatic() ? 1 : this->SupportRadiusScale;
  }
  bool GetSupportRadiusScaleIsAutomatic() const { return this->SupportRadiusScale == 0; }
  ///@}

  ///@{
  /**
   * The mass of every point. 0, the default, is the described mass or array of masses, or else 1.
   */
  vtkSetMacro(Mass, double);
  vtkGetMacro(Mass, double);
  ///@}

  ///@{
  /**
   * A point array that takes the place of Mass. It is input array 0. By default there is none.
   */
  void SetMassArray(const char* name);
  const char* GetMassArray();
  ///@}

  ///@{
  /**
   * 1, 2 or 3. With 0, the default, the filter detects whether the cloud lies in a plane or on a
   * line.
   */
  vtkSetMacro(Dimension, int);
  vtkGetMacro(Dimension, int);
  ///@}

  vtkSpindriftSPHFilter(const vtkSpindriftSPHFilter&) = delete;
  void operator=(const vtkSpindriftSPHFilter&) = delete;

protected:
  static constexpr int MassArrayIndex = 0;
  static constexpr int SupportRadiusArrayIndex = 1;

  vtkSpindriftSPHFilter() = default;
  ~vtkSpindriftSPHFilter() override = default;

  spindrift::filters::Forecast MakeForecast(
    const spindrift::filters::ParticleSet& particles) override;
  spindrift::filters::Forecast MakeSPHForecast(
    const spindrift::filters::ParticleSet& particles, int neighbors);

  /**
   * By default only the fluid takes part.
   */
  spindrift::filters::NonFluidRoles GetNonFluidRoles() override;

  /**
   * By default the results depend only on the ratios of the masses.
   */
  virtual spindrift::filters::MassUse GetMassUse();

  /**
   * The SPH setup for an update. If `neighbors` is k > 0, each point's support radius is the
   * distance to its k-th nearest neighbor.
   */
  spindrift::filters::SPHSetup GetSetup(
    const spindrift::filters::ParticleSet& particles, int neighbors = 0);

  /**
   * Calls Report(), records the dimension, and warns of points whose support radius is 0.
   */
  void ReportSPH(
    const spindrift::filters::ParticleSet& particles, const spindrift::filters::RankSearch& search);

private:
  spindrift::filters::SearchSetup GetSupportSetup(
    const spindrift::filters::ParticleSet& particles, spindrift::filters::Description& description);
  void NoteDimension(const spindrift::filters::Description& description, int dimension);

  int Kernel = AUTO_KERNEL;
  double SupportRadius = 0;
  double SupportRadiusScale = 0;
  double Mass = 0;
  int Dimension = 0;
};

#endif

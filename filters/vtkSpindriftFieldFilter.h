/**
 * @class   vtkSpindriftFieldFilter
 * @brief   base class of the filters that evaluate the particles' arrays at other points
 *
 * An array f becomes the sum of V W f, where W is the kernel and a particle's volume V is its mass
 * over its density.
 *
 * @sa vtkSpindriftSPHFilter
 */

#ifndef vtkSpindriftFieldFilter_h
#define vtkSpindriftFieldFilter_h

#include "vtkSpindriftSPHFilter.h"

#include <vector>

namespace spindrift
{
namespace filters
{
struct FieldSetup;
}
} // namespace spindrift

class SPINDRIFTFILTERS_EXPORT vtkSpindriftFieldFilter : public vtkSpindriftSPHFilter
{
public:
  vtkAbstractTypeMacro(vtkSpindriftFieldFilter, vtkSpindriftSPHFilter);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  ///@{
  /**
   * The point array of the particles' densities. It is input array 2. By default there is none, and
   * the filter computes the densities by SPH summation. SPH Resample first tries the described
   * ones.
   */
  void SetDensityArray(const char* name);
  const char* GetDensityArray();
  ///@}

  ///@{
  /**
   * The point arrays to interpolate. The default, an empty list, takes all arrays of floats or
   * doubles.
   */
  void AddPointArray(const char* name);
  void ClearPointArrays();
  const std::vector<std::string>& GetPointArrays() const { return this->PointArrays; }
  ///@}

  vtkSpindriftFieldFilter(const vtkSpindriftFieldFilter&) = delete;
  void operator=(const vtkSpindriftFieldFilter&) = delete;

protected:
  static constexpr int DensityArrayIndex = 2;

  vtkSpindriftFieldFilter() = default;
  ~vtkSpindriftFieldFilter() override = default;

  bool PassesInput() const override { return false; }
  spindrift::filters::MassUse GetMassUse() override;
  spindrift::filters::Forecast MakeForecast(
    const spindrift::filters::ParticleSet& particles) override;

  /**
   * Whether described densities serve in place of summed ones, while DensityArray is not chosen.
   */
  virtual bool TakesDescribedDensities() const { return true; }

  spindrift::filters::FieldSetup GetFieldSetup(
    const spindrift::filters::ParticleSet& particles, bool takeArrays);

  /**
   * Fills in the fields that PointArrays chooses, with their names.
   */
  void AddFields(
    const spindrift::filters::ParticleSet& particles, spindrift::filters::FieldSetup& setup);

private:
  /**
   * The values are null if the densities are to be summed.
   */
  spindrift::filters::ArrayInUse GetDensities(const spindrift::filters::ParticleSet& particles);

  bool HasDescribedDensities = false;
  std::vector<std::string> PointArrays;
};

#endif

/**
 * @class   vtkSpindriftPairFilter
 * @brief   base class of the filters whose neighbors are points within a radius, or spheres in
 * contact
 *
 * @sa vtkSpindriftFilter
 */

#ifndef vtkSpindriftPairFilter_h
#define vtkSpindriftPairFilter_h

#include "vtkSpindriftFilter.h"

#include <set>

class SPINDRIFTFILTERS_EXPORT vtkSpindriftPairFilter : public vtkSpindriftFilter
{
public:
  vtkAbstractTypeMacro(vtkSpindriftPairFilter, vtkSpindriftFilter);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  enum Criteria
  {
    RADIUS = 0,
    CONTACT = 1,
    TYPE_PAIRS = 2
  };

  ///@{
  /**
   * The criterion for the largest distance between neighbors. Under RADIUS, the default, that is
   * Radius. Under CONTACT it is (ri + rj) + Skin, where ri and rj are the two spheres' radii.
   * Under TYPE_PAIRS it is the two points' entry in TypeCutoffs.
   */
  vtkSetMacro(Criterion, int);
  vtkGetMacro(Criterion, int);
  ///@}

  ///@{
  /**
   * The largest distance between neighbors under RADIUS. 0, the default, is the radius in the
   * input's field data, or else an estimate for about 50 neighbors (20 in a flat cloud).
   */
  vtkSetMacro(Radius, double);
  vtkGetMacro(Radius, double);
  ///@}

  ///@{
  /**
   * The point array of radii that CONTACT needs. It is input array 0. By default it is the
   * described array of radii.
   */
  void SetRadiusArray(const char* name);
  const char* GetRadiusArray();
  ///@}

  ///@{
  /**
   * The gap up to which spheres still count as in contact. The default is 0.
   */
  vtkSetMacro(Skin, double);
  vtkGetMacro(Skin, double);
  ///@}

  ///@{
  /**
   * For TYPE_PAIRS: two types and a radius, for each pair of types that can be neighbors. The types
   * are those of TypeArray, or else the described ones. The list can be built one number at a time.
   */
  void SetTypeCutoffs(const std::vector<double>& values);
  const std::vector<double>& GetTypeCutoffs() const { return this->TypeCutoffs; }
  void ClearTypeCutoffs() { this->SetTypeCutoffs({}); }
  void AppendToTypeCutoffs(double value);
  ///@}

  vtkSpindriftPairFilter(const vtkSpindriftPairFilter&) = delete;
  void operator=(const vtkSpindriftPairFilter&) = delete;

protected:
  vtkSpindriftPairFilter() = default;
  ~vtkSpindriftPairFilter() override = default;

  spindrift::filters::Forecast MakeForecast(
    const spindrift::filters::ParticleSet& particles) override;
  spindrift::filters::SearchSetup GetPairSetup(const spindrift::filters::ParticleSet& particles);
  spindrift::filters::SearchSetup GetPairSetup(
    const spindrift::filters::ParticleSet& particles, spindrift::filters::Description& description);

private:
  spindrift::filters::SearchSetup GetTypePairSetup(
    const spindrift::filters::ParticleSet& particles);

  int Criterion = RADIUS;
  double Radius = 0;
  double Skin = 0;
  std::vector<double> TypeCutoffs;

  /// The listed types that need no warning, for as long as the pipeline stays as it was at that
  /// time.
  std::set<int> SettledTypes;
  vtkMTimeType SettledAt = 0;
};

#endif

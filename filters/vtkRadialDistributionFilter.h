/**
 * @class   vtkRadialDistributionFilter
 * @brief   compute the radial distribution function g(r)
 *
 * The output is a table with a row for each bin from 0 to Radius. r is the bin's centre, and Count
 * is the number of ordered pairs of a query and a source in the bin. g is Count divided by the
 * count that evenly spread points would give. Coordination is a query's mean number of neighbors up
 * to the bin's end. Under MPI the first rank has the rows.
 */

#ifndef vtkRadialDistributionFilter_h
#define vtkRadialDistributionFilter_h

#include "vtkSpindriftRadiusFilter.h"

class vtkTable;

namespace spindrift
{
struct CloudSummary;
struct FilledRegion;
} // namespace spindrift

class SPINDRIFTFILTERS_EXPORT vtkRadialDistributionFilter : public vtkSpindriftRadiusFilter
{
public:
  static vtkRadialDistributionFilter* New();
  vtkTypeMacro(vtkRadialDistributionFilter, vtkSpindriftRadiusFilter);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  ///@{
  /**
   * The number of equal bins from 0 to Radius, from 1 to a million. The default is 100.
   */
  vtkSetMacro(NumberOfBins, int);
  vtkGetMacro(NumberOfBins, int);
  ///@}

  ///@{
  /**
   * The volume that the points fill, or their area in a flat cloud. 0, the default, takes the
   * volume of the periodic box, with the points' bounds along any axis that is not periodic.
   */
  vtkSetMacro(Volume, double);
  vtkGetMacro(Volume, double);
  ///@}

  ///@{
  /**
   * 1, 2 or 3. With 0, the default, the filter detects whether the cloud lies in a plane or on a
   * line.
   */
  vtkSetMacro(Dimension, int);
  vtkGetMacro(Dimension, int);
  ///@}

  ///@{
  /**
   * Whether to average over all of the input's time steps. Off by default. Count is then the sum
   * over the steps, and an automatic Radius or Dimension is that of the first step with points.
   */
  vtkSetMacro(AllTimeSteps, bool);
  vtkGetMacro(AllTimeSteps, bool);
  vtkBooleanMacro(AllTimeSteps, bool);
  ///@}

  vtkTable* GetOutput();

  vtkRadialDistributionFilter(const vtkRadialDistributionFilter&) = delete;
  void operator=(const vtkRadialDistributionFilter&) = delete;

protected:
  vtkRadialDistributionFilter() = default;
  ~vtkRadialDistributionFilter() override = default;

  int FillOutputPortInformation(int port, vtkInformation* info) override;
  int RequestData(vtkInformation* request, vtkInformationVector** inputVector,
    vtkInformationVector* outputVector) override;
  bool PassesInput() const override { return false; }
  bool RunsOverTime() const override { return this->AllTimeSteps; }
  spindrift::filters::Forecast MakeForecast(
    const spindrift::filters::ParticleSet& particles) override;
  spindrift::filters::SearchSetup GetSetup(
    const spindrift::filters::ParticleSet& particles) override;
  void Execute(
    const spindrift::filters::ParticleSet& particles, vtkInformationVector* outputVector) override;

private:
  struct Totals;

  void AddStep(const spindrift::filters::ParticleSet& particles, Totals& totals);
  void Tabulate(const Totals& totals, vtkTable* table);

  /**
   * Applies Dimension to the summary, and notes the automatic values.
   */
  spindrift::FilledRegion GetRegion(spindrift::CloudSummary& cloud);

  bool AllTimeSteps = false;
  int NumberOfBins = 100;
  double Volume = 0;
  int Dimension = 0;
};

#endif

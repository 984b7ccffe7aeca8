/**
 * @class   vtkWaterGaugesFilter
 * @brief   measure water heights and probe values over time
 *
 * Output 0 is a table. For each height gauge, H1, H2, ... is the length of its line that is under
 * water, and Level1, Level2, ... is the elevation of the water's top. For each probe and each of
 * PointArrays, "Probe1 NAME", ... is the kernel-weighted mean, or 0 while the probe is dry.
 * Output 1 has the gauges to draw, and output 2 their names, as lines.
 *
 * The points of the optional inputs 1 and 2 are further height gauges and further probes.
 */

#ifndef vtkWaterGaugesFilter_h
#define vtkWaterGaugesFilter_h

#include "vtkSpindriftWaterFilter.h"

class SPINDRIFTFILTERS_EXPORT vtkWaterGaugesFilter : public vtkSpindriftWaterFilter
{
public:
  static vtkWaterGaugesFilter* New();
  vtkTypeMacro(vtkWaterGaugesFilter, vtkSpindriftWaterFilter);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  ///@{
  /**
   * x, y and z of each height gauge in turn. A gauge is the whole line through its point along Up.
   */
  void SetHeightGauges(const std::vector<double>& coordinates);
  std::vector<double> GetHeightGauges() const { return this->HeightGauges; }
  void AppendToHeightGauges(double coordinate);
  void ClearHeightGauges();
  ///@}

  ///@{
  /**
   * x, y and z of each probe in turn.
   */
  void SetProbes(const std::vector<double>& coordinates);
  std::vector<double> GetProbes() const { return this->Probes; }
  void AppendToProbes(double coordinate);
  void ClearProbes();
  ///@}

  ///@{
  /**
   * The names of the first height gauges and probes, in order. A name is drawn, and follows the
   * names of its columns, as in "Level1 (crest)". An empty name is none.
   */
  void AddGaugeName(const char* name);
  void ClearGaugeNames();
  void AddProbeName(const char* name);
  void ClearProbeNames();
  ///@}

  void SetGaugePointsConnection(vtkAlgorithmOutput* points) { this->SetInputConnection(1, points); }
  void SetProbePointsConnection(vtkAlgorithmOutput* points) { this->SetInputConnection(2, points); }

  ///@{
  /**
   * The direction of the height gauges. The default, 0, 0, 0, is z, or y for a run in the x-y
   * plane.
   */
  vtkSetVector3Macro(Up, double);
  vtkGetVector3Macro(Up, double);
  ///@}

  ///@{
  /**
   * The level is where the fill, the sum of V W, falls through this value. 0, the default, is 0.5
   * in 3-D and 0.4 in 2-D, as in DualSPHysics's MeasureTool.
   */
  vtkSetMacro(LevelFill, double);
  vtkGetMacro(LevelFill, double);
  ///@}

  ///@{
  /**
   * A probe is dry below this fill. The default is 0.5. A probe on a wall needs about half of that.
   */
  vtkSetMacro(MinimumFill, double);
  vtkGetMacro(MinimumFill, double);
  ///@}

  vtkWaterGaugesFilter(const vtkWaterGaugesFilter&) = delete;
  void operator=(const vtkWaterGaugesFilter&) = delete;

protected:
  vtkWaterGaugesFilter();
  ~vtkWaterGaugesFilter() override;

  void Begin() override;
  void Measure(const spindrift::filters::ParticleSet& particles,
    spindrift::filters::WaterStep& step, spindrift::filters::TimeTable& table) override;
  void Finish(spindrift::filters::TimeTable& table, vtkInformationVector* outputVector) override;

private:
  struct Record;

  void ReadPlaces();
  void MeasureHeights(spindrift::filters::WaterStep& step, spindrift::filters::TimeTable& table);
  void MeasureProbes(const spindrift::filters::ParticleSet& particles,
    spindrift::filters::WaterStep& step, spindrift::filters::TimeTable& table);
  void WarnOfEdges();
  void Draw(vtkInformationVector* outputVector);

  std::vector<double> HeightGauges;
  std::vector<double> Probes;
  std::vector<std::string> GaugeNames;
  std::vector<std::string> ProbeNames;
  double Up[3] = { 0, 0, 0 };
  double LevelFill = 0;
  double MinimumFill = 0.5;
  std::unique_ptr<Record> Seen;
};

#endif

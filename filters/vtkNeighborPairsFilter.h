/**
 * @class   vtkNeighborPairsFilter
 * @brief   find every pair of points within a radius, or of spheres in contact
 *
 * Points i and j are neighbors when (dx*dx + dy*dy) + dz*dz <= r*r in double precision.
 *
 * Output 0 is the input with the point array NeighborCount. Output 1 is polydata with one line per
 * pair, and the cell arrays PairIds, Distance, Overlap (under CONTACT), CrossesBoundary (with a
 * periodic axis) and Shift (in a tilted or short box).
 *
 * @sa vtkSpindriftPairFilter, vtkSPHDensityFilter
 */

#ifndef vtkNeighborPairsFilter_h
#define vtkNeighborPairsFilter_h

#include "vtkSpindriftPairFilter.h"

class vtkPolyData;

class SPINDRIFTFILTERS_EXPORT vtkNeighborPairsFilter : public vtkSpindriftPairFilter
{
public:
  static vtkNeighborPairsFilter* New();
  vtkTypeMacro(vtkNeighborPairsFilter, vtkSpindriftPairFilter);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  ///@{
  /**
   * Whether output 1 is filled. On by default.
   */
  vtkSetMacro(GeneratePairs, bool);
  vtkGetMacro(GeneratePairs, bool);
  vtkBooleanMacro(GeneratePairs, bool);
  ///@}

  ///@{
  /**
   * Whether the lines get Distance. On by default.
   */
  vtkSetMacro(ComputeDistances, bool);
  vtkGetMacro(ComputeDistances, bool);
  vtkBooleanMacro(ComputeDistances, bool);
  ///@}

  ///@{
  /**
   * Whether output 0 gets the neighbor table, as the field array NeighborIds. A point's neighbors
   * are the NeighborCount entries that start at its NeighborOffset. Off by default.
   */
  vtkSetMacro(GenerateNeighborTable, bool);
  vtkGetMacro(GenerateNeighborTable, bool);
  vtkBooleanMacro(GenerateNeighborTable, bool);
  ///@}

  ///@{
  /**
   * Whether each block of a composite dataset gets only its own rows of NeighborIds, with offsets
   * that start at 0. Off by default: all blocks share the whole array, and a saved file repeats it
   * for each block.
   */
  vtkSetMacro(SplitTableByBlock, bool);
  vtkGetMacro(SplitTableByBlock, bool);
  vtkBooleanMacro(SplitTableByBlock, bool);
  ///@}

  ///@{
  /**
   * The most memory, in GiB, that the pairs and the table may take. An update that needs more than
   * this, or more than is free, fails before allocating. 0, the default, sets no limit of its own.
   */
  vtkSetMacro(MemoryLimit, double);
  vtkGetMacro(MemoryLimit, double);
  ///@}

  /**
   * Output 1.
   */
  vtkPolyData* GetPairsOutput();

  vtkNeighborPairsFilter(const vtkNeighborPairsFilter&) = delete;
  void operator=(const vtkNeighborPairsFilter&) = delete;

protected:
  vtkNeighborPairsFilter();
  ~vtkNeighborPairsFilter() override = default;

  int FillOutputPortInformation(int port, vtkInformation* info) override;
  bool TakesEveryImage() const override;
  void Execute(
    const spindrift::filters::ParticleSet& particles, vtkInformationVector* outputVector) override;
  spindrift::filters::Forecast MakeForecast(
    const spindrift::filters::ParticleSet& particles) override;

private:
  void WarnOfRepeatedTable(const spindrift::filters::ParticleSet& particles, vtkDataArray* ids);
  void CheckMemoryLimit() const;
  double GetAllowedGiB() const;
  void CheckMemoryFromSample(const spindrift::filters::ParticleSet& particles,
    const spindrift::SearchParameters& parameters);
  void CheckMemory(const std::string& pairs, std::size_t bytes) const;

  bool GeneratePairs = true;
  bool ComputeDistances = true;
  bool GenerateNeighborTable = false;
  bool SplitTableByBlock = false;
  double MemoryLimit = 0;
};

#endif

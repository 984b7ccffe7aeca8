/**
 * @class   vtkNeighborPairsFilter
 * @brief   find every pair of points within a radius, or of spheres in contact
 *
 * Points i and j are neighbors when (dx*dx + dy*dy) + dz*dz <= r*r in double precision.
 *
 * Output 0 is the input with the point array NeighborCount. Output 1 is polydata with one line per
 * pair, and the cell arrays PairIds, Distance, Overlap (under CONTACT) and CrossesBoundary (with a
 * periodic axis).
 *
 * @sa vtkSpindriftFilter, vtkSPHDensityFilter
 */

#ifndef vtkNeighborPairsFilter_h
#define vtkNeighborPairsFilter_h

#include "vtkSpindriftFilter.h"

class vtkPolyData;

class SPINDRIFTFILTERS_EXPORT vtkNeighborPairsFilter : public vtkSpindriftFilter
{
public:
  static vtkNeighborPairsFilter* New();
  vtkTypeMacro(vtkNeighborPairsFilter, vtkSpindriftFilter);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  enum Criteria
  {
    RADIUS = 0,
    CONTACT = 1
  };

  ///@{
  /**
   * Under RADIUS, the default, r is Radius. Under CONTACT it is (ri + rj) + Skin.
   */
  vtkSetMacro(Criterion, int);
  vtkGetMacro(Criterion, int);
  ///@}

  ///@{
  /**
   * 0, the default, is the radius that a source left in the field data, or else an estimate for
   * about 50 neighbors (20 in a flat cloud).
   */
  vtkSetMacro(Radius, double);
  vtkGetMacro(Radius, double);
  ///@}

  ///@{
  /**
   * The point array of radii that CONTACT needs. It is input array 0.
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
   * Whether output 0 gets the field array NeighborIds, in which a point's NeighborCount neighbors
   * begin at its NeighborOffset. Off by default.
   */
  vtkSetMacro(GenerateNeighborTable, bool);
  vtkGetMacro(GenerateNeighborTable, bool);
  vtkBooleanMacro(GenerateNeighborTable, bool);
  ///@}

  ///@{
  /**
   * The most that the pairs and the table may take, in GiB. More is refused before it is allocated,
   * as is more than the machine has free. 0, the default, sets no further limit.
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
  void Execute(
    const spindrift::filters::ParticleSet& particles, vtkInformationVector* outputVector) override;

private:
  void CheckProperties();
  void CheckMemory(vtkIdType pairs, std::size_t bytes) const;

  int Criterion = RADIUS;
  double Radius = 0;
  double Skin = 0;
  bool GeneratePairs = true;
  bool ComputeDistances = true;
  bool GenerateNeighborTable = false;
  double MemoryLimit = 0;
};

#endif

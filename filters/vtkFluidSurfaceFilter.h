/**
 * @class   vtkFluidSurfaceFilter
 * @brief   wrap a fluid's particles in a closed mesh
 *
 * The surface is where the sum of particle volume times kernel, which is about 1 within the fluid,
 * falls to IsoValue. The output is polydata: triangles that face outward, with every edge shared by
 * two, or closed lines for particles in a plane. It has the point array Normals, and the particles'
 * arrays. In a periodic box the mesh is closed at the faces. The field array SpindriftCellSize
 * records the cell size used.
 *
 * @sa vtkSpindriftFieldFilter, vtkFreeSurfaceFilter
 */

#ifndef vtkFluidSurfaceFilter_h
#define vtkFluidSurfaceFilter_h

#include "vtkSpindriftFieldFilter.h"

class SPINDRIFTFILTERS_EXPORT vtkFluidSurfaceFilter : public vtkSpindriftFieldFilter
{
public:
  static vtkFluidSurfaceFilter* New();
  vtkTypeMacro(vtkFluidSurfaceFilter, vtkSpindriftFieldFilter);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  ///@{
  /**
   * The edge length of the cubes that are cut into triangles: from 1/32 of the support radius to
   * twice that radius. 0, the default, is a quarter of the support radius.
   */
  vtkSetMacro(CellSize, double);
  vtkGetMacro(CellSize, double);
  ///@}

  ///@{
  /**
   * The level at which the surface is drawn. The default, 0.6, preserves the fluid's volume when
   * the densities come from SPH summation rather than from DensityArray.
   */
  vtkSetMacro(IsoValue, double);
  vtkGetMacro(IsoValue, double);
  ///@}

  ///@{
  /**
   * Rounds of smoothing (Taubin 1995): from 0, the default, to 100. Small drops shrink.
   */
  vtkSetMacro(SmoothingIterations, int);
  vtkGetMacro(SmoothingIterations, int);
  ///@}

  ///@{
  /**
   * Whether to carry the point arrays onto the mesh. On by default.
   */
  vtkSetMacro(InterpolateArrays, bool);
  vtkGetMacro(InterpolateArrays, bool);
  vtkBooleanMacro(InterpolateArrays, bool);
  ///@}

  vtkFluidSurfaceFilter(const vtkFluidSurfaceFilter&) = delete;
  void operator=(const vtkFluidSurfaceFilter&) = delete;

protected:
  vtkFluidSurfaceFilter() = default;
  ~vtkFluidSurfaceFilter() override = default;

  int FillOutputPortInformation(int port, vtkInformation* info) override;
  spindrift::filters::TypeSelection GetTypeSelection() override;

  /**
   * The default IsoValue is that for summed densities. With a solver's densities, spray and thin
   * sheets would reach no usual IsoValue, and vanish.
   */
  bool TakesDescribedDensities() const override { return false; }

  /**
   * A periodic axis must hold two support radii, plus one brick (the group of mesh cells that is
   * sampled together) at the smallest cell size.
   */
  double GetRadiiInBox() const override { return 2.17; }

  spindrift::filters::Forecast MakeForecast(
    const spindrift::filters::ParticleSet& particles) override;
  void Execute(
    const spindrift::filters::ParticleSet& particles, vtkInformationVector* outputVector) override;

private:
  double CellSize = 0;
  double IsoValue = 0.6;
  int SmoothingIterations = 0;
  bool InterpolateArrays = true;
};

#endif

/**
 * @class   vtkFluidSurfaceFilter
 * @brief   wrap a fluid's particles in a closed mesh
 *
 * The surface is where the sum of V W, which is about 1 within the fluid, falls to IsoValue. The
 * output is polydata: triangles that face outward, with every edge shared by two, or closed lines
 * for particles in a plane. It has the point array Normals, and the particles'
 * arrays. In a periodic box the mesh is closed at the faces. The field array SpindriftCellSize
 * records the size used.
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
   * The edge of the cubes that are cut into triangles: from 1/32 of the support radius to twice it.
   * 0, the default, is a quarter of it.
   */
  vtkSetMacro(CellSize, double);
  vtkGetMacro(CellSize, double);
  ///@}

  ///@{
  /**
   * The default, 0.6, keeps the volume of a fluid whose densities are summed.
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
   * A brick of the finest cells must fit beside two supports.
   */
  double GetRadiiInBox() const override { return 2.17; }

  void Execute(
    const spindrift::filters::ParticleSet& particles, vtkInformationVector* outputVector) override;

private:
  double CellSize = 0;
  double IsoValue = 0.6;
  int SmoothingIterations = 0;
  bool InterpolateArrays = true;
};

#endif

/**
 * @class   vtkSPHProjectionFilter
 * @brief   spread the particles' masses over a picture or a volume, without losing any
 *
 * The output is a vtkImageData, which lies among the particles unless its Direction is oblique. A
 * picture has the cell array ColumnDensity, and a volume has Density. Each kernel is integrated
 * over the cells, so the mass is kept at any resolution. Under MPI each rank gets a slab of the
 * grid.
 *
 * @sa vtkSpindriftSPHFilter
 */

#ifndef vtkSPHProjectionFilter_h
#define vtkSPHProjectionFilter_h

#include "vtkSpindriftSPHFilter.h"

class vtkImageData;

namespace spindrift
{
class Projection;
struct ProjectionParameters;
} // namespace spindrift

class SPINDRIFTFILTERS_EXPORT vtkSPHProjectionFilter : public vtkSpindriftSPHFilter
{
public:
  static vtkSPHProjectionFilter* New();
  vtkTypeMacro(vtkSPHProjectionFilter, vtkSpindriftSPHFilter);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  enum Grids
  {
    PICTURE = 0,
    VOLUME = 1
  };

  ///@{
  /**
   * Whether to make a PICTURE, the default, or a VOLUME along the coordinate axes.
   */
  vtkSetMacro(Grid, int);
  vtkGetMacro(Grid, int);
  ///@}

  ///@{
  /**
   * A picture's line of sight. The default, 0, looks across a cloud that is flat in x or y, and
   * otherwise along z.
   */
  vtkSetVector3Macro(Direction, double);
  vtkGetVector3Macro(Direction, double);
  ///@}

  ///@{
  /**
   * The number of cells: one number for all axes of the grid, or one for each. The default, an
   * empty list, gives 512 for a picture and 128 for a volume.
   */
  void SetResolution(int cells) { this->SetResolution(std::vector<int>{ cells }); }
  void SetResolution(const std::vector<int>& cells);
  std::vector<int> GetResolution() const { return this->Resolution; }
  void AppendToResolution(int cells);
  void ClearResolution() { this->SetResolution(std::vector<int>()); }
  ///@}

  ///@{
  /**
   * The box that the grid covers: xmin, xmax, ymin, ymax, zmin, zmax. A picture takes only the
   * particles whose centres lie within the box's depth. With all 0, the default, the grid holds all
   * of the mass.
   */
  vtkSetVector6Macro(Region, double);
  vtkGetVector6Macro(Region, double);
  ///@}

  ///@{
  /**
   * The point arrays whose mass-weighted means become cell arrays. By default there are none.
   */
  void AddPointArray(const char* name);
  void ClearPointArrays();
  const std::vector<std::string>& GetPointArrays() const { return this->PointArrays; }
  ///@}

  vtkImageData* GetOutput();

  vtkSPHProjectionFilter(const vtkSPHProjectionFilter&) = delete;
  void operator=(const vtkSPHProjectionFilter&) = delete;

protected:
  vtkSPHProjectionFilter() = default;
  ~vtkSPHProjectionFilter() override = default;

  bool PassesInput() const override { return false; }
  bool TakesEveryImage() const override { return true; }
  spindrift::filters::MassUse GetMassUse() override;
  spindrift::filters::TypeSelection GetTypeSelection() override;

  int FillOutputPortInformation(int port, vtkInformation* info) override;
  int RequestInformation(vtkInformation* request, vtkInformationVector** inputVector,
    vtkInformationVector* outputVector) override;
  int RequestUpdateExtent(vtkInformation* request, vtkInformationVector** inputVector,
    vtkInformationVector* outputVector) override;
  void Execute(
    const spindrift::filters::ParticleSet& particles, vtkInformationVector* outputVector) override;
  spindrift::filters::Forecast MakeForecast(
    const spindrift::filters::ParticleSet& particles) override;

private:
  /**
   * The number of cells along each axis of the grid. Throws if Grid or Resolution is bad.
   */
  std::vector<int> GetCells() const;

  spindrift::ProjectionParameters GetParameters(const spindrift::filters::SPHSetup& setup) const;

  /**
   * Records and notes what was used, and warns of a grid that is likely to mislead.
   */
  void ReportProjection(const spindrift::filters::ParticleSet& particles,
    const spindrift::Projection& projection, bool hasMass, vtkImageData* output);

  int Grid = PICTURE;
  double Direction[3] = { 0, 0, 0 };
  std::vector<int> Resolution;
  double Region[6] = { 0, 0, 0, 0, 0, 0 };
  std::vector<std::string> PointArrays;
};

#endif

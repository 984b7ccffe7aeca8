// Turns a Projection into image data. Under MPI each rank projects its own particles, and ends with
// the sums of all ranks in one slab of the grid.
#pragma once

#include "filters/data/arrays.h"
#include "filters/parallel/communicator.h"
#include "spindrift/projection.h"

class vtkImageData;

namespace spindrift::filters
{

/// The extent of the points of a grid with these numbers of cells.
std::array<int, 6> extentOfCells(const std::vector<int>& cells);

/// The constructor and addMean() are collective.
class ProjectionImage
{
public:
  /// Gives `image` its geometry, and finds the masses. `cells` is the projection's resolution.
  ProjectionImage(const Communicator& comm, Projection& projection, const std::vector<int>& cells,
    vtkImageData* image);

  /// The host memory for a grid with this many components in all its arrays.
  static double bytesFor(const std::vector<int>& cells, int components);

  /// The mass per area or volume, as the active scalars.
  void addDensity(const char* name, int vtkType) const;

  /// The mass-weighted mean of a field, which is NaN in the cells without mass. beforeComponent()
  /// is called before each component is projected.
  void addMean(vtkDataArray* field, const std::string& name, const std::string& label, int vtkType,
    const std::function<void()>& beforeComponent) const;

  bool hasMass() const { return largestMass_ > 0; }

private:
  /// Has project() fill a grid, and returns the sum of all ranks' grids in this rank's slab.
  DataArray summed(const std::function<void(const Span<double>&)>& project) const;

  const Communicator& comm_;
  Projection& projection_;
  vtkImageData* image_;
  /// The number of cells in each rank's slab.
  Counts slabs_;
  DataArray masses_;
  /// Over all ranks.
  double largestMass_ = 0;
};

} // namespace spindrift::filters

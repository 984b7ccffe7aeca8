#include "filters/data/implicit_points.h"

#include <vtkDataSet.h>

namespace spindrift::filters
{

DataArray implicitPointsOf(vtkDataSet* data)
{
  DataArray coordinates = newArray(VTK_DOUBLE, nullptr, data->GetNumberOfPoints(), 3);
  double* values = spanOf<double>(coordinates).data;
  for (vtkIdType id = 0; id < coordinates->GetNumberOfTuples(); ++id)
  {
    checkAbort(id);
    data->GetPoint(id, values + 3 * id);
  }
  return coordinates;
}

} // namespace spindrift::filters

// Takes the place of the sources that filters/Sources.cmake lists as native.
#include "filters/data/implicit_points.h"
#include "filters/data/quick_ranges.h"
#include "filters/parallel/executive.h"
#include "filters/update/consumers.h"
#include "spindrift/require.h"

namespace spindrift::filters
{

DataArray implicitPointsOf(vtkDataSet* data)
{
  vtkDataArray* coordinates = portable::callPlugin("implicit_points", data);
  return converted(coordinates, VTK_DOUBLE);
}

// Python can derive from neither an array nor an executive.

vtkSmartPointer<vtkDataArray> newArrayWithQuickRanges(int vtkType)
{
  return vtk::TakeSmartPointer(vtkDataArray::CreateDataArray(vtkType));
}

vtkSmartPointer<vtkExecutive> collectiveInPlaceOf(vtkExecutive* offered)
{
  return offered;
}

bool failQuietly(vtkAlgorithm* /*algorithm*/)
{
  return false;
}

void checkRanks()
{
  std::array<double, 2> ranks{};
  portable::callPlugin("ranks").copyTo(ranks.data());
  const auto [own, count] = ranks;
  if (own > 0)
  {
    // The first rank reports the error for all.
    throw Aborted();
  }
  if (count > 1)
  {
    throw Error(text("The portable plugin runs on one rank, and this ParaView has ", count,
      ". Use Spindrift's native plugin."));
  }
}

// Python can count an output's consumers, but cannot reach them.

bool seesDownstream()
{
  return false;
}

std::set<vtkExecutive*> downstreamOf(vtkAlgorithm* /*algorithm*/)
{
  return {};
}

bool hasSent(vtkExecutive* /*executive*/, vtkInformation* /*requestForData*/)
{
  return false;
}

bool isLooping(vtkExecutive* /*executive*/)
{
  return false;
}

} // namespace spindrift::filters

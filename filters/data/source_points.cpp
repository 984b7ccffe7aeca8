#include "filters/data/source_points.h"

#include <vtkDataArray.h>
#include <vtkPointSet.h>
#include <vtkPoints.h>

#include <algorithm>
#include <array>
#include <atomic>

namespace spindrift::filters
{
namespace
{

/// A ring buffer of the points' modification times. These identify them, since no two VTK objects
/// ever share one.
std::array<std::atomic<vtkMTimeType>, 64> vouched{};
std::atomic<std::size_t> vouchedCount{ 0 };

} // namespace

void vouchForPoints(vtkPointSet* data)
{
  vouched[vouchedCount++ % vouched.size()] = data->GetPoints()->GetMTime();
}

bool hasVouchedPoints(vtkDataSet* data)
{
  auto* pointSet = vtkPointSet::SafeDownCast(data);
  return pointSet != nullptr && pointSet->GetPoints() != nullptr &&
    std::find(vouched.begin(), vouched.end(), pointSet->GetPoints()->GetMTime()) != vouched.end();
}

} // namespace spindrift::filters

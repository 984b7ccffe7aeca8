// One of each filter, for tests and benchmarks that treat them alike.
#pragma once

#include "testing/support/vtk_clouds.h"

#include <vtkBondOrderFilter.h>
#include <vtkCompositeDataSet.h>
#include <vtkFluidSurfaceFilter.h>
#include <vtkFreeSurfaceFilter.h>
#include <vtkLocalShapeFilter.h>
#include <vtkNeighborPairsFilter.h>
#include <vtkParticleClustersFilter.h>
#include <vtkRadialDistributionFilter.h>
#include <vtkSPHDensityFilter.h>
#include <vtkSPHGradientFilter.h>
#include <vtkSPHProjectionFilter.h>
#include <vtkSPHResampleFilter.h>
#include <vtkTable.h>

namespace spindrift::test
{

/// The points as polydata, with a random point array "value".
inline vtkSmartPointer<vtkPolyData> withValues(const std::vector<Point>& points)
{
  auto cloud = polyDataOf(points, VTK_FLOAT);
  addArray(cloud->GetPointData(), "value", Random(1).logUniforms(points.size(), 1, 2), VTK_FLOAT);
  return cloud;
}

/// A jittered ball of spacing 1.
inline vtkSmartPointer<vtkPolyData> ballWithValues(int radius)
{
  return withValues(ball(radius, 0.2));
}

/// The filters with nearly all properties at their defaults, including the automatic radius.
/// `input` needs the array that withValues() adds.
inline std::vector<vtkSmartPointer<vtkSpindriftFilter>> allFilters(
  vtkDataSet* input, Backend backend)
{
  vtkNew<vtkNeighborPairsFilter> pairs;
  pairs->GenerateNeighborTableOn();
  vtkNew<vtkSPHDensityFilter> adaptive;
  adaptive->SetTargetNeighbors(30);
  vtkNew<vtkSPHGradientFilter> gradient;
  gradient->SetScalarArray("value");
  vtkNew<vtkSPHResampleFilter> resample;
  resample->SetTargetData(input);
  vtkNew<vtkRadialDistributionFilter> distribution;
  // Without a volume, the filter would warn that a small cloud has many points near its boundary.
  distribution->SetVolume(1);
  vtkNew<vtkBondOrderFilter> order;
  order->ComputeAveragedOn();
  vtkNew<vtkSPHProjectionFilter> projection;
  projection->SetResolution(128);
  std::vector<vtkSmartPointer<vtkSpindriftFilter>> filters{ pairs.Get(),
    vtkSmartPointer<vtkSPHDensityFilter>::New(), adaptive.Get(), gradient.Get(), resample.Get(),
    vtkSmartPointer<vtkFreeSurfaceFilter>::New(), vtkSmartPointer<vtkParticleClustersFilter>::New(),
    vtkSmartPointer<vtkFluidSurfaceFilter>::New(), vtkSmartPointer<vtkLocalShapeFilter>::New(),
    distribution.Get(), order.Get(), projection.Get() };
  for (const auto& filter : filters)
  {
    filter->SetInputData(input);
    filter->SetBackend(static_cast<int>(backend));
  }
  return filters;
}

/// The bytes of the first output's point arrays, or of its columns, or of a projection's cells.
inline std::string pointBytesOf(vtkAlgorithm* filter)
{
  const int kind =
    filter->IsA("vtkSPHProjectionFilter") != 0 ? vtkDataObject::CELL : vtkDataObject::POINT;
  std::string bytes;
  for (vtkDataObject* block :
    vtkCompositeDataSet::GetDataSets<vtkDataObject>(filter->GetOutputDataObject(0)))
  {
    vtkFieldData* arrays =
      block->GetAttributesAsFieldData(block->IsA("vtkTable") != 0 ? vtkDataObject::ROW : kind);
    for (int index = 0; index < arrays->GetNumberOfArrays(); ++index)
    {
      vtkDataArray* array = arrays->GetArray(index);
      bytes.append(static_cast<const char*>(array->GetVoidPointer(0)),
        array->GetNumberOfValues() * array->GetDataTypeSize());
    }
  }
  return bytes;
}

} // namespace spindrift::test

#include "vtkFluidSurfaceFilter.h"

#include "engine/host/memory.h"
#include "filters/data/field_data.h"
#include "filters/data/particle_types.h"
#include "filters/outputs/surface_mesh.h"
#include "filters/parallel/mesh_share.h"
#include "filters/parallel/rank_fields.h"
#include "filters/update/automatic_values.h"
#include "filters/update/forecast.h"
#include "spindrift/detail/text.h"

#include <vtkInformation.h>
#include <vtkObjectFactory.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>

#include <algorithm>
#include <utility>

using namespace spindrift::filters;
using spindrift::Backend;
using spindrift::MeshParameters;
using spindrift::text;

namespace
{

/// Builds the mesh. Under MPI, returns only this rank's share of the cells.
SurfaceMesh meshOf(RankSearch& search, const FieldSetup& setup, MeshParameters parameters)
{
  const Communicator& comm = search.comm();
  parameters.whole = search.summary();
  const auto build = [&]
  {
    search.engine().setFields(setup.parameters());
    return SurfaceMesh(search.engine(), parameters, comm.isSerial() ? setup.pointType : VTK_DOUBLE);
  };
  SurfaceMesh mesh = build();
  if (comm.isSerial())
  {
    return mesh;
  }
  // If any rank used the CPU, all must: the back ends round differently, which would open cracks.
  const bool usedGpu = search.engine().backend() == Backend::GPU;
  if (comm.any(!usedGpu && search.size() > 0) && usedGpu)
  {
    search.moveToCpu();
    mesh = build();
  }
  mesh.crop(MeshShare(parameters, search.summary()).owners(search), comm.rank(), setup.pointType);
  return mesh;
}

/// Sets the fields to NaN at the points where their weight, the last array, is 0. Returns the
/// number of such points.
std::int64_t markUnreached(const std::vector<DataArray>& arrays)
{
  const spindrift::RealReader weights = spindrift::readerOf(realInput(arrays.back()));
  std::int64_t count = 0;
  for (vtkIdType point = 0, size = arrays.back()->GetNumberOfTuples(); point < size; ++point)
  {
    if (weights[point] > 0)
    {
      continue;
    }
    ++count;
    for (const DataArray& array : arrays)
    {
      array->SetTuple(
        point, std::vector<double>(array->GetNumberOfComponents(), spindrift::kNaN).data());
    }
  }
  return count;
}

} // namespace

vtkStandardNewMacro(vtkFluidSurfaceFilter);

void vtkFluidSurfaceFilter::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "CellSize: " << this->CellSize << "\n"
     << indent << "IsoValue: " << this->IsoValue << "\n"
     << indent << "SmoothingIterations: " << this->SmoothingIterations << "\n"
     << indent << "InterpolateArrays: " << this->InterpolateArrays << "\n";
}

int vtkFluidSurfaceFilter::FillOutputPortInformation(int /*port*/, vtkInformation* info)
{
  info->Set(vtkDataObject::DATA_TYPE_NAME(), "vtkPolyData");
  return 1;
}

TypeSelection vtkFluidSurfaceFilter::GetTypeSelection()
{
  TypeSelection selection = this->Superclass::GetTypeSelection();
  selection.needsBoth = true;
  return selection;
}

Forecast vtkFluidSurfaceFilter::MakeForecast(const ParticleSet& particles)
{
  const Forecast forecast = this->Superclass::MakeForecast(particles);
  if (this->CellSize == 0)
  {
    this->GetNotes().note("CellSize", "H/4", Origin::Default);
  }
  return forecast;
}

void vtkFluidSurfaceFilter::Execute(
  const ParticleSet& particles, vtkInformationVector* outputVector)
{
  const Communicator& comm = particles.comm();
  FieldSetup asInput = this->GetFieldSetup(particles, this->InterpolateArrays);
  const int mostDimensions = std::exchange(asInput.sph.search.mostDimensions, 3);
  const MeshParameters parameters{ this->CellSize, this->IsoValue, this->SmoothingIterations,
    this->GetFreeMemoryGiB() * spindrift::kBytesPerGiB };
  RankSearch search(particles, asInput.sph.search, this->GetExecution(),
    RankSearch::Halo::OnlySources,
    [&](const spindrift::CloudSummary& cloud) { return MeshShare(parameters, cloud).haloWidth(); });
  // An empty cloud, or one with a single position, also counts as 3-D, but needs no warning.
  if (const spindrift::CloudSummary cloud = search.summary();
      cloud.dimension > mostDimensions && spindrift::Bounds::from(cloud.bounds).largestExtent() > 0)
  {
    this->Warn("The particles are of runs in 2-D, but not all in one plane, so they are wrapped as "
               "thin slabs. For outlines, take one run at a time, as with Extract Block.");
  }

  const double meshBuilt = asInput.fields.empty() ? 1 : 0.8;
  this->SetStage(0, meshBuilt);
  const FieldSetup setup = fieldsForRank(search, asInput);
  const SurfaceMesh mesh = meshOf(search, setup, parameters);
  vtkNew<vtkPolyData> surface;
  if (!setup.fields.empty())
  {
    this->SetStage(meshBuilt, 1);
    const auto arrays = setup.resample(search.engine(), realInput(mesh.points()), true);
    if (const std::int64_t count = comm.total(markUnreached(arrays)); count > 0)
    {
      this->Warn(text("Points of the mesh beyond every particle's support: ", count,
        ". Their arrays are NaN. Use a smaller CellSize or a higher IsoValue."));
    }
    for (std::size_t field = 0; field < setup.fields.size(); ++field)
    {
      surface->GetPointData()->AddArray(arrays[field]);
    }
  }
  mesh.addTo(surface);
  passOtherArrays(particles.fieldData(), { surface->GetFieldData() });

  const ParticleSet vertices(comm, surface, vtkDataObject::GetData(outputVector));
  vertices.setActiveScalars(setup.scalars.c_str());
  const auto cellSizes = comm.each(mesh.size().cellSize);
  const double cellSize = *std::max_element(cellSizes.begin(), cellSizes.end());
  recordCellSize(vertices.fieldData(), cellSize);
  if (this->CellSize == 0)
  {
    this->GetNotes().note("CellSize", cellSize, Origin::Default);
  }
  this->ReportSPH(vertices, search);
  if (!comm.any(mesh.size().points > 0) && comm.any(particles.size() > 0))
  {
    this->Warn(text("There is no surface, since the fluid nowhere reaches the IsoValue of ",
      this->IsoValue, ". Lower that or CellSize, or check the masses."));
  }
}

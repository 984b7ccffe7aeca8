#include "vtkFluidSurfaceFilter.h"

#include "filters/field_data.h"
#include "filters/field_setup.h"
#include "filters/memory.h"
#include "filters/particle_set.h"
#include "filters/surface_mesh.h"

#include <vtkInformation.h>
#include <vtkObjectFactory.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>

using namespace spindrift::filters;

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

int vtkFluidSurfaceFilter::RequestDataObject(vtkInformation* /*request*/,
  vtkInformationVector** /*inputVector*/, vtkInformationVector* /*outputVector*/)
{
  // The executive creates the port's type.
  return 1;
}

int vtkFluidSurfaceFilter::RequestData(vtkInformation* /*request*/,
  vtkInformationVector** inputVector, vtkInformationVector* outputVector)
{
  return this->RunUpdate(outputVector,
    [&] { this->Execute(ParticleSet(vtkDataObject::GetData(inputVector[0])), outputVector); });
}

void vtkFluidSurfaceFilter::Execute(
  const ParticleSet& particles, vtkInformationVector* outputVector)
{
  const FieldSetup setup = this->GetFieldSetup(particles, this->InterpolateArrays);
  spindrift::NeighborSearch search(particles.cloud(), setup.sph.search, this->GetExecution());
  search.setFields(setup.parameters());

  const double meshBuilt = setup.fields.empty() ? 1 : 0.8;
  this->SetStage(0, meshBuilt);
  const SurfaceMesh mesh(search,
    { this->CellSize, this->IsoValue, this->SmoothingIterations, freeMemoryGiB() * kBytesPerGiB },
    setup.pointType);
  vtkNew<vtkPolyData> surface;
  if (!setup.fields.empty())
  {
    this->SetStage(meshBuilt, 1);
    const auto arrays = setup.resample(search, realInput(mesh.points()), true);
    for (std::size_t field = 0; field < setup.fields.size(); ++field)
    {
      surface->GetPointData()->AddArray(arrays[field]);
    }
  }
  mesh.addTo(surface);

  const ParticleSet vertices(surface, vtkDataObject::GetData(outputVector));
  vertices.setActiveScalars(setup.scalars.c_str());
  recordCellSize(vertices.fieldData(), mesh.size().cellSize);
  this->ReportSPH(vertices, search);
  if (mesh.size().points == 0 && particles.size() > 0)
  {
    vtkWarningMacro(<< "There is no surface, since the fluid nowhere reaches the IsoValue of "
                    << this->IsoValue << ". Lower that or CellSize, or check the masses.");
  }
}

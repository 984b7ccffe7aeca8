#include "vtkSPHProjectionFilter.h"

#include "engine/host/memory.h"
#include "filters/data/coarse_coordinates.h"
#include "filters/data/description.h"
#include "filters/data/particle_types.h"
#include "filters/data/sph_setup.h"
#include "filters/outputs/projection_image.h"
#include "filters/update/automatic_values.h"
#include "filters/update/forecast.h"
#include "filters/update/printing.h"
#include "filters/update/update.h"
#include "spindrift/require.h"

#include <vtkDataSetAttributes.h>
#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>
#include <vtkStreamingDemandDrivenPipeline.h>

using namespace spindrift::filters;
using spindrift::Projection;
using spindrift::require;
using spindrift::text;
using Pipeline = vtkStreamingDemandDrivenPipeline;

namespace
{

constexpr int kCellsAlongPicture = 512;
constexpr int kCellsAlongVolume = 128;

std::string labelOf(const std::string& name)
{
  return "PointArrays' entry \"" + name + "\"";
}

} // namespace

vtkStandardNewMacro(vtkSPHProjectionFilter);

void vtkSPHProjectionFilter::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Grid: " << this->Grid << "\n";
  printValues(os, indent, "Direction", this->Direction);
  printValues(os, indent, "Resolution", this->Resolution);
  printValues(os, indent, "Region", this->Region);
  printValues(os, indent, "PointArrays", this->PointArrays);
}

void vtkSPHProjectionFilter::SetResolution(const std::vector<int>& cells)
{
  if (cells != this->Resolution)
  {
    this->Resolution = cells;
    this->Modified();
  }
}

void vtkSPHProjectionFilter::AppendToResolution(int cells)
{
  this->Resolution.push_back(cells);
  this->Modified();
}

void vtkSPHProjectionFilter::AddPointArray(const char* name)
{
  this->PointArrays.emplace_back(name != nullptr ? name : "");
  this->Modified();
}

void vtkSPHProjectionFilter::ClearPointArrays()
{
  this->PointArrays.clear();
  this->Modified();
}

vtkImageData* vtkSPHProjectionFilter::GetOutput()
{
  return vtkImageData::SafeDownCast(this->GetOutputDataObject(0));
}

MassUse vtkSPHProjectionFilter::GetMassUse()
{
  return MassUse::Values;
}

TypeSelection vtkSPHProjectionFilter::GetTypeSelection()
{
  TypeSelection selection = this->Superclass::GetTypeSelection();
  selection.needsBoth = true;
  return selection;
}

int vtkSPHProjectionFilter::FillOutputPortInformation(int /*port*/, vtkInformation* info)
{
  info->Set(vtkDataObject::DATA_TYPE_NAME(), "vtkImageData");
  return 1;
}

int vtkSPHProjectionFilter::RequestInformation(vtkInformation* /*request*/,
  vtkInformationVector** /*inputVector*/, vtkInformationVector* outputVector)
{
  std::array<int, 6> extent{};
  try
  {
    extent = extentOfCells(this->GetCells());
  }
  catch (const spindrift::Error&)
  {
    // RequestData reports the error.
  }
  vtkInformation* output = outputVector->GetInformationObject(0);
  output->Set(Pipeline::WHOLE_EXTENT(), extent.data(), 6);
  // These would be those of an input that is an image.
  output->Remove(vtkDataObject::ORIGIN());
  output->Remove(vtkDataObject::SPACING());
  output->Remove(vtkDataObject::DIRECTION());
  return 1;
}

int vtkSPHProjectionFilter::RequestUpdateExtent(
  vtkInformation* request, vtkInformationVector** inputVector, vtkInformationVector* outputVector)
{
  // The pipeline has copied the grid's extent to the input.
  inputVector[0]->GetInformationObject(0)->Remove(Pipeline::UPDATE_EXTENT());
  return this->Superclass::RequestUpdateExtent(request, inputVector, outputVector);
}

std::vector<int> vtkSPHProjectionFilter::GetCells() const
{
  require(
    this->Grid == PICTURE || this->Grid == VOLUME, "Grid", this->Grid, "0 (Picture) or 1 (Volume)");
  const std::size_t axes = this->Grid == PICTURE ? 2 : 3;
  std::vector<int> cells = this->Resolution;
  if (cells.size() < 2)
  {
    const int automatic = this->Grid == PICTURE ? kCellsAlongPicture : kCellsAlongVolume;
    cells = std::vector<int>(axes, cells.empty() ? automatic : cells[0]);
  }
  require(cells.size() == axes, "The length of Resolution", static_cast<double>(cells.size()),
    this->Grid == PICTURE ? "1 or 2 for a Picture" : "1 or 3 for a Volume");
  Projection::checkResolution(cells);
  return cells;
}

spindrift::ProjectionParameters vtkSPHProjectionFilter::GetParameters(const SPHSetup& setup) const
{
  spindrift::ProjectionParameters parameters{ setup.search.parameters, setup.density,
    this->GetCells() };
  std::copy_n(this->Direction, 3, parameters.direction.begin());
  if (std::count(this->Region, this->Region + 6, 0.0) < 6)
  {
    std::copy_n(this->Region, 6, parameters.region.emplace().begin());
  }
  parameters.memoryLimit = this->GetFreeMemoryGiB() * spindrift::kBytesPerGiB;
  return parameters;
}

Forecast vtkSPHProjectionFilter::MakeForecast(const ParticleSet& particles)
{
  const std::vector<int> cells = this->GetCells();
  Forecast forecast = this->Superclass::MakeForecast(particles);
  forecast.timeGrowsWithNeighbors = false;
  forecast.fewestNeighbors = 0;
  forecast.bytes += ProjectionImage::bytesFor(cells, 1);
  return forecast;
}

void vtkSPHProjectionFilter::Execute(
  const ParticleSet& particles, vtkInformationVector* outputVector)
{
  const SPHSetup setup = this->GetSetup(particles);
  const spindrift::ProjectionParameters parameters = this->GetParameters(setup);
  const char* densityName = this->Grid == PICTURE ? "ColumnDensity" : "Density";
  std::vector<DataArray> fields;
  int components = 1;
  for (const std::string& name : this->PointArrays)
  {
    if (name == vtkDataSetAttributes::GhostArrayName())
    {
      throw spindrift::Error(text(labelOf(name), " holds flags and no field. Leave it out."));
    }
    components +=
      fields.emplace_back(particles.pointField(name, labelOf(name)))->GetNumberOfComponents();
  }
  spindrift::requireMemory(
    ProjectionImage::bytesFor(parameters.resolution, components), "a grid of this Resolution");
  double done = 0;
  const auto nextStage = [&]
  {
    this->SetStage(done / components, (done + 1) / components);
    ++done;
  };

  nextStage();
  const Communicator& comm = particles.comm();
  Projection projection(particles.cloud(), parameters, this->GetExecution(), comm.gatherer());
  vtkImageData* output = vtkImageData::GetData(outputVector);
  const ProjectionImage image(comm, projection, parameters.resolution, output);
  const int pointType = particles.coordinates()->GetDataType();
  image.addDensity(densityName, pointType);
  for (std::size_t index = 0; index < fields.size(); ++index)
  {
    const std::string& name = this->PointArrays[index];
    image.addMean(fields[index], name == densityName ? "Mean" + name : name, labelOf(name),
      fields[index]->GetDataType() == VTK_FLOAT ? pointType : VTK_DOUBLE, nextStage);
  }
  this->ReportProjection(particles, projection, image.hasMass(), output);
}

void vtkSPHProjectionFilter::ReportProjection(
  const ParticleSet& particles, const Projection& projection, bool hasMass, vtkImageData* output)
{
  const spindrift::CloudSummary& cloud = projection.summary();
  const Fields fields{ output->GetFieldData() };
  passOtherArrays(particles.fieldData(), fields);
  recordSearch(fields, cloud.largestRadius, projection.backend());
  recordDimension(fields, cloud.dimension);
  if (this->GetDimension() == 0)
  {
    this->GetNotes().note("Dimension", cloud.dimension, Origin::Estimated);
  }
  if (this->Grid == PICTURE && std::count(this->Direction, this->Direction + 3, 0.0) == 3)
  {
    const auto [x, y, z] = projection.grid().axes[2];
    this->GetNotes().note("Direction", x != 0 ? "x" : y != 0 ? "y" : "z", Origin::Estimated);
  }
  if (cloud.nonFinitePoints > 0)
  {
    this->Warn(text("Points with a NaN or infinite coordinate: ", cloud.nonFinitePoints,
      ". Their mass is left out."));
  }
  if (!hasMass && cloud.sources > 0)
  {
    this->Warn("No mass lies on the grid. Check the masses, and that Region is around the "
               "particles and has some depth.");
  }
  this->Warn(warningOfCoarseCoordinates(particles, cloud.largestRadius));
  spindrift::Placement placement = projection.placement();
  placement.device += projection.pieces() > 1 ? text(" in ", projection.pieces(), " pieces") : "";
  this->ReportPlacement(placement);
  warnOfGpuFailure(this, projection.gpuFailure());
}

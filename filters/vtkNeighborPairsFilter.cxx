#include "vtkNeighborPairsFilter.h"

#include "core/text.h"
#include "filters/field_data.h"
#include "filters/memory.h"
#include "filters/pair_lines.h"
#include "filters/particle_set.h"

#include <vtkInformation.h>
#include <vtkObjectFactory.h>
#include <vtkPointData.h>
#include <vtkPoints.h>
#include <vtkPolyData.h>

using namespace spindrift::filters;
using spindrift::Error;
using spindrift::PointId;
using spindrift::text;

namespace
{

constexpr int kRadiusArray = 0;

void addTable(const ParticleSet& particles, spindrift::NeighborSearch& search, std::size_t entries)
{
  const DataArray offsets = newArray(VTK_LONG, kNeighborOffset, particles.size() + 1);
  const DataArray ids = newArray(VTK_TYPE_INT32, "NeighborIds", entries);
  search.table(spanOf<std::int64_t>(offsets), spanOf<PointId>(ids));
  particles.addPointArray(offsets);
  addFieldArray(particles.fieldData(), ids);
}

void addLines(const ParticleSet& particles, spindrift::NeighborSearch& search,
  const PairLines::Contents& contents, vtkPolyData* output)
{
  const PairLines lines(contents);
  search.pairs(lines.outputs());
  lines.addTo(output);
  vtkNew<vtkPoints> points;
  points->SetData(particles.coordinates());
  output->SetPoints(points);
  particles.copyPointDataTo(output->GetPointData());
}

} // namespace

vtkStandardNewMacro(vtkNeighborPairsFilter);

vtkNeighborPairsFilter::vtkNeighborPairsFilter()
{
  this->SetNumberOfOutputPorts(2);
}

void vtkNeighborPairsFilter::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  const char* radii = this->GetRadiusArray();
  os << indent << "Criterion: " << this->Criterion << "\n"
     << indent << "Radius: " << this->Radius << "\n"
     << indent << "RadiusArray: " << (radii != nullptr ? radii : "(none)") << "\n"
     << indent << "Skin: " << this->Skin << "\n"
     << indent << "GeneratePairs: " << this->GeneratePairs << "\n"
     << indent << "ComputeDistances: " << this->ComputeDistances << "\n"
     << indent << "GenerateNeighborTable: " << this->GenerateNeighborTable << "\n"
     << indent << "MemoryLimit: " << this->MemoryLimit << "\n";
}

void vtkNeighborPairsFilter::SetRadiusArray(const char* name)
{
  this->SetArrayName(kRadiusArray, name);
}

const char* vtkNeighborPairsFilter::GetRadiusArray()
{
  return this->GetArrayName(kRadiusArray);
}

vtkPolyData* vtkNeighborPairsFilter::GetPairsOutput()
{
  return vtkPolyData::SafeDownCast(this->GetOutputDataObject(1));
}

int vtkNeighborPairsFilter::FillOutputPortInformation(int port, vtkInformation* info)
{
  info->Set(vtkDataObject::DATA_TYPE_NAME(), port == 0 ? "vtkDataObject" : "vtkPolyData");
  return 1;
}

void vtkNeighborPairsFilter::Execute(
  const ParticleSet& particles, vtkInformationVector* outputVector)
{
  this->CheckProperties();
  const bool contact = this->Criterion == CONTACT;
  spindrift::SearchParameters parameters = contact
    ? this->GetSearchParameters()
    : this->GetSearchParameters(particles, this->Radius, "Radius");
  DataArray radii;
  if (contact)
  {
    parameters.criterion = spindrift::Criterion::Contact;
    parameters.radiusName = this->GetArrayLabel(kRadiusArray, "RadiusArray");
    radii = particles.pointArray(this->GetRadiusArray(), parameters.radiusName);
    parameters.radii = realInput(radii);
    parameters.skin = this->Skin;
  }
  spindrift::NeighborSearch search(particles.cloud(), parameters, this->GetExecution());

  const double stage = 1.0 / (1 + int{ this->GenerateNeighborTable } + int{ this->GeneratePairs });
  this->SetStage(0, stage);
  const DataArray counts = newArray(VTK_TYPE_INT32, kNeighborCount, particles.size());
  const spindrift::NeighborTotals totals = search.count(spanOf<PointId>(counts));
  if (!this->GenerateNeighborTable)
  {
    this->WarnOfStaleTable(particles, counts);
  }
  particles.addPointArray(counts);
  particles.setActiveScalars(kNeighborCount);

  const PairLines::Contents lines{ static_cast<std::size_t>(totals.pairs),
    particles.coordinates()->GetDataType(), this->ComputeDistances, contact,
    parameters.box.periodic != decltype(parameters.box.periodic){} };
  this->CheckMemory(totals.pairs,
    (this->GeneratePairs ? lines.bytes() : 0) +
      (this->GenerateNeighborTable ? totals.entries * sizeof(PointId) : 0));

  vtkPolyData* pairsOutput = vtkPolyData::GetData(outputVector, 1);
  if (this->GeneratePairs)
  {
    this->SetStage(stage, 2 * stage);
    addLines(particles, search, lines, pairsOutput);
  }
  if (this->GenerateNeighborTable)
  {
    this->SetStage(1 - stage, 1);
    addTable(particles, search, totals.entries);
  }
  this->Report(particles, search);
  recordSearch({ pairsOutput->GetFieldData() }, search);
}

void vtkNeighborPairsFilter::CheckProperties()
{
  if (this->Criterion != RADIUS && this->Criterion != CONTACT)
  {
    throw Error(text("Criterion is ", this->Criterion, ". Use 0 (Radius) or 1 (Contact)."));
  }
  if (this->Criterion == CONTACT && this->GetRadiusArray() == nullptr)
  {
    throw Error("Criterion is Contact, and RadiusArray is None. Choose the point array of radii.");
  }
  if (!(this->MemoryLimit >= 0))
  {
    throw Error(text("MemoryLimit is ", this->MemoryLimit, ". Give a size in GiB, or 0 for none."));
  }
}

void vtkNeighborPairsFilter::CheckMemory(vtkIdType pairs, std::size_t bytes) const
{
  const double freeGiB = freeMemoryGiB();
  const bool limited = this->MemoryLimit > 0 && this->MemoryLimit < freeGiB;
  const double allowedGiB = limited ? this->MemoryLimit : freeGiB;
  const double neededGiB = static_cast<double>(bytes) / kBytesPerGiB;
  if (neededGiB > allowedGiB)
  {
    throw Error(text(pairs, " pairs need ", bytes, " bytes (", neededGiB, " GiB), and ",
      limited ? "MemoryLimit is " : "the free memory is ", allowedGiB,
      " GiB. Use a smaller radius, or turn off GeneratePairs and GenerateNeighborTable to get the "
      "counts alone."));
  }
}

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
  os << indent << "GeneratePairs: " << this->GeneratePairs << "\n"
     << indent << "ComputeDistances: " << this->ComputeDistances << "\n"
     << indent << "GenerateNeighborTable: " << this->GenerateNeighborTable << "\n"
     << indent << "MemoryLimit: " << this->MemoryLimit << "\n";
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
  const bool contact = this->GetCriterion() == CONTACT;
  DataArray radii;
  const spindrift::SearchParameters parameters = this->GetPairParameters(particles, radii);
  if (!(this->MemoryLimit >= 0))
  {
    throw Error(text("MemoryLimit is ", this->MemoryLimit, ". Give a size in GiB, or 0 for none."));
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

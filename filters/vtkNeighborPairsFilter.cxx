#include "vtkNeighborPairsFilter.h"

#include "engine/host/memory.h"
#include "engine/host/wording.h"
#include "filters/data/described_box.h"
#include "filters/data/description.h"
#include "filters/data/stored_description.h"
#include "filters/outputs/pair_lines.h"
#include "filters/parallel/rank_outputs.h"
#include "filters/update/forecast.h"
#include "spindrift/detail/periods.h"
#include "spindrift/detail/text.h"

#include <vtkDataSet.h>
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

/// The lines, without the number of pairs.
PairLines::Contents linesOf(vtkNeighborPairsFilter* filter, const ParticleSet& particles,
  const spindrift::PeriodicBox& box, double largestRadius)
{
  using Shifts = PairLines::Shifts;
  const spindrift::Periods periods(box);
  return { 0, particles.coordinates()->GetDataType(), filter->GetComputeDistances(),
    filter->GetCriterion() == vtkNeighborPairsFilter::CONTACT, isPeriodic(box),
    periods.isShortFor(largestRadius) ? Shifts::OfEveryImage
      : periods.isTilted              ? Shifts::OfNearestImage
                                      : Shifts::None };
}

std::size_t bytesOfLists(
  vtkNeighborPairsFilter* filter, PairLines::Contents lines, std::size_t pairs, std::size_t entries)
{
  lines.pairs = pairs;
  return (filter->GetGeneratePairs() ? lines.bytes() : 0) +
    (filter->GetGenerateNeighborTable() ? entries * sizeof(PointId) : 0);
}

NeighborTable tableOf(
  const ParticleSet& particles, RankSearch& search, vtkDataArray* counts, std::size_t entries)
{
  const NeighborTable table{ newArray(vtkTypeTraits<std::int64_t>::VTK_TYPE_ID, kNeighborOffset,
                               search.size() + 1),
    newArray(VTK_TYPE_INT32, kNeighborIds, entries) };
  search.engine().table(spanOf<std::int64_t>(table.offsets), spanOf<PointId>(table.ids));
  return search.comm().isSerial() ? table : tableInInputOrder(particles, search, counts, table);
}

void addRowsToEachBlock(const ParticleSet& particles, const NeighborTable& table)
{
  particles.fieldData().front()->RemoveArray(kNeighborIds);
  std::int64_t* offsets = spanOf<std::int64_t>(table.offsets).data;
  const auto offsetOf = [&](std::size_t id)
  { return id < particles.size() ? offsets[id] : table.ids->GetNumberOfTuples(); };
  for (const ParticleSet::Leaf& leaf : particles.leaves())
  {
    const std::int64_t first = offsetOf(leaf.firstId);
    leaf.data->GetFieldData()->AddArray(
      slice(table.ids, first, offsetOf(leaf.firstId + leaf.size) - first));
    std::for_each_n(
      offsets + leaf.firstId, leaf.size, [=](std::int64_t& offset) { offset -= first; });
  }
}

/// The input's own points if they will do, since they remember their bounds.
vtkSmartPointer<vtkPoints> pointsOf(const ParticleSet& particles, const RankSearch& search)
{
  const auto& leaves = particles.leavesWithPoints();
  auto* only = leaves.size() == 1 ? vtkPointSet::SafeDownCast(leaves[0].data) : nullptr;
  if (only != nullptr && only->GetPoints()->GetData() == search.coordinates())
  {
    return only->GetPoints();
  }
  vtkNew<vtkPoints> points;
  points->SetData(search.coordinates());
  return points;
}

void addLines(const ParticleSet& particles, RankSearch& search, const PairLines::Contents& contents,
  vtkPolyData* output)
{
  PairLines lines(contents);
  const auto fill = [&] { search.engine().pairs(lines.outputs()); };
  if (search.comm().isSerial() && search.engine().backend() == spindrift::Backend::GPU)
  {
    lines.prepareDuring(fill);
  }
  else
  {
    fill();
  }
  lines.findShifts(search.coordinates(), search.parameters().box);
  if (!search.comm().isSerial())
  {
    lines.keepOwn(search.owned(), globalIdsOf(particles, search));
  }
  copyPointDataForRank(particles, search, output->GetPointData());
  lines.addTo(output);
  output->SetPoints(pointsOf(particles, search));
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
     << indent << "SplitTableByBlock: " << this->SplitTableByBlock << "\n"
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

bool vtkNeighborPairsFilter::TakesEveryImage() const
{
  return true;
}

void vtkNeighborPairsFilter::Execute(
  const ParticleSet& particles, vtkInformationVector* outputVector)
{
  Description description = this->Describe(particles);
  const SearchSetup setup = this->GetPairSetup(particles, description);
  this->CheckMemoryLimit();
  RankSearch search(particles, setup, this->GetExecution(), RankSearch::Halo::AsOwned);
  PairLines::Contents lines =
    linesOf(this, particles, setup.parameters.box, search.summary().largestRadius);
  // Check a sample first where counting is slow. Counting more pairs than memory can hold takes
  // minutes on the CPU, but no time on a GPU without a memory limit.
  if (particles.comm().isSerial() &&
    (search.engine().backend() == spindrift::Backend::CPU || this->GetDeviceMemoryLimit() > 0))
  {
    this->CheckMemoryFromSample(particles, setup.parameters);
  }

  const double stage = 1.0 / (1 + int{ this->GenerateNeighborTable } + int{ this->GeneratePairs });
  this->SetStage(0, stage);
  const DataArray counts = newArray(VTK_TYPE_INT32, kNeighborCount, search.size());
  const spindrift::NeighborTotals totals = search.engine().count(spanOf<PointId>(counts));
  search.checkCounts(counts);
  const DataArray countsOfInput = search.toInputOrder(counts);
  if (!this->GenerateNeighborTable)
  {
    this->WarnOfStaleTable(particles, countsOfInput);
  }
  particles.addPointArray(countsOfInput);
  particles.setActiveScalars(kNeighborCount);

  this->CheckMemory(text(totals.pairs), bytesOfLists(this, lines, totals.pairs, totals.entries));

  vtkPolyData* pairsOutput = vtkPolyData::GetData(outputVector, 1);
  if (this->GeneratePairs)
  {
    this->SetStage(stage, 2 * stage);
    lines.pairs = totals.pairs;
    addLines(particles, search, lines, pairsOutput);
  }
  if (this->GenerateNeighborTable)
  {
    this->SetStage(1 - stage, 1);
    const NeighborTable table = tableOf(particles, search, counts, totals.entries);
    if (this->SplitTableByBlock)
    {
      addRowsToEachBlock(particles, table);
    }
    else
    {
      addFieldArray(particles.fieldData(), table.ids);
      this->WarnOfRepeatedTable(particles, table.ids);
    }
    particles.addPointArray(table.offsets);
  }
  this->Report(particles, search);
  passOtherArrays(particles.fieldData(), { pairsOutput->GetFieldData() });
  writeDescription(pairsOutput->GetFieldData(), description.blocks().shared());
  replaceSourceRecord(pairsOutput->GetFieldData(), description.sharedRecord());
  recordSearch(
    { pairsOutput->GetFieldData() }, search.summary().largestRadius, search.engine().backend());
}

void vtkNeighborPairsFilter::WarnOfRepeatedTable(const ParticleSet& particles, vtkDataArray* ids)
{
  constexpr double bytesWorthAWarning = 1e5;
  const double bytes = static_cast<double>(ids->GetNumberOfValues()) * ids->GetDataTypeSize();
  const auto leaves = static_cast<double>(particles.leaves().size());
  const auto totals = particles.comm().totals({ bytes, leaves * bytes });
  if (totals[1] - totals[0] > bytesWorthAWarning)
  {
    this->Warn(
      text("Every block shares the whole of NeighborIds, so a file of this output repeats it: ",
        spindrift::roughBytes(totals[1]), " in place of ", spindrift::roughBytes(totals[0]),
        ". Turn on SplitTableByBlock to give each block only its own rows."));
  }
}

Forecast vtkNeighborPairsFilter::MakeForecast(const ParticleSet& particles)
{
  this->CheckMemoryLimit();
  auto forecast = this->Superclass::MakeForecast(particles);
  const double ranks = particles.comm().size();
  // Cap the count at 2^56: more than any memory holds, yet small enough that its bytes can be
  // counted.
  const auto ofRank = [&](double count)
  { return static_cast<std::size_t>(std::min(count / ranks, 0x1p56)); };
  const PairLines::Contents lines =
    linesOf(this, particles, this->GetSearchParameters().box, forecast.cloud.largestRadius);
  const double lists =
    ranks * bytesOfLists(this, lines, ofRank(forecast.pairs), ofRank(forecast.entries()));
  if (const double limit = ranks * this->MemoryLimit * spindrift::kBytesPerGiB;
      limit > 0 && lists > limit)
  {
    forecast.allowedBytes = std::min(forecast.allowedBytes, limit);
  }
  forecast.bytes += lists;
  return forecast;
}

void vtkNeighborPairsFilter::CheckMemoryLimit() const
{
  if (!(this->MemoryLimit >= 0))
  {
    throw Error(text("MemoryLimit is ", this->MemoryLimit, ". Give a size in GiB, or 0 for none."));
  }
}

double vtkNeighborPairsFilter::GetAllowedGiB() const
{
  const double freeGiB = this->GetFreeMemoryGiB();
  return this->MemoryLimit > 0 ? std::min(this->MemoryLimit, freeGiB) : freeGiB;
}

void vtkNeighborPairsFilter::CheckMemoryFromSample(
  const ParticleSet& particles, const spindrift::SearchParameters& parameters)
{
  const PairLines::Contents lines = linesOf(this, particles, parameters.box, parameters.radius);
  const auto bytesPerPair = static_cast<double>(bytesOfLists(this, lines, 1, 2));
  if (bytesPerPair == 0)
  {
    return;
  }
  const spindrift::WholeCloud whole(
    particles.cloud(), parameters, spindrift::AllGather(), spindrift::currentProgress().paused());
  const double pairsPerNeighbor = static_cast<double>(whole.particles()) / 2;
  const double allowedPairs = this->GetAllowedGiB() * spindrift::kBytesPerGiB / bytesPerPair;
  if (const auto mean = whole.meanNeighborsIfFarAbove(allowedPairs / pairsPerNeighbor))
  {
    const auto pairs =
      static_cast<std::size_t>(std::round(std::min(*mean * pairsPerNeighbor, 0x1p56)));
    this->CheckMemory(text("About ", pairs), bytesOfLists(this, lines, pairs, 2 * pairs));
  }
}

void vtkNeighborPairsFilter::CheckMemory(const std::string& pairs, std::size_t bytes) const
{
  spindrift::makeRoomFor(static_cast<double>(bytes));
  const double allowedGiB = this->GetAllowedGiB();
  const bool limited = this->MemoryLimit > 0 && allowedGiB == this->MemoryLimit;
  const double neededGiB = static_cast<double>(bytes) / spindrift::kBytesPerGiB;
  if (neededGiB > allowedGiB)
  {
    throw Error(text(pairs, " pairs need ", bytes, " bytes (", neededGiB, " GiB), and ",
      limited ? "MemoryLimit is " : "the free memory is ", allowedGiB,
      " GiB. Use a smaller radius, or turn off GeneratePairs and GenerateNeighborTable to get the "
      "counts alone."));
  }
}

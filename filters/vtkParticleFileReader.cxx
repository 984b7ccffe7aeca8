#include "vtkParticleFileReader.h"

#include "filters/data/file_frames.h"
#include "filters/data/stored_description.h"
#include "filters/parallel/executive.h"
#include "filters/parallel/piece_request.h"
#include "filters/update/consumers.h"
#include "filters/update/failed_updates.h"
#include "filters/update/printing.h"
#include "filters/update/progress_events.h"
#include "filters/update/update.h"

#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkMultiProcessController.h>
#include <vtkObjectFactory.h>
#include <vtkStreamingDemandDrivenPipeline.h>
#include <vtksys/RegularExpression.hxx>
#include <vtksys/SystemTools.hxx>

using namespace spindrift::filters;
using spindrift::FileFormat;
using spindrift::ParticleFile;
using Pipeline = vtkStreamingDemandDrivenPipeline;
using Reader = vtkParticleFileReader;

static_assert(Reader::AUTO == static_cast<int>(FileFormat::Auto) &&
  Reader::TABLE == static_cast<int>(FileFormat::Table) &&
  Reader::LAMMPS_DUMP == static_cast<int>(FileFormat::LammpsDump) &&
  Reader::XYZ == static_cast<int>(FileFormat::Xyz) &&
  Reader::GSD == static_cast<int>(FileFormat::Gsd) &&
  Reader::DUALSPHYSICS == static_cast<int>(FileFormat::DualSphysics) &&
  Reader::BGEO == static_cast<int>(FileFormat::Bgeo) &&
  Reader::HDF5_SNAPSHOT == static_cast<int>(FileFormat::Hdf5Snapshot) &&
  Reader::GADGET_2 == static_cast<int>(FileFormat::Gadget2) &&
  Reader::LAS == static_cast<int>(FileFormat::Las) &&
  Reader::PLY == static_cast<int>(FileFormat::Ply));

namespace
{

constexpr const char* kMemoryRemedy = "Load fewer arrays, or run on more ranks.";

FileFormat formatOf(const char* name)
{
  return name != nullptr ? ParticleFile::formatOf(name).value_or(FileFormat::Auto)
                         : FileFormat::Auto;
}

bool isNamedAsTable(const std::string& name)
{
  vtksys::RegularExpression ending(R"(\.(asc|csv|dat|pts|tsv|txt|xyz)[.0-9]*(gz|bz2|xz|zst)?$)");
  return ending.find(vtksys::SystemTools::LowerCase(name));
}

template <class Texts>
const char* textAt(const Texts& texts, int index)
{
  return index >= 0 && static_cast<std::size_t>(index) < texts.size() ? texts[index].c_str()
                                                                      : nullptr;
}

} // namespace

vtkStandardNewMacro(vtkParticleFileReader);

vtkParticleFileReader::vtkParticleFileReader()
{
  this->SetNumberOfInputPorts(0);
}

vtkParticleFileReader::~vtkParticleFileReader() = default;

void vtkParticleFileReader::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  printValues(os, indent, "FileNames", this->FileNames);
  os << indent << "Format: " << this->Format << "\n"
     << indent << "Collective: " << this->Collective << "\n";
  printValues(os, indent, "Columns", this->Columns);
  for (const auto& [name, status] : this->ArrayStatus)
  {
    os << indent << "PointArrayStatus of " << name << ": " << status << "\n";
  }
}

void vtkParticleFileReader::SetFileName(const char* name)
{
  if (name == nullptr || this->FileNames != std::vector<std::string>{ name })
  {
    this->ClearFileNames();
    this->AddFileName(name);
  }
}

void vtkParticleFileReader::AddFileName(const char* name)
{
  if (name != nullptr && *name != '\0')
  {
    this->FileNames.emplace_back(name);
    this->Reload();
  }
}

void vtkParticleFileReader::ClearFileNames()
{
  this->FileNames.clear();
  this->Reload();
}

int vtkParticleFileReader::GetNumberOfFileNames() const
{
  return static_cast<int>(this->FileNames.size());
}

const char* vtkParticleFileReader::GetFileName(int index) const
{
  return textAt(this->FileNames, index);
}

void vtkParticleFileReader::SetFormat(int format)
{
  if (this->Format != format)
  {
    this->Format = format;
    this->Reload();
  }
}

void vtkParticleFileReader::SetColumn(int axis, const char* column)
{
  if (const std::string name = column != nullptr ? column : ""; this->Columns[axis] != name)
  {
    this->Columns[axis] = name;
    this->Reload();
  }
}

int vtkParticleFileReader::GetNumberOfPointArrays() const
{
  return this->Frames ? static_cast<int>(this->Frames->arrayNames().size()) : 0;
}

const char* vtkParticleFileReader::GetPointArrayName(int index) const
{
  return this->Frames ? textAt(this->Frames->arrayNames(), index) : nullptr;
}

int vtkParticleFileReader::GetPointArrayStatus(const char* name) const
{
  if (name == nullptr)
  {
    return 0;
  }
  if (const auto set = this->ArrayStatus.find(name); set != this->ArrayStatus.end())
  {
    return set->second ? 1 : 0;
  }
  return this->Frames && this->Frames->holdsText(name) && this->Frames->times().size() > 1 ? 0 : 1;
}

void vtkParticleFileReader::SetPointArrayStatus(const char* name, int status)
{
  if (name == nullptr)
  {
    return;
  }
  const bool isChanged = (this->GetPointArrayStatus(name) != 0) != (status != 0);
  this->ArrayStatus[name] = status != 0;
  if (isChanged)
  {
    this->Modified();
  }
}

void vtkParticleFileReader::Reload()
{
  this->Frames.reset();
  this->Modified();
}

int vtkParticleFileReader::CanReadFile(const char* name)
{
  // The text of VTK and other mesh files passes for a table too.
  const FileFormat format = formatOf(name);
  return format != FileFormat::Auto && (format != FileFormat::Table || isNamedAsTable(name)) ? 1
                                                                                             : 0;
}

int vtkParticleFileReader::GetFormatFound() const
{
  return this->Format != AUTO ? this->Format : static_cast<int>(formatOf(this->GetFileName()));
}

int vtkParticleFileReader::GetFailedUpdates()
{
  return failuresOf(this);
}

void vtkParticleFileReader::SetExecutive(vtkExecutive* executive)
{
  this->Superclass::SetExecutive(collectiveInPlaceOf(executive));
}

void vtkParticleFileReader::Open(const Communicator& comm, vtkInformation* output)
{
  if (comm.any(!this->Frames))
  {
    this->Frames.reset();
    output->Remove(Pipeline::TIME_STEPS());
    output->Remove(Pipeline::TIME_RANGE());
    this->Frames = std::make_unique<FileFrames>(
      comm, this->FileNames, static_cast<FileFormat>(this->Format), this->Columns);
  }
  // A lone frame without a time must not add a step to the animation of other data.
  if (const std::vector<double>& times = this->Frames->times(); times != std::vector{ 0.0 })
  {
    const std::array<double, 2> range{ times.front(), times.back() };
    output->Set(Pipeline::TIME_STEPS(), times.data(), static_cast<int>(times.size()));
    output->Set(Pipeline::TIME_RANGE(), range.data(), 2);
  }
}

int vtkParticleFileReader::RequestInformation(vtkInformation* /*request*/,
  vtkInformationVector** /*inputVector*/, vtkInformationVector* outputVector)
{
  vtkInformation* output = outputVector->GetInformationObject(0);
  output->Set(CAN_HANDLE_PIECE_REQUEST(), 1);
  const Communicator comm(
    this->Collective ? vtkMultiProcessController::GetGlobalController() : nullptr);
  // RequestData tries again, and reports the error. A failure here would leave the old output.
  attempt(comm, kMemoryRemedy,
    [&]
    {
      const spindrift::ProgressScope scope(progressEventsOf(this));
      this->Open(comm, output);
    });
  return 1;
}

std::vector<std::string> vtkParticleFileReader::GetChosenTextArrays() const
{
  std::vector<std::string> names;
  for (const auto& [name, isOn] : this->ArrayStatus)
  {
    if (isOn && this->Frames && this->Frames->holdsText(name) && this->Frames->times().size() > 1)
    {
      names.push_back(name);
    }
  }
  return names;
}

int vtkParticleFileReader::ComputePipelineMTime(vtkInformation* request,
  vtkInformationVector** inputVector, vtkInformationVector* outputVector, int port,
  vtkMTimeType* time)
{
  const std::set<vtkExecutive*> consumers = downstreamOf(this);
  const bool isInterpolated = !seesDownstream() ||
    std::any_of(consumers.begin(), consumers.end(),
      [](vtkExecutive* consumer)
      {
        return consumer->GetAlgorithm() != nullptr &&
          consumer->GetAlgorithm()->IsA("vtkTemporalInterpolator") != 0;
      });
  if (std::exchange(this->IsInterpolated, isInterpolated) != isInterpolated &&
    !this->GetChosenTextArrays().empty())
  {
    this->Modified();
  }
  return this->Superclass::ComputePipelineMTime(request, inputVector, outputVector, port, time);
}

int vtkParticleFileReader::RequestData(vtkInformation* request,
  vtkInformationVector** /*inputVector*/, vtkInformationVector* outputVector)
{
  vtkInformation* asked = outputVector->GetInformationObject(0);
  const Communicator comm = communicatorFor(nullptr, request, outputVector);
  FileFrames::News news;
  const int result = runUpdate(this, comm, request, outputVector, kMemoryRemedy,
    [&]
    {
      this->Open(comm, asked);
      const std::size_t frame = asked->Has(Pipeline::UPDATE_TIME_STEP()) != 0
        ? this->Frames->nearestTo(asked->Get(Pipeline::UPDATE_TIME_STEP()))
        : 0;
      vtkPolyData* output = vtkPolyData::GetData(asked);
      FileFrames::Request wanted{ frame, Pipeline::GetUpdatePiece(asked),
        Pipeline::GetUpdateNumberOfPieces(asked) };
      const std::vector<std::string>& names = this->Frames->arrayNames();
      std::copy_if(names.begin(), names.end(), std::back_inserter(wanted.skippedArrays),
        [this](const std::string& name) { return this->GetPointArrayStatus(name.c_str()) == 0; });
      const auto withheld =
        this->IsInterpolated ? this->GetChosenTextArrays() : std::vector<std::string>();
      wanted.skippedArrays.insert(wanted.skippedArrays.end(), withheld.begin(), withheld.end());
      this->Frames->fill(comm, wanted, output);
      output->GetInformation()->Set(vtkDataObject::DATA_TIME_STEP(), this->Frames->times()[frame]);
      this->RadiusArrayFound = descriptionIn(output->GetFieldData()).radiusArray;
      news = this->Frames->takeNews(comm);
      if (!withheld.empty() && comm.isRoot() && this->WarnedAt < this->GetMTime())
      {
        this->WarnedAt.Modified();
        news.warnings.push_back("The array \"" + withheld.front() +
          "\" holds text, on which Temporal Interpolator would crash, so it was left out. Switch "
          "it off, or " +
          (seesDownstream()
              ? "give that filter a reader of its own."
              : "use the native plugin, which can tell whether that filter follows."));
      }
    });
  for (const std::string& fault : news.faults)
  {
    vtkErrorMacro(<< fault);
  }
  for (const std::string& warning : news.warnings)
  {
    vtkWarningMacro(<< warning);
  }
  return result;
}

#include "vtkSpindriftSolver.h"

#include "filters/parallel/executive.h"
#include "filters/update/consumers.h"
#include "filters/update/failed_updates.h"
#include "filters/update/printing.h"
#include "filters/update/update.h"
#include "spindrift/execution.h"

#include <vtkInformation.h>
#include <vtkTable.h>

#include <utility>

using namespace spindrift::filters;

static_assert(vtkSpindriftSolver::AUTO == static_cast<int>(spindrift::Backend::Auto) &&
  vtkSpindriftSolver::GPU == static_cast<int>(spindrift::Backend::GPU) &&
  vtkSpindriftSolver::CPU == static_cast<int>(spindrift::Backend::CPU));

vtkSpindriftSolver::vtkSpindriftSolver()
{
  this->SetNumberOfOutputPorts(GAUGES + 1);
}

void vtkSpindriftSolver::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Spacing: " << this->Spacing << "\n"
     << indent << "EndTime: " << this->EndTime << "\n"
     << indent << "FrameInterval: " << this->FrameInterval << "\n"
     << indent << "SmoothingRatio: " << this->SmoothingRatio << "\n"
     << indent << "SoundSpeed: " << this->SoundSpeed << "\n"
     << indent << "Backend: " << this->Backend << "\n"
     << indent << "Device: " << this->Device << "\n"
     << indent << "CheckpointMemory: " << this->CheckpointMemory << "\n";
  printValues(os, indent, "HeightGauges", this->HeightGauges);
  printValues(os, indent, "PressureGauges", this->PressureGauges);
}

void vtkSpindriftSolver::SetList(std::vector<double>& list, const std::vector<double>& values)
{
  if (list != values)
  {
    list = values;
    this->Modified();
  }
}

void vtkSpindriftSolver::Append(std::vector<double>& list, double value)
{
  list.push_back(value);
  this->Modified();
}

void vtkSpindriftSolver::SetHeightGauges(const std::vector<double>& values)
{
  this->SetList(this->HeightGauges, values);
}

void vtkSpindriftSolver::SetPressureGauges(const std::vector<double>& values)
{
  this->SetList(this->PressureGauges, values);
}

int vtkSpindriftSolver::GetFailedUpdates()
{
  return failuresOf(this);
}

vtkTable* vtkSpindriftSolver::GetGaugesOutput()
{
  return vtkTable::SafeDownCast(this->GetOutputDataObject(GAUGES));
}

void vtkSpindriftSolver::SetExecutive(vtkExecutive* executive)
{
  this->Superclass::SetExecutive(collectiveInPlaceOf(executive));
}

int vtkSpindriftSolver::ComputePipelineMTime(vtkInformation* request,
  vtkInformationVector** inputVector, vtkInformationVector* outputVector, int port,
  vtkMTimeType* time)
{
  watchConsumersOf(this);
  return this->Superclass::ComputePipelineMTime(request, inputVector, outputVector, port, time);
}

int vtkSpindriftSolver::FillOutputPortInformation(int port, vtkInformation* info)
{
  info->Set(vtkDataObject::DATA_TYPE_NAME(), port == GAUGES ? "vtkTable" : "vtkPolyData");
  return 1;
}

void vtkSpindriftSolver::NoteNewRun()
{
  this->BackendOfRun = this->Backend;
  this->DeviceOfRun = this->Device;
  this->WarnedOfGpu = false;
}

bool vtkSpindriftSolver::IsRunInPlace() const
{
  return this->BackendOfRun == this->Backend && this->DeviceOfRun == this->Device;
}

void vtkSpindriftSolver::WarnOfGpuFailure(const std::string& failure)
{
  if (!std::exchange(this->WarnedOfGpu, !failure.empty()))
  {
    warnOfGpuFailure(this, failure);
  }
}

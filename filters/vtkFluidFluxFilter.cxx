#include "vtkFluidFluxFilter.h"

#include "filters/data/water_places.h"
#include "filters/data/water_step.h"
#include "filters/outputs/time_table.h"
#include "filters/update/printing.h"

#include <vtkObjectFactory.h>

using namespace spindrift::filters;

vtkStandardNewMacro(vtkFluidFluxFilter);

vtkFluidFluxFilter::vtkFluidFluxFilter()
{
  this->SetNumberOfInputPorts(2);
}

void vtkFluidFluxFilter::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  printValues(os, indent, "Origin", this->Origin);
  printValues(os, indent, "Normal", this->Normal);
}

void vtkFluidFluxFilter::Measure(const ParticleSet& particles, WaterStep& step, TimeTable& table)
{
  step.frame.velocities = step.hold(this->GetVelocities(particles));
  vtkDataObject* surface = this->GetOptionalInput(1);
  const spindrift::Flux flux = surface != nullptr
    ? fluxThroughSurface(step.frame, surfaceOf(surface, particles.comm()))
    : fluxThroughPlane(step.frame, { this->Origin[0], this->Origin[1], this->Origin[2] },
        { this->Normal[0], this->Normal[1], this->Normal[2] });
  table.set("Discharge", &flux.discharge);
  table.set("VolumeBeyond", &flux.volumeBeyond);
}

void vtkFluidFluxFilter::Finish(TimeTable& table, vtkInformationVector* /*outputVector*/)
{
  table.setDefault("Discharge", 0);
  table.setDefault("VolumeBeyond", 0);
}

#include "vtkFluidFluxFilter.h"

#include "filters/data/water_places.h"
#include "filters/data/water_step.h"
#include "filters/outputs/time_table.h"
#include "filters/update/printing.h"
#include "spindrift/detail/periods.h"
#include "spindrift/detail/text.h"

#include <vtkObjectFactory.h>

using namespace spindrift::filters;

namespace
{

/// Whether the polygons are those of a slice, and nobody has chosen their sense since.
bool comesFromSlice(vtkAlgorithm* producer)
{
  for (; producer->GetTotalNumberOfInputConnections() == 1 && producer->IsA("vtkReverseSense") == 0;
       producer = producer->GetInputAlgorithm())
  {
    for (const char* name : { "vtkPVMetaSliceDataSet", "vtkCutter", "vtkPlaneCutter" })
    {
      if (producer->IsA(name) != 0)
      {
        return true;
      }
    }
  }
  return false;
}

/// Empty if the triangles have no common direction, as those of a closed surface.
std::string warningOfSlice(const spindrift::WaterSurface& surface)
{
  using namespace spindrift;
  Position sum{};
  double total = 0;
  for (const auto& [a, b, c] : surface.triangles)
  {
    const Position area = cross(difference(b, a), difference(c, a));
    accumulate(sum, 1, area);
    total += std::sqrt(dot(area, area));
  }
  if (!(dot(sum, sum) > total * total / 4))
  {
    return {};
  }
  const auto rounded = [&](std::size_t axis) { return std::rint(10 * unit(sum)[axis]) / 10 + 0; };
  return text("The Surface is a slice, whose polygons usually face against the slice's own normal. "
              "Flow toward (",
    rounded(0), ", ", rounded(1), ", ", rounded(2),
    ") was counted as positive. To turn that around, apply Reverse Sense to the slice.");
}

} // namespace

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
  spindrift::Flux flux;
  if (vtkDataObject* given = this->GetOptionalInput(1))
  {
    const spindrift::WaterSurface surface = surfaceOf(given, particles.comm());
    flux = fluxThroughSurface(step.frame, surface);
    if (comesFromSlice(this->GetInputAlgorithm(1, 0)))
    {
      this->Warn(warningOfSlice(surface));
    }
  }
  else
  {
    flux = fluxThroughPlane(step.frame, { this->Origin[0], this->Origin[1], this->Origin[2] },
      { this->Normal[0], this->Normal[1], this->Normal[2] });
  }
  if (flux.hasHiddenFaces)
  {
    this->Warn("Closed parts of the Surface overlap. VolumeBeyond is that of their union, but the "
               "faces that they hide add to Discharge. Give one outline of them all.");
  }
  table.set("Discharge", &flux.discharge);
  table.set("VolumeBeyond", &flux.volumeBeyond);
}

void vtkFluidFluxFilter::Finish(TimeTable& table, vtkInformationVector* /*outputVector*/)
{
  table.setDefault("Discharge", 0);
  table.setDefault("VolumeBeyond", 0);
}

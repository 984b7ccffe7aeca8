#include "vtkFluidForceFilter.h"

#include "filters/data/lost_description.h"
#include "filters/data/water_places.h"
#include "filters/data/water_step.h"
#include "filters/outputs/time_table.h"
#include "filters/update/automatic_values.h"
#include "filters/update/printing.h"
#include "spindrift/detail/text.h"

#include <vtkFieldData.h>
#include <vtkObjectFactory.h>

#include <cstring>

using spindrift::Error;
using spindrift::text;
using namespace spindrift::filters;

namespace
{

constexpr int kSurfacePort = 1;

/// The particles' deviation from the pressure on a surface, as a fraction of that pressure.
constexpr double kMostScatter = 0.5;

/// DualSPHysics's array of bodies. Its array of types only tells fixed, moving and floating apart.
constexpr const char* kBodyNumbers = "Mk";

/// Collective. Whether any of the body's particles has a pressure other than 0.
bool bodyHasPressure(const spindrift::WaterFrame& frame, const Communicator& comm)
{
  const spindrift::RealReader pressures = spindrift::readerOf(frame.pressures);
  const auto& roles = frame.cloud.roles;
  bool isFound = false;
  for (std::size_t id = 0; !isFound && id < roles.size; ++id)
  {
    const void* next =
      std::memchr(roles.data + id, static_cast<int>(spindrift::Role::Query), roles.size - id);
    id = next != nullptr ? static_cast<const spindrift::Role*>(next) - roles.data : roles.size;
    isFound = id < roles.size && pressures[id] != 0;
  }
  return comm.any(isFound);
}

} // namespace

vtkStandardNewMacro(vtkFluidForceFilter);

vtkFluidForceFilter::vtkFluidForceFilter()
{
  this->SetNumberOfInputPorts(2);
}

void vtkFluidForceFilter::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  printValues(os, indent, "Bodies", this->Bodies);
  printValues(os, indent, "Pivot", this->Pivot);
  os << indent << "PressureArray: " << this->DescribeArray(PressureArrayIndex) << "\n"
     << indent << "Viscous: " << this->Viscous << "\n"
     << indent << "ArtificialViscosity: " << this->ArtificialViscosity << "\n"
     << indent << "SoundSpeed: " << this->SoundSpeed << "\n"
     << indent << "BothSides: " << this->BothSides << "\n";
}

void vtkFluidForceFilter::SetBodies(const std::vector<int>& types)
{
  if (this->Bodies != types)
  {
    this->Bodies = types;
    this->Modified();
  }
}

void vtkFluidForceFilter::AddBody(int type)
{
  this->Bodies.push_back(type);
  this->Modified();
}

void vtkFluidForceFilter::ClearBodies()
{
  this->SetBodies({});
}

void vtkFluidForceFilter::SetPressureArray(const char* name)
{
  this->SetArrayName(PressureArrayIndex, name);
}

const char* vtkFluidForceFilter::GetPressureArray()
{
  return this->GetArrayName(PressureArrayIndex);
}

void vtkFluidForceFilter::Begin()
{
  this->Seen = {};
  if (this->GetOptionalInput(kSurfacePort) == nullptr)
  {
    return;
  }
  if (!this->Bodies.empty())
  {
    throw Error("Both Bodies and a Surface are given. Empty the list, or remove the Surface.");
  }
  if (this->Viscous || this->ArtificialViscosity != 0)
  {
    throw Error("ArtificialViscosity acts between particles, and a Surface has none. Set it to 0 "
                "and turn Viscous off, or choose Bodies instead.");
  }
}

WaterChoice vtkFluidForceFilter::GetChoice(
  const ParticleSet& particles, const BlockDescriptions& blocks)
{
  WaterChoice choice = this->Superclass::GetChoice(particles, blocks);
  choice.takesWalls = this->GetOptionalInput(kSurfacePort) == nullptr;
  if (this->Bodies.empty())
  {
    return choice;
  }
  const spindrift::ParticleDescription shared = blocks.shared();
  const auto isUnnamed = [&](int type)
  { return type >= static_cast<int>(shared.typeNames.size()); };
  const bool takesNumbers = this->GetTypeArray() == nullptr && !shared.typeNames.empty() &&
    std::any_of(this->Bodies.begin(), this->Bodies.end(), isUnnamed) &&
    particles.layout().find(kBodyNumbers) != nullptr;
  this->BodyArray = takesNumbers ? kBodyNumbers : this->GetTypeArrayInUse();
  if (this->BodyArray.empty())
  {
    throw Error("Bodies lists types, and TypeArray is None. Choose the point array of types.");
  }
  if (this->GetTypeArray() == nullptr)
  {
    this->GetNotes().note("Bodies", text("values of \"", this->BodyArray, "\""),
      takesNumbers ? Origin::Default : Origin::Described);
  }
  if (choice.fluid.types.empty() && shared.fluidTypes.empty())
  {
    this->GetNotes().note("Fluid", "all other points", Origin::Default);
  }
  choice.body = { this->BodyArray, text("TypeArray \"", this->BodyArray, "\""), this->Bodies };
  return choice;
}

double vtkFluidForceFilter::GetValueOfRun(
  const ParticleSet& particles, double typed, const std::string& property)
{
  if (typed != 0)
  {
    return typed;
  }
  std::vector<double> values;
  for (vtkFieldData* field : particles.fieldData())
  {
    vtkDataArray* array = field->GetArray(("Spindrift" + property).c_str());
    if (array != nullptr && array->GetNumberOfValues() == 1)
    {
      values.push_back(array->GetComponent(0, 0));
    }
  }
  values = particles.comm().all(values);
  if (values.empty() ||
    std::adjacent_find(values.begin(), values.end(), std::not_equal_to<>()) != values.end())
  {
    throw Error(text(property, " is 0, and the viscous force needs it. The input ",
      values.empty() ? "does not state it" : "has blocks that differ in it",
      ". Set it to the run's value."));
  }
  this->Warn(warningOfMergedSetting(this, particles, property));
  this->GetNotes().note(property, values.front(), Origin::Described);
  return values.front();
}

void vtkFluidForceFilter::Measure(const ParticleSet& particles, WaterStep& step, TimeTable& table)
{
  step.frame.pressures = step.hold(this->GetRequiredArray(particles, PressureArrayIndex,
    "PressureArray", "pressure", 1, { "Pressure", "Press", "pressure", "p" }));
  spindrift::ArtificialViscosity viscosity;
  if (this->Viscous || this->ArtificialViscosity != 0)
  {
    viscosity = { this->GetValueOfRun(particles, this->ArtificialViscosity, "ArtificialViscosity"),
      this->GetValueOfRun(particles, this->SoundSpeed, "SoundSpeed") };
    step.frame.velocities = step.hold(this->GetVelocities(particles));
  }
  const spindrift::Position pivot{ this->Pivot[0], this->Pivot[1], this->Pivot[2] };
  Record& seen = this->Seen;
  spindrift::Load load;
  if (vtkDataObject* surface = this->GetOptionalInput(kSurfacePort))
  {
    const spindrift::SurfaceLoad found =
      forceOnSurface(step.frame, surfaceOf(surface, particles.comm()), pivot,
        this->BothSides ? spindrift::WetSides::Both : spindrift::WetSides::Auto);
    load = { found.force, found.moment };
    seen.squaredPressure += found.squaredPressure;
    seen.scatter += found.scatter;
    if (found.hasHiddenFaces)
    {
      this->Warn(
        "Closed parts of the Surface overlap, and the faces that they hide may add to the force. "
        "Give one outline of them all, or measure parts that do not overlap one by one.");
    }
  }
  else
  {
    load = forceOnBody(step.frame, pivot, viscosity);
    seen.hasPoints = true;
    seen.hasBody = seen.hasBody || step.roles.hasBody();
    seen.hasForce = seen.hasForce || load.force != spindrift::Position{};
    seen.hasBodyPressure = seen.hasBodyPressure || bodyHasPressure(step.frame, particles.comm());
  }
  table.set("Force", load.force.data(), 3);
  table.set("Moment", load.moment.data(), 3);
}

void vtkFluidForceFilter::Finish(TimeTable& table, vtkInformationVector* /*outputVector*/)
{
  const Record& seen = this->Seen;
  if (seen.hasPoints && !seen.hasBody)
  {
    throw Error(this->Bodies.empty()
        ? "The input has no boundary particles. Give a Surface, or choose TypeArray and Bodies."
        : text("No point has a value of \"", this->BodyArray,
            "\" that is listed in Bodies. Check the list, or choose another TypeArray."));
  }
  if (seen.hasForce && !seen.hasBodyPressure)
  {
    this->Warn("The body's particles have no pressure of their own, so the force is about half of "
               "the true one. Give the body as a Surface instead.");
  }
  if (seen.scatter > kMostScatter * kMostScatter * seen.squaredPressure)
  {
    this->Warn(
      "The pressures near the Surface are mostly noise, so the force may be off by half or "
      "more. If the run has boundary particles there, choose them as Bodies instead.");
  }
  table.setDefault("Force", 0, 3);
  table.setDefault("Moment", 0, 3);
}

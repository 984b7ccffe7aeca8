#include "vtkParticleSetupFilter.h"

#include "engine/argument_checks.h"
#include "filters/data/described_box.h"
#include "filters/data/point_changes.h"
#include "filters/data/solver_presets.h"
#include "filters/update/printing.h"
#include "spindrift/kernels.h"
#include "spindrift/require.h"

#include <vtkDataSet.h>
#include <vtkObjectFactory.h>

using namespace spindrift::filters;
using spindrift::ParticleDescription;
using spindrift::require;
using spindrift::text;

namespace
{

constexpr int kDensityArray = 2;
constexpr int kRadiusArray = 3;
constexpr int kVelocityArray = 4;

/// None for 0.
std::optional<double> givenNumber(const char* property, double value)
{
  require(value >= 0 && value < spindrift::kInfinity, property, value,
    "positive and finite, or 0 for none");
  return value > 0 ? std::optional(value) : std::nullopt;
}

/// Lays the parts that `top` has over `description`. A part also hides those that it replaces.
void overlay(ParticleDescription& description, ParticleDescription top)
{
  if (top.supportRadius || !top.supportArray.empty())
  {
    description.supportRadius.reset();
    description.supportScale =
      top.supportArray == description.supportArray ? description.supportScale : 1;
    description.supportArray.clear();
  }
  if (top.mass || !top.massArray.empty())
  {
    description.mass.reset();
    description.massArray.clear();
  }
  if (!top.typeArray.empty() && top.typeArray != description.typeArray)
  {
    description.typeNames.clear();
    description.fluidTypes.clear();
  }
  fillGaps(top, description);
  description = std::move(top);
}

/// The parts in words, each with the name of its property. Missing parts are empty.
std::vector<std::pair<const char*, std::string>> wordsFor(const ParticleDescription& parts)
{
  const auto number = [](const auto& value) { return value ? text(*value) : ""; };
  const auto array = [](const std::string& name) { return name.empty() ? "" : '"' + name + '"'; };
  std::string fluid;
  for (const int type : parts.fluidTypes)
  {
    fluid += text(fluid.empty() ? "" : ", ", type);
  }
  return { { "Kernel", parts.kernel ? nameOf(*parts.kernel) : "" },
    { "SupportRadius", number(parts.supportRadius) },
    { "SupportRadiusArray", array(parts.supportArray) }, { "Spacing", number(parts.spacing) },
    { "Dimension", number(parts.dimension) }, { "Mass", number(parts.mass) },
    { "MassArray", array(parts.massArray) }, { "DensityArray", array(parts.densityArray) },
    { "RadiusArray", array(parts.radiusArray) }, { "VelocityArray", array(parts.velocityArray) },
    { "TypeArray", array(parts.typeArray) }, { "FluidTypes", fluid },
    { "PeriodicBox", parts.box ? spindrift::filters::wordsFor(*parts.box) : "" } };
}

/// Notes the parts that the user did not give: a preset's as defaults, and the input's as
/// described.
void noteParts(AutomaticValues& notes, const ParticleDescription& result,
  const ParticleDescription& given, const ParticleDescription& preset)
{
  const auto ofResult = wordsFor(result);
  const auto ofGiven = wordsFor(given);
  const auto ofPreset = wordsFor(preset);
  for (std::size_t part = 0; part < ofResult.size(); ++part)
  {
    if (const auto& [property, words] = ofResult[part];
        !words.empty() && ofGiven[part].second.empty())
    {
      notes.note(
        property, words, ofPreset[part].second.empty() ? Origin::Described : Origin::Default);
    }
  }
}

} // namespace

static_assert(vtkParticleSetupFilter::DUALSPHYSICS == static_cast<int>(Solver::DualSphysics) &&
  vtkParticleSetupFilter::SPLISHSPLASH == static_cast<int>(Solver::Splishsplash) &&
  vtkParticleSetupFilter::LIGGGHTS == static_cast<int>(Solver::Liggghts));

vtkStandardNewMacro(vtkParticleSetupFilter);

void vtkParticleSetupFilter::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Solver: " << this->Solver << "\n"
     << indent << "Spacing: " << this->Spacing << "\n"
     << indent << "RestDensity: " << this->RestDensity << "\n"
     << indent << "DensityArray: " << this->DescribeArray(kDensityArray) << "\n"
     << indent << "RadiusArray: " << this->DescribeArray(kRadiusArray) << "\n"
     << indent << "VelocityArray: " << this->DescribeArray(kVelocityArray) << "\n"
     << indent << "KeepDescription: " << this->KeepDescription << "\n";
  printValues(os, indent, "FluidTypes", this->FluidTypes);
  printValues(os, indent, "TypeNames", this->TypeNames);
}

void vtkParticleSetupFilter::SetDensityArray(const char* name)
{
  this->SetArrayName(kDensityArray, name);
}

const char* vtkParticleSetupFilter::GetDensityArray()
{
  return this->GetArrayName(kDensityArray);
}

void vtkParticleSetupFilter::SetRadiusArray(const char* name)
{
  this->SetArrayName(kRadiusArray, name);
}

const char* vtkParticleSetupFilter::GetRadiusArray()
{
  return this->GetArrayName(kRadiusArray);
}

void vtkParticleSetupFilter::SetVelocityArray(const char* name)
{
  this->SetArrayName(kVelocityArray, name);
}

const char* vtkParticleSetupFilter::GetVelocityArray()
{
  return this->GetArrayName(kVelocityArray);
}

void vtkParticleSetupFilter::AddFluidType(int type)
{
  this->FluidTypes.push_back(type);
  this->Modified();
}

void vtkParticleSetupFilter::ClearFluidTypes()
{
  this->FluidTypes.clear();
  this->Modified();
}

void vtkParticleSetupFilter::AddTypeName(const char* name)
{
  this->TypeNames.emplace_back(name != nullptr ? name : "");
  this->Modified();
}

void vtkParticleSetupFilter::ClearTypeNames()
{
  this->TypeNames.clear();
  this->Modified();
}

ParticleDescription vtkParticleSetupFilter::GetGivenParts(const ParticleSet& particles)
{
  const auto arrayOf = [&](int index, const char* property, int components = 1) -> std::string
  {
    const char* name = this->GetArrayName(index);
    if (name == nullptr)
    {
      return {};
    }
    const std::string label = this->GetArrayLabel(index, property);
    const int found = particles.pointField(name, label)->GetNumberOfComponents();
    require(found == components || particles.size() == 0, "The number of components of " + label,
      found, text(components));
    return name;
  };
  ParticleDescription given;
  given.supportArray = arrayOf(SupportRadiusArrayIndex, "SupportRadiusArray");
  if (given.supportArray.empty())
  {
    given.supportRadius = givenNumber("SupportRadius", this->GetSupportRadius());
  }
  if (!this->GetKernelIsAutomatic())
  {
    const int kernel = this->GetKernel();
    require(kernel >= 0 && kernel < spindrift::kKernelCount, "Kernel", kernel, "one of the menu's");
    given.kernel = static_cast<spindrift::Kernel>(kernel);
  }
  if (const int dimension = this->GetDimension(); dimension != 0)
  {
    require(dimension == 2 || dimension == 3, "Dimension", dimension, "2, 3, or 0 for none");
    given.dimension = dimension;
  }
  given.spacing = givenNumber("Spacing", this->Spacing);
  given.massArray = arrayOf(MassArrayIndex, "MassArray");
  given.mass = given.massArray.empty() ? givenNumber("Mass", this->GetMass()) : std::nullopt;
  given.densityArray = arrayOf(kDensityArray, "DensityArray");
  given.radiusArray = arrayOf(kRadiusArray, "RadiusArray");
  given.velocityArray = arrayOf(kVelocityArray, "VelocityArray", 3);
  given.typeArray = arrayOf(TypeArrayIndex, "TypeArray");
  given.typeNames = this->TypeNames;
  given.fluidTypes = this->FluidTypes;
  if (const spindrift::PeriodicBox box = this->GetTypedBox(); isPeriodic(box) && !hasOnlyAxes(box))
  {
    checkBox(box);
    given.box = box;
  }
  return given;
}

void vtkParticleSetupFilter::Execute(
  const ParticleSet& particles, vtkInformationVector* /*outputVector*/)
{
  require(this->Solver >= NO_SOLVER && this->Solver <= LIGGGHTS, "Solver", this->Solver,
    "0 (None), 1 (DualSPHysics), 2 (SPlisHSPlasH) or 3 (LIGGGHTS)");
  require(this->RestDensity > 0 && this->RestDensity < spindrift::kInfinity, "RestDensity",
    this->RestDensity, "positive and finite");
  const ParticleDescription given = this->GetGivenParts(particles);
  const double scale = this->GetSupportRadiusScale();
  require(scale > 0 && scale < spindrift::kInfinity, "SupportRadiusScale", scale,
    "positive and finite, or 0 for the described one");
  const SolverPreset preset(
    static_cast<spindrift::filters::Solver>(this->Solver), particles, this->RestDensity);
  const auto describe =
    [&](ParticleDescription description, spindrift::filters::AutomaticValues& notes)
  {
    overlay(description, preset.known());
    overlay(description, given);
    if (!this->GetSupportRadiusScaleIsAutomatic())
    {
      description.supportScale = scale;
    }
    else if (!given.supportArray.empty())
    {
      notes.note("SupportRadiusScale", description.supportScale,
        description.supportScale != 1 ? Origin::Described : Origin::Default);
    }
    if (const spindrift::PeriodicBox typed = this->GetTypedBox(); hasOnlyAxes(typed))
    {
      description.box = description.box.value_or(typed);
      description.box->periodic = typed.periodic;
      checkBox(*description.box);
    }
    noteParts(notes, description, given, preset.known());
    std::string warning = preset.complete(description, notes);
    return std::pair(warning, description);
  };

  std::optional<BlockDescriptions> old;
  if (this->KeepDescription)
  {
    old.emplace(particles);
  }
  const auto [warning, whole] =
    describe(old ? old->shared() : ParticleDescription(), this->GetNotes());
  if (!given.fluidTypes.empty() && whole.typeArray.empty())
  {
    throw spindrift::Error("FluidTypes lists types, and TypeArray is None. Choose the point array "
                           "of types, or empty the list.");
  }
  this->Warn(warning);
  this->Warn(given.typeArray.empty() && given.radiusArray.empty() ? preset.warning() : "");

  // Lengths that are kept still belong to the points as they were when they were described.
  const bool keepsNotes = old && !given.box &&
    (whole.box || (given.supportArray.empty() && given.radiusArray.empty())) &&
    particles.comm().any(std::any_of(particles.leaves().begin(), particles.leaves().end(),
      [](const auto& leaf) { return notedPointsIn(leaf.data->GetFieldData()).has_value(); }));
  const NotedPoints extent = extentOf(particles);
  writeDescription(particles.fieldData().front(), whole);
  for (std::size_t leaf = 0; leaf < particles.leaves().size(); ++leaf)
  {
    vtkFieldData* field = particles.leaves()[leaf].data->GetFieldData();
    spindrift::filters::AutomaticValues unshown;
    writeDescription(field, old ? describe(old->ofLeaf(leaf), unshown).second : whole);
    if (!keepsNotes)
    {
      writeNotedPoints(field, extent);
    }
  }
}

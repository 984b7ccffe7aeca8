#include "filters/data/solver_presets.h"

#include "filters/data/point_changes.h"
#include "spindrift/detail/cloud_view.h"
#include "spindrift/detail/text.h"

#include <cmath>

namespace spindrift::filters
{
namespace
{

constexpr int kDualSphysicsFluid = 3;
/// SPlisHSPlasH gives a particle the mass of this share of its cube.
constexpr double kSplishsplashFill = 0.8;

/// The first of the names that a point array has. Empty if none has.
std::string firstOf(
  const PointLayout& layout, std::initializer_list<const char*> names, int components = 1)
{
  for (const char* name : names)
  {
    const ArrayLayout* array = layout.find(name);
    if (array != nullptr && array->isNumeric() && array->components == components)
    {
      return name;
    }
  }
  return {};
}

ParticleDescription knownOf(Solver solver, const PointLayout& layout)
{
  ParticleDescription known;
  if (solver == Solver::DualSphysics)
  {
    known.kernel = Kernel::WendlandC2;
    known.massArray = firstOf(layout, { "Mass" });
    known.densityArray = firstOf(layout, { "Rhop", "Rho" });
    known.velocityArray = firstOf(layout, { "Vel" }, 3);
    known.typeArray = firstOf(layout, { "Type" });
    if (!known.typeArray.empty())
    {
      known.typeNames = { "fixed", "moving", "floating", "fluid" };
      known.fluidTypes = { kDualSphysicsFluid };
    }
  }
  else if (solver == Solver::Splishsplash)
  {
    known.kernel = Kernel::CubicSpline;
    known.densityArray = firstOf(layout, { "density" });
    known.velocityArray = firstOf(layout, { "velocity" }, 3);
  }
  else if (solver == Solver::Liggghts)
  {
    // Its array "density" is that of the material, and gives no SPH volume.
    known.radiusArray = firstOf(layout, { "radius" });
    known.massArray = firstOf(layout, { "mass" });
    known.velocityArray = firstOf(layout, { "v" }, 3);
    known.typeArray = firstOf(layout, { "type" });
  }
  return known;
}

/// Collective. The least mass of a fluid particle. A floating body's particles have other masses.
std::optional<double> fluidMassOf(const ParticleSet& particles, const ParticleDescription& known)
{
  const DataArray massArray = particles.pointArray(known.massArray, known.massArray);
  const DataArray typeArray =
    known.typeArray.empty() ? nullptr : particles.pointArray(known.typeArray, known.typeArray);
  const RealReader masses = readerOf(realInput(massArray));
  const RealReader types = readerOf(realInput(typeArray));
  // Without fluid, the fixed walls serve, since their particles are made like the fluid's.
  std::array<double, 2> least{ kInfinity, kInfinity };
  for (std::size_t id = 0; id < particles.size(); ++id)
  {
    checkAbort(id);
    const double type = typeArray ? types[id] : kDualSphysicsFluid;
    if (masses[id] > 0 && (type == kDualSphysicsFluid || type == 0))
    {
      least[type == 0 ? 1 : 0] = std::min(least[type == 0 ? 1 : 0], masses[id]);
    }
  }
  for (const double own : least)
  {
    const std::vector<double> ofRanks = particles.comm().each(own);
    if (const double mass = *std::min_element(ofRanks.begin(), ofRanks.end()); mass < kInfinity)
    {
      return mass;
    }
  }
  return std::nullopt;
}

} // namespace

SolverPreset::SolverPreset(Solver solver, const ParticleSet& particles, double restDensity)
  : solver_(solver)
  , restDensity_(restDensity)
  , known_(knownOf(solver, particles.layout()))
{
  const NotedPoints extent = extentOf(particles);
  hasPoints_ = extent.count > 0;
  // A run in 2-D lies in a plane of constant y in DualSPHysics, and of constant z in SPlisHSPlasH.
  const std::size_t across = solver == Solver::DualSphysics ? 1 : 2;
  dimension_ = extent.bounds[2 * across] == extent.bounds[2 * across + 1] ? 2 : 3;
  if (solver == Solver::DualSphysics && !known_.massArray.empty())
  {
    fluidMass_ = fluidMassOf(particles, known_);
  }
  if (hasPoints_ && solver == Solver::DualSphysics && known_.typeArray.empty())
  {
    warning_ = "The input has no point array \"Type\", so all its particles count as fluid. If it "
               "has walls, export that array too.";
  }
  if (hasPoints_ && solver == Solver::Liggghts && known_.radiusArray.empty())
  {
    warning_ = "The input has no point array \"radius\". Add radius to the dump, or set Solver to "
               "None and choose the arrays.";
  }
}

std::string SolverPreset::complete(ParticleDescription& description, AutomaticValues& notes) const
{
  if ((solver_ != Solver::DualSphysics && solver_ != Solver::Splishsplash) || !hasPoints_)
  {
    return {};
  }
  const bool isDual = solver_ == Solver::DualSphysics;
  if (!description.dimension)
  {
    description.dimension = dimension_;
    notes.note("Dimension", dimension_, Origin::Estimated);
  }
  const double dimension = *description.dimension;
  const double packedDensity = isDual ? restDensity_ : kSplishsplashFill * restDensity_;
  if (const auto mass = description.mass ? description.mass : fluidMass_;
      mass && !description.spacing)
  {
    description.spacing = std::pow(*mass / packedDensity, 1 / dimension);
    notes.note("Spacing", text(*description.spacing, ", from the mass"), Origin::Estimated);
  }
  if (!isDual && description.supportRadius && !description.spacing)
  {
    description.spacing = *description.supportRadius / 2;
    notes.note("Spacing", text(*description.spacing, ", from SupportRadius"), Origin::Default);
  }
  if (!description.spacing)
  {
    return text("The solver's file gives no particle size, so later filters would estimate the "
                "support radius and take a mass of 1. Set Spacing to ",
      isDual ? "the run's dp." : "twice the scene's particleRadius.");
  }
  if (!description.supportRadius && description.supportArray.empty())
  {
    description.supportRadius = 2 * *description.spacing * (isDual ? std::sqrt(dimension) : 1);
    notes.note("SupportRadius", text(*description.supportRadius, isDual ? ", for coefh = 1" : ""),
      Origin::Default);
  }
  if (!description.mass && description.massArray.empty())
  {
    description.mass = packedDensity * std::pow(*description.spacing, dimension);
    notes.note("Mass", *description.mass, Origin::Default);
  }
  return {};
}

} // namespace spindrift::filters

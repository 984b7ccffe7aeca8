#include "filters/data/mass_array.h"

#include "filters/parallel/tasks.h"
#include "spindrift/detail/cloud_view.h"

#include <vtksys/RegularExpression.hxx>
#include <vtksys/SystemTools.hxx>

namespace spindrift::filters
{
namespace
{

/// The relative tolerance for equal masses. Text files keep only six digits.
constexpr double kTolerance = 1e-5;

/// Accepts "Mass", "PartType0/Masses", "particle_mass" and "mass [kg]", but not "MassFlux" or
/// "biomass".
bool isNameOfMasses(const std::string& name)
{
  return vtksys::RegularExpression(
    "^(.*[/:])?((particle|point|atom|c|v|p)[ _.]?)?mass(es)?([ _]?[[(].*|_kg)?$")
    .find(vtksys::SystemTools::LowerCase(name));
}

struct Range
{
  double least = kInfinity;
  double most = -kInfinity;

  Range operator+(const Range& other) const
  {
    return { lesser(least, other.least), greater(most, other.most) };
  }
};

} // namespace

std::optional<std::string> findOtherMasses(
  const ParticleSet& particles, const PointValues& used, MassUse use)
{
  const CloudView cloud = viewOf(particles.cloud());
  const RealReader usedPerPoint = readerOf(realInput(used.perPoint));
  for (const ArrayLayout& array : particles.layout().arrays)
  {
    if (!array.isNumeric() || array.components != 1 || !isNameOfMasses(array.name))
    {
      continue;
    }
    const DataArray values = particles.pointArray(array.name, array.name);
    const RealReader masses = readerOf(realInput(values));
    const auto parts = inStretches<Range>(cloud.size,
      [&](Range& range, std::size_t id)
      {
        const double ratio = masses[id] / (usedPerPoint ? usedPerPoint[id] : used.value);
        range = isAmong(cloud.givenRole(id), kOriginals) ? range + Range{ ratio, ratio } : range;
      });
    const Range ratios =
      particles.comm().gatherer().sum(std::accumulate(parts.begin(), parts.end(), Range()));
    const Range compared = use == MassUse::Ratios ? ratios : ratios + Range{ 1, 1 };
    if (compared.most - compared.least > kTolerance * std::fabs(compared.most))
    {
      return array.name;
    }
  }
  return std::nullopt;
}

} // namespace spindrift::filters

#include "filters/data/particle_types.h"

#include "filters/data/type_values.h"
#include "filters/parallel/tasks.h"
#include "spindrift/detail/cloud_view.h"
#include "spindrift/require.h"

namespace spindrift::filters
{
namespace
{

struct TypeSurvey
{
  double least = kInfinity;
  double most = -kInfinity;
  Roles roles = 0;
  /// The first point whose type is not a whole number.
  std::size_t firstFraction = kMaximumPoints;

  TypeSurvey operator+(const TypeSurvey& other) const
  {
    return { lesser(least, other.least), greater(most, other.most), roles | other.roles,
      lesser(firstFraction, other.firstFraction) };
  }
};

bool chooses(const TypeList& list, double type)
{
  return list.empty() || std::find(list.begin(), list.end(), type) != list.end();
}

Role roleFor(bool isCopy, bool isQuery, bool isSource)
{
  if (!isQuery)
  {
    return isSource && !isCopy ? Role::Source : Role::Hidden;
  }
  return isSource ? (isCopy ? Role::Duplicate : Role::Particle)
                  : (isCopy ? Role::DuplicateQuery : Role::Query);
}

std::string warningOf(const TypeSurvey& survey, const TypeSelection& selection)
{
  const bool hasQueries = (survey.roles & kQueries) != 0;
  if (survey.least > survey.most || (hasQueries && (survey.roles & kSources) != 0))
  {
    return {};
  }
  const bool blamesBoth =
    selection.needsBoth && !selection.queries.empty() && !selection.sources.empty();
  const bool blamesQueries = selection.needsBoth ? selection.sources.empty() : !hasQueries;
  return text("No point has a type that is listed in ",
    blamesBoth        ? "both QueryTypes and SourceTypes"
      : blamesQueries ? "QueryTypes"
                      : "SourceTypes",
    ". The values of ", selection.label, " run from ", survey.least, " to ", survey.most, ".");
}

} // namespace

std::string selectByType(ParticleSet& particles, const TypeSelection& selection)
{
  if (selection.queries.empty() && selection.sources.empty())
  {
    return {};
  }
  const DataArray array = particles.pointArray(selection.array, selection.label);
  const RealReader types = readerOf(realInput(array));
  const CloudView cloud = viewOf(particles.allPoints());
  std::vector<Role> roles = newVector<Role>(cloud.size);
  const auto parts = inStretches<TypeSurvey>(cloud.size,
    [&](TypeSurvey& survey, std::size_t id)
    {
      const double type = types[id];
      roles[id] = Role::Hidden;
      if (cloud.givenRole(id) == Role::Hidden)
      {
        return;
      }
      if (!isWhole(type))
      {
        survey.firstFraction = lesser(survey.firstFraction, id);
        return;
      }
      const bool isQuery = chooses(selection.queries, type);
      const bool isSource = chooses(selection.sources, type);
      const bool isCopy = cloud.givenRole(id) == Role::Duplicate;
      roles[id] = selection.needsBoth ? roleFor(isCopy, isQuery && isSource, isQuery && isSource)
                                      : roleFor(isCopy, isQuery, isSource);
      survey = survey + TypeSurvey{ type, type, rolesOf(roles[id]) };
    });
  const TypeSurvey own = std::accumulate(parts.begin(), parts.end(), TypeSurvey());
  if (own.firstFraction < cloud.size)
  {
    throw Error(text(selection.label, " holds ", types[own.firstFraction], " at point ",
      own.firstFraction, ". Types are whole numbers: choose another array."));
  }
  particles.selectRoles(std::move(roles));
  return warningOf(particles.comm().gatherer().sum(own), selection);
}

bool hasRole(const Cloud& cloud, Role role)
{
  const Role* end = cloud.roles.data + cloud.roles.size;
  return std::find(cloud.roles.data, end, role) != end;
}

void setWhereNoQuery(const ParticleSet& particles, vtkDataArray* array, double value)
{
  const CloudView cloud = viewOf(particles.cloud());
  const auto components = static_cast<std::size_t>(array->GetNumberOfComponents());
  const auto fill = [&](auto* values, auto typedValue)
  {
    inParallel(cloud.roles != nullptr ? cloud.size : 0,
      [&](std::size_t begin, std::size_t end)
      {
        for (std::size_t id = begin; id < end; ++id)
        {
          std::fill_n(values + id * components, isAmong(cloud.roles[id], kQueries) ? 0 : components,
            typedValue);
        }
      });
  };
  switch (array->GetDataType())
  {
    vtkTemplateMacro(fill(spanOf<VTK_TT>(array).data, static_cast<VTK_TT>(value)));
  }
}

} // namespace spindrift::filters

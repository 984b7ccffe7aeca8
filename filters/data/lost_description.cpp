#include "filters/data/lost_description.h"

#include "filters/data/described_box.h"
#include "filters/data/field_data.h"
#include "filters/data/stored_description.h"
#include "filters/vtkSpindriftSPHFilter.h"
#include "spindrift/detail/text.h"

#include <vtkCompositeDataSet.h>
#include <vtkDataSet.h>

#include <algorithm>

namespace spindrift::filters
{
namespace
{

constexpr const char* kDropped = "dropped the field data that describes the particles";

/// Whether the field data has a value that a filter could not estimate.
bool isDescribed(vtkFieldData* field)
{
  if (field == nullptr || !notedPointsIn(field))
  {
    return false;
  }
  const ParticleDescription description = descriptionIn(field);
  return (description.box && isPeriodic(*description.box)) || description.supportRadius ||
    description.mass || !description.supportArray.empty() || !description.massArray.empty();
}

/// `filter` and the algorithms with inputs above it, up to the next of our own. Those have checked
/// their input, and leave the description off what is no longer the particles.
std::vector<vtkAlgorithm*> chainAbove(vtkAlgorithm* filter)
{
  std::vector<vtkAlgorithm*> chain;
  for (vtkAlgorithm* next = filter; next != nullptr && next->GetNumberOfInputPorts() > 0 &&
       next->GetNumberOfInputConnections(0) > 0 &&
       (next == filter || vtkSpindriftFilter::SafeDownCast(next) == nullptr);
       next = next->GetInputAlgorithm(0, 0))
  {
    chain.push_back(next);
  }
  return chain;
}

std::string warningOfDroppedFields(vtkAlgorithm* filter, const ParticleSet& particles)
{
  const Fields& own = particles.fieldData();
  const auto wasWritten = [](vtkFieldData* field)
  {
    const ParticleDescription description = descriptionIn(field);
    return notedPointsIn(field) || description.box || description.supportRadius;
  };
  if (particles.size() == 0 || std::any_of(own.begin(), own.end(), wasWritten))
  {
    return {};
  }
  for (vtkAlgorithm* next : chainAbove(filter))
  {
    vtkDataObject* input = next->GetInputDataObject(0, 0);
    if (input != nullptr && isDescribed(input->GetFieldData()))
    {
      return text("A filter upstream (", next->GetClassName(), ") ", kDropped,
        ", so their box, radius and masses "
        "were not used. Put that filter after this one, or describe its output with Particle "
        "Setup.");
    }
  }
  return {};
}

PeriodicBox boxOf(vtkDataSet* data)
{
  return descriptionIn(data->GetFieldData()).box.value_or(PeriodicBox());
}

/// A filter upstream that joined data, whose output states one value for all points.
template <class Value>
struct Merger
{
  const char* name;
  Value kept;
  /// The value that some of the points had before.
  Value other;
};

template <class ValueOf, class AreAlike>
auto mergerAbove(vtkAlgorithm* filter, const ValueOf& valueOf, const AreAlike& areAlike)
{
  using Value = decltype(valueOf(nullptr));
  const std::vector<vtkAlgorithm*> chain = chainAbove(filter);
  for (std::size_t step = 1; step < chain.size(); ++step)
  {
    auto* output = vtkDataSet::SafeDownCast(chain[step - 1]->GetInputDataObject(0, 0));
    if (output == nullptr)
    {
      continue;
    }
    const Value kept = valueOf(output);
    std::optional<Value> other;
    vtkIdType pointsAlike = 0;
    for (int index = 0; index < chain[step]->GetNumberOfInputConnections(0); ++index)
    {
      for (vtkDataSet* leaf :
        vtkCompositeDataSet::GetDataSets(chain[step]->GetInputDataObject(0, index)))
      {
        if (areAlike(valueOf(leaf), kept))
        {
          pointsAlike += leaf->GetNumberOfPoints();
        }
        else if (leaf->GetNumberOfPoints() > 0)
        {
          other = valueOf(leaf);
        }
      }
    }
    if (other && pointsAlike > 0 && output->GetNumberOfPoints() > pointsAlike)
    {
      return std::optional(Merger<Value>{ chain[step]->GetClassName(), kept, *other });
    }
  }
  return std::optional<Merger<Value>>();
}

std::string warningOfMergedBoxes(vtkAlgorithm* filter)
{
  const auto words = [](const PeriodicBox& box)
  { return isPeriodic(box) ? wordsFor(box) : "open"; };
  const auto merger = mergerAbove(filter, boxOf, repeatAlike);
  return merger
    ? text("A filter upstream (", merger->name, ") joined data with different boxes. One of them (",
        words(merger->kept), ") was used for all points, though some have another (",
        words(merger->other),
        "). Take them one by one, give the box with Particle Setup, or turn off BoxFromData.")
    : "";
}

std::string warningOfMergedMasses(vtkSpindriftSPHFilter* filter)
{
  if (filter == nullptr || filter->GetMass() != 0 || filter->GetMassArray() != nullptr)
  {
    return {};
  }
  // 0 unless one mass is described for all points.
  const auto massOf = [](vtkDataSet* data)
  {
    const ParticleDescription description = descriptionIn(data->GetFieldData());
    return description.massArray.empty() ? description.mass.value_or(0) : 0;
  };
  const auto merger = mergerAbove(filter, massOf,
    [](double mass, double kept)
    { return mass == 0 || kept == 0 || std::fabs(mass - kept) <= 1e-5 * kept; });
  return merger
    ? text("A filter upstream (", merger->name, ") joined particles of different masses. ",
        merger->kept, " was used for all, though some have ", merger->other,
        ". Join them with Group Datasets instead, or set MassArray.")
    : "";
}

/// Collective. Only the first rank gives warnings, and it may have no points.
std::string firstOfRanks(const std::string& own, const Communicator& comm)
{
  const std::vector<std::string> first =
    comm.firstTexts(own.empty() ? std::vector<std::string>() : std::vector{ own });
  return first.empty() ? "" : first.front();
}

} // namespace

bool tellsOfDroppedDescription(const std::string& warning)
{
  return warning.find(kDropped) != std::string::npos;
}

std::string warningOfMergedSetting(
  vtkSpindriftFilter* filter, const ParticleSet& particles, const std::string& property)
{
  const auto settingOf = [&](vtkDataSet* data)
  {
    vtkDataArray* array = data->GetFieldData()->GetArray(("Spindrift" + property).c_str());
    return array != nullptr && array->GetNumberOfValues() == 1 ? array->GetComponent(0, 0) : 0;
  };
  const auto merger = mergerAbove(
    filter, settingOf, [](double setting, double kept) { return setting == 0 || setting == kept; });
  return firstOfRanks(merger
      ? text("A filter upstream (", merger->name, ") joined runs that differ in ", property, ". ",
          merger->kept, " was used for all, though some have ", merger->other,
          ". Measure them one by one.")
      : "",
    particles.comm());
}

std::string warningOfLostDescription(vtkSpindriftFilter* filter, const ParticleSet& particles)
{
  PeriodicBox typed;
  std::copy_n(filter->GetPeriodic(), 3, typed.periodic.begin());
  std::copy_n(filter->GetPeriodicBox(), 6, typed.bounds.begin());
  const bool takesBox = filter->GetBoxFromData() && (!isPeriodic(typed) || hasOnlyAxes(typed));
  std::string own = warningOfDroppedFields(filter, particles);
  if (own.empty() && takesBox)
  {
    own = warningOfMergedBoxes(filter);
  }
  if (own.empty())
  {
    own = warningOfMergedMasses(vtkSpindriftSPHFilter::SafeDownCast(filter));
  }
  return firstOfRanks(own, particles.comm());
}

} // namespace spindrift::filters

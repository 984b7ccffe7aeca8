#include "filters/data/lost_description.h"

#include "filters/data/described_box.h"
#include "filters/data/field_data.h"
#include "filters/data/stored_description.h"
#include "filters/vtkSpindriftFilter.h"
#include "spindrift/detail/text.h"

#include <vtkCompositeDataSet.h>
#include <vtkDataSet.h>

#include <algorithm>

namespace spindrift::filters
{
namespace
{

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
      return text("A filter upstream (", next->GetClassName(),
        ") dropped the field data that describes the particles, so their box, radius and masses "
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

/// A box of the algorithm's inputs that its output does not state, though it has points from there.
std::optional<PeriodicBox> boxMergedAway(vtkAlgorithm* algorithm, vtkDataSet* output)
{
  std::optional<PeriodicBox> other;
  vtkIdType pointsInKeptBox = 0;
  for (int index = 0; index < algorithm->GetNumberOfInputConnections(0); ++index)
  {
    for (vtkDataSet* leaf :
      vtkCompositeDataSet::GetDataSets(algorithm->GetInputDataObject(0, index)))
    {
      if (repeatAlike(boxOf(leaf), boxOf(output)))
      {
        pointsInKeptBox += leaf->GetNumberOfPoints();
      }
      else if (leaf->GetNumberOfPoints() > 0)
      {
        other = boxOf(leaf);
      }
    }
  }
  return pointsInKeptBox > 0 && output->GetNumberOfPoints() > pointsInKeptBox ? other
                                                                              : std::nullopt;
}

std::string warningOfMergedBoxes(vtkAlgorithm* filter)
{
  const auto words = [](const PeriodicBox& box)
  { return isPeriodic(box) ? wordsFor(box) : "open"; };
  const std::vector<vtkAlgorithm*> chain = chainAbove(filter);
  for (std::size_t index = 1; index < chain.size(); ++index)
  {
    auto* output = vtkDataSet::SafeDownCast(chain[index - 1]->GetInputDataObject(0, 0));
    if (const auto other = output != nullptr ? boxMergedAway(chain[index], output) : std::nullopt)
    {
      return text("A filter upstream (", chain[index]->GetClassName(),
        ") joined data with different boxes. One of them (", words(boxOf(output)),
        ") was used for all points, though some have another (", words(*other),
        "). Take them one by one, give the box with Particle Setup, or turn off BoxFromData.");
    }
  }
  return {};
}

} // namespace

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
  // Only the first rank gives warnings, and it may have no points.
  const std::vector<std::string> first =
    particles.comm().firstTexts(own.empty() ? std::vector<std::string>() : std::vector{ own });
  return first.empty() ? "" : first.front();
}

} // namespace spindrift::filters

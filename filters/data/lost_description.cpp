#include "filters/data/lost_description.h"

#include "filters/data/field_data.h"
#include "filters/data/stored_description.h"
#include "filters/vtkSpindriftFilter.h"
#include "spindrift/detail/text.h"

#include <vtkDataObject.h>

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
  return (description.box && description.box->periodic != std::array<bool, 3>{}) ||
    description.supportRadius || description.mass || !description.supportArray.empty() ||
    !description.massArray.empty();
}

} // namespace

std::string warningOfLostDescription(vtkAlgorithm* filter, const ParticleSet& particles)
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
  for (vtkAlgorithm* next = filter;
       next->GetNumberOfInputPorts() > 0 && next->GetNumberOfInputConnections(0) > 0;)
  {
    vtkDataObject* input = next->GetInputDataObject(0, 0);
    if (input != nullptr && isDescribed(input->GetFieldData()))
    {
      return text("A filter upstream (", next->GetClassName(),
        ") dropped the field data that describes the particles, so their box, radius and masses "
        "were not used. Put that filter after this one, or describe its output with Particle "
        "Setup.");
    }
    next = next->GetInputAlgorithm(0, 0);
    // Our own filters leave the description off what is no longer the particles.
    if (next == nullptr || vtkSpindriftFilter::SafeDownCast(next) != nullptr)
    {
      break;
    }
  }
  return {};
}

} // namespace spindrift::filters

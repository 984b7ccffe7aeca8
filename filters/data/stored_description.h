// A ParticleDescription as field arrays. docs/filters.md lists them.
#pragma once

#include <spindrift/description.h>

class vtkDataSet;
class vtkFieldData;

namespace spindrift::filters
{

/// Replaces the description in `field`, and drops an earlier filter's record of its radius. Call
/// notePoints() as well.
void writeDescription(vtkFieldData* field, const ParticleDescription& description);

/// Throws if an array is malformed, as one written by hand may be.
ParticleDescription descriptionIn(vtkFieldData* field);

/// The kernel's name, as in the panel and in the field array SpindriftKernel.
const char* nameOf(Kernel kernel);

/// The points for which a description was written.
struct NotedPoints
{
  std::array<double, 6> bounds{};
  double count = 0;
  /// These points were this one of `shares` parts of a cloud.
  double share = 0;
  double shares = 1;
};

/// Notes the bounds and the number of the points in their field data, so that a filter can tell if
/// they have been moved, scaled or clipped since. Not collective: each rank notes its own share.
void notePoints(vtkDataSet* data, std::size_t share = 0, std::size_t shares = 1);

void writeNotedPoints(vtkFieldData* field, const NotedPoints& points);
std::optional<NotedPoints> notedPointsIn(vtkFieldData* field);

} // namespace spindrift::filters

// Reads and writes the field data: the description of the particles, and the filters' records of
// the values that they used.
#pragma once

#include <spindrift/spindrift.h>

#include <array>
#include <optional>
#include <vector>

class vtkAbstractArray;
class vtkFieldData;

namespace spindrift::filters
{

/// The field data of a dataset, or of a composite dataset and each of its leaves.
using Fields = std::vector<vtkFieldData*>;

/// The values that a description can state.
enum class Described : std::uint8_t
{
  Radius,
  Mass,
  Spacing,
  Dimension
};

struct SourceRecord
{
  std::optional<double>& operator[](Described what) { return values[static_cast<int>(what)]; }
  const std::optional<double>& operator[](Described what) const
  {
    return values[static_cast<int>(what)];
  }

  std::array<std::optional<double>, 4> values;
};

SourceRecord sourceRecordIn(vtkFieldData* field);

/// Makes `record` the description's numbers, and drops an earlier filter's record of its search.
void writeSourceRecord(vtkFieldData* field, const SourceRecord& record);

/// Replaces the description with the values that `record` has. This is for an output that joins the
/// points of several blocks.
void replaceSourceRecord(vtkFieldData* field, const SourceRecord& record);

/// Adds to each target the field arrays that it lacks, such as TimeValue. Skips the arrays that
/// describe the particles: NeighborIds, and those whose names start with "Spindrift".
void passOtherArrays(const Fields& from, const Fields& to);

void addFieldArray(const Fields& fields, vtkAbstractArray* array);

/// Writes SpindriftBackend and SpindriftRadius.
void recordSearch(const Fields& fields, double radius, Backend backend);

/// Writes SpindriftBackend, SpindriftRadius, SpindriftSpacing, SpindriftMass and
/// SpindriftSourceDimension.
void recordSolver(const Fields& fields, const SourceRecord& record, Backend backend);

void recordCellSize(const Fields& fields, double size);
void recordDimension(const Fields& fields, int dimension);
void recordParticleVolume(const Fields& fields, double volume);
void recordVolume(const Fields& fields, double volume);

} // namespace spindrift::filters

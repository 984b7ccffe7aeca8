// What a source leaves in the field data for the filters, and what the filters record there.
#pragma once

#include <spindrift/spindrift.h>

#include <array>
#include <optional>
#include <vector>

class vtkAbstractArray;
class vtkFieldData;

namespace spindrift::filters
{

/// Of a dataset, or of a composite one and its leaves.
using Fields = std::vector<vtkFieldData*>;

/// What a source says of its particles.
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

/// For a dataset that joins the points of several. It keeps those values that are given.
void replaceSourceRecord(vtkFieldData* field, const SourceRecord& record);

/// Adds the arrays that a target lacks, such as TimeValue, but none that is about the particles.
void passOtherArrays(const Fields& from, const Fields& to);

void addFieldArray(const Fields& fields, vtkAbstractArray* array);

/// Writes SpindriftBackend and SpindriftRadius.
void recordSearch(const Fields& fields, double radius, Backend backend);

/// Writes those two, SpindriftSpacing, SpindriftMass and SpindriftSourceDimension.
void recordDamBreak(const Fields& fields, const DamBreak& damBreak);

void recordCellSize(const Fields& fields, double size);
void recordDimension(const Fields& fields, int dimension);
void recordParticleVolume(const Fields& fields, double volume);
void recordVolume(const Fields& fields, double volume);

} // namespace spindrift::filters

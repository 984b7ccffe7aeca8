// What a source leaves in the field data for the filters, and what the filters record there.
#pragma once

#include <spindrift.h>

#include <optional>
#include <vector>

class vtkAbstractArray;
class vtkFieldData;

namespace spindrift::filters
{

/// Of a dataset, or of a composite one and its leaves.
using Fields = std::vector<vtkFieldData*>;

std::optional<double> radiusOfSource(const Fields& fields);
std::optional<double> massOfSource(const Fields& fields);
std::optional<double> spacingOfSource(const Fields& fields);

void addFieldArray(const Fields& fields, vtkAbstractArray* array);

/// Writes SpindriftBackend and SpindriftRadius.
void recordSearch(const Fields& fields, double radius, Backend backend);

/// Writes those two, SpindriftSpacing and SpindriftMass.
void recordDamBreak(const Fields& fields, const DamBreak& damBreak);

void recordCellSize(const Fields& fields, double size);
void recordDimension(const Fields& fields, int dimension);
void recordParticleVolume(const Fields& fields, double volume);

} // namespace spindrift::filters

// Checks of the arguments that do not read the arrays' values.
#pragma once

#include "spindrift/fields.h"
#include "spindrift/require.h"

namespace spindrift
{

class AnalysisJob;

template <class T>
void checkArray(const Span<T>& span, std::size_t size, const std::string& name)
{
  if (span.size != size)
  {
    throw Error(text(name, " has ", span.size, " values, and must have ", size, "."));
  }
  if (size > 0 &&
    (span.data == nullptr || reinterpret_cast<std::uintptr_t>(span.data) % alignof(T) != 0))
  {
    throw Error(text(name, " is null, or not aligned to ", alignof(T), " bytes."));
  }
}

template <class... Spans>
void checkArray(const std::variant<Spans...>& values, std::size_t size, const std::string& name)
{
  std::visit([&](const auto& span) { checkArray(span, size, name); }, values);
}

template <class Array>
void checkOptionalArray(const Array& array, std::size_t size, const std::string& name)
{
  if (sizeOf(array) > 0)
  {
    checkArray(array, size, name);
  }
}

inline void checkPointCount(std::size_t points)
{
  if (points > kMaximumPoints)
  {
    throw Error(text("The input has ", points, " points, and one search takes at most ",
      kMaximumPoints, ". Extract a part of it."));
  }
}

/// Throws if a job on the CPU has been given device memory.
void refuseDeviceMemory(bool usesDeviceMemory);

void checkCloud(const Cloud& cloud);
SPINDRIFT_EXPORT void checkBox(const PeriodicBox& box);
void checkSearch(const SearchParameters& parameters, std::size_t points);
void checkDensity(
  const DensityParameters& density, const SearchParameters& search, std::size_t points);
void checkPairOutputs(const PairOutputs& outputs, Criterion criterion, std::size_t pairs);
void checkVolumes(
  const VolumeParameters& volumes, const SearchParameters& search, std::size_t points);
void checkField(const FieldInput& field, std::size_t points);
void checkAnalysis(const AnalysisJob& job, const SearchParameters& search, std::size_t points);
void checkClusters(
  const ClusterOutputs& outputs, PointId minimumSize, Criterion criterion, std::size_t points);
void checkMesh(const MeshParameters& parameters);
void checkMeshOutputs(const MeshOutputs& outputs, const MeshSize& size);
void checkResample(
  const ResampleParameters& parameters, const Cloud& targets, const ResampleOutputs& outputs);

} // namespace spindrift

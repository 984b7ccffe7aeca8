// For a filter that needs all of each input, at its first time, on every rank.
#pragma once

#include <vtkType.h>

#include <vector>

class vtkAlgorithm;

namespace spindrift::filters
{

/// For RequestUpdateExtent.
void requestWholeInputs(vtkAlgorithm* filter);

/// For RequestInformation, if the filter's own information depends on their data.
void updateWholeInputs(vtkAlgorithm* filter);

bool changesWithTime(vtkAlgorithm* filter, int port);

/// These change if the filter or the data of one of its inputs does.
std::vector<vtkMTimeType> modifiedTimesOf(vtkAlgorithm* filter);

} // namespace spindrift::filters

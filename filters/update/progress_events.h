#pragma once

#include "engine/host/abortable.h"

class vtkAlgorithm;

namespace spindrift::filters
{

/// Sends a progress event for each 1 %, and also ten times a second, since ParaView checks its
/// Abort button only while it handles a progress event.
ProgressCallback progressEventsOf(vtkAlgorithm* algorithm);

} // namespace spindrift::filters

// An executive that makes all ranks fail together. If an input fails on one rank, VTK's own
// executive skips the filter there, and the other ranks wait for that rank forever.
#pragma once

#include <vtkExecutive.h>
#include <vtkSmartPointer.h>

namespace spindrift::filters
{

/// Returns such an executive if `offered` is VTK's default one or, under MPI, ParaView's. Any other
/// executive is returned unchanged.
vtkSmartPointer<vtkExecutive> collectiveInPlaceOf(vtkExecutive* offered);

/// Fails the current update without the error that VTK prints on each rank if RequestData fails.
/// Returns false if the algorithm has another executive.
bool failQuietly(vtkAlgorithm* algorithm);

/// Throws if the host program has ranks that this build cannot work with.
void checkRanks();

} // namespace spindrift::filters

#pragma once

#include <spindrift/particle_file.h>

#include <vtkPolyData.h>
#include <vtkSmartPointer.h>

namespace spindrift::filters
{

/// The frame as described points with a vertex each. Its numbers are taken over without a copy.
vtkSmartPointer<vtkPolyData> pointsOf(ParticleFrame frame);

} // namespace spindrift::filters

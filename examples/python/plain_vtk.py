"""The density of a NumPy lattice, in plain Python with VTK."""

import numpy as np
from vtkmodules.util.numpy_support import numpy_to_vtk, vtk_to_numpy
from vtkmodules.vtkCommonCore import vtkPoints
from vtkmodules.vtkCommonDataModel import vtkPolyData

import spindrift

SPACING = 0.01

points = vtkPoints()
points.SetData(numpy_to_vtk(SPACING * np.indices((30, 30, 30)).reshape(3, -1).T, deep=True))
cloud = vtkPolyData()
cloud.SetPoints(points)

sph = spindrift.vtkSPHDensityFilter()
sph.SetInputData(cloud)
sph.SetKernel(spindrift.vtkSPHDensityFilter.CUBIC_SPLINE)
sph.SetSupportRadius(4 * SPACING)
sph.SetMass(1000 * SPACING**3)
sph.Update()

density = vtk_to_numpy(sph.GetOutput().GetPointData().GetArray("SPHDensity"))
print(f"density within the block: {density.max():.0f}")
print(sph.GetRunReport())

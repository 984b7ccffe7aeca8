"""The droplets of a PyVista cloud. PyVista must use the VTK that Spindrift was built with."""

import numpy as np
import pyvista

import spindrift

drop = np.random.default_rng(1).uniform(size=(1000, 3))
cloud = pyvista.PolyData(np.concatenate([drop, drop[:600] + 2]))

clusters = spindrift.vtkParticleClustersFilter()
clusters.SetInputData(cloud)
clusters.SetRadius(0.3)
clusters.Update()

result = pyvista.wrap(clusters.GetOutput())
print("cluster sizes:", np.bincount(result["ClusterId"]).tolist())

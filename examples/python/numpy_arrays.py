"""Gets the pairs and the neighbor table as NumPy arrays, and as a SciPy sparse matrix.

pvpython numpy_arrays.py data/packing.vtk 2.5
"""

import sys

import numpy as np
from paraview import simple as pv
from scipy import sparse
from vtkmodules.util.numpy_support import vtk_to_numpy

if len(sys.argv) != 3:
    sys.exit(__doc__)
file, radius = sys.argv[1:]
search = pv.NeighborPairs(
    Input=pv.OpenDataFile(file), Radius=float(radius), GenerateNeighborTable=1
)
search.UpdatePipeline()

# These are views of the filter's own outputs. From a remote server, use servermanager.Fetch.
particles = search.GetClientSideObject().GetOutputDataObject(0)
lines = search.GetClientSideObject().GetOutputDataObject(1)

pairs = vtk_to_numpy(lines.GetCellData().GetArray("PairIds"))
distances = vtk_to_numpy(lines.GetCellData().GetArray("Distance"))
print(f"{len(pairs)} pairs, {distances.sum(dtype=float):.4g} long in all")

counts = vtk_to_numpy(particles.GetPointData().GetArray("NeighborCount"))
offsets = vtk_to_numpy(particles.GetPointData().GetArray("NeighborOffset"))
ids = vtk_to_numpy(particles.GetFieldData().GetArray("NeighborIds"))
print("neighbors of point 0:", np.sort(ids[offsets[0] : offsets[0] + counts[0]]).tolist())

# The table is already in CSR form, except that the end of the last row is missing.
size = len(counts)
rows = np.append(offsets, len(ids))
adjacency = sparse.csr_matrix((np.ones(len(ids)), ids, rows), shape=(size, size))
print(f"{sparse.csgraph.connected_components(adjacency)[0]} connected groups")

"""Times filters as a ParaView user waits for them: the update, and ParaView's look at the output.

pvpython in_paraview.py PATH/TO/Spindrift.so POINTS
"""

import statistics
import sys
import time

import numpy as np
from paraview import simple as pv
from vtkmodules.util.numpy_support import numpy_to_vtk
from vtkmodules.vtkCommonCore import vtkPoints
from vtkmodules.vtkCommonDataModel import vtkPolyData

RUNS = 4
NEIGHBORS = 50


def feed(source, count, seed):
    """Gives the source a new cloud, as the next time step would."""
    points = vtkPoints()
    points.SetData(numpy_to_vtk(np.random.default_rng(seed).random((count, 3), np.float32), True))
    cloud = vtkPolyData()
    cloud.SetPoints(points)
    source.GetClientSideObject().SetOutput(cloud)
    source.MarkModified(source)
    source.UpdatePipeline()
    source.GetDataInformation()


def report(source, count, proxy, port=0):
    output = pv.OutputPort(proxy, port)
    updates, totals = [], []
    for run in range(RUNS):
        feed(source, count, run)
        start = time.perf_counter()
        output.UpdatePipeline()
        updates.append(time.perf_counter() - start)
        output.GetDataInformation()
        totals.append(time.perf_counter() - start)
    update, total = (1e3 * statistics.median(times[1:]) for times in (updates, totals))
    print(f"{proxy.GetXMLName()}: {update:.1f} ms to update, {total:.1f} ms in all", flush=True)
    pv.Delete(proxy)


def main(plugin, count):
    pv.LoadPlugin(plugin, ns=vars(pv))
    radius = np.cbrt(3 * NEIGHBORS / (4 * np.pi * count))
    source = pv.TrivialProducer()
    feed(source, count, RUNS)
    report(source, count, pv.SPHDensity(Input=source, SupportRadius=radius))
    report(source, count, pv.LocalShape(Input=source, Radius=radius))
    report(source, count, pv.NeighborPairs(Input=source, Radius=radius), port=1)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))

"""Times filters as a ParaView user waits for them, frame after frame of a series.

pvpython in_paraview.py PATH/TO/Spindrift.so POINTS [JOB...]

Each line gives the time of VTK's Update(), and the time that a user waits, which includes
ParaView's look at the output. The job "scipy" times SciPy's query_pairs on the same cloud.
SPINDRIFT_UPDATES_ONLY=1 in the environment leaves that look out.
"""

import os
import statistics
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from paraview import simple as pv
from vtkmodules.util.numpy_support import numpy_to_vtk, vtk_to_numpy
from vtkmodules.vtkCommonCore import vtkPoints
from vtkmodules.vtkCommonDataModel import vtkPolyData

# ParaView holds the last output while the next is made, so two sets of arrays take turns. Each is
# pinned when it is first reused.
WARM_UP_FRAMES = 4
TIMED_FRAMES = 5
NEIGHBORS = 50
# The device memory that the pairs of a point need, in GiB.
GIB_PER_POINT = 2.3e-7


def cloud_of(count: int, seed: int) -> vtkPolyData:
    positions = np.random.default_rng(seed).random((count, 3), np.float32)
    points = vtkPoints()
    points.SetData(numpy_to_vtk(positions, True))
    velocity = numpy_to_vtk(positions[:, ::-1].copy(), True)
    velocity.SetName("Velocity")
    cloud = vtkPolyData()
    cloud.SetPoints(points)
    cloud.GetPointData().AddArray(velocity)
    return cloud


def feed(source: Any, cloud: vtkPolyData) -> None:
    """Gives the source another cloud, as the next time step would."""
    source.GetClientSideObject().SetOutput(cloud)
    source.MarkModified(source)
    source.UpdatePipeline()
    source.GetDataInformation()


def chain(source: Any, radius: float) -> list[Any]:
    density = pv.SPHDensity(Input=source, SupportRadius=radius)
    gradient = pv.SPHGradient(
        Input=density, SupportRadius=radius, ScalarArray=["POINTS", "Velocity"]
    )
    gradient.ComputeGradient = 0
    gradient.ComputeVorticity = 1
    surface = pv.FreeSurface(Input=gradient, SupportRadius=radius)
    return [density, gradient, surface, pv.ParticleClusters(Input=surface, Radius=radius)]


def standard_radius(count: int) -> float:
    return float(np.cbrt(3 * NEIGHBORS / (4 * np.pi * count)))


def jobs_on(source: Any, count: int) -> dict[str, Callable[[], list[Any]]]:
    radius = standard_radius(count)

    def one(make: Any, **properties: Any) -> Callable[[], list[Any]]:
        return lambda: [make(Input=source, **properties)]

    lines = {"Radius": radius, "ComputeDistances": 0}
    return {
        "density": one(pv.SPHDensity, SupportRadius=radius),
        "density-defaults": one(pv.SPHDensity),
        "density-cpu": one(pv.SPHDensity, SupportRadius=radius, Backend="CPU"),
        "one-cluster": one(pv.ParticleClusters, Radius=radius),
        "many-clusters": one(pv.ParticleClusters, Radius=radius / 3),
        "chain": lambda: chain(source, radius),
        "chain-defaults": lambda: chain(source, 0),
        "pairs": one(pv.NeighborPairs, **lines),
        "pairs-defaults": one(pv.NeighborPairs),
        "pairs-in-pieces": one(
            pv.NeighborPairs, **lines, DeviceMemoryLimit=GIB_PER_POINT * count / 10
        ),
    }


def report(name: str, source: Any, clouds: list[vtkPolyData], last: Any) -> None:
    port = 1 if name.startswith("pairs") else 0
    output = pv.OutputPort(last, port)
    updates, totals = [], []
    for frame in range(WARM_UP_FRAMES + TIMED_FRAMES):
        feed(source, clouds[frame % len(clouds)])
        start = time.perf_counter()
        last.GetClientSideObject().Update(port)
        updates.append(1e3 * (time.perf_counter() - start))
        if not os.environ.get("SPINDRIFT_UPDATES_ONLY"):
            output.UpdatePipeline()
            output.GetDataInformation()
        totals.append(1e3 * (time.perf_counter() - start))
    update, total = (statistics.median(times[WARM_UP_FRAMES:]) for times in (updates, totals))
    warm_up = ", ".join(f"{value:.0f}" for value in updates[:WARM_UP_FRAMES])
    print(
        f"{name}: {update:.1f} ms to update, {total:.1f} ms in all; first updates {warm_up}",
        flush=True,
    )


def report_scipy(cloud: vtkPolyData) -> None:
    from scipy.spatial import cKDTree

    points = vtk_to_numpy(cloud.GetPoints().GetData())
    start = time.perf_counter()
    cKDTree(points).query_pairs(standard_radius(len(points)), output_type="ndarray")
    print(f"scipy: {1e3 * (time.perf_counter() - start):.0f} ms", flush=True)


def main(plugin: str, count: int, names: list[str]) -> None:
    pv.LoadPlugin(plugin, ns=vars(pv))
    clouds = [cloud_of(count, seed) for seed in range(2)]
    source = pv.TrivialProducer()
    feed(source, clouds[-1])
    jobs = jobs_on(source, count)
    for name in names or jobs:
        if name == "scipy":
            report_scipy(clouds[0])
            continue
        proxies = jobs[name]()
        report(name, source, clouds, proxies[-1])
        while proxies:
            pv.Delete(proxies.pop())


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), sys.argv[3:])

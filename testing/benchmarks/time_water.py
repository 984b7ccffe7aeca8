"""Times Water Gauges, Fluid Force and Fluid Flux on one frame, by VTK's Update().

pvpython time_water.py PATH/TO/Spindrift.so [PARTICLES [Auto|GPU|CPU]]

The frame is a described tank of water, 6 x 3 x 1 in proportion, with a square pier of boundary
particles. Each update gets new points, which have been described before the clock starts. The
filters have their defaults.
"""

import statistics
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from paraview import simple as pv
from vtkmodules.util.numpy_support import numpy_to_vtk
from vtkmodules.vtkCommonCore import vtkPoints
from vtkmodules.vtkCommonDataModel import vtkPolyData

TIMED_UPDATES = 7
SIZE = (6, 3, 1)
PIER = 0.5


def tank_of(spacing: float) -> vtkPolyData:
    x, y, z = (np.arange(spacing / 2, length, spacing, dtype=np.float32) for length in SIZE)
    at = np.random.default_rng(1).random((len(z), len(y), len(x), 3), np.float32)
    at -= 0.5
    at *= 0.4 * spacing
    at[..., 0] += x
    at[..., 1] += y[:, None]
    at[..., 2] += z[:, None, None]
    at = at.reshape(-1, 3)
    is_pier = (np.abs(at[:, 0] - 3) < PIER / 2) & (np.abs(at[:, 1] - 1.5) < PIER / 2)
    cloud = vtkPolyData()
    cloud.SetPoints(vtkPoints())
    cloud.GetPoints().SetData(numpy_to_vtk(at))
    for name, values in {
        "Press": 9810 * (1 - at[:, 2]),
        "Rhop": np.full(len(at), 1000, np.float32),
        "Vel": np.ones_like(at),
        "Type": np.where(is_pier, np.int32(0), np.int32(3)),
    }.items():
        array = numpy_to_vtk(values)
        array.SetName(name)
        cloud.GetPointData().AddArray(array)
    return cloud


def described(source: Any, spacing: float) -> Any:
    return pv.ParticleSetup(
        Input=source,
        Spacing=spacing,
        SupportRadius=2 * 3**0.5 * spacing,
        Mass=1000 * spacing**3,
        Dimension="3",
        DensityArray="Rhop",
        VelocityArray="Vel",
        TypeArray="Type",
        FluidTypes=[3],
    )


def report(name: str, proxy: Any, next_frame: Callable[[], None]) -> None:
    algorithm = proxy.GetClientSideObject()
    times = []
    cpu_times = []
    for _ in range(1 + TIMED_UPDATES):
        next_frame()
        algorithm.GetInputAlgorithm().Update()
        start, cpu_start = time.perf_counter(), time.process_time()
        algorithm.Update()
        times.append(1000 * (time.perf_counter() - start))
        cpu_times.append(1000 * (time.process_time() - cpu_start))
    assert algorithm.GetOutputDataObject(0).GetNumberOfRows() == 1
    wait, work = statistics.median(times[1:]), statistics.median(cpu_times[1:])
    print(f"{name:20} {wait:6.1f} ms, {work:4.0f} ms over all cores, first {times[0]:4.0f} ms")


def main() -> None:
    pv.LoadPlugin(sys.argv[1], ns=vars(pv))
    count = float(sys.argv[2]) if len(sys.argv) > 2 else 1e7
    spacing = (np.prod(SIZE) / count) ** (1 / 3)
    # ParaView's look at a large cloud takes longer than all updates, so it sees only a small one.
    source = pv.TrivialProducer()
    source.GetClientSideObject().SetOutput(tank_of(0.5))
    tank = described(source, spacing)
    run = {"Input": tank, "Backend": sys.argv[3] if len(sys.argv) > 3 else "Auto"}
    places = (np.random.default_rng(2).random((1000, 3)) * SIZE).ravel().tolist()
    pier = pv.Box(Center=[3, 1.5, 1], XLength=PIER, YLength=PIER, ZLength=2)
    gate = pv.Plane(Origin=[2, 0, 0], Point1=[2, 3, 0], Point2=[2, 0, 2])
    jobs = {
        "1,000 height gauges": pv.WaterGauges(**run, HeightGauges=places),
        "1,000 probes": pv.WaterGauges(**run, Probes=places),
        "force on particles": pv.FluidForce(**run, Bodies=[0]),
        "force on a surface": pv.FluidForce(**run, Surface=pier),
        "discharge, plane": pv.FluidFlux(**run, Origin=[2, 0, 0]),
        "discharge, surface": pv.FluidFlux(**run, Surface=gate),
    }
    cloud = tank_of(spacing)
    source.GetClientSideObject().SetOutput(cloud)

    def next_frame() -> None:
        points = vtkPoints()
        points.DeepCopy(cloud.GetPoints())
        cloud.SetPoints(points)

    print(f"{cloud.GetNumberOfPoints():,} particles")
    for name, proxy in jobs.items():
        report(name, proxy, next_frame)


main()

"""Times Water Gauges, Fluid Force and Fluid Flux on one frame, by VTK's Update().

pvpython time_water.py PATH/TO/Spindrift.so [PARTICLES [Auto|GPU|CPU]]

The frame is a described tank of water, 6 x 3 x 1 in proportion, with a square pier of boundary
particles. Each update gets new points, which have been described before the clock starts. The
filters have their defaults. The table and the drawings are made once for an update, so each job is
also timed over a series of frames that are ready in memory.
"""

import statistics
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from paraview import simple as pv
from vtkmodules.util.numpy_support import numpy_to_vtk
from vtkmodules.util.vtkAlgorithm import VTKPythonAlgorithmBase
from vtkmodules.vtkCommonCore import vtkPoints
from vtkmodules.vtkCommonDataModel import vtkPolyData
from vtkmodules.vtkCommonExecutionModel import vtkStreamingDemandDrivenPipeline as Pipeline

TIMED_UPDATES = 7
FRAMES = 20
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


class Series(VTKPythonAlgorithmBase):
    """Gives copies of one frame in turn."""

    def __init__(self, frame: vtkPolyData) -> None:
        super().__init__(nInputPorts=0)
        self.frames = [vtkPolyData() for _ in range(2)]
        for copy in self.frames:
            copy.DeepCopy(frame)

    def RequestInformation(self, _request: Any, _inputs: Any, outputs: Any) -> int:
        outputs.GetInformationObject(0).Set(Pipeline.TIME_STEPS(), range(FRAMES), FRAMES)
        outputs.GetInformationObject(0).Set(Pipeline.TIME_RANGE(), [0, FRAMES - 1], 2)
        return 1

    def RequestData(self, _request: Any, _inputs: Any, outputs: Any) -> int:
        step = int(outputs.GetInformationObject(0).Get(Pipeline.UPDATE_TIME_STEP()))
        vtkPolyData.GetData(outputs).ShallowCopy(self.frames[step % 2])
        return 1


def time_of_frame(algorithm: Any, series: Series) -> float:
    algorithm.SetInputConnection(0, series.GetOutputPort())
    times = []
    for _ in range(3):
        algorithm.Modified()
        start = time.perf_counter()
        algorithm.Update()
        times.append(1000 * (time.perf_counter() - start) / FRAMES)
    assert algorithm.GetOutputDataObject(0).GetNumberOfRows() == FRAMES
    return statistics.median(times)


def report(name: str, proxy: Any, next_frame: Callable[[], None], series: Series) -> None:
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
    print(
        f"{name:20} {wait:6.1f} ms, {work:4.0f} ms over all cores, first {times[0]:4.0f} ms; "
        f"{time_of_frame(algorithm, series):6.1f} ms a frame in a series"
    )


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
    tank.GetClientSideObject().Update()
    series = Series(tank.GetClientSideObject().GetOutput())
    for name, proxy in jobs.items():
        report(name, proxy, next_frame, series)


main()

"""Writes the state files of Water Simulation. Run it as generate.py says."""

from __future__ import annotations

from typing import Any

from generate import FOLDER, Proxy, color, new_view
from generate import save as save_state  # A Programmable Source brings in NumPy's save().
from paraview import simple as pv

Bounds = tuple[float, float, float, float, float, float]

OPENING = """import numpy
output.RowData.append(numpy.array([0, 0.3, 1.3]), "Time")
output.RowData.append(numpy.array([0, 0, 0.35]), "Y")"""


def box(name: str, bounds: Bounds) -> Proxy:
    lower, upper = bounds[::2], bounds[1::2]
    lengths = {f"{axis}Length": high - low for axis, low, high in zip("XYZ", lower, upper)}
    centre = [(low + high) / 2 for low, high in zip(lower, upper)]
    return pv.Box(registrationName=name, Center=centre, **lengths)


def line(name: str, corners: list[tuple[float, float]]) -> Proxy:
    points = [value for x, y in corners for value in (x, y, 0)]
    return pv.PolyLineSource(registrationName=name, Points=points)


def house(name: str, x: float, y: float, height: float, angle: float) -> Proxy:
    """A box with a pitched roof, which is a box turned on its edge."""
    walls = box(f"{name} walls", (-3, 3, -2.5, 2.5, 0, height))
    roof = pv.Transform(box(f"{name} beam", (-2.9, 2.9, -1.7, 1.7, -1.7, 1.7)))
    pv.SetProperties(roof.Transform, Rotate=[45, 0, 0], Translate=[0, 0, height])
    placed = pv.Transform(pv.AppendGeometry(Input=[walls, roof]), registrationName=name)
    pv.SetProperties(placed.Transform, Rotate=[0, 0, angle], Translate=[x, y, 0])
    return placed


def show_water(water: Proxy, view: Proxy, fastest: float, **look: Any) -> None:
    water.UpdatePipeline()
    radius = 0.7 * water.FieldData["SpindriftSpacing"].GetRange()[0]
    speeds = [0, 0.05, 0.3, 0.7, fastest / 2, 0.35, 0.75, 0.95, fastest, 1, 1, 1]
    display = pv.Show(water, view, GaussianRadius=radius, **look)
    color(display, view, ("POINTS", "Velocity"), speeds)
    legend = pv.GetScalarBar(display.LookupTable, view)
    pv.SetProperties(legend, AutoOrient=0, Orientation="Horizontal", WindowLocation="Upper Center")
    pv.SetProperties(legend, Title="Speed (m/s)", ComponentTitle="", AddRangeLabels=0)
    pv.GetAnimationScene().UpdateAnimationUsingDataTimeSteps()


def show_plain(proxy: Proxy, view: Proxy, tint: list[float], **look: Any) -> None:
    display = pv.Show(proxy, view, DiffuseColor=tint, AmbientColor=tint, **look)
    display.ColorArrayName = ["POINTS", ""]


def show_chart(water: Proxy, view: Proxy, title: str, series: list[str]) -> None:
    chart = pv.CreateXYPlotView(BottomAxisTitle="Time (s)", LeftAxisTitle=title)
    pv.SetProperties(chart, BottomAxisUseCustomRange=1, BottomAxisRangeMaximum=water.EndTime)
    layout = pv.GetLayout(view)
    layout.AssignView(layout.SplitVertical(0, 0.7) + 1, chart)
    pv.Show(water[2], chart, UseIndexForXAxis=0, XArrayName="Time").SeriesVisibility = series
    pv.SetActiveView(view)


def street_case() -> tuple[Proxy, Proxy, Proxy]:
    places = [(22, 5.5, 4, 0), (24, 18, 5, 25), (33, 11.5, 4, -35), (42, 4.5, 5, 0), (43, 19, 4, 0)]
    each = [house(f"House {number}", *place) for number, place in enumerate(places, 1)]
    houses = pv.GroupDatasets(Input=each, registrationName="Houses")
    valley = box("Valley", (0, 54, 0, 24, 0, 14))
    water = pv.WaterSimulation(
        registrationName="Flood",
        Input=[houses, valley],
        Water=box("Reservoir", (0, 12, 0, 24, 0, 5)),
        Spacing=0.6,
        Roughness=0.02,
        EndTime=12,
        FrameInterval=0.05,
    )
    return houses, valley, water


def street() -> None:
    houses, valley, water = street_case()
    view = new_view([62, -46, 50], [29, 12, 2], [0, 0, 1])
    show_plain(houses, view, [0.9, 0.75, 0.55])
    show_plain(valley, view, [0.8, 0.8, 0.8], BackfaceRepresentation="Cull Frontface")
    show_water(water, view, 12)
    show_chart(water, view, "Force (N)", [f"Force{n}_X" for n in range(1, 6)])


def sluice_gate() -> None:
    bed = [(0, 1.6), (0, 0), (4.2, 0), (4.5, 0.2), (4.8, 0), (7, 0), (7, 1.6)]
    motion = pv.ProgrammableSource(registrationName="Motion", OutputDataSetType="vtkTable")
    motion.Script = OPENING
    water = pv.WaterSimulation(
        registrationName="Sluice",
        Input=line("Channel", bed),
        MovingWalls=line("Gate", [(2.4, 0), (2.4, 1.4)]),
        Motion=motion,
        WaterLevels=[1, 1.2, 0, 3, 0.15, 0, 6, 0.15, 0],
        Spacing=0.03,
        EndTime=6,
        FrameInterval=0.02,
    )
    view = new_view([3.5, 0.9, 10], [3.5, 0.9, 0], [0, 1, 0])
    pv.SetProperties(view, InteractionMode="2D", CameraParallelScale=1.9)
    show_plain(water[1], view, [0.9, 0.75, 0.55], LineWidth=4)
    show_water(water, view, 5, ShaderPreset="Plain circle")
    show_chart(water, view, "Force (N/m)", ["Force2_X"])


def debris() -> None:
    crates = [
        box("Crate 1", (1.3, 1.6, 0.1, 0.4, 0, 0.2)),
        box("Crate 2", (1.6, 1.9, 0.55, 0.85, 0, 0.25)),
        pv.Sphere(
            registrationName="Buoy",
            Center=[0.5, 0.5, 0.62],
            Radius=0.15,
            ThetaResolution=16,
            PhiResolution=10,
        ),
    ]
    tank = box("Tank", (0, 3, 0, 1, 0, 1.2))
    water = pv.WaterSimulation(
        registrationName="Debris",
        Input=tank,
        Water=box("Reservoir", (0, 1, 0, 1, 0, 0.6)),
        FloatingBodies=crates,
        BodyDensity=[400, 300, 350],
        Spacing=0.06,
        EndTime=5,
        FrameInterval=0.02,
    )
    view = new_view([2.4, -4.2, 2.9], [1.5, 0.5, 0.5], [0, 0, 1])
    bodies = pv.Threshold(water[1], registrationName="Bodies", Scalars=["CELLS", "Solid"])
    pv.SetProperties(bodies, LowerThreshold=2, UpperThreshold=4)
    show_plain(bodies, view, [0.85, 0.55, 0.25])
    show_plain(tank, view, [0.8, 0.8, 0.8], BackfaceRepresentation="Cull Frontface")
    show_water(water, view, 4)


if __name__ == "__main__":
    for scene in [street, sluice_gate, debris]:
        pv.ResetSession()
        scene()
        save_state(FOLDER / f"{scene.__name__}.pvsm")

"""Writes the other files of this folder. Run it in the oldest ParaView that should open them.

PV_PLUGIN_PATH=build/default/lib/Spindrift pvpython data/generate.py
"""

from __future__ import annotations

from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np
from paraview import simple as pv

Proxy = Any

FOLDER = Path(__file__).parent
SPHERES = {"Large": (150, 1.4), "Small": (450, 1.0)}
# Each value with its red, green and blue.
SPEED = [0, 0.05, 0.3, 0.7, 2, 0.35, 0.75, 0.95, 4, 1, 1, 1]
OVERLAP = [0, 0.1, 0.2, 0.6, 0.15, 0.9, 0.15, 0.1, 0.3, 1, 0.9, 0.2]


def pressed_together(radii: Any, dimension: int) -> Any:
    """Centres at which soft spheres rest, when each is drawn towards the origin."""
    centres = np.random.default_rng(1).normal(scale=5, size=(len(radii), 3))
    centres[:, dimension:] = 0
    for _ in range(1500):
        offsets = centres[:, None] - centres
        distances = np.linalg.norm(offsets, axis=2) + np.eye(len(radii))
        overlaps = np.maximum(radii[:, None] + radii - distances, 0)
        centres += 0.25 * np.einsum("ij,ijk->ik", overlaps / distances, offsets) - 3e-4 * centres
    return centres.round(3)


def packing(dimension: int) -> Proxy:
    """Of ParaView's own sources, so that a state needs no file."""
    radii = np.concatenate([np.full(count, radius) for count, radius in SPHERES.values()])
    centres = pressed_together(radii, dimension)
    kinds = []
    for name, (_, radius) in SPHERES.items():
        points = pv.PolyPointSource(
            registrationName=f"{name} centres", Points=centres[radii == radius].ravel().tolist()
        )
        kinds.append(
            pv.Calculator(
                points, registrationName=name, Function=str(radius), ResultArrayName="radius"
            )
        )
    return pv.AppendGeometry(Input=kinds, registrationName="Packing")


def new_view(position: list[float], focus: list[float], up: list[float]) -> Proxy:
    view = pv.CreateRenderView(OrientationAxesVisibility=0)
    pv.AssignViewToLayout(view, pv.CreateLayout("Spindrift"))
    pv.Render(view)
    pv.SetProperties(view, CameraPosition=position, CameraViewUp=up)
    pv.SetProperties(view, CameraFocalPoint=focus, CenterOfRotation=focus)
    return view


def color(display: Proxy, view: Proxy, array: tuple[str, str], points: list[float]) -> None:
    pv.ColorBy(display, array)
    colors = pv.GetColorTransferFunction(array[1], AutomaticRescaleRangeMode="Never")
    pv.SetProperties(colors, ColorSpace="RGB", RGBPoints=points)
    display.SetScalarBarVisibility(view, True)


def kleefsman() -> tuple[Proxy, Proxy]:
    source = pv.DamBreak(registrationName="Dam Break", Case="Kleefsman 3D", EndTime=3)
    view = new_view([-0.2, -3.9, 2.9], [1.55, 0.5, 0.25], [0, 0, 1])
    pv.Show(source[1], view, Representation="Surface", BackfaceRepresentation="Cull Backface")
    pv.GetAnimationScene().UpdateAnimationUsingDataTimeSteps()
    return source, view


def dam_break() -> None:
    source, view = kleefsman()
    spacing = source.FieldData["SpindriftSpacing"].GetRange()[0]
    color(pv.Show(source, view, GaussianRadius=0.6 * spacing), view, ("POINTS", "Velocity"), SPEED)
    chart = pv.CreateXYPlotView(BottomAxisTitle="Time (s)", LeftAxisTitle="Water height (m)")
    pv.SetProperties(chart, BottomAxisUseCustomRange=1, BottomAxisRangeMaximum=source.EndTime)
    layout = pv.GetLayout(view)
    layout.AssignView(layout.SplitVertical(0, 0.65) + 1, chart)
    heights = pv.Show(source[2], chart, UseIndexForXAxis=0, XArrayName="Time")
    heights.SeriesVisibility = ["H1", "H2", "H3", "H4"]
    pv.SetActiveView(view)


def surface() -> None:
    source, view = kleefsman()
    mesh = pv.FluidSurface(source, registrationName="Fluid Surface", SmoothingIterations=10)
    color(pv.Show(mesh, view, Specular=0.4), view, ("POINTS", "Velocity"), SPEED)


def contact_network() -> None:
    contacts = pv.NeighborPairs(
        packing(2), registrationName="Contacts", Criterion="Contact", RadiusArray="radius"
    )
    view = new_view([0, 0, 130], [0, 0, 0], [0, 1, 0])
    pv.SetProperties(view, InteractionMode="2D", CameraParallelScale=34)
    # The lines are lifted out of the spheres.
    lines = pv.Show(contacts[1], view, LineWidth=3, Position=[0, 0, 1.5])
    color(lines, view, ("CELLS", "Overlap"), OVERLAP)
    grains = pv.Show(contacts, view, GaussianRadius=1, ScaleByArray=1, UseScaleFunction=0)
    pv.SetProperties(grains, SetScaleArray=["POINTS", "radius"], ShaderPreset="Black-edged circle")
    pv.ColorBy(grains, ("POINTS", None))


def save(file: Path) -> None:
    pv.SaveState(str(file))
    # ParaView 6.1 warns of older number formats. Without any, each version takes its own.
    state = ElementTree.parse(file)
    for legend in state.iterfind(".//Proxy[@type='ScalarBarWidgetRepresentation']"):
        for name in ["LabelFormat", "RangeLabelFormat", "DataRangeLabelFormat"]:
            legend.remove(*legend.findall(f"Property[@name='{name}']"))
    state.write(file)


if __name__ == "__main__":
    pv.SaveData(str(FOLDER / "packing.vtk"), packing(3), FileType="Ascii")
    for scene in [dam_break, surface, contact_network]:
        pv.ResetSession()
        scene()
        save(FOLDER / f"{scene.__name__}.pvsm")

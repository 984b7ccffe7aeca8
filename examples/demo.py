"""Runs Neighbor Pairs and SPH Density on a particle file, or on a generated splash."""

from __future__ import annotations

import argparse
import os
import shlex
import sys
import time
from pathlib import Path
from typing import Any

import numpy as np
from paraview import simple as pv
from vtkmodules.util.numpy_support import numpy_to_vtk
from vtkmodules.vtkCommonCore import vtkPoints
from vtkmodules.vtkCommonDataModel import vtkPolyData

Proxy = Any

# As particle codes and ParaView's own CSV writer name them. Case and spaces are ignored.
COORDINATE_COLUMNS = [
    ("x", "y", "z"),
    ("points:0", "points:1", "points:2"),
    ("points_0", "points_1", "points_2"),
]

APPENDED_DATA_HINT = (
    " Debian 12's build cannot read VTK XML files with appended data:"
    " save those as inline binary, or as legacy VTK."
)


class DemoError(Exception):
    """A cause that the user can mend."""


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/demo", description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, help="any file of points that ParaView reads")
    parser.add_argument("--radius", type=float, default=0, help="search and support radius")
    parser.add_argument("--mass", type=float, default=0, help="the mass of each particle")
    parser.add_argument("--backend", choices=["Auto", "GPU", "CPU"], default="Auto")
    parser.add_argument("--columns", nargs="+", metavar="NAME", help="a table's x, y and z")
    parser.add_argument(
        "--output",
        type=Path,
        default=os.environ.get("SPINDRIFT_DEMO_OUTPUT", "."),
        help="the folder for the result and the picture",
    )
    return parser.parse_args()


def splash() -> Proxy:
    """Water with a crown and a drop above it, as a jittered lattice, cut open."""
    spacing = 0.016
    across = np.arange(-1, 1, spacing)
    x, y, z = np.reshape(np.meshgrid(across, across, np.arange(0, 1.1, spacing)), (3, -1))
    ring = np.hypot(x, y)
    crown = (0.34 + 0.1 * np.cos(11 * np.arctan2(y, x))) * np.exp(-(((ring - 0.5) / 0.07) ** 2))
    pool = (ring < 1) & (z < 0.16 + crown + 0.015 * np.cos(30 * ring))
    drop = np.hypot(ring, z - 0.85) < 0.15
    cut = (x > 0) & (y < 0)
    coordinates = np.column_stack([x, y, z])[(pool | drop) & ~cut]
    coordinates += np.random.default_rng(0).normal(0, 0.02 * spacing, coordinates.shape)

    points = vtkPoints()
    points.SetData(numpy_to_vtk(coordinates.astype(np.float32), deep=True))
    cloud = vtkPolyData()
    cloud.SetPoints(points)
    mass = numpy_to_vtk(np.array([1000 * spacing**3]), deep=True)
    mass.SetName("SpindriftMass")
    cloud.GetFieldData().AddArray(mass)
    source = pv.TrivialProducer()
    source.GetClientSideObject().SetOutput(cloud)
    return source


def points_of_table(table: Proxy, columns: list[str] | None) -> Proxy:
    data = table.GetClientSideObject().GetOutputDataObject(0)
    present = [data.GetColumnName(index) for index in range(data.GetNumberOfColumns())]
    if not all(present):
        # Table To Points would crash.
        raise DemoError("A column has no name. The first line must name each, and end in no comma.")
    by_key = {name.strip().lower(): name for name in present}
    for keys in COORDINATE_COLUMNS:
        if columns is None and keys[0] in by_key and keys[1] in by_key:
            columns = [by_key[key] for key in keys if key in by_key]
    if columns is None or len(columns) not in (2, 3) or not set(columns) <= set(present):
        raise DemoError(
            f"Name two or three coordinate columns with --columns. The table has {present}; "
            "its first line must be the header, with commas between the names."
        )
    for name in columns:
        if not data.GetColumnByName(name).IsNumeric():
            raise DemoError(f"The column {name!r} holds text that is no number.")
    points = pv.TableToPoints(Input=table, XColumn=columns[0], YColumn=columns[1])
    points.ZColumn = columns[-1]
    points.a2DPoints = len(columns) == 2
    return points


def read(path: Path, columns: list[str] | None) -> Proxy:
    if not path.is_file():
        raise DemoError(f"There is no file {path}.")
    try:
        source = pv.OpenDataFile(str(path))
    except RuntimeError as error:
        raise DemoError(f"ParaView has no reader for {path}.") from error
    source.UpdatePipeline()
    if source.GetDataInformation().DataSetTypeIsA("vtkTable"):
        source = points_of_table(source, columns)
        source.UpdatePipeline()
    if source.GetDataInformation().GetNumberOfPoints() == 0:
        hint = APPENDED_DATA_HINT if path.suffix in (".vtp", ".vtu", ".vti", ".vtm") else ""
        raise DemoError(f"ParaView read no points from {path}.{hint}")
    return source


def run(spindrift_filter: Proxy) -> float:
    """Updates the filter, and returns the milliseconds that it took."""
    start = time.perf_counter()
    spindrift_filter.UpdatePipeline()
    elapsed = 1000 * (time.perf_counter() - start)
    if spindrift_filter.GetDataInformation().GetNumberOfPoints() == 0:
        raise DemoError(f"{spindrift_filter.GetXMLLabel()} failed. The error above says why.")
    return elapsed


def recorded(spindrift_filter: Proxy, name: str) -> Any:
    output = spindrift_filter.GetClientSideObject().GetOutputDataObject(0)
    return output.GetFieldData().GetAbstractArray(name).GetValue(0)


def draw(density: Proxy, radius: float, flat: bool, picture: Path) -> None:
    view = pv.CreateRenderView(ViewSize=[1200, 800], OrientationAxesVisibility=0)
    display = pv.Show(density, view)
    display.GaussianRadius = 0.3 * radius
    display.Representation = "Point Gaussian"
    pv.ColorBy(display, ("POINTS", "SPHDensity"))
    colors = pv.GetColorTransferFunction("SPHDensity")
    colors.ApplyPreset("Viridis (matplotlib)", True)
    # A few dense spots would leave all the rest one color.
    arrays = density.GetClientSideObject().GetOutputDataObject(0).GetPointData()
    colors.RescaleTransferFunction(*np.nanpercentile(arrays.GetArray("SPHDensity"), [0, 95]))
    display.SetScalarBarVisibility(view, True)

    extents = np.ptp(np.reshape(density.GetDataInformation().GetBounds(), (3, 2)), axis=1)
    thinnest = int(np.argmin(extents))
    if flat:
        direction, up = np.eye(3)[thinnest], 1 if thinnest == 2 else 2
    else:
        direction, up = np.roll([0.9, -1.4, 1.0], thinnest - 2), thinnest
    view.CameraFocalPoint = [0, 0, 0]
    view.CameraPosition = direction.tolist()
    view.CameraViewUp = np.eye(3)[up].tolist()
    pv.Render(view)
    view.ResetCamera(True)
    # Leaves room for the legend.
    view.GetActiveCamera().Zoom(0.8 if flat else 1)
    pv.SaveScreenshot(str(picture), view)


def as_one_dataset(density: Proxy) -> Proxy:
    """With vertices, without which ParaView's default view of the saved file is empty."""
    merged = density
    if density.GetDataInformation().IsCompositeDataSet():
        merged = pv.MergeBlocks(Input=density, MergePoints=0)
    if density.GetDataInformation().GetNumberOfCells() == 0:
        merged = pv.ConvertToPointCloud(Input=merged, CellGenerationMode="Polyvertex cell")
    return merged


def main() -> None:
    arguments = parse_arguments()
    plugin = os.environ["SPINDRIFT_PLUGIN"]
    pv.LoadPlugin(plugin, ns=vars(pv))
    source = read(arguments.file, arguments.columns) if arguments.file else splash()
    source.UpdatePipeline()

    pairs = pv.NeighborPairs(Input=source, Radius=arguments.radius, Backend=arguments.backend)
    pairs_time = run(pairs)
    radius = recorded(pairs, "SpindriftRadius")
    density = pv.SPHDensity(
        Input=pairs, SupportRadius=radius, Mass=arguments.mass, Backend=arguments.backend
    )
    density_time = run(density)
    lowest, highest = density.PointData["SPHDensity"].GetRange()

    folder = arguments.output.resolve()
    folder.mkdir(parents=True, exist_ok=True)
    result = folder / "result.vtk"
    merged = as_one_dataset(density)
    # Legacy VTK, which every build of ParaView reads.
    pv.SaveData(str(result), merged, FileType="Binary")
    draw(merged, radius, recorded(density, "SpindriftDimension") < 3, folder / "result.png")
    print(
        f"points    {density.GetDataInformation().GetNumberOfPoints():,}\n"
        f"radius    {radius:g}\n"
        f"pairs     {pairs[1].GetDataInformation().GetNumberOfCells():,}\n"
        f"density   {lowest:g} to {highest:g}\n"
        f"back end  {recorded(density, 'SpindriftBackend')}\n"
        f"time      {pairs_time:.0f} ms for the pairs, {density_time:.0f} ms for the density\n"
        f"result    {result}\n"
        f"picture   {folder / 'result.png'}\n\n"
        "To open it in the GUI, with the filters under Filters > Particles:\n"
        f"  PV_PLUGIN_PATH={shlex.quote(os.path.dirname(plugin))} "
        f"paraview {shlex.quote(str(result))}"
    )


if __name__ == "__main__":
    try:
        main()
    except (DemoError, OSError) as error:
        sys.exit(f"demo: {error}")

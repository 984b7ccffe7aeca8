"""Draws the demo's results."""

from __future__ import annotations

from pathlib import Path

import numpy as np
from demo_input import Proxy
from matplotlib import colormaps
from matplotlib.figure import Figure
from paraview import simple as pv
from PIL import Image

FRAMES_PER_PICTURE = 3


def show_density(density: Proxy, view: Proxy, sphere_radius: float) -> Proxy:
    """Returns the colors."""
    display = pv.Show(density, view)
    display.GaussianRadius = sphere_radius
    display.Representation = "Point Gaussian"
    pv.ColorBy(display, ("POINTS", "SPHDensity"))
    colors = pv.GetColorTransferFunction("SPHDensity")
    display.SetScalarBarVisibility(view, True)
    return colors


def draw_cloud(density: Proxy, radius: float, flat: bool, picture: Path) -> None:
    view = pv.CreateRenderView(ViewSize=[1200, 800], OrientationAxesVisibility=0)
    colors = show_density(density, view, 0.3 * radius)
    # Give viridis by its colors, since the preset's name differs between ParaView versions.
    colors.ColorSpace = "RGB"
    shares = np.linspace(0, 1, 17)
    colors.RGBPoints = np.c_[shares, colormaps["viridis"](shares)[:, :3]].ravel().tolist()
    # End the range at the 95th percentile, or a few dense spots would leave the rest one color.
    arrays = density.GetClientSideObject().GetOutputDataObject(0).GetPointData()
    colors.RescaleTransferFunction(*np.nanpercentile(arrays.GetArray("SPHDensity"), [0, 95]))

    extents = np.ptp(np.reshape(density.GetDataInformation().GetBounds(), (3, 2)), axis=1)
    thinnest = int(np.argmin(extents))
    if flat:
        # From -y, so that x runs to the right.
        direction, up = np.diag([1, -1, 1])[thinnest], 1 if thinnest == 2 else 2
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


def film(dam_break: Proxy, density: Proxy, spacing: float, movie: Path, still: Path) -> None:
    """Plays a flat dam break to its end. `still` is left with the last frame."""
    _, length, _, height, _, _ = dam_break[1].GetDataInformation().GetBounds()
    view = pv.CreateRenderView(ViewSize=[900, 390], OrientationAxesVisibility=0)
    view.UseColorPaletteForBackground = 0
    view.Background = [1, 1, 1]
    pv.Show(dam_break[1], view, AmbientColor=[0, 0, 0], DiffuseColor=[0, 0, 0], LineWidth=2)
    colors = show_density(density, view, 0.65 * spacing)
    pv.GetDisplayProperties(density, view).ShaderPreset = "Plain circle"
    colors.AutomaticRescaleRangeMode = "Never"
    colors.RGBPoints = [0, 1, 1, 1, 0.6, 0.4, 0.8, 0.95, 1, 0.03, 0.25, 0.6]
    colors.RescaleTransferFunction(0, density.PointData["SPHDensity"].GetRange()[1])
    legend = pv.GetScalarBar(colors, view)
    legend.TitleColor = legend.LabelColor = [0, 0, 0]
    legend.AddRangeLabels = 0
    legend.Orientation = "Horizontal"
    legend.WindowLocation = "Any Location"
    legend.Position = [0.07, 0.8]
    legend.ScalarBarLength = 0.3
    pv.Render(view)
    view.CameraParallelProjection = 1
    view.CameraFocalPoint = [length / 2, height / 2, 0]
    view.CameraPosition = [length / 2, height / 2, length]
    view.CameraParallelScale = 0.54 * height

    times = list(dam_break.TimestepValues)
    pictures = []
    for time in [*times[:-1:FRAMES_PER_PICTURE], times[-1]]:
        view.ViewTime = time
        pv.SaveScreenshot(str(still), view)
        with Image.open(still) as picture:
            pictures.append(picture.quantize(64))
    milliseconds = round(1000 * FRAMES_PER_PICTURE * times[1])
    pictures[0].save(
        movie, save_all=True, append_images=pictures[1:], duration=milliseconds, loop=0
    )


def plot_front(dam_break: Proxy, picture: Path) -> None:
    gauges = dam_break.GetClientSideObject().GetOutputDataObject(2)
    time, front = (np.array(gauges.GetColumnByName(name)) for name in ("Time", "Front"))
    figure = Figure(figsize=(6, 3.6), layout="constrained")
    axes = figure.subplots()
    axes.plot(time, front)
    axes.set(xlabel="Time (s)", ylabel="Front (m)", title="The water's leading edge")
    axes.grid(alpha=0.3)
    figure.savefig(picture, dpi=120)

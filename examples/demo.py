"""Runs Neighbor Pairs and SPH Density on a particle file, or on a dam break as it plays."""

from __future__ import annotations

import argparse
import os
import shlex
import sys
import time
from pathlib import Path
from typing import Any

from demo_input import DemoError, Proxy, read
from demo_pictures import draw_cloud, film, plot_front
from paraview import simple as pv


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/demo", description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, help="a file of particles or points")
    parser.add_argument("--radius", type=float, default=0, help="search and support radius")
    parser.add_argument("--mass", type=float, default=0, help="the mass of each particle")
    parser.add_argument("--backend", choices=["Auto", "GPU", "CPU"], default="Auto")
    parser.add_argument("--columns", nargs="+", help="a table's x, y and z, by name or number")
    parser.add_argument("--end-time", type=float, default=0, help="the dam break's, in seconds")
    parser.add_argument(
        "--output",
        type=Path,
        default=os.environ.get("SPINDRIFT_DEMO_OUTPUT", "."),
        help="the folder for the result and the pictures",
    )
    return parser.parse_args()


def run(algorithm: Proxy, at: float | None = None) -> float:
    """Updates the source or filter, and returns the milliseconds that it took."""
    start = time.perf_counter()
    algorithm.UpdatePipeline(at)
    elapsed = 1000 * (time.perf_counter() - start)
    if algorithm.GetDataInformation().GetNumberOfPoints() == 0:
        raise DemoError(f"{algorithm.GetXMLLabel()} failed. The error above says why.")
    return elapsed


def recorded(spindrift_filter: Proxy, name: str) -> Any:
    output = spindrift_filter.GetClientSideObject().GetOutputDataObject(0)
    return output.GetFieldData().GetAbstractArray(name).GetValue(0)


def as_one_dataset(density: Proxy) -> Proxy:
    """With vertices, without which ParaView's default view of the saved file is empty."""
    merged = density
    if density.GetDataInformation().IsCompositeDataSet():
        merged = pv.MergeBlocks(Input=density, MergePoints=0)
    if density.GetDataInformation().GetNumberOfCells() == 0:
        merged = pv.ConvertToPointCloud(Input=merged, CellGenerationMode="Polyvertex cell")
    return merged


def summary(pairs: Proxy, density: Proxy, pairs_time: float, density_time: float) -> str:
    lowest, highest = density.PointData["SPHDensity"].GetRange()
    return (
        f"points    {density.GetDataInformation().GetNumberOfPoints():,}\n"
        f"radius    {recorded(pairs, 'SpindriftRadius'):g}\n"
        f"pairs     {pairs[1].GetDataInformation().GetNumberOfCells():,}\n"
        f"density   {lowest:g} to {highest:g}\n"
        f"back end  {recorded(density, 'SpindriftBackend')}\n"
        f"time      {pairs_time:.0f} ms for the pairs, {density_time:.0f} ms for the density"
    )


def analyze_file(arguments: argparse.Namespace, folder: Path) -> Proxy:
    source = read(arguments.file, arguments.columns)
    pairs = pv.NeighborPairs(Input=source, Radius=arguments.radius, Backend=arguments.backend)
    pairs_time = run(pairs)
    radius = recorded(pairs, "SpindriftRadius")
    density = pv.SPHDensity(
        Input=pairs, SupportRadius=arguments.radius, Mass=arguments.mass, Backend=arguments.backend
    )
    print(summary(pairs, density, pairs_time, run(density)))
    merged = as_one_dataset(density)
    draw_cloud(merged, radius, recorded(density, "SpindriftDimension") < 3, folder / "result.png")
    return merged


def play_dam_break(arguments: argparse.Namespace, folder: Path) -> Proxy:
    """Returns the last frame."""
    source = pv.DamBreak(EndTime=arguments.end_time, Backend=arguments.backend)
    density = pv.SPHDensity(
        Input=source, SupportRadius=arguments.radius, Mass=arguments.mass, Backend=arguments.backend
    )
    pairs = pv.NeighborPairs(Input=density, Radius=arguments.radius, Backend=arguments.backend)
    for algorithm in (source, density, pairs):
        run(algorithm)

    end = source.TimestepValues[-1]
    print(f"Simulating {end:g} s of a dam break.", flush=True)
    run(source, end)
    plot_front(source, folder / "front.png")
    density_time = run(density, end)
    print(summary(pairs, density, run(pairs, end), density_time), flush=True)
    last = pv.TrivialProducer()
    last.GetClientSideObject().SetOutput(pv.servermanager.Fetch(pairs))

    # Rewind for the film. The source replays the frames from its checkpoints.
    run(pairs, 0)
    spacing = recorded(source, "SpindriftSpacing")
    film(source, pairs, spacing, folder / "dam_break.gif", folder / "result.png")
    print(f"animation {folder / 'dam_break.gif'}\nfront     {folder / 'front.png'}")
    return last


def main() -> None:
    arguments = parse_arguments()
    plugin = os.environ["SPINDRIFT_PLUGIN"]
    pv.LoadPlugin(plugin, ns=vars(pv))
    folder = arguments.output.resolve()
    folder.mkdir(parents=True, exist_ok=True)
    particles = (analyze_file if arguments.file else play_dam_break)(arguments, folder)

    result = folder / "result.vtk"
    # Legacy VTK, which every build of ParaView reads.
    pv.SaveData(str(result), particles, FileType="Binary")
    print(
        f"result    {result}\n"
        f"picture   {folder / 'result.png'}\n\n"
        "To open it in the GUI, with Spindrift under Sources > Particles and Filters > Particles:\n"
        f"  PV_PLUGIN_PATH={shlex.quote(os.path.dirname(plugin))} "
        f"paraview {shlex.quote(str(result))}"
    )


if __name__ == "__main__":
    try:
        main()
    except (DemoError, OSError) as error:
        sys.exit(f"demo: {error}")

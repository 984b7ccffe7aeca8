"""Adds the SPH density to each file of a series, and prints its range.

pvbatch -- file_series.py --support-radius 0.1 --output results particles_*.vtk
"""

import argparse
from pathlib import Path

from paraview import simple as pv

parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
parser.add_argument("files", nargs="+", type=Path, help="in the order of their times")
# An automatic radius would differ from file to file.
parser.add_argument("--support-radius", type=float, required=True)
parser.add_argument("--mass", type=float, default=0, help="of each particle; 0 is automatic")
parser.add_argument("--output", type=Path, required=True, help="a folder for NAME_density.vtk")
options = parser.parse_args()
options.output.mkdir(parents=True, exist_ok=True)

series = pv.OpenDataFile([str(file) for file in options.files])
density = pv.SPHDensity(Input=series, SupportRadius=options.support_radius, Mass=options.mass)

times = series.TimestepValues if len(options.files) > 1 else [0]
for file, time in zip(options.files, times):
    density.UpdatePipeline(time)
    if density.GetDataInformation().GetNumberOfPoints() == 0:
        raise SystemExit(f"{file} gave no result.")
    low, high = density.PointData["SPHDensity"].GetRange()
    print(f"{file.name}: density from {low:.6g} to {high:.6g}")
    writer = pv.CreateWriter(str(options.output / f"{file.stem}_density.vtk"), density)
    writer.UpdatePipeline(time)

"""Times SPH Projection beside sarracen, and Bond Order beside freud, and compares the results.

Each gets the same particles and cores. Ours is the whole filter's Update().

pip install sarracen scikit-learn freud-analysis
python beside_sarracen_and_freud.py PATH/TO/spindrift_time_gas POINTS PIXELS CPU|GPU
"""

import functools
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import freud
import numpy as np
import sarracen

RUNS = 3
NEIGHBORS = 12
# Sarracen's exact integration is so slow that it gets a small picture of few particles.
EXACT_POINTS = 3000
EXACT_PIXELS = 32


class Ours:
    def __init__(self, program: str, *arguments: object) -> None:
        with tempfile.TemporaryDirectory() as folder:
            command = [program, *map(str, arguments), folder]
            self.seconds = float(subprocess.run(command, check=True, capture_output=True).stdout)
            self.points = np.fromfile(Path(folder, "points"), np.float32).reshape(-1, 3)
            self.supports = np.fromfile(Path(folder, "supports"), np.float32)
            self.result = np.fromfile(Path(folder, "result"), np.float32)

    def compare(self, title: str, peer: Callable[[], np.ndarray]) -> None:
        """The peer's first run is not timed, since sarracen compiles itself."""
        expected = peer().ravel()
        seconds = []
        for _ in range(RUNS):
            start = time.perf_counter()
            peer()
            seconds.append(time.perf_counter() - start)
        theirs = statistics.median(seconds)
        errors = np.abs(self.result - expected) / np.nanmax(expected)
        ratio = np.nansum(self.result, dtype=float) / np.nansum(expected, dtype=float)
        print(
            f"{title}: {1e3 * theirs:.0f} ms, ours {1e3 * self.seconds:.0f} ms, "
            f"{theirs / self.seconds:.1f} times faster. The results differ by at most "
            f"{np.nanmax(errors):.0e} of the peak, and their sums by {abs(ratio - 1):.0e}",
            flush=True,
        )


def beside_sarracen(ours: Ours, title: str, pixels: int, exact: bool) -> None:
    """With a density of 1 for all, a projection of the density is the column density."""
    x, y, z = ours.points.T.astype(float)
    columns = {"x": x, "y": y, "z": z, "h": ours.supports / 2.0, "m": 1 / len(x), "rho": 1.0}
    frame = sarracen.SarracenDataFrame(columns).astype(float)
    frame.backend = "cpu"
    # Otherwise every call would make a new kernel function, and compile for seconds.
    frame.kernel.get_column_kernel_func = functools.cache(frame.kernel.get_column_kernel_func)
    grid = {"x_pixels": pixels, "y_pixels": pixels, "xlim": (-0.5, 0.5), "ylim": (-0.5, 0.5)}
    options = {"exact": exact, "normalize": False, "dens_weight": False}
    ours.compare(title, lambda: sarracen.interpolate_3d_proj(frame, "rho", **grid, **options))


def beside_freud(ours: Ours, title: str, average: bool) -> None:
    system = (freud.box.Box.cube(1), ours.points)
    bonds = {"r_max": np.cbrt(3 * NEIGHBORS / (4 * np.pi * len(ours.points)))}
    order = freud.order.Steinhardt(6, average=average)
    ours.compare(title, lambda: order.compute(system, bonds).particle_order)


def main(program: str, count: str, pixels: str, backend: str) -> None:
    cores = len(os.sched_getaffinity(0))
    versions = f"sarracen {sarracen.__version__}, freud {freud.__version__}"
    print(f"{count} points, {pixels} pixels a side, {cores} cores, {versions}")
    for gas in ["even", "clump"]:
        ours = Ours(program, "picture", gas, count, pixels, backend)
        beside_sarracen(ours, f"sarracen, {gas}", int(pixels), exact=False)
    ours = Ours(program, "picture", "clump", EXACT_POINTS, EXACT_PIXELS, backend)
    beside_sarracen(ours, "sarracen's exact integration, small clump", EXACT_PIXELS, exact=True)
    for job in ["order", "averaged"]:
        ours = Ours(program, job, "even", count, NEIGHBORS, backend)
        beside_freud(ours, f"freud, {job}", average=job == "averaged")


if __name__ == "__main__":
    main(*sys.argv[1:])

"""Times Fluid Surface and pysplashsurf on the same particles, kernel, cell size and threads.

pip install pysplashsurf numpy
python beside_splashsurf.py PATH/TO/spindrift_time_surface CPU [GPU]
"""

import statistics
import subprocess
import sys
import tempfile
import time

import numpy as np
import pysplashsurf

SUPPORT = 2.0
RUNS = 4


def ball(radius):
    """A jittered lattice of spacing 1."""
    side = np.arange(-radius, radius + 1)
    nodes = np.stack(np.meshgrid(side, side, side), axis=-1).reshape(-1, 3)
    nodes = nodes[(nodes**2).sum(axis=1) <= radius**2]
    return nodes + np.random.default_rng(1).uniform(-0.2, 0.2, nodes.shape)


def splash(side):
    """A wavy sheet six particles deep, under spray of a tenth as many."""
    random = np.random.default_rng(2)
    sheet = np.mgrid[:side, :side, :6].reshape(3, -1).T.astype(float)
    sheet[:, 2] += 15 * np.sin(sheet[:, 0] / 17) * np.cos(sheet[:, 1] / 23)
    spray = random.uniform((0, 0, 20), (side, side, 120), (len(sheet) // 10, 3))
    return np.vstack([sheet + random.uniform(-0.2, 0.2, sheet.shape), spray])


def time_peer(points, cell):
    seconds = []
    for _ in range(RUNS):
        start = time.perf_counter()
        # Its lengths are in particle radii, and its kernel ends at twice the smoothing length.
        surface = pysplashsurf.reconstruct_surface(
            points, particle_radius=0.5, smoothing_length=SUPPORT, cube_size=2 * cell
        )
        seconds.append(time.perf_counter() - start)
    return statistics.median(seconds[1:]), len(surface.mesh.triangles)


def time_ours(program, points, cell, backend, runs):
    """Each run's seconds, triangles, and the peak bytes of the process or of the device."""
    with tempfile.NamedTemporaryFile() as file:
        points.tofile(file.name)
        command = [program, file.name, str(SUPPORT), str(cell), backend, str(runs)]
        lines = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    rows = np.loadtxt(lines.splitlines(), ndmin=2)
    return rows[:, 0], int(rows[0, 1]), rows[0, 2]


def main(program, *backends):
    clouds = {"small ball": ball(18), "ball": ball(62), "splash": splash(390)}
    for name, cloud in clouds.items():
        points = cloud.astype(np.float32)
        with_drop = np.vstack([points, np.full((1, 3), 1e5, np.float32)])
        for cell in (SUPPORT / 4, SUPPORT / 8):
            peer, triangles = time_peer(points, cell)
            print(f"{name}, {len(points)} particles, cell {cell}")
            print(f"  pysplashsurf {1e3 * peer:8.1f} ms, {triangles} triangles")
            for backend in backends:
                times, triangles, memory = time_ours(program, points, cell, backend, RUNS)
                seconds = np.median(times[1:])
                drop = time_ours(program, with_drop, cell, backend, 1)[2] / memory
                print(
                    f"  {backend:12} {1e3 * seconds:8.1f} ms, {triangles} triangles, "
                    f"{peer / seconds:.1f} times faster, {memory / 2**20:.0f} MiB, "
                    f"{drop:.2f} times that with a far drop",
                    flush=True,
                )


if __name__ == "__main__":
    main(*sys.argv[1:])

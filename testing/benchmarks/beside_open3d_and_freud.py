"""Times Local Shape beside Open3D's normals, and Radial Distribution beside freud's RDF.

Each gets the same points, neighborhoods and cores. Ours is the whole filter's Update().

pip install open3d-cpu freud-analysis numpy
python beside_open3d_and_freud.py PATH/TO/spindrift_time_analysis POINTS CPU [GPU]
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time

import freud
import numpy as np
import open3d

RUNS = 4
NEIGHBORS = 50
NEAREST = 30


def terrain(count):
    """A wavy surface over the unit square with a little noise, in scan lines, and its radius."""
    random = np.random.default_rng(1)
    x, y = random.random((2, count))
    radius = np.sqrt(NEIGHBORS / (np.pi * count))
    z = 0.02 * np.sin(9 * x) * np.cos(7 * y) + random.normal(0, radius / 20, count)
    return np.c_[x, y, z][np.lexsort((x, y // radius))].astype(np.float32), radius


def gas(count):
    """Uniform points in a periodic unit cube about the origin, and their radius."""
    points = np.random.default_rng(2).random((count, 3), np.float32) - np.float32(0.5)
    return points, np.cbrt(3 * NEIGHBORS / (4 * np.pi * count))


def time_peer(prepare, run, total_of):
    seconds = []
    for _ in range(RUNS):
        subject = prepare()
        start = time.perf_counter()
        run(subject)
        seconds.append(time.perf_counter() - start)
    return statistics.median(seconds[1:]), total_of(subject)


def time_open3d(points, search):
    return time_peer(
        lambda: open3d.geometry.PointCloud(open3d.utility.Vector3dVector(points.astype(float))),
        lambda cloud: cloud.estimate_normals(search),
        lambda cloud: np.abs(np.asarray(cloud.normals)).sum(),
    )


def time_freud(points, radius):
    """With its default search, AABBQuery. Its LinkCell is slower by far."""
    return time_peer(
        lambda: freud.density.RDF(100, radius),
        lambda rdf: rdf.compute((freud.box.Box.cube(1), points)),
        lambda rdf: rdf.bin_counts.sum(dtype=float),
    )


def report(title, peer, program, points, arguments, backends):
    peer_seconds, peer_total = peer
    print(f"{title}: {1e3 * peer_seconds:.0f} ms")
    with tempfile.NamedTemporaryFile() as file:
        points.tofile(file.name)
        for backend in backends:
            command = [program, file.name, *map(str, arguments), backend, str(RUNS)]
            lines = subprocess.run(command, check=True, capture_output=True, text=True).stdout
            rows = np.loadtxt(lines.splitlines())
            seconds = np.median(rows[1:, 0])
            print(
                f"  {backend} {1e3 * seconds:.1f} ms, {peer_seconds / seconds:.1f} times faster; "
                f"the results' sums differ by {abs(rows[0, 1] / peer_total - 1):.0e}",
                flush=True,
            )


def main(program, count, *backends):
    cores = len(os.sched_getaffinity(0))
    print(f"{count} points, {cores} cores, Open3D {open3d.__version__}, freud {freud.__version__}")
    points, radius = terrain(int(count))
    peer = time_open3d(points, open3d.geometry.KDTreeSearchParamRadius(radius))
    report("Open3D within a radius", peer, program, points, ["shape", radius, 0], backends)
    # Open3D counts the point itself.
    peer = time_open3d(points, open3d.geometry.KDTreeSearchParamKNN(NEAREST + 1))
    report(f"Open3D, {NEAREST} nearest", peer, program, points, ["shape", 0, NEAREST], backends)
    points, radius = gas(int(count))
    report(
        "freud", time_freud(points, radius), program, points, ["distribution", radius, 0], backends
    )


if __name__ == "__main__":
    main(*sys.argv[1:])

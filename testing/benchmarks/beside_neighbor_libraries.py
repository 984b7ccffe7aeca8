"""Times the pair list of the standard workload in Spindrift and in other libraries.

pip install numpy scipy vesin warp-lang nvalchemi-toolkit-ops torch
python beside_neighbor_libraries.py PATH/TO/spindrift_benchmarks cpu|cuda POINTS PEER...

The peers are scipy, vesin, warp and nvalchemi. On the CPU, Spindrift's time is that of Neighbor
Pairs' Update(), with its lines. On the GPU all times are from device memory to device memory.
"""

import json
import statistics
import subprocess
import sys
import time

import numpy as np

RUNS = 4
MOST_NEIGHBORS = 128


def scipy_search(radius, device):
    from scipy.spatial import cKDTree

    return lambda points: points, lambda points: len(
        cKDTree(points).query_pairs(radius, output_type="ndarray")
    )


def to_torch(device):
    import torch

    return lambda points: torch.from_numpy(points).to(device)


def vesin_search(radius, device):
    import vesin

    lists = vesin.NeighborList(cutoff=radius, full_list=False, algorithm="cell_list")
    bring = to_torch(device) if device == "cuda" else np.asarray

    def search(points):
        return len(lists.compute(points, bring(np.eye(3)), False, quantities="P", copy=False)[0])

    return lambda points: bring(points.astype(float)), search


def warp_search(radius, device):
    import warp as wp

    wp.init()

    @wp.kernel
    def visit(
        grid: wp.uint64,
        points: wp.array(dtype=wp.vec3),
        radius: float,
        ends: wp.array(dtype=int),
        seconds: wp.array(dtype=int),
    ):
        first = wp.hash_grid_point_id(grid, wp.tid())
        found = int(0)  # noqa: RUF046, UP018 (Warp takes a literal for a constant)
        for second in wp.hash_grid_query(grid, points[first], radius):
            if second > first and wp.length_sq(points[first] - points[second]) <= radius * radius:
                found += 1
                if seconds.shape[0] > 0:
                    seconds[ends[first] - found] = second
        if seconds.shape[0] == 0:
            ends[first] = found

    cells = int(1 / radius) + 1
    grid = wp.HashGrid(cells, cells, cells, device)

    def search(points):
        grid.build(points, radius)
        ends = wp.empty(len(points), dtype=int, device=device)
        arguments = [grid.id, points, radius, ends]
        wp.launch(visit, len(points), [*arguments, None], device=device)
        wp.utils.array_scan(ends, ends)
        seconds = wp.empty(int(ends[-1:].numpy()[0]), dtype=int, device=device)
        wp.launch(visit, len(points), [*arguments, seconds], device=device)
        wp.synchronize()
        return len(seconds)

    return lambda points: wp.array(points, dtype=wp.vec3, device=device), search


def nvalchemi_search(radius, device):
    from nvalchemiops.torch.neighbors import neighbor_list

    bring = to_torch(device)
    box = {"cell": bring(np.eye(3, dtype=np.float32)[None]), "pbc": bring(np.zeros(3, bool))}
    options = {"method": "cell_list", "half_fill": True, "max_neighbors": MOST_NEIGHBORS}
    return bring, lambda points: int(neighbor_list(points, radius, **box, **options)[1].sum())


PEERS = {
    "scipy": scipy_search,
    "vesin": vesin_search,
    "warp": warp_search,
    "nvalchemi": nvalchemi_search,
}


def time_peer(name, device, size):
    bring, search = PEERS[name]((150 / (4 * np.pi * size)) ** (1 / 3), device)
    seconds = []
    for seed in range(RUNS):
        points = bring(np.random.default_rng(seed).random((size, 3), np.float32))
        start = time.perf_counter()
        pairs = search(points)
        seconds.append(time.perf_counter() - start)
    return statistics.median(seconds[1:]), pairs


def time_ours(program, device, size):
    name = "pairsFilter/CPU/" if device == "cpu" else "realCloud/standard/backend:1/points:"
    command = [program, f"--benchmark_filter={name}{size}/", "--benchmark_format=json"]
    rows = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)["benchmarks"]
    (median,) = (row for row in rows if row["aggregate_name"] == "median")
    return median["real_time"] / 1e3, round(median["pairs"])


def main(program, device, size, *peers):
    ours, pairs = time_ours(program, device, int(size))
    print(f"{'spindrift':10} {1e3 * ours:9.1f} ms, {pairs} pairs", flush=True)
    for name in peers:
        seconds, pairs = time_peer(name, device, int(size))
        print(
            f"{name:10} {1e3 * seconds:9.1f} ms, {pairs} pairs, {seconds / ours:.1f} times as long",
            flush=True,
        )


if __name__ == "__main__":
    main(*sys.argv[1:])

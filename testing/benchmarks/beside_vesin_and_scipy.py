"""Times the wheel beside vesin and SciPy in one run, on the standard workload.

pip install . scipy vesin
python beside_vesin_and_scipy.py cpu|cuda POINTS...

All libraries get the same float64 points, since vesin takes no others. With cuda they are PyTorch
tensors, and results stay on the device. Each time is the best of several runs. vesin keeps its
NeighborList, and so its buffers, from run to run, and does not copy its results.
"""

import sys
import time

import numpy as np
import vesin
from scipy.spatial import cKDTree

import spindrift

DEVICE = sys.argv[1]
NEAREST = 16

if DEVICE == "cuda":
    import torch

    options, finish = {}, torch.cuda.synchronize

    def bring(array):
        return torch.tensor(array, device="cuda")
else:
    options, finish, bring = {"backend": "cpu"}, lambda: None, np.asarray


def best_of(work):
    """The seconds and the size of the result, from three runs or more."""
    times = []
    while len(times) < 3 or sum(times[1:]) < 0.25:
        start = time.perf_counter()
        size = len(work())
        finish()
        times.append(time.perf_counter() - start)
    return min(times), size


def compare(what, ours, peer, theirs):
    (own, size), (other, other_size) = best_of(ours), best_of(theirs)
    note = "" if size == other_size else f" (sizes {size} and {other_size})"
    print(
        f"{what}: {own * 1e3:.3f} ms, {peer} {other * 1e3:.3f} ms, {other / own:.2f} x{note}",
        flush=True,
    )


def compare_lists(count):
    host = np.random.default_rng(1).random((count, 3))
    points, box, radius = bring(host), bring(np.eye(3)), (150 / (4 * np.pi * count)) ** (1 / 3)
    half = vesin.NeighborList(cutoff=radius, full_list=False)
    compare(
        f"{count} points, pairs",
        lambda: spindrift.neighbor_pairs(points, radius, **options),
        "vesin",
        lambda: half.compute(points, box, False, "P", copy=False)[0],
    )
    full = vesin.NeighborList(cutoff=radius, full_list=True)
    wanted = {"full": True, "distances": True, "vectors": True, "shifts": True, **options}
    compare(
        f"{count} points, periodic full list with measures",
        lambda: spindrift.neighbor_list(points, radius, box=1, **wanted),
        "vesin",
        lambda: full.compute(points, box, True, "PdDS", copy=False)[0],
    )
    compare(
        f"{count} points, {NEAREST} nearest",
        lambda: spindrift.nearest_neighbors(points, NEAREST, **options).ids,
        "SciPy on all cores",
        lambda: cKDTree(host).query(host, NEAREST + 1, workers=-1)[1],
    )


def compare_batch(clouds=1000, size=30):
    points = bring(np.random.default_rng(1).random((clouds * size, 3)))
    batch, box = bring(np.repeat(np.arange(clouds), size)), bring(np.eye(3))
    lists = vesin.NeighborList(cutoff=0.5, full_list=True)

    def one_by_one():
        parts = points.reshape(clouds, size, 3)
        return range(sum(len(lists.compute(x, box, False, "P", copy=False)[0]) for x in parts))

    compare(
        f"{clouds} clouds of {size}",
        lambda: spindrift.neighbor_pairs(points, 0.5, full=True, batch=batch, **options),
        "vesin one by one",
        one_by_one,
    )


two = bring(np.eye(3)[:2])
seconds, _ = best_of(lambda: spindrift.neighbor_pairs(two, 2.0, **options))
print(f"A whole call for two points: {seconds * 1e6:.0f} microseconds")
compare_batch()
for count in sys.argv[2:]:
    compare_lists(int(count))

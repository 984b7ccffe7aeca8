"""Kinds of input, errors, signals, threads and streams."""

import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from importlib import metadata

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import spindrift


def read_only(array):
    array.flags.writeable = False
    return array


def misaligned(array):
    return np.frombuffer(b"x" + array.tobytes(), array.dtype, offset=1).reshape(array.shape)


class OnlyDLPack:
    def __init__(self, array):
        self.array = array

    def __dlpack__(self, *arguments, **options):
        return self.array.__dlpack__(*arguments, **options)


@pytest.fixture
def whole(random):
    return random.integers(0, 12, (300, 3)).astype(float)


@pytest.mark.parametrize(
    "convert",
    [
        np.asfortranarray,
        read_only,
        misaligned,
        np.ndarray.tolist,
        np.ma.array,
        lambda x: np.repeat(x, 2, axis=1)[:, ::2],
        lambda x: x[::-1].copy()[::-1],
        OnlyDLPack,
        *(lambda x, code=code: x.astype(code) for code in ("u1", "i8", "f2", "f4", ">f8", "g")),
    ],
)
def test_every_layout_gives_the_same_pairs(whole, convert):
    expected = spindrift.neighbor_pairs(whole, 2, sorted=True)
    assert_array_equal(spindrift.neighbor_pairs(convert(whole), np.int8(2), sorted=True), expected)


@pytest.mark.parametrize(("given", "returned"), [("f2", "f4"), ("f4", "f4"), ("i4", "f8")])
def test_two_strided_columns(kind, whole, given, returned):
    flat = kind.bring(whole.astype(given))[:, ::2]
    found = spindrift.neighbor_list(
        flat, 2, box=[12, 13], sorted=True, vectors=True, **kind.options
    )
    solid = whole[:, [0, 2, 1]] * [1, 1, 0]
    expected = spindrift.neighbor_list(solid, 2, box=[12, 13, 99], sorted=True, vectors=True)
    assert_array_equal(kind.back(found.vectors), expected.vectors[:, :2])
    assert (kind.back(found.vectors).dtype, kind.back(found.pairs).dtype) == (returned, "i4")


def test_a_search_keeps_its_own_points(kind, whole):
    points = kind.bring(whole.copy())
    search = spindrift.Search(points, 2, **kind.options)
    points *= 0
    expected = spindrift.neighbor_list(whole, 2, sorted=True, distances=True).distances
    assert_array_equal(
        kind.back(search.neighbor_list(sorted=True, distances=True).distances), expected
    )


def test_large_results_outlive_their_search(random):
    points = random.random((30000, 3))
    first = spindrift.neighbor_pairs(points, 0.07)[1:]
    copy = first.copy()
    spindrift.neighbor_pairs(points[::-1], 0.07)
    spindrift.release_memory()
    assert first.nbytes > 2**20
    assert_array_equal(first, copy)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"radius": -1}, "radius is -1"),
        ({"radius": np.nan}, "radius is nan"),
        ({"radius": None}, "Give one of radius"),
        ({"radius": np.ones(3)}, "radius has 3 values, and must have 300"),
        ({"radius": np.ones(300)}, "Ask for the full list"),
        ({"points": np.ones((3, 4))}, r"shape \(3, 4\)"),
        ({"points": np.ma.masked_less(np.eye(3), 1)}, "masked"),
        ({"queries": np.ones((3, 2))}, "queries has 2 columns"),
        ({"skin": 1}, "skin is no argument"),
        ({"box": [1, 1]}, "box has the shape"),
        ({"box": np.zeros((0, 3, 3))}, "box has the shape"),
        ({"box": [1, 1, 0]}, "periodic edge must be"),
        ({"box": 1e-4}, "images of the box"),
        ({"box": np.ones((2, 1, 1)) * np.eye(3)}, "2 boxes for 1 clouds"),
        ({"periodic": True}, "need a box"),
        ({"batch": np.arange(300)[::-1]}, "batch must ascend"),
        ({"batch": np.zeros(3)}, "batch has the shape"),
        ({"batch": np.zeros(300), "queries": [[0, 0, 0]]}, "both batch and query_batch"),
        ({"types": np.full(300, 0.5), "query_types": [1]}, "whole numbers"),
        ({"types": np.zeros(300)}, "types goes with"),
        ({"backend": "tpu"}, 'backend is "tpu"'),
        ({"threads": 1.5}, "threads is 1.5"),
        ({"radius": 99, "maximum_mean_neighbors": 9}, "MaximumMeanNeighbors is 9"),
        ({"points": np.eye(3), "radius": 9, "maximum_mean_neighbors": 1}, "MaximumMeanNeighbors"),
        ({"points": np.float32([[3e38], [-3e38]]), "radius": 1e39}, "range of float"),
        ({"overlaps": True}, "Contact only"),
    ],
)
def test_refusals(whole, options, message):
    with pytest.raises(spindrift.Error, match=message):
        spindrift.neighbor_list(**{"points": whole, "radius": 2, "distances": True, **options})


def test_one_radius_for_all_spheres(whole):
    found = spindrift.neighbor_pairs(whole, contact_radii=1, sorted=True)
    assert_array_equal(found, spindrift.neighbor_pairs(whole, 2, sorted=True))


@pytest.mark.parametrize("count", [50, 300])
def test_only_shifts_limit_the_distance_from_an_orthogonal_box(whole, count):
    near, far = (
        spindrift.neighbor_pairs(whole[:count] + way, 2, box=12, sorted=True) for way in (0, 12e10)
    )
    assert_array_equal(far, near)
    with pytest.raises(spindrift.Error, match="too far to count"):
        spindrift.neighbor_list(whole[:count] + 12e10, 2, box=12, shifts=True)


def test_a_refusal_names_the_cloud_of_a_batch(whole):
    with pytest.raises(spindrift.Error, match="Cloud 1 of the batch"):
        spindrift.nearest_neighbors(whole, 3, batch=np.arange(300) // 298, box=12)


def test_clusters_take_no_batch(whole):
    with pytest.raises(spindrift.Error, match="one cloud at a time"):
        spindrift.cluster_table(whole, 2, batch=np.zeros(300))


def test_wrong_types(whole):
    for points, options in [(whole + 1j, {}), ([["a"]], {}), (whole, {"raduis": 1})]:
        with pytest.raises(TypeError):
            spindrift.neighbor_pairs(points, 1, **options)
    with pytest.raises(TypeError, match="distance"):
        spindrift.Search(whole, 1).neighbor_list(distance=True)


def test_a_search_works_after_a_refusal(whole):
    search = spindrift.Search(whole, 2)
    for mass, message in [([], "mass has 0 rows"), (-np.ones(300), "mass holds -1")]:
        with pytest.raises(spindrift.Error, match=message):
            search.density(mass=mass)
    with pytest.raises(spindrift.Error, match="number of neighbors"):
        search.nearest()
    with pytest.raises(spindrift.Error, match="only 300 particles"):
        spindrift.nearest_neighbors(whole, 300)
    assert_array_equal(search.density(), spindrift.sph_density(whole, 2))


@pytest.mark.skipif(not spindrift.why_no_gpu(), reason="There is a GPU.")
def test_without_a_gpu(whole):
    with pytest.raises(spindrift.DeviceError, match="no GPU is usable"):
        spindrift.neighbor_pairs(whole, 2, backend="gpu")
    assert spindrift.Search(whole, 2, threads=1).summary().device == "CPU with 1 thread"


def endless_run(**options):
    return spindrift.DamBreak(spacing=0.002, end_time=1000, backend="cpu", **options)


def test_ctrl_c_from_a_thread_that_needs_the_gil():
    run = endless_run()
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        run[-1]
    signal.signal(signal.SIGINT, previous)
    assert run[0].time == 0


def test_progress_can_stop_a_search(random):
    def stop(fraction):
        raise InterruptedError(fraction)

    with pytest.raises(InterruptedError) as stopped:
        spindrift.bond_order(random.random((200000, 3)), 0.25, backend="cpu", progress=stop)
    assert 0 <= stopped.value.args[0] < 1


def test_progress_cannot_call_back():
    runs = []
    run = endless_run(progress=lambda _: [started[0] for started in runs])
    runs.append(run)
    with pytest.raises(spindrift.Error, match="callback must not"):
        run[-1]


def test_threads_share_a_search(kind, random):
    points = kind.bring(random.random((5000, 3)))
    search = spindrift.Search(points, 0.1, **kind.options)
    jobs = [search.pairs, lambda: spindrift.neighbor_pairs(points, 0.1, **kind.options)] * 4
    with ThreadPoolExecutor(4) as pool:
        for pairs in pool.map(lambda job: job(), jobs):
            assert_array_equal(kind.back(pairs), kind.back(search.pairs()))


@pytest.mark.parametrize("name", ["torch", "cupy"])
def test_work_follows_what_the_stream_holds(name, random):
    if reason := spindrift.why_no_gpu():
        pytest.skip(reason)
    xp = pytest.importorskip(name)
    host = random.random((50000, 3))
    expected = spindrift.neighbor_counts(host, 0.04, backend="cpu").tolist()
    place = {"device": "cuda"} if name == "torch" else {}
    given, ballast = xp.asarray(host, **place), xp.ones((6000, 6000), **place)
    xp.cuda.synchronize() if name == "torch" else xp.cuda.Device().synchronize()

    def late(values):
        copy = xp.zeros_like(values)
        for _ in range(5):
            ballast @ ballast
        copy += values
        return copy

    def new_stream():
        if name == "torch":
            return xp.cuda.stream(xp.cuda.Stream())
        return xp.cuda.Stream(non_blocking=True)

    with new_stream():
        assert spindrift.neighbor_counts(late(given), 0.04).tolist() == expected
        for count in (1000, len(host)):
            pairs = spindrift.neighbor_pairs(late(given)[:count], 0.04, sorted=True).tolist()
            assert pairs == spindrift.neighbor_pairs(host[:count], 0.04, sorted=True).tolist()
        search = spindrift.Search(late(given), 0.04)
        density = search.density(mass=given[:, 0]).tolist()
    with new_stream():
        assert search.density(mass=late(given[:, 0])).tolist() == density
    assert search.summary().backend == "GPU"


def test_the_package():
    assert spindrift.__version__ == metadata.version("spindrift-particles")
    assert all(getattr(spindrift, name) for name in spindrift.__all__)
    with pytest.raises(AttributeError, match="VTK class"):
        _ = spindrift.vtkSPHDensityFilter

"""Lists and nearest neighbors against all pairs. Sizes lie on both sides of a small cloud's."""

import itertools

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial import cKDTree

import spindrift

TILTED = np.array([[1, 0, 0], [0.3, 1.1, 0], [-0.2, 0.25, 0.9]])
BOXES = {
    "open": (None, None),
    "cube": (np.eye(3), [True, True, True]),
    "slab": (np.diag([1, 1, 0]), [True, True, False]),
    "tilted": (TILTED, [True, True, True]),
    "short": (TILTED * [[1], [1], [0.1]], [True, False, True]),
}
MEASURES = {"distances": True, "vectors": True, "shifts": True}


def expected_rows(points, radius, box=None, periodic=None, queries=None, full=True):
    """Sorted rows of i, j and the shift, for points within about one box of each other."""
    box, periodic = (np.zeros((3, 3)), [False] * 3) if box is None else (box, periodic)
    reach = [
        int(2 + radius / np.linalg.norm(edge) + (1 + radius) * (edge @ edge < 0.1) * 12) * repeats
        for edge, repeats in zip(box + 1e-9, periodic)
    ]
    tree = cKDTree(points if queries is None else queries)
    rows = []
    for shift in itertools.product(*(range(-n, n + 1) for n in reach)):
        near = tree.sparse_distance_matrix(
            cKDTree(points + shift @ box), radius, output_type="ndarray"
        )
        i, j = near["i"], near["j"]
        kept = (i != j) | any(shift) if full else (i < j) | ((i == j) & (shift > (0, 0, 0)))
        kept |= queries is not None
        rows.append(np.column_stack([i[kept], j[kept], np.tile(shift, (kept.sum(), 1))]))
    return in_order(np.concatenate(rows))


def in_order(rows):
    return rows[np.lexsort(rows.T[::-1])]


def rows_of(found, kind):
    return np.column_stack([kind.back(found.pairs), kind.back(found.shifts)])


def radius_for(count):
    return min(0.3, (3 / count) ** (1 / 3))


@pytest.mark.parametrize("count", [40, 4500])
@pytest.mark.parametrize("shape", BOXES)
def test_lists(kind, random, count, shape):
    box, periodic = BOXES[shape]
    points, radius = random.random((count, 3)), radius_for(count)
    search = spindrift.Search(
        kind.bring(points), radius, box=box, periodic=periodic, **kind.options
    )
    for full in (False, True):
        expected = expected_rows(points, radius, box, periodic, full=full)
        assert len(expected) > count / 4
        for sort in (False, True):
            found = search.neighbor_list(full=full, sorted=sort, **MEASURES)
            rows = rows_of(found, kind)
            assert_array_equal(rows if sort else in_order(rows), expected)
            vectors = points[rows[:, 1]] - points[rows[:, 0]]
            vectors += 0 if box is None else rows[:, 2:] @ box
            assert_allclose(kind.back(found.vectors), vectors, atol=1e-14)
            assert_allclose(kind.back(found.distances), np.linalg.norm(vectors, axis=1), atol=1e-14)
    table = search.table(sorted=True, shifts=True)
    counts = np.bincount(expected[:, 0], minlength=count)
    assert_array_equal(np.diff(kind.back(table.offsets)), counts)
    assert_array_equal(kind.back(table.ids), expected[:, 1])
    assert_array_equal(kind.back(table.shifts), expected[:, 2:])
    assert_array_equal(kind.back(search.counts()), counts)


@pytest.mark.parametrize("count", [40, 4500])
@pytest.mark.parametrize("shape", ["open", "short"])
def test_separate_queries(kind, random, count, shape):
    box, periodic = BOXES[shape]
    points = random.random((count, 3)).astype("f4")
    queries = np.concatenate([random.random((70, 3)), points[:3]])
    options = {"queries": kind.bring(queries), "box": box, "periodic": periodic, **kind.options}
    found = spindrift.neighbor_list(kind.bring(points), 0.2, sorted=True, **MEASURES, **options)
    expected = expected_rows(points, 0.2, box, periodic, queries)
    assert_array_equal(rows_of(found, kind), expected)
    assert (found.shape, found.full, kind.back(found.distances).dtype) == ((73, count), True, "f8")
    counts = spindrift.neighbor_counts(kind.bring(points), 0.2, **options)
    assert_array_equal(kind.back(counts), np.bincount(expected[:, 0], minlength=73))


@pytest.mark.parametrize("form", ["half", "full", "queries"])
def test_a_batch_is_its_clouds(kind, random, form):
    sizes, asking = [0, 30, 4200, 1, 0, 200, 12, 0], [2, 5, 40, 0, 0, 0, 7, 0]
    boxes = [np.eye(3), TILTED, np.eye(3), BOXES["short"][0]] * 2
    clouds = [random.random((size, 3)) for size in sizes]
    queries = [random.random((size, 3)) if form == "queries" else None for size in asking]
    options = {"batch": kind.bring(np.repeat(range(8), sizes)), **kind.options}
    if form == "queries":
        options["queries"] = kind.bring(np.concatenate(queries))
        options["query_batch"] = kind.bring(np.repeat(range(8), asking))
    starts = np.cumsum([[0, 0], *zip(asking if form == "queries" else sizes, sizes)], axis=0)
    expected = [
        np.add(expected_rows(cloud, 0.15, box, [True] * 3, own, form != "half"), [*start, 0, 0, 0])
        for cloud, box, own, start in zip(clouds, boxes, queries, starts)
    ]
    points = kind.bring(np.concatenate(clouds))
    search = spindrift.Search(points, 0.15, box=kind.bring(np.array(boxes)), **options)
    found = search.neighbor_list(full=form != "half", sorted=True, shifts=True)
    assert_array_equal(rows_of(found, kind), np.concatenate(expected))


@pytest.mark.parametrize("copies", [1, 600])
def test_the_radius_itself_counts(kind, copies):
    line = np.array([[0, 0, 0], [0, 0, 0], [3, 4, 0], [np.nextafter(8, 9), 4, 0]] * 2)
    line[4:, 2] = 50
    points = (line + np.arange(copies)[:, None, None] * [0, 0, 100]).reshape(-1, 3)
    pairs = kind.back(spindrift.neighbor_pairs(kind.bring(points), 5, sorted=True, **kind.options))
    assert pairs[:4].tolist() == [[0, 1], [0, 2], [1, 2], [4, 5]]
    assert len(pairs) == 6 * copies


def test_long_rows_are_sorted(kind, random):
    pairs = spindrift.neighbor_pairs(
        kind.bring(random.random((700, 3))), 2, sorted=True, **kind.options
    )
    assert_array_equal(kind.back(pairs).T, np.triu_indices(700, 1))


def test_contacts_own_radii_and_types(kind, random):
    points, radii = random.random((400, 3)), random.uniform(0.01, 0.1, 400)
    types = random.integers(0, 3, 400)
    apart = np.linalg.norm(points[:, None] - points, axis=2) + np.diag(np.full(400, 9))

    def check(near, **options):
        options = {name: kind.bring(x) if np.ndim(x) == 1 else x for name, x in options.items()}
        found = spindrift.neighbor_list(kind.bring(points), sorted=True, **options, **kind.options)
        assert_array_equal(kind.back(found.pairs), np.argwhere(near))
        return found

    overlaps = radii[:, None] + radii - apart
    touch = np.triu(overlaps >= -0.01)
    found = check(touch, contact_radii=radii, skin=0.01, overlaps=True)
    assert_allclose(kind.back(found.overlaps), overlaps[touch], atol=1e-15)
    check(apart <= radii[:, None], radius=radii, full=True)
    cutoffs = np.array([[0.1, 0.2, -1], [0.2, -1, -1], [-1, -1, -1]])[types][:, types]
    check(np.triu(apart <= cutoffs), types=types, type_cutoffs={(0, 0): 0.1, (1, 0): 0.2})
    chosen = (apart <= 0.2) & (types == 1)[:, None] & (types != 0)
    check(chosen, radius=0.2, full=True, types=types, query_types=[1], source_types=[1, 2])


@pytest.mark.parametrize(("count", "k"), [(50, 49), (5000, 1), (5000, 40)])
def test_nearest(kind, random, count, k):
    points, queries = random.random((count, 3)), random.random((30, 3)) * 3
    distances, ids = cKDTree(points).query(points, k + 1)
    found = spindrift.nearest_neighbors(kind.bring(points), k, **kind.options)
    assert_array_equal(kind.back(found.ids), ids[:, 1:])
    assert_allclose(kind.back(found.distances), distances[:, 1:], rtol=1e-14)
    found = spindrift.nearest_neighbors(kind.bring(points), k + 1, queries=queries, **kind.options)
    assert_array_equal(kind.back(found.ids), cKDTree(points).query(queries, k + 1)[1])


def test_nearest_in_a_periodic_box(kind, random):
    points = random.random((600, 3))
    found = spindrift.nearest_neighbors(kind.bring(points), 5, box=1, **kind.options)
    assert_array_equal(kind.back(found.ids), cKDTree(points, boxsize=1).query(points, 6)[1][:, 1:])


@pytest.mark.parametrize("side", [4, 17])
def test_ties_go_to_the_lowest_id(kind, side):
    points = np.indices((side,) * 3).reshape(3, -1).T
    found = spindrift.nearest_neighbors(kind.bring(points), 4, **kind.options)
    middle = side * side + side + 1
    assert (kind.back(found.ids)[middle] - middle).tolist() == [-side * side, -side, -1, 1]


def test_nearest_in_a_batch(kind, random):
    sizes = [2, 0, 4200, 30]
    points = random.random((sum(sizes), 3))
    found = spindrift.nearest_neighbors(
        kind.bring(points), 3, batch=np.repeat(range(4), sizes), **kind.options
    )
    ids = kind.back(found.ids)
    assert ids[:2].tolist() == [[1, -1, -1], [0, -1, -1]]
    assert np.isinf(kind.back(found.distances)[:2, 1:]).all()
    for part in (slice(2, 4202), slice(4202, None)):
        assert_array_equal(
            ids[part] - part.start, cKDTree(points[part]).query(points[part], 4)[1][:, 1:]
        )
    edges = kind.back(found.edge_index())
    assert (edges.dtype, edges.shape) == ("i8", (2, 3 * len(points) - 4))
    assert edges[:, :3].tolist() == [[1, 0, ids[2, 0]], [0, 1, 2]]


@pytest.mark.parametrize("count", [30, 4200])
def test_points_that_are_not_finite(kind, random, count):
    points = random.random((count, 3))
    points[:2, 1] = np.nan, np.inf
    radius = radius_for(count)
    with pytest.warns(spindrift.ResultWarning, match="infinite coordinate: 2") as warned:
        pairs = spindrift.neighbor_pairs(kind.bring(points), radius, sorted=True, **kind.options)
    assert warned[0].filename == __file__
    assert_array_equal(kind.back(pairs) - 2, expected_rows(points[2:], radius, full=False)[:, :2])
    with pytest.warns(spindrift.ResultWarning):
        ids = kind.back(spindrift.nearest_neighbors(kind.bring(points), 3, **kind.options).ids)
    assert (ids[:2] == -1).all()
    assert ids[2:].min() >= 2


def test_no_points(kind):
    none, some = kind.bring(np.zeros((0, 3))), kind.bring(np.zeros((2, 3)))
    search = spindrift.Search(none, 1, **kind.options)
    assert kind.back(search.neighbor_list(**MEASURES).vectors).shape == (0, 3)
    assert kind.back(search.table().offsets).tolist() == [0]
    assert kind.back(search.density()).shape == (0,)
    assert kind.back(spindrift.neighbor_counts(none, 1, queries=some)).tolist() == [0, 0]
    assert kind.back(spindrift.nearest_neighbors(some, 1, queries=none).ids).shape == (0, 1)

"""The rules of the manual, in NumPy and SciPy."""

import numpy as np
from scipy.sparse import coo_matrix
from scipy.sparse.csgraph import connected_components
from scipy.spatial import cKDTree


def squared_lengths(d):
    return (d[:, 0] * d[:, 0] + d[:, 1] * d[:, 1]) + d[:, 2] * d[:, 2]


def within(queries, sources, radii):
    """The query, the source and the distance, wherever that is at most the query's radius."""
    radii = np.broadcast_to(radii, len(queries))
    near = cKDTree(queries).sparse_distance_matrix(
        cKDTree(sources), 1.001 * radii.max(), output_type="ndarray"
    )
    i, j = near["i"], near["j"]
    squares = squared_lengths(queries[i] - sources[j])
    kept = squares <= radii[i] * radii[i]
    return i[kept], j[kept], np.sqrt(squares[kept])


def has_near_copies(points, distance):
    """Ranks that hold a seam in float and in double round it differently."""
    return bool(within(points, points, distance)[2].any())


def counts(points, radii):
    return np.bincount(within(points, points, radii)[0]) - 1


def cluster_sizes(points, radius):
    i, j, _ = within(points, points, radius)
    labels = connected_components(coo_matrix((np.ones(len(i)), (i, j))), directed=False)[1]
    return np.bincount(labels)[labels]


def variances(points, radii):
    """Along each neighborhood's principal axes, largest first. NaN with under three points."""
    i, j, _ = within(points, points, radii)
    offsets, sizes = points[j] - points[i], np.bincount(i)
    means, products = np.zeros((len(points), 3)), np.zeros((len(points), 3, 3))
    np.add.at(means, i, offsets / sizes[i, None])
    centred = offsets - means[i]
    np.add.at(products, i, centred[:, :, None] * centred[:, None, :] / sizes[i, None, None])
    return np.where(sizes[:, None] < 3, np.nan, np.linalg.eigvalsh(products)[:, ::-1])


def second_order(points, radii):
    """Steinhardt's q of degree 2, which is the size of the bonds' mean traceless dyad."""
    i, j, distances = within(points, points, radii)
    bonds = (points[j] - points[i])[i != j] / distances[i != j, None]
    dyads = np.zeros((len(points), 3, 3))
    np.add.at(dyads, i[i != j], bonds[:, :, None] * bonds[:, None, :] - np.eye(3) / 3)
    with np.errstate(invalid="ignore"):
        return np.sqrt(1.5 * (dyads**2).sum((1, 2))) / (np.bincount(i) - 1)


def dimension(points):
    spreads = np.linalg.svd(points - points.mean(0), compute_uv=False)
    return int((spreads > 1e-5 * spreads[0]).sum()) or 3


def wendland(distances, supports, dimension):
    u = distances / supports
    scale = {1: 3 / 2, 2: 7 / np.pi, 3: 21 / (2 * np.pi)}[dimension]
    return scale / supports**dimension * (1 - u) ** 4 * (1 + 4 * u)


def density(points, supports, masses, dimension):
    supports, masses = (np.broadcast_to(values, len(points)) for values in (supports, masses))
    i, j, distances = within(points, points, supports)
    return np.bincount(i, masses[j] * wendland(distances, supports[i], dimension))


def weight(targets, points, support, dimension):
    i, j, distances = within(targets, points, support)
    terms = wendland(distances, support, dimension) / density(points, support, 1, dimension)[j]
    return np.bincount(i, terms, len(targets))

"""Neighbor lists, and their ways into SciPy and PyTorch Geometric."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np

from ._arrays import Array, is_from, kind_of, on_host
from ._library import Error, warn


def edge_index_of(neighbors: Array, queries: Array) -> Array:
    if is_from("torch", "Tensor", neighbors):
        import torch

        return torch.stack((neighbors, queries)).long()
    kind = kind_of(neighbors)
    return kind.give(kind.xp.stack((kind.take(neighbors), kind.take(queries))).astype("int64"))


def weights_of(distances: Array | None, size: int) -> Array:
    return np.ones(size, np.int32) if distances is None else on_host(distances)


def check_single(rows: Array, columns: Array, shape: tuple[int, int]) -> None:
    places = np.sort(rows.astype("i8") * shape[1] + columns)
    if (places[1:] == places[:-1]).any():
        warn("Some pairs have several images, whose distances SciPy may add up. Use a table.")


def csr_of(weights: Array, ids: Array, offsets: Array, shape: tuple[int, int]) -> Any:
    from scipy.sparse import csr_array

    # Some of SciPy's graph algorithms take 32-bit indices only.
    return csr_array((weights, ids, offsets.astype("i4" if len(ids) < 2**31 else "i8")), shape)


@dataclass(frozen=True, eq=False)
class Measures:
    """What each entry of a list has, or None where that was not asked for."""

    shape: tuple[int, int]
    """The numbers of queries and of points."""
    distances: Array | None
    vectors: Array | None
    """points[j] - points[i] + shifts @ box. With separate queries, queries[i] is subtracted."""
    shifts: Array | None
    """By how many of each edge of the box the image of j is displaced."""
    overlaps: Array | None
    """The sum of the two contact radii, minus the distance."""


@dataclass(frozen=True, eq=False)
class NeighborList(Measures):
    """Pairs, with their measures."""

    pairs: Array
    """M x 2 ids (i, j), as int32."""
    full: bool
    """Whether a pair is listed from both of its ends."""

    def __len__(self) -> int:
        return len(self.pairs)

    def edge_index(self) -> Array:
        """2 x M ids as int64, for PyTorch Geometric: messages flow from row 0, j, to row 1, i."""
        if not self.full:
            raise Error("An edge index needs both directions of each pair. Ask with full=True.")
        return edge_index_of(self.pairs[:, 1], self.pairs[:, 0])

    def to_scipy(self) -> Any:
        """A coo_array of the distances, or else of ones.

        Each periodic image is an entry, and SciPy adds up entries in one place. So for the
        distances of a short box, use a table.
        """
        from scipy.sparse import coo_array

        rows, columns = on_host(self.pairs).T
        if self.distances is not None:
            check_single(rows, columns, self.shape)
        return coo_array((weights_of(self.distances, len(rows)), (rows, columns)), self.shape)


@dataclass(frozen=True, eq=False)
class NeighborTable(Measures):
    """The neighbors of point i are ids[offsets[i] : offsets[i + 1]]."""

    offsets: Array
    ids: Array

    def to_scipy(self) -> Any:
        """A csr_array of the distances, or else of ones. Each periodic image is an entry."""
        weights = weights_of(self.distances, len(self.ids))
        # SciPy sorts the rows of its matrices in place.
        return csr_of(weights.copy(), on_host(self.ids).copy(), on_host(self.offsets), self.shape)


@dataclass(frozen=True, eq=False)
class NearestNeighbors:
    """N x k neighbors: nearest first, and ties by lowest id."""

    ids: Array
    """-1 in the row of a point that takes no part, and where a cloud of a batch is too small."""
    distances: Array
    """Infinite where the id is -1."""
    shape: tuple[int, int]
    """The numbers of queries and of points."""

    def edge_index(self) -> Array:
        """2 x M ids as int64, for PyTorch Geometric: from the neighbor in row 0 to its query."""
        kind = kind_of(self.ids)
        ids = kind.take(self.ids)
        found = ids >= 0
        return edge_index_of(kind.give(ids[found]), kind.give(kind.xp.where(found)[0]))

    def to_scipy(self) -> Any:
        """A csr_array of the distances."""
        ids = on_host(self.ids)
        found = ids >= 0
        offsets = np.concatenate(([0], found.sum(axis=1).cumsum()))
        return csr_of(on_host(self.distances)[found], ids[found], offsets, self.shape)


@dataclass(frozen=True, eq=False)
class Mesh:
    """A closed surface: triangles, or lines around a fluid in a plane."""

    points: Array
    normals: Array
    """Outward unit normals, one for each point."""
    cells: Array
    """The three or two points of each cell. A triangle's run anticlockwise from outside."""
    cell_size: float

    def to_pyvista(self) -> Any:
        """A pyvista.PolyData, with the point array "Normals"."""
        import pyvista

        cells = on_host(self.cells)
        counted = np.insert(cells, 0, cells.shape[1], axis=1).ravel()
        mesh = pyvista.PolyData(
            on_host(self.points), **{"faces" if cells.shape[1] == 3 else "lines": counted}
        )
        if len(self.normals):
            mesh.point_data["Normals"] = on_host(self.normals)
        return mesh

"""Neighbor lists with the arguments and conventions of ase.neighborlist."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Union

import numpy as np
from numpy.typing import ArrayLike

from ._functions import neighbor_list as spindrift_list
from ._library import Error

__all__ = ["neighbor_list", "primitive_neighbor_list"]

Cutoff = Union[float, ArrayLike, Mapping[tuple[Any, Any], float]]


def neighbor_list(
    quantities: str,
    a: Any,
    cutoff: Cutoff,
    self_interaction: bool = False,
    max_nbins: float | None = None,
) -> Any:
    """The neighbors of the ase.Atoms `a`. See primitive_neighbor_list()."""
    return primitive_neighbor_list(
        quantities,
        a.pbc,
        a.get_cell(complete=True),
        a.positions,
        cutoff,
        a.numbers,
        self_interaction,
    )


def primitive_neighbor_list(
    quantities: str,
    pbc: ArrayLike,
    cell: ArrayLike,
    positions: ArrayLike,
    cutoff: Cutoff,
    numbers: ArrayLike | None = None,
    self_interaction: bool = False,
    use_scaled_positions: bool = False,
    max_nbins: float | None = None,
) -> Any:
    """The full list, in ascending order of i. As in ASE, a pair exactly at the cutoff is left out.

    Args:
        quantities: Letters that each select an array: "i" and "j" the ids, "d" the distances, "D"
            the vectors and "S" the shifts. One letter gives an array, and several give a tuple.
        cutoff: One distance, a radius for each atom, or a distance for each pair of elements, as in
            {("H", "O"): 1.2}.
        self_interaction: Whether each atom is also its own neighbor, at no distance.
        max_nbins: Is not needed, and is ignored.
    """
    if unknown := set(quantities) - set("ijdDS"):
        raise Error(f"There is no quantity {unknown.pop()!r}. There are i, j, d, D and S.")
    edges, points = np.asarray(cell, float), np.asarray(positions, float).reshape(-1, 3)
    points = points @ edges if use_scaled_positions else points
    criterion, cutoff_of = criterion_for(cutoff, numbers)
    found: Any = spindrift_list(
        points,
        box=edges,
        periodic=pbc,
        full=True,
        distances=True,
        vectors="D" in quantities,
        shifts="S" in quantities,
        **criterion,
    )
    i, j = found.pairs.T.astype(int, order="C")
    columns = {"i": i, "j": j, "d": found.distances, "D": found.vectors}
    columns["S"] = found.shifts.astype(int) if "S" in quantities else None
    columns = {name: column for name, column in columns.items() if column is not None}
    if self_interaction:
        own = np.arange(len(points))
        starts = i.searchsorted(own)
        for name, column in columns.items():
            columns[name] = np.insert(column, starts, own if name in "ij" else 0, axis=0)
    within = columns["d"] < cutoff_of(columns["i"], columns["j"])
    kept = slice(None) if within.all() else within
    results = tuple(columns[name][kept] for name in quantities)
    return results[0] if len(results) == 1 else results


def criterion_for(cutoff: Cutoff, numbers: ArrayLike | None) -> tuple[dict[str, Any], Any]:
    """The arguments of a search, and a function that gives the cutoffs of pairs."""
    if isinstance(cutoff, Mapping):
        from ase.data import atomic_numbers

        if numbers is None:
            raise Error("Cutoffs for pairs of elements need the atoms' numbers.")
        types = np.asarray(numbers)
        table = np.zeros((len(atomic_numbers), len(atomic_numbers)))
        cutoffs = {}
        for elements, distance in cutoff.items():
            first, second = sorted(atomic_numbers[x] if isinstance(x, str) else x for x in elements)
            table[first, second] = table[second, first] = cutoffs[first, second] = distance
        return {"type_cutoffs": cutoffs, "types": types}, lambda i, j: table[types[i], types[j]]
    radii = np.asarray(cutoff, float)
    if radii.ndim == 0:
        return {"radius": float(radii)}, lambda i, j: radii
    return {"contact_radii": radii}, lambda i, j: radii[i] + radii[j]

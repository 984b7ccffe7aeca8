"""Gives every PyVista dataset the accessor `spindrift`. It needs PyVista 0.48 or later."""

from __future__ import annotations

from typing import Any, Callable

import numpy as np
import pyvista

from . import _functions as functions
from ._library import Error
from ._search import Fields

__all__ = ["Accessor"]

# For these options, a text is the name of a point array.
PER_POINT = {"radius", "support", "contact_radii", "types", "mass", "density", "field"}


class Accessor:
    """As in mesh.spindrift.sph_density(0.1, mass="Mass").

    Each method takes the arguments of the function of the same name, without the points. Unless it
    says otherwise, it returns a shallow copy of the dataset with the results as point arrays.
    """

    def __init__(self, dataset: Any) -> None:
        self._dataset = dataset

    def neighbor_pairs(self, radius: Any = None, **options: Any) -> Any:
        """A PolyData with a line for each pair, and the cell array "Distance"."""
        if "queries" in options:
            raise Error("Lines join the dataset's own points. For queries, use neighbor_list().")
        found = self._call(functions.neighbor_list, radius=radius, distances=True, **options)
        lines = pyvista.PolyData()
        lines.points = self._dataset.points
        lines.lines = np.insert(found.pairs, 0, 2, axis=1).ravel()
        lines.point_data.update(self._dataset.point_data, copy=False)
        lines.cell_data["Distance"] = found.distances
        return lines

    def fluid_surface(self, support: Any = None, **options: Any) -> Any:
        """The surface, as a PolyData."""
        return self._call(functions.fluid_surface, support=support, **options).to_pyvista()

    def sph_density(self, support: Any = None, **options: Any) -> Any:
        return self._with(
            {"SPHDensity": self._call(functions.sph_density, support=support, **options)}
        )

    def sph_gradient(self, field: Any, support: Any = None, **options: Any) -> Any:
        return self._with(
            self._call(functions.sph_gradient, field=field, support=support, **options)
        )

    def free_surface(self, support: Any = None, **options: Any) -> Any:
        return self._with(self._call(functions.free_surface, support=support, **options))

    def particle_clusters(self, radius: Any = None, **options: Any) -> Any:
        return self._with(self._call(functions.particle_clusters, radius=radius, **options))

    def local_shape(self, radius: Any = None, **options: Any) -> Any:
        return self._with(self._call(functions.local_shape, radius=radius, **options))

    def bond_order(self, radius: Any = None, **options: Any) -> Any:
        return self._with(self._call(functions.bond_order, radius=radius, **options))

    def _call(self, function: Callable[..., Any], **options: Any) -> Any:
        arrays = self._dataset.point_data
        if "vtkGhostType" in arrays and arrays["vtkGhostType"].any():
            raise Error(
                "The dataset has ghost points, which would count as particles. Remove them."
            )
        for name in options.keys() & PER_POINT:
            if isinstance(options[name], str):
                options[name] = arrays[options[name]]
        return function(self._dataset.points, **options)

    def _with(self, results: Fields) -> Any:
        copy = self._dataset.copy(deep=False)
        for name, values in results.items():
            copy.point_data[name] = (
                values.reshape(-1, 3 * values.shape[1]) if values.ndim == 3 else values
            )
        return copy


pyvista.register_dataset_accessor("spindrift", pyvista.DataSet)(Accessor)

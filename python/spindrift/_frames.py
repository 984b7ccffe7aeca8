"""Particles at one time, and the files that hold them."""

from __future__ import annotations

import functools
import operator
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Union

import numpy as np
from numpy.typing import NDArray

from ._library import Error, Handle, Progress, Texts

Path = Union[str, "os.PathLike[str]"]


@dataclass(frozen=True, eq=False)
class Description:
    """What the data says about itself. Any part may be None. A name is a key of Frame.arrays."""

    support_radius: float | None = None
    support_array: str | None = None
    support_scale: float = 1.0
    """Each point's support radius is this times its value in support_array."""
    kernel: str | None = None
    dimension: int | None = None
    spacing: float | None = None
    mass: float | None = None
    mass_array: str | None = None
    density_array: str | None = None
    radius_array: str | None = None
    velocity_array: str | None = None
    type_array: str | None = None
    type_names: Sequence[str] = ()
    fluid_types: Sequence[int] = ()
    """If it is empty, all types are fluid."""
    box: NDArray[np.float64] | None = None
    origin: NDArray[np.float64] | None = None
    periodic: NDArray[np.bool_] | None = None


@dataclass(frozen=True, eq=False)
class Frame:
    """The particles at one time."""

    time: float
    points: NDArray[Any]
    arrays: dict[str, NDArray[Any]]
    description: Description

    def box_options(self) -> dict[str, Any]:
        """The described box, as in neighbor_pairs(frame.points, 2.5, **frame.box_options())."""
        about = self.description
        return {"box": about.box, "origin": about.origin, "periodic": about.periodic}

    def sph_options(self) -> dict[str, Any]:
        """All that is described of the SPH setup, as in sph_density(points, **sph_options())."""
        about, arrays = self.description, self.arrays
        support: Any = about.support_radius
        if about.support_array:
            support = about.support_scale * arrays[about.support_array].astype(float)
        options = {
            **self.box_options(),
            "support": support,
            "mass": arrays[about.mass_array] if about.mass_array else about.mass,
            "kernel": about.kernel,
            "dimension": about.dimension,
        }
        if about.type_array and about.fluid_types:
            fluid = about.fluid_types
            options.update(types=arrays[about.type_array], query_types=fluid, source_types=fluid)
        return {name: value for name, value in options.items() if value is not None}

    def projection_options(self) -> dict[str, Any]:
        """The same for sph_projection(). Only the fluid is projected."""
        options = self.sph_options()
        if "types" in options:
            options["fluid"] = np.isin(options.pop("types"), options.pop("source_types"))
            del options["query_types"]
        return options

    def water_options(self) -> dict[str, Any]:
        """The same for water_gauges(), fluid_force() and fluid_flux()."""
        options = self.projection_options()
        if self.description.density_array:
            options["density"] = self.arrays[self.description.density_array]
        return options

    def to_pyvista(self) -> Any:
        """A pyvista.PolyData of vertices, with the arrays as point data."""
        import pyvista

        cloud = pyvista.PolyData(self.points)
        cloud.point_data.update(self.arrays)
        return cloud


class Frames:
    """A sequence of frames, each of which is made when it is asked for."""

    times: NDArray[np.float64]

    def __len__(self) -> int:
        return len(self.times)

    def __getitem__(self, index: int) -> Frame:
        return self._frame(self._checked(index))

    def __iter__(self) -> Iterator[Frame]:
        return map(self._frame, range(len(self)))

    def _checked(self, index: int) -> int:
        if not -len(self) <= operator.index(index) < len(self):
            raise IndexError(f"There is no frame {index}. There are {len(self)}.")
        return operator.index(index) % len(self)

    def _frame(self, index: int) -> Frame:
        raise NotImplementedError


class ParticleFile(Frames):
    """The frames of one file, or of a series of files in any order.

    Args:
        format: "Table", "LAMMPS Dump", "XYZ", "GSD", "DualSPHysics", "BGEO", "HDF5 Snapshot",
            "Gadget-2", "LAS" or "PLY". By default the content decides.
        arrays: The arrays to read. By default, all of array_names.
        columns: A table's columns for x, y and z, each by its name or its number from 1.
    """

    def __init__(
        self,
        paths: Path | Iterable[Path],
        *,
        format: str | None = None,
        arrays: Iterable[str] | None = None,
        columns: Sequence[str | int] = (),
        progress: Progress | None = None,
    ) -> None:
        listed = [paths] if isinstance(paths, (str, os.PathLike)) else paths
        arguments = {
            "paths": Texts(os.path.join(os.getcwd(), os.fsdecode(path)) for path in listed),
            "format": format,
            "columns": Texts(map(str, columns)),
        }
        self._handle = Handle("file", arguments, progress=progress)
        self.times = self._handle.facts["times"]
        self.array_names: list[str] = self._handle.facts["array_names"]
        names = [arrays] if isinstance(arrays, str) else arrays
        wanted = set(self.array_names if names is None else names)
        if missing := wanted.difference(self.array_names):
            raise Error(f"There is no array {missing.pop()!r}. There are {self.array_names}.")
        self._skipped = Texts(name for name in self.array_names if name not in wanted)

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process opens the files again."""
        given = self._handle.arguments
        wanted = [name for name in self.array_names if name not in self._skipped]
        options = {"format": given["format"], "columns": given["columns"], "arrays": wanted}
        return functools.partial(ParticleFile, **options), (given["paths"],)

    def _frame(self, index: int) -> Frame:
        found = self._handle.call("frame", {"index": index, "skipped_arrays": self._skipped})
        points = found.pop("points")
        arrays = {
            name.removeprefix("array "): np.asarray(found.pop(name))
            for name in list(found)
            if name.startswith("array ")
        }
        for name, values in arrays.items():
            # Texts come as one list, whatever their number of components.
            if values.size > len(points) and values.ndim == 1:
                arrays[name] = values.reshape(len(points), -1)
        found["fluid_types"] = found["fluid_types"].tolist()
        if "dimension" in found:
            found["dimension"] = int(found["dimension"])
        if "periodic" in found:
            found["periodic"] = found["periodic"].astype(bool)
        return Frame(float(self.times[index]), points, arrays, Description(**found))

"""Particles from files, and from the dam-break solver."""

from __future__ import annotations

import operator
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Union

import numpy as np
from numpy.typing import NDArray

from ._arrays import Array, doubles
from ._library import Error, Handle, Progress, Texts
from ._search import Backend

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
        return self._frame(range(len(self))[operator.index(index)])

    def __iter__(self) -> Iterator[Frame]:
        return map(self._frame, range(len(self)))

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
            "paths": Texts(map(os.fsdecode, listed)),
            "format": format,
            "columns": Texts(map(str, columns)),
        }
        self._handle = Handle("file", arguments, progress=progress)
        self.times = self._handle.facts["times"]
        self.array_names: list[str] = self._handle.facts["array_names"]
        wanted = set(self.array_names if arrays is None else arrays)
        if missing := wanted.difference(self.array_names):
            raise Error(f"There is no array {missing.pop()!r}. There are {self.array_names}.")
        self._skipped = Texts(name for name in self.array_names if name not in wanted)

    def _frame(self, index: int) -> Frame:
        found = self._handle.call("frame", {"index": index, "skipped_arrays": self._skipped})
        points = found.pop("points")
        arrays = {
            name.removeprefix("array "): np.asarray(found.pop(name))
            for name in list(found)
            if name.startswith("array ")
        }
        found["fluid_types"] = found["fluid_types"].tolist()
        if "dimension" in found:
            found["dimension"] = int(found["dimension"])
        if "periodic" in found:
            found["periodic"] = found["periodic"].astype(bool)
        return Frame(float(self.times[index]), points, arrays, Description(**found))


class DamBreak(Frames):
    """The frames of a dam break, in any order, with "Velocity", "Density" and "Pressure".

    Units are SI. Up is y in 2-D and z in 3-D. What is left out is taken from the case.

    Args:
        case: "Column 2D", "Lobovsky 2D", "Kleefsman 3D" or "Custom". Only "Custom" takes the
            arguments from `dimension` to `pressure_gauges`.
        smoothing_ratio: Half of the support radius, in spacings.
        tank_size: x, y and z. The tank and the water both start at the origin.
        obstacles: Rows of xmin, xmax, ymin, ymax, zmin and zmax.
        height_gauges: Rows of x and y.
        pressure_gauges: Rows of x, y and z.
    """

    def __init__(
        self,
        case: str = "Column 2D",
        *,
        spacing: float | None = None,
        end_time: float | None = None,
        frame_interval: float | None = None,
        smoothing_ratio: float | None = None,
        sound_speed: float | None = None,
        dimension: int | None = None,
        tank_size: Sequence[float] | None = None,
        water_size: Sequence[float] | None = None,
        obstacles: Array | None = None,
        height_gauges: Array | None = None,
        pressure_gauges: Array | None = None,
        backend: Backend | None = None,
        device: int | None = None,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> None:
        arguments = {
            "case": case,
            "spacing": spacing,
            "end_time": end_time,
            "frame_interval": frame_interval,
            "smoothing_ratio": smoothing_ratio,
            "sound_speed": sound_speed,
            "dimension": dimension,
            "tank_size": doubles(tank_size, "tank_size"),
            "water_size": doubles(water_size, "water_size"),
            "obstacles": doubles(obstacles, "obstacles", 6),
            "height_gauges": doubles(height_gauges, "height_gauges", 2),
            "pressure_gauges": doubles(pressure_gauges, "pressure_gauges", 3),
            "backend": backend,
            "device": device,
            "threads": threads,
        }
        self._threads = threads
        self._handle = Handle("dam_break", arguments, progress=progress)
        facts = self._handle.facts
        self.times = np.arange(facts["frames"]) * facts["frame_interval"]
        self.description = Description(
            **{name: facts[name] for name in ("support_radius", "spacing", "mass")},
            kernel="Wendland C2",
            dimension=int(facts["dimension"]),
            density_array="Density",
            velocity_array="Velocity",
        )

    def gauges(self, last_frame: int = -1) -> dict[str, NDArray[np.float64]]:
        """The columns "Time", "Front", "H1" and on, "P1" and on, and the energies."""
        index = range(len(self))[last_frame]
        return self._handle.call("gauges", {"index": index, "threads": self._threads})

    def _frame(self, index: int) -> Frame:
        found = self._handle.call("frame", {"index": index, "threads": self._threads})
        return Frame(float(self.times[index]), found.pop("points"), found, self.description)

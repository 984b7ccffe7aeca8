"""Particles from the SPH solver."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._arrays import Array, doubles, is_from
from ._frames import Description, Frame, Frames, Path
from ._library import Error, Handle, Progress
from ._measures import place, places, surface_arguments
from ._search import Backend

MOTION_COLUMNS = ("Time", "X", "Y", "Z", "RX", "RY", "RZ")


class Run(Frames):
    def __init__(self, kind: str, arguments: dict[str, Any], progress: Progress | None) -> None:
        self._threads = arguments["threads"]
        self._handle = Handle(kind, arguments, progress=progress)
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
        """The filter's table up to a frame: "Time", "H1" and on, "P1" and on, "Force1" and more."""
        return self._ask("gauges", last_frame)

    def _ask(self, function: str, frame: int) -> dict[str, Any]:
        index = self._checked(frame)
        return self._handle.call(function, {"index": index, "threads": self._threads})

    def _frame(self, index: int) -> Frame:
        found = self._ask("frame", index)
        return Frame(float(self.times[index]), found.pop("points"), found, self.description)


class DamBreak(Run):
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
        super().__init__("dam_break", arguments, progress)


def meshes_in(given: Any) -> list[Any]:
    if isinstance(given, (list, tuple)) or is_from("pyvista", "MultiBlock", given):
        return [mesh for part in given for mesh in meshes_in(part)]
    return [] if given is None else [given]


def mesh_arguments(**kinds: Any) -> dict[str, Any]:
    arguments = {}
    for kind, given in kinds.items():
        for number, mesh in enumerate(meshes_in(given), 1):
            name = f"{kind} {number}"
            corners = surface_arguments(mesh, name)
            if not any(len(rows) for rows in corners.values()):
                raise Error(f"{name} has no triangles or lines.")
            arguments.update({f"{name} {cells}": rows for cells, rows in corners.items()})
    return arguments


def motion_rows(motion: Mapping[str, Array] | None) -> Array:
    if motion is None:
        return None
    if "Time" not in motion or set(motion).difference(MOTION_COLUMNS):
        raise Error(f"motion has {list(motion)}. It needs Time, and any of {MOTION_COLUMNS[1:]}.")
    rest = np.zeros(len(motion["Time"]))
    if any(np.shape(motion[name]) != rest.shape for name in motion):
        raise Error("Each column of motion must have one number for each Time.")
    return np.column_stack([motion.get(name, rest) for name in MOTION_COLUMNS]).astype(float)


class WaterSimulation(Run):
    """The frames of water among any walls, with "Id", "Velocity", "Density" and "Pressure".

    Units are SI. A mesh is a PyVista mesh, or a NumPy array with the corners of each triangle or
    the ends of each line, as points[cells] gives. Meshes all in one axis plane are a 2-D case.

    Args:
        walls: A mesh, or a list with one for each solid. So are `moving_walls`, and the closed
            `water` and `floating_bodies`.
        water_levels: Points. The basin that holds each is filled up to it.
        motion: The column "Time", and any of "X", "Y", "Z" and, in degrees, "RX", "RY", "RZ".
        pivot: What the moving walls turn about, and what the walls' moments are about.
        split_walls: Make each connected part of the walls a solid of its own.
        body_density: One for all floating bodies, or one for each. 500 by default.
        viscosity: Kinematic.
        roughness: Manning's n.
        run_file: The run is taken up from this file if it exists. It is saved there at the last
            frame, and after each `save_interval` seconds of computing, which is 60 by default.
    """

    def __init__(
        self,
        walls: Any = None,
        *,
        water_levels: Array | None = None,
        water: Any = None,
        moving_walls: Any = None,
        motion: Mapping[str, Array] | None = None,
        pivot: Sequence[float] | None = None,
        split_walls: bool = False,
        floating_bodies: Any = None,
        body_density: float | Sequence[float] | None = None,
        gravity: Sequence[float] | None = None,
        water_density: float | None = None,
        viscosity: float | None = None,
        roughness: float | None = None,
        spacing: float | None = None,
        end_time: float | None = None,
        frame_interval: float | None = None,
        smoothing_ratio: float | None = None,
        sound_speed: float | None = None,
        height_gauges: Array | None = None,
        pressure_gauges: Array | None = None,
        run_file: Path | None = None,
        save_interval: float | None = None,
        backend: Backend | None = None,
        device: int | None = None,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> None:
        arguments = {
            **mesh_arguments(
                walls=walls, water=water, moving_walls=moving_walls, floating_bodies=floating_bodies
            ),
            "water_levels": places(water_levels, "water_levels"),
            "motion": motion_rows(motion),
            "pivot": place(pivot, "pivot"),
            "split_walls": split_walls,
            "body_density": doubles(body_density, "body_density"),
            "gravity": place(gravity, "gravity"),
            "water_density": water_density,
            "viscosity": viscosity,
            "roughness": roughness,
            "spacing": spacing,
            "end_time": end_time,
            "frame_interval": frame_interval,
            "smoothing_ratio": smoothing_ratio,
            "sound_speed": sound_speed,
            "height_gauges": places(height_gauges, "height_gauges"),
            "pressure_gauges": places(pressure_gauges, "pressure_gauges"),
            "run_file": None if run_file is None else os.fsdecode(run_file),
            "save_interval": save_interval,
            "backend": backend,
            "device": device,
            "threads": threads,
        }
        super().__init__("water_simulation", arguments, progress)
        self.volume: float = self._handle.facts["volume"]
        self.body_masses: NDArray[np.float64] = self._handle.facts["body_masses"]

    def solids(self, frame: int) -> dict[str, NDArray[Any]]:
        """The solids' cells at a frame, each with its "Pressure" and its "Solid" from 1.

        Cell i has the corners points[starts[i] : starts[i + 1]], from "points" and "starts".
        """
        return self._ask("solids", frame)

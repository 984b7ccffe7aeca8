"""Projections, and the measures of water. They read their arrays on the host."""

from __future__ import annotations

import inspect
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, TypedDict

import numpy as np

from ._arrays import NUMPY, Array, box_arguments, doubles, is_from, kind_of, on_host
from ._library import Error, Progress, call, warn
from ._search import HIDDEN, PARTICLE, QUERY, Backend, Fields

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Setting(TypedDict, total=False):
    """The arguments that Search documents."""

    box: float | Array
    periodic: bool | Array
    origin: Array
    backend: Backend
    device: int
    threads: int
    progress: Progress


class Water(Setting, total=False):
    """What a frame of water may have besides its masses and densities.

    fluid: For each point, whether it is water. By default, all are.
    plane: For a 2-D run, a, b, c and d of its plane ax + by + cz = d. It is detected if one
        coordinate is the same for all points. Results are then per unit of width.
    dimension: With 2 a plane must be given or detected. With 3 none is detected.
    """

    fluid: Array
    plane: Sequence[float]
    dimension: int


class Load(NamedTuple):
    force: Array
    moment: Array


class Flux(NamedTuple):
    discharge: float
    """The rate at which volume_beyond grows."""
    volume_beyond: float


@dataclass(frozen=True, eq=False)
class Projection:
    """A picture or a volume. The corner (i, j, k) lies at origin + ((i, j, k) * spacing) @ axes."""

    density: Array
    """Mass for each area or volume, indexed as [i, j] or [i, j, k]."""
    mean: Array | None
    """The mass-weighted mean of the field, with a last axis for components. NaN without mass."""
    origin: Array
    spacing: Array
    axes: Array


def measure(
    function: str, points: Array, arguments: dict[str, Any], options: Any, arrays: dict[str, Array]
) -> dict[str, Any]:
    cloud, columns = NUMPY.points(points, "points")
    box = (options.pop(name, None) for name in ("box", "periodic", "origin"))
    arguments.update(box_arguments(next(box), next(box), next(box), columns), points=cloud)
    arguments.update((name, NUMPY.values(array, name)) for name, array in arrays.items())
    progress = options.pop("progress", None)
    if unknown := options.keys() - Setting.__optional_keys__:
        raise TypeError(f"There is no argument {unknown.pop()!r}.")
    return call(function, {**arguments, **options}, progress)


def sph_projection(
    points: Array,
    support: float | Array,
    *,
    resolution: Sequence[int] = (512, 512),
    direction: Sequence[float] | None = None,
    region: Sequence[float] | None = None,
    field: Array | None = None,
    mass: float | Array = 1.0,
    kernel: str | None = None,
    dimension: int | None = None,
    fluid: Array | None = None,
    **options: Unpack[Setting],
) -> Projection:
    """Spreads the particles' masses over the pixels of a picture or the cells of a volume.

    Args:
        resolution: Two numbers of cells for a picture, or three for a volume.
        direction: A picture's line of sight. By default it is z, or is across a flat cloud.
        region: xmin, xmax, ymin, ymax, zmin and zmax of the grid. By default it holds all the mass.
        field: Values whose mass-weighted mean is wanted.
        fluid: For each point, whether it is projected. By default, all are.
    """
    cells = NUMPY.whole_numbers(resolution, "resolution", np.size(resolution))
    arguments = {
        "resolution": cells,
        "direction": doubles(direction, "direction"),
        "region": doubles(region, "region"),
        "kernel": kernel,
        "dimension": dimension,
        "roles": roles_of(len(points), fluid),
    }
    arrays = {"support": support, "mass": mass, "field": field}
    found = measure("projection", points, arguments, options, arrays)
    masses = found["masses"].reshape(cells[::-1]).T
    give = kind_of(points).give
    mean = None
    if field is not None:
        with np.errstate(invalid="ignore"):
            mean = found["weighted"].reshape(-1, *cells[::-1]).T / masses[..., None]
        mean = give(mean if np.ndim(field) > 1 else mean[..., 0])
    masses /= found["spacing"].prod()
    return Projection(give(masses), mean, *(give(found[x]) for x in ("origin", "spacing", "axes")))


def places(values: Array, name: str, fewest: int = 2) -> Array:
    """Rows of x, y and z, from one point or from several, in 2-D or 3-D."""
    if values is None:
        return None
    rows, columns = NUMPY.points(np.atleast_2d(on_host(values)), name)
    if columns < fewest and len(rows):
        raise Error(f"{name} must give {'x, y and z' if fewest == 3 else 'at least x and y'}.")
    return rows.astype(float)


def place(values: Array, name: str) -> Array:
    return doubles(places(values, name), name)


def columns_of(points: Array) -> int:
    """How many coordinates a place or a vector among these points needs."""
    return 3 if np.nan_to_num(on_host(points)[..., 2:], posinf=0, neginf=0).any() else 2


def velocities(values: Array, points: Array) -> Array:
    rows, columns = NUMPY.points(values, "velocity")
    if columns < columns_of(points):
        raise Error(f"velocity has {columns} columns, which is too few for these points.")
    return rows


def flags(values: Array, name: str, points: int) -> Array:
    values = on_host(values)
    if values.dtype != bool or values.shape != (points,):
        raise Error(f"{name} must hold True or False for each of the {points} points.")
    return values


def roles_of(points: int, fluid: Array, body: Array = None) -> Array:
    if fluid is None and body is None:
        return None
    roles = np.full(points, PARTICLE, np.uint8)
    if fluid is not None:
        roles[~flags(fluid, "fluid", points)] = HIDDEN
    if body is not None:
        roles[flags(body, "body", points)] = QUERY
        if not (roles == QUERY).any():
            raise Error("body is False for every point. Check which particles it is to select.")
    return roles


def plane_of(cloud: Array, columns: int) -> Array:
    """None unless exactly one coordinate is the same for all points, but for rounding."""
    if columns == 2:
        return 0, 0, 1, 0
    if len(cloud) == 0:
        return None
    extents = np.ptp(cloud, axis=0)
    # A sample's quartiles leave out stray points, which would make any cloud look flat.
    size = np.ptp(np.quantile(cloud[:: len(cloud) // 1000 + 1], (0.25, 0.75), axis=0), axis=0).max()
    is_flat = extents <= 1e-6 * size
    return (*is_flat.astype(float), cloud[0, is_flat][0]) if is_flat.sum() == 1 else None


def water_arguments(points: Array, options: Any, body: Array = None) -> dict[str, Any]:
    roles = roles_of(len(points), options.pop("fluid", None), body)
    plane = options.pop("plane", None)
    dimension = options.pop("dimension", None)
    if dimension not in (None, 2, 3):
        raise Error(f"dimension is {dimension}. It must be 2 or 3.")
    cloud, columns = NUMPY.points(points, "points")
    if not (is_finite := np.isfinite(cloud).all(axis=1)).all():
        count, cloud = (~is_finite).sum(), cloud[is_finite]
        warn(f"Points with a NaN or infinite coordinate: {count}. They take no part.")
    if plane is None and dimension != 3:
        plane = plane_of(cloud, columns)
    if plane is None and dimension == 2 and len(cloud):
        raise Error("dimension is 2, and the points lie in no plane of two axes. Give plane.")
    return {"roles": roles, "plane": doubles(plane, "plane")}


def cells_of(mesh: Any, name: str) -> dict[str, Any]:
    if is_from("pyvista", "ImageData", mesh) and mesh.dimensions[2] == 1:
        raise Error(f"{name} is a flat image. Make a terrain of it with warp_by_scalar().")
    if not is_from("pyvista", "PolyData", mesh):
        # Later versions ask for the algorithm, which earlier ones do not know.
        takes_algorithm = "algorithm" in inspect.signature(mesh.extract_surface).parameters
        mesh = mesh.extract_surface(**({"algorithm": None} if takes_algorithm else {}))
    cells = mesh.triangulate(pass_lines=True)
    found = {"triangles": cells.faces.reshape(-1, 4), "lines": cells.lines.reshape(-1, 3)}
    return {
        kind: np.array(cells.points[ids[:, 1:]], float).reshape(len(ids), -1)
        for kind, ids in found.items()
        if len(ids)
    }


def surface_arguments(surface: Array, name: str = "surface") -> dict[str, Any]:
    if hasattr(surface, "extract_surface"):
        return cells_of(surface, name)
    corners = on_host(surface)
    if corners.ndim != 3 or corners.shape[1] not in (2, 3):
        raise Error(
            f"{name} has the shape {corners.shape}. It must hold the three corners of each "
            "triangle or the two ends of each line, as points[cells] does, or be a PyVista mesh."
        )
    rows = places(corners.reshape(-1, corners.shape[2]), name)
    kind = "triangles" if corners.shape[1] == 3 else "lines"
    return {kind: rows.reshape(-1, 3 * corners.shape[1])}


def water_gauges(
    points: Array,
    support: float | Array,
    *,
    mass: float | Array,
    density: float | Array,
    height_gauges: Array | None = None,
    probes: Array | None = None,
    field: Array | None = None,
    up: Sequence[float] | None = None,
    level_fill: float | None = None,
    minimum_fill: float | None = None,
    kernel: str | None = None,
    **options: Unpack[Water],
) -> Fields:
    """Reads gauges and probes in one frame.

    Returns "H" (the wet length) and "Level" (the top of the water) for each of height_gauges, which
    are lines along `up`. That is z by default, or y in the x-y plane. For each of `probes` it
    returns "Fill", which is 1 under water, and "Probe", the mean of `field`.
    """
    arguments = {
        **water_arguments(points, options),
        "height_gauges": places(height_gauges, "height_gauges"),
        "probes": places(probes, "probes", columns_of(points)),
        "up": place(up, "up"),
        "level_fill": level_fill,
        "minimum_fill": minimum_fill,
        "kernel": kernel,
    }
    arrays = {"support": support, "mass": mass, "density": density, "field": field}
    found = measure("water_gauges", points, arguments, options, arrays)
    return {name: kind_of(points).give(values) for name, values in found.items()}


def fluid_force(
    points: Array,
    support: float | Array,
    *,
    mass: float | Array,
    density: float | Array,
    pressure: Array,
    surface: Array | None = None,
    body: Array | None = None,
    pivot: Sequence[float] | None = None,
    both_sides: bool | None = None,
    velocity: Array | None = None,
    artificial_viscosity: float | None = None,
    sound_speed: float | None = None,
    kernel: str | None = None,
    **options: Unpack[Water],
) -> Load:
    """The force of the water in one frame, and its moment about `pivot`.

    Args:
        surface: The corners of each triangle, T x 3 x 3, or in 2-D the ends of each line.
        body: In place of a surface: for each point, whether it is one of the body's particles.
        both_sides: Whether the water inside and outside a closed surface both count.
        velocity: With artificial_viscosity and sound_speed, it adds the viscous force on a body.
    """
    if (surface is None) == (body is None):
        raise Error("Give either a surface or a body.")
    arguments = {
        **water_arguments(points, options, body),
        **({} if surface is None else surface_arguments(surface)),
        "pivot": place(pivot, "pivot"),
        "both_sides": both_sides,
        "velocity": None if velocity is None else velocities(velocity, points),
        "artificial_viscosity": artificial_viscosity,
        "sound_speed": sound_speed,
        "kernel": kernel,
    }
    arrays = {"support": support, "mass": mass, "density": density, "pressure": pressure}
    found = measure("fluid_force", points, arguments, options, arrays)
    return Load(*map(kind_of(points).give, (found["Force"], found["Moment"])))


def fluid_flux(
    points: Array,
    *,
    mass: float | Array,
    density: float | Array,
    velocity: Array,
    point: Sequence[float] | None = None,
    normal: Sequence[float] | None = None,
    surface: Array | None = None,
    support: float | Array | None = None,
    kernel: str | None = None,
    **options: Unpack[Water],
) -> Flux:
    """The discharge through the plane with this point and normal, or through a surface.

    Beyond is the side to which the normals point, or the inside of a closed surface.
    The result does not depend on `support` and `kernel`, which Frame.water_options() gives.
    """
    if (surface is None) == (normal is None):
        raise Error("Give either a surface or the normal of a plane.")
    arguments = {
        **water_arguments(points, options),
        **({} if surface is None else surface_arguments(surface)),
        "point": place(point, "point"),
        "normal": place(normal, "normal"),
        "velocity": velocities(velocity, points),
    }
    found = measure("fluid_flux", points, arguments, options, {"mass": mass, "density": density})
    return Flux(found["Discharge"], found["VolumeBeyond"])

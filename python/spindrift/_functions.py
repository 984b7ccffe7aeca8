"""A function for each question of a Search."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypedDict

from ._arrays import NUMPY, Array, box_arguments, kind_of
from ._frames import Frame
from ._library import Error, Progress, call
from ._lists import Mesh, NearestNeighbors, NeighborList, NeighborTable
from ._search import Backend, Fields, SingleSearch, Volumes, Wanted, Weights

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Options(TypedDict, total=False):
    """The arguments that Search documents."""

    target_neighbors: int
    contact_radii: float | Array
    skin: float
    type_cutoffs: Mapping[tuple[int, int], float]
    types: Array
    query_types: Sequence[int]
    source_types: Sequence[int]
    queries: Array
    batch: Array
    query_batch: Array
    box: float | Array
    periodic: bool | Array
    origin: Array
    maximum_mean_neighbors: float
    backend: Backend
    device: int
    threads: int
    progress: Progress


class ListOptions(Options, Wanted, total=False):
    pass


class WeightOptions(Options, Weights, total=False):
    pass


class VolumeOptions(Options, Volumes, total=False):
    pass


class Clusters(NamedTuple):
    table: Fields
    """Columns with one row for each cluster."""
    points: Fields
    """Each point's "ClusterId" and "ClusterSize", and on request its "UnwrappedPosition"."""


class Described(SingleSearch):
    """A search that is not started. Its arguments are for a function that starts its own."""

    def _start(self, arguments: dict[str, Any], progress: Progress | None) -> None:
        self.arguments, self.progress, self.columns = arguments, progress, self._columns


def lift_neighbor_limit(radius: float | None, options: Options) -> None:
    """With one radius and no tilt, the time for clusters does not grow with the neighbors."""
    if radius is not None and NUMPY.take(options.get("box")).ndim < 2:
        options.setdefault("maximum_mean_neighbors", math.inf)


def split(points: Array, radius: Array, options: Any, own: Any) -> tuple[SingleSearch, Any]:
    """A search, and the options of the TypedDict `own`, which are for its question."""
    rest = {name: options.pop(name) for name in options.keys() & own.__optional_keys__}
    return SingleSearch(points, radius, **options), rest


def neighbor_pairs(
    points: Array,
    radius: float | Array | None = None,
    *,
    full: bool = False,
    sorted: bool = False,
    **options: Unpack[Options],
) -> Array:
    """The M x 2 ids of the points that are at most `radius` apart.

    See Search for the options, and Search.neighbor_list() for `full` and `sorted`.
    """
    return SingleSearch(points, radius, **options).pairs(full=full, sorted=sorted)


def neighbor_list(
    points: Array,
    radius: float | Array | None = None,
    *,
    full: bool = False,
    sorted: bool = False,
    **options: Unpack[ListOptions],
) -> NeighborList:
    """neighbor_pairs(), with any of distances, vectors, shifts and overlaps set to True."""
    search, wanted = split(points, radius, options, Wanted)
    return search.neighbor_list(full=full, sorted=sorted, **wanted)


def neighbor_table(
    points: Array,
    radius: float | Array | None = None,
    *,
    sorted: bool = False,
    **options: Unpack[ListOptions],
) -> NeighborTable:
    """Every point's neighbors as compressed rows, with the measures of neighbor_list()."""
    search, wanted = split(points, radius, options, Wanted)
    return search.table(sorted=sorted, **wanted)


def neighbor_counts(
    points: Array, radius: float | Array | None = None, **options: Unpack[Options]
) -> Array:
    """Each point's number of neighbors, not counting itself. See Search for the options."""
    return SingleSearch(points, radius, **options).counts()


def nearest_neighbors(points: Array, k: int, **options: Unpack[Options]) -> NearestNeighbors:
    """The ids and distances of each point's k nearest neighbors. See Search for the options."""
    given: Any = options
    return SingleSearch(points, target_neighbors=k, **given).nearest()


def particle_clusters(
    points: Array, radius: float | None = None, *, minimum_size: int = 1, **options: Unpack[Options]
) -> Fields:
    """Each point's "ClusterId" and "ClusterSize". See Search.clusters()."""
    lift_neighbor_limit(radius, options)
    return SingleSearch(points, radius, **options).clusters(minimum_size)


def cluster_table(
    points: Array,
    radius: float | None = None,
    *,
    minimum_size: int = 1,
    mass: float | Array | None = None,
    velocity: Array | None = None,
    particle_volume: float | Array | None = None,
    unwrap: bool = False,
    **options: Unpack[Options],
) -> Clusters:
    """The clusters of particle_clusters(), measured. It reads its arrays on the host.

    The table has "ClusterId", "Count", "Mass", "Centroid" and "EquivalentDiameter". In a periodic
    box it also has "Percolates": for each edge, 1 if the cluster is linked to its own image.

    Args:
        mass: One number, or one for each point. The default is 1.
        velocity: Adds the column "MeanVelocity".
        particle_volume: For the diameters. By default it is that of each sphere in contact, or is
            estimated from the number of neighbors. With type_cutoffs, or with query_types that are
            not among source_types, the default is NaN.
        unwrap: Adds the column "RadiusOfGyration", and gives each point its "UnwrappedPosition",
            with which its cluster lies in one piece around its centroid.
    """
    if any(options.get(name) is not None for name in ("batch", "queries")):
        raise Error("Clusters take neither a batch nor separate queries. Give one cloud at a time.")
    lift_neighbor_limit(radius, options)
    search = Described(NUMPY.take(points), radius, **options)
    arguments = {
        **search.arguments,
        "minimum_size": minimum_size,
        "mass": NUMPY.values(mass, "mass"),
        "velocity": None if velocity is None else NUMPY.points(velocity, "velocity")[0],
        "particle_volume": NUMPY.values(particle_volume, "particle_volume"),
        "unwrap": unwrap,
        "dimension": search.columns if search.columns < 3 else None,
    }
    clusters, give = Clusters({}, {}), kind_of(points).give
    for name, values in call("cluster_table", arguments, search.progress).items():
        fields = clusters.table if name.startswith("table ") else clusters.points
        fields[name.removeprefix("table ")] = give(values)
    return clusters


def sph_density(
    points: Array, support: float | Array | None = None, **options: Unpack[WeightOptions]
) -> Array:
    """The SPH density of each point, for the support radius H. See Search and Weights."""
    search, weights = split(points, support, options, Weights)
    return search.density(**weights)


def sph_gradient(
    points: Array,
    field: Array,
    support: float | Array | None = None,
    **options: Unpack[VolumeOptions],
) -> Fields:
    """The "Gradient" of a field, and more. See Search.gradient()."""
    search, volumes = split(points, support, options, Volumes)
    return search.gradient(field, **volumes)


def sph_resample(
    points: Array,
    targets: Array,
    fields: Mapping[str, Array],
    support: float | Array | None = None,
    *,
    normalize: bool = True,
    **options: Unpack[VolumeOptions],
) -> Fields:
    """The fields at the targets. See Search.resample()."""
    search, volumes = split(points, support, options, Volumes)
    return search.resample(targets, fields, normalize=normalize, **volumes)


def free_surface(
    points: Array, support: float | Array | None = None, **options: Unpack[WeightOptions]
) -> Fields:
    """Each point's "SurfaceMeasure" and "SurfaceNormal". See Search.free_surface()."""
    search, weights = split(points, support, options, Weights)
    return search.free_surface(**weights)


def fluid_surface(
    points: Array,
    support: float | Array | None = None,
    *,
    cell_size: float | None = None,
    iso_value: float = 0.6,
    smoothing_iterations: int = 0,
    **options: Unpack[VolumeOptions],
) -> Mesh:
    """The fluid's closed surface. See Search.fluid_surface()."""
    search, volumes = split(points, support, options, Volumes)
    return search.fluid_surface(
        cell_size=cell_size,
        iso_value=iso_value,
        smoothing_iterations=smoothing_iterations,
        **volumes,
    )


def local_shape(
    points: Array, radius: float | Array | None = None, **options: Unpack[Options]
) -> Fields:
    """Each point's "Normal", "Planarity" and more. See Search.local_shape()."""
    return SingleSearch(points, radius, **options).local_shape()


def bond_order(
    points: Array,
    radius: float | Array | None = None,
    *,
    degree: int = 6,
    averaged: bool = False,
    **options: Unpack[Options],
) -> Fields:
    """Each point's "Steinhardt" order parameter. See Search.bond_order()."""
    return SingleSearch(points, radius, **options).bond_order(degree, averaged=averaged)


def radial_distribution(
    points: Array,
    radius: float,
    *,
    number_of_bins: int = 100,
    volume: float | None = None,
    dimension: int | None = None,
    **options: Unpack[Options],
) -> Fields:
    """g(r), as "r", "g", "Count" and "Coordination". See Search.radial_distribution()."""
    search = SingleSearch(points, radius, **options)
    return search.radial_distribution(number_of_bins, volume=volume, dimension=dimension)


def mean_radial_distribution(
    frames: Iterable[Frame],
    radius: float,
    *,
    number_of_bins: int = 100,
    volume: float | None = None,
    dimension: int | None = None,
    **options: Unpack[Options],
) -> Fields:
    """radial_distribution() over several frames, such as those of a ParticleFile.

    Each frame has its own described box and types, unless the options give them. "Count" is the
    sum over the frames.
    """
    parts = []
    for frame in frames:
        about = frame.description
        given: Any = {**({} if "box" in options else frame.box_options()), **options}
        if about.type_array and given.keys() & {"query_types", "source_types"}:
            given.setdefault("types", frame.arrays[about.type_array])
        search = SingleSearch(frame.points, radius, **given)
        part = search._distribution(number_of_bins, volume, dimension or about.dimension)
        part["pair_density"] = part["queries"] * part["source_density"]
        if 0 < part["pair_density"] < math.inf:
            parts.append(part)
    if not parts:
        raise Error("No frame has queries and sources that span a volume. Nothing can be averaged.")

    def mean(name: str, weight: str) -> Array:
        return sum(x[name] * x[weight] for x in parts) / sum(x[weight] for x in parts)

    return {
        "r": parts[0]["r"],
        "g": mean("g", "pair_density"),
        "Count": sum(part["Count"] for part in parts),
        "Coordination": mean("Coordination", "queries"),
    }


def estimate_radius(
    points: Array, *, box: float | Array | None = None, periodic: bool | Array | None = None
) -> float:
    """A radius that gives the typical point about 50 neighbors, or 20 in a flat cloud."""
    cloud, columns = NUMPY.points(points, "points")
    arguments = {"points": cloud, **box_arguments(box, periodic, None, columns)}
    return float(call("estimate_radius", arguments)["radius"])


def why_no_gpu() -> str:
    """Why the current CUDA device cannot be used. It is empty if it can."""
    return str(call("why_no_gpu", {})["why_no_gpu"])


def release_memory() -> None:
    """Frees the host and GPU memory that is kept to speed up later calls."""
    call("release_memory", {})

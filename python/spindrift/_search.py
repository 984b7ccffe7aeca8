"""One sort of a cloud, which serves many questions."""

from __future__ import annotations

import numbers
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypedDict

import numpy as np

from ._arrays import NUMPY, Array, Kind, box_arguments, doubles, kind_of, on_host
from ._library import Error, Handle, Progress, Texts, call, warn
from ._lists import Mesh, NearestNeighbors, NeighborList, NeighborTable

if TYPE_CHECKING:
    from typing_extensions import Unpack

Backend = Literal["auto", "gpu", "cpu"]
Fields = dict[str, Array]
"""Results by the names that the ParaView filters give their arrays."""

# The values of spindrift::Role.
PARTICLE, HIDDEN, SOURCE, QUERY = 0, 2, 3, 4
MEASURES = ("distances", "vectors", "shifts", "overlaps")


class Wanted(TypedDict, total=False):
    """The measures that a list can have."""

    distances: bool
    vectors: bool
    shifts: bool
    overlaps: bool


class Weights(TypedDict, total=False):
    """How SPH weighs the particles.

    mass: One number, or one for each point. The default is 1.
    kernel: "Cubic Spline", "Quartic Spline", "Quintic Spline", "Wendland C2" (the default),
        "Wendland C4", "Wendland C6" or "Poly6".
    dimension: 1, 2 or 3. By default it is detected, or is that of N x 2 or N x 1 points.
    """

    mass: float | Array
    kernel: str
    dimension: int


class Volumes(Weights, total=False):
    """density: One number, or one for each point. By default it is the SPH density."""

    density: float | Array


class Summary(NamedTuple):
    backend: str
    """"GPU" or "CPU"."""
    device: str
    why_no_gpu: str
    dimension: int
    largest_radius: float


class Analysis(NamedTuple):
    """What Search.run() takes and gives for an analysis."""

    inputs: list[str]
    outputs: list[str]
    takes_parameter: bool


def analyses() -> dict[str, Analysis]:
    """The analyses that the library was built with, by name."""
    facts = call("analyses", {})
    return {
        name: Analysis(
            facts[f"{name} inputs"], facts[f"{name} outputs"], facts[f"{name} takes_parameter"] > 0
        )
        for name in facts["names"]
    }


def roles_of(kind: Kind, types: Array, query_types: Array, source_types: Array) -> Array:
    def is_among(listed: Array, name: str) -> Array:
        if listed is None:
            return types == types
        listed = np.ravel(NUMPY.take(listed))
        return kind.xp.isin(types, kind.whole_numbers(listed, name, len(listed)))

    is_query, is_source = (
        is_among(query_types, "query_types"),
        is_among(source_types, "source_types"),
    )
    roles = kind.zeros((len(types),), "uint8") + HIDDEN
    roles[is_query] = QUERY
    roles[is_source] = SOURCE
    roles[is_query & is_source] = PARTICLE
    return roles


def batch_arguments(batches: Mapping[str, tuple[Array, int]], boxes: int) -> dict[str, Any]:
    """Turns each point's cloud into each cloud's first point."""
    clouds = {}
    for name, (batch, points) in batches.items():
        if batch is None:
            raise Error("With separate queries, give both batch and query_batch, or neither.")
        clouds[name] = ids = NUMPY.whole_numbers(batch, name, points)
        if (ids[:1] < 0).any() or (ids[1:] < ids[:-1]).any():
            raise Error(f"{name} must ascend, from 0 or more. Sort the points by cloud.")
    count = max(boxes, *(int(ids[-1]) + 1 for ids in clouds.values() if len(ids)), 1)
    return {
        name.replace("batch", "starts"): ids.searchsorted(np.arange(count + 1)).astype("i8")
        for name, ids in clouds.items()
    }


class Search:
    """The neighbors of a cloud, sorted once for any number of questions.

    Give one of radius, target_neighbors, contact_radii and type_cutoffs. The search keeps a copy of
    its points. Results are the same kind of array as the points, and have their precision, or that
    of the queries if it is higher.

    Args:
        points: N x 3, N x 2 or N x 1 coordinates.
        radius: Points up to and including this distance are neighbors. For SPH it is the support
            radius H. It may be an array, with a radius for each point.
        target_neighbors: Each point's radius is the distance to its k-th neighbor.
        contact_radii: One radius, or one for each sphere. Spheres are neighbors if their gap is at
            most `skin`.
        type_cutoffs: A radius for each pair of `types`, as in {(8, 1): 1.2}.
        types: A whole number for each point.
        query_types: Only points of these types get results.
        source_types: Only points of these types are neighbors.
        queries: Separate points, which look for neighbors among `points`.
        batch: Each point's cloud, in ascending order. Clouds do not see each other.
        query_batch: The same for `queries`.
        box: One length, a length for each axis, a matrix whose rows are the edges, or in a batch
            one matrix for each cloud.
        periodic: For each edge of the box, whether space repeats along it. By default it does.
        origin: The corner of the box. Only a mesh and a projection depend on it.
        maximum_mean_neighbors: A radius that gives more is refused as a likely mistake. The default
            is 20,000.
        backend: "auto" takes the GPU for CUDA arrays, and for large clouds if there is one.
        device: The number of the GPU for arrays that are on the host.
        threads: The most CPU threads to use.
        progress: Is called with the completed fraction of a step. An exception from it stops the
            work.
    """

    _outlives_call = True

    def __init__(
        self,
        points: Array,
        radius: float | Array | None = None,
        *,
        target_neighbors: int | None = None,
        contact_radii: float | Array | None = None,
        skin: float | None = None,
        type_cutoffs: Mapping[tuple[int, int], float] | None = None,
        types: Array | None = None,
        query_types: Sequence[int] | None = None,
        source_types: Sequence[int] | None = None,
        queries: Array | None = None,
        batch: Array | None = None,
        query_batch: Array | None = None,
        box: float | Array | None = None,
        periodic: bool | Array | None = None,
        origin: Array | None = None,
        maximum_mean_neighbors: float | None = None,
        backend: Backend | None = None,
        device: int | None = None,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> None:
        if sum(x is not None for x in (radius, target_neighbors, contact_radii, type_cutoffs)) != 1:
            raise Error(
                "Give one of radius, target_neighbors, contact_radii and type_cutoffs. "
                "estimate_radius() suggests a radius."
            )
        self._kind = kind = kind_of(points)
        self._threads = threads
        self._given: tuple[Array, ...] = points, points if queries is None else queries, box
        self._batch = batch if queries is None else query_batch
        self._has_queries = queries is not None
        copy = self._outlives_call
        cloud, self._columns = kind.points(points, "points", copy)
        self._shape = cloud.shape[0], cloud.shape[0]
        arguments = {
            "points": kind.argument(cloud),
            "radius": kind.values(radius, "radius", copy),
            "target_neighbors": target_neighbors,
            "contact_radii": self._for_each_point(contact_radii, "contact_radii", copy),
            "skin": skin,
            "maximum_mean_neighbors": maximum_mean_neighbors,
            "backend": backend,
            "device": device,
            "threads": threads,
            "stream": kind.stream(),
            **box_arguments(box, periodic, origin, self._columns),
        }
        if device is not None and kind.stream() is not None:
            raise Error(
                "device is for arrays on the host. CUDA arrays are searched where they are."
            )
        if queries is not None:
            others = self._places(queries, "queries", copy)
            arguments["queries"] = kind.argument(others)
            self._shape = len(others), len(cloud)
        if batch is not None or query_batch is not None:
            batches = {"batch": (batch, len(cloud))}
            if queries is not None or query_batch is not None:
                batches["query_batch"] = query_batch, self._shape[0]
            boxes = 0 if box is None else len(arguments["box"]) // 3
            arguments.update(batch_arguments(batches, boxes))
        self._has_roles = query_types is not None or source_types is not None
        if (types is None) == (self._has_roles or type_cutoffs is not None):
            raise Error("types goes with query_types, source_types or type_cutoffs: give both.")
        if types is not None:
            types = kind.whole_numbers(types, "types", len(cloud))
        if self._has_roles:
            arguments["roles"] = kind.argument(roles_of(kind, types, query_types, source_types))
        if type_cutoffs is not None:
            rows = [(*pair, cutoff) for pair, cutoff in type_cutoffs.items()]
            arguments["type_cutoffs"] = doubles(rows, "type_cutoffs", 3)
            arguments["types"] = kind.argument(types)
        self._start(arguments, progress)

    def _start(self, arguments: dict[str, Any], progress: Progress | None) -> None:
        with self._kind.selected():
            self._handle = Handle("search", arguments, self._kind, progress)

    def pairs(self, *, full: bool = False, sorted: bool = False) -> Array:
        """The M x 2 ids of neighbor_list(), without measures."""
        return self._list({"full": full or None, "sorted": sorted or None}, {})["pairs"]

    def neighbor_list(
        self, *, full: bool = False, sorted: bool = False, **wanted: Unpack[Wanted]
    ) -> NeighborList:
        """The pairs, with any of distances, vectors, shifts and overlaps set to True.

        If tensors of points, queries or the box require a gradient, distances and vectors have one.

        Args:
            full: List (i, j) and (j, i), grouped by i. Otherwise each pair is listed once, with
                i <= j. A list of separate queries is always full, and i is then the query.
            sorted: Sort by i, then by j, and then by the shift. Otherwise the order is repeatable,
                but differs between the CPU and the GPU.
        """
        tracked = any(getattr(array, "requires_grad", False) for array in self._given)
        needs_gradient = tracked and (wanted.get("distances") or wanted.get("vectors"))
        extra = {"vectors": True, "shifts": True} if needs_gradient else {}
        found = self._list({"full": full, "sorted": sorted, **wanted, **extra}, wanted)
        if needs_gradient:
            found["vectors"] = self._with_gradient(
                found["pairs"], found["vectors"], found["shifts"]
            )
            found["distances"] = found["vectors"].norm(dim=1)
        measures = {name: found[name] if wanted.get(name) else None for name in MEASURES}
        full = full or self._has_queries
        return NeighborList(self._shape, **measures, pairs=found["pairs"], full=full)

    def table(self, *, sorted: bool = False, **wanted: Unpack[Wanted]) -> NeighborTable:
        """The full list as compressed rows. Its measures are those of neighbor_list()."""
        found = self._list({"table": True, "sorted": sorted, **wanted}, wanted)
        return NeighborTable(self._shape, **{**dict.fromkeys(MEASURES), **found})

    def counts(self) -> Array:
        """Each point's number of neighbors, not counting itself."""
        if self._has_queries or self._batch is not None:
            offsets = self._kind.take(self.table().offsets)
            counts = self._kind.packed(offsets[1:] - offsets[:-1], np.dtype("i4"), False)
            return self._kind.give(counts)
        return self._ask("counts", {})["NeighborCount"]

    def nearest(self) -> NearestNeighbors:
        """Each point's target_neighbors nearest neighbors. A point is not its own neighbor."""
        found = self._ask("nearest", {})
        return NearestNeighbors(found["ids"], found["distances"], self._shape)

    def clusters(self, minimum_size: int = 1) -> Fields:
        """The connected groups of neighbors: each point's "ClusterId" and "ClusterSize".

        Clusters are numbered from 0 by decreasing size. One below minimum_size gets the id -1.
        """
        found = self._ask("clusters", {"minimum_size": minimum_size})
        return {name: found[name] for name in ("ClusterId", "ClusterSize")}

    def density(self, **weights: Unpack[Weights]) -> Array:
        """The SPH density of each point, which includes the point itself."""
        return self.run("Density", outputs=["SPHDensity"], **weights)["SPHDensity"]

    def gradient(self, field: Array, **volumes: Unpack[Volumes]) -> Fields:
        """The derivatives of N values or N x C values, which are exact for a linear field.

        Returns "Gradient" (N x 3, or N x C x 3) and "GradientRank", the number of directions in
        which the neighbors spread. Three components also give "Divergence", "Vorticity" and
        "QCriterion".
        """
        field = self._kind.reals(field, "field")
        if field.ndim not in (1, 2):
            raise Error(
                f"field has the shape {tuple(field.shape)}. It must have a value or a row of "
                "values for each point."
            )
        components = field.shape[1] if field.ndim > 1 else 1
        outputs = None if components == 3 else ["Gradient", "GradientRank"]
        found = self.run("Gradient", field, parameter=components, outputs=outputs, **volumes)
        found["Gradient"] = found["Gradient"].reshape((*field.shape, 3))
        return found

    def free_surface(self, **weights: Unpack[Weights]) -> Fields:
        """Gives "SurfaceMeasure", from 0 within the fluid to 1 at its edge, and "SurfaceNormal"."""
        return self.run("FreeSurface", **weights)

    def local_shape(self) -> Fields:
        """Gives "Normal", "Eigenvalues", "Linearity", "Planarity" and "Sphericity".

        They come from the covariance of a point and its neighbors, and need three points.
        """
        return self._checked(self.run("LocalShape"), "too few neighbors for a shape")

    def bond_order(self, degree: int = 6, *, averaged: bool = False) -> Fields:
        """Gives "Steinhardt", the order parameter q, and on request "AveragedSteinhardt"."""
        if averaged and self._has_roles:
            raise Error("The average needs the q of all neighbors. Pass only the points to use.")
        outputs = ["Steinhardt", "Tally", *(["Harmonics"] if averaged else [])]
        found = self.run("BondOrder", parameter=degree, outputs=outputs)
        if averaged:
            found.update(self.run("AveragedBondOrder", found.pop("Harmonics"), parameter=degree))
        return self._checked(found, "no neighbors")

    def radial_distribution(
        self,
        number_of_bins: int = 100,
        *,
        volume: float | None = None,
        dimension: int | None = None,
    ) -> Fields:
        """Gives "r", "g", "Count" and "Coordination" for equal bins up to the radius.

        By default, `volume` is that of the periodic box or of the cloud's bounding box.
        """
        found = self._distribution(number_of_bins, volume, dimension)
        return {name: found[name] for name in ("r", "g", "Count", "Coordination")}

    def resample(
        self,
        targets: Array,
        fields: Mapping[str, Array],
        *,
        normalize: bool = True,
        **volumes: Unpack[Volumes],
    ) -> Fields:
        """The fields at any points, by their own names, and "SPHWeight".

        The weight is about 1 within the fluid. Beyond its reach, the weight and the fields are 0.
        With `normalize` the fields are divided by the weight, so a uniform one stays uniform.
        """
        if "SPHWeight" in fields:
            raise Error('"SPHWeight" is the name of a result. Give the field another name.')
        kind = self._kind
        arrays = {name: kind.reals(field, name) for name, field in fields.items()}
        arguments = self._weights(volumes)
        arguments.update(
            targets=kind.argument(self._places(targets, "targets")), normalize=normalize
        )
        for index, (name, array) in enumerate(arrays.items()):
            arguments[f"field{index}"] = kind.values(array, name)
        found = self._ask("resample", arguments)
        results = {
            name: found[f"field{index}"][:, 0 if array.ndim == 1 else slice(None)]
            for index, (name, array) in enumerate(arrays.items())
        }
        return {**results, "SPHWeight": found["weights"]}

    def fluid_surface(
        self,
        *,
        cell_size: float | None = None,
        iso_value: float = 0.6,
        smoothing_iterations: int = 0,
        **volumes: Unpack[Volumes],
    ) -> Mesh:
        """The surface where the weight of resample() is iso_value. cell_size defaults to H / 4."""
        arguments = self._weights(volumes)
        arguments.update(
            cell_size=cell_size, iso_value=iso_value, smoothing_iterations=smoothing_iterations
        )
        return Mesh(**self._ask("mesh", arguments))

    def run(
        self,
        analysis: str,
        *inputs: Array,
        parameter: int | None = None,
        outputs: Iterable[str] | None = None,
        **volumes: Unpack[Volumes],
    ) -> Fields:
        """Runs any of analyses(), and returns its outputs by name.

        Args:
            inputs: The analysis's inputs, in their order and with the types that it declares.
            parameter: The whole number that it is constructed from, such as a number of bins.
            outputs: The ones to compute. By default, all.
        """
        kind = self._kind
        arguments = self._weights(volumes)
        arguments.update(name=analysis, parameter=parameter)
        arguments["outputs"] = None if outputs is None else Texts(outputs)
        for index, array in enumerate(map(kind.take, inputs)):
            name, dtype = f"input{index}", np.dtype(kind.dtype_of(array).name)
            if dtype.name in ("uint8", "int32", "int64") and array.ndim in (1, 2):
                arguments[name] = kind.argument(kind.packed(array, dtype, False))
            else:
                arguments[name] = kind.values(array, name)
        return self._ask("analysis", arguments)

    def summary(self) -> Summary:
        """Where the search runs, and what it has found out about the cloud."""
        found = self._ask("summary", {})
        return Summary(**{**found, "dimension": int(found["dimension"])})

    def _ask(self, function: str, arguments: dict[str, Any]) -> dict[str, Any]:
        kind = self._kind
        arguments["threads"] = self._threads
        if self._outlives_call:
            kind.wait_for_other_stream()
        with kind.selected():
            found = self._handle.call(function, arguments)
            if kind is NUMPY:
                return found
            return {
                name: value if isinstance(value, (float, str)) else kind.give(value)
                for name, value in found.items()
            }

    def _distribution(self, bins: int, volume: float | None, dimension: int | None) -> Fields:
        arguments = self._weights({} if dimension is None else {"dimension": dimension})
        arguments.update(number_of_bins=bins, volume=volume)
        return self._ask("radial_distribution", arguments)

    def _places(self, points: Array, name: str, copy: bool = False) -> Array:
        places, columns = self._kind.points(points, name, copy)
        if columns != self._columns and len(places) > 0 and self._shape[1] > 0:
            raise Error(f"{name} has {columns} columns, and points has {self._columns}.")
        return places

    def _list(self, arguments: dict[str, Any], wanted: Wanted) -> dict[str, Any]:
        if unknown := wanted.keys() - MEASURES:
            raise TypeError(f"A list has no {unknown.pop()!r}. It has {', '.join(MEASURES)}.")
        # Only a lasting search may be asked under another stream than its own.
        arguments["queued"] = (self._kind.may_queue and not self._outlives_call) or None
        found = self._ask("list", arguments)
        if self._columns < 3:
            for name in found.keys() & {"vectors", "shifts"}:
                found[name] = found[name][:, : self._columns]
        return found

    def _with_gradient(self, pairs: Array, vectors: Array, shifts: Array) -> Array:
        """The same values, with the gradient of points[j] - queries[i] + shifts @ box."""
        points, queries, box = self._given
        rows, columns = pairs.long().T
        terms = [
            sign * array.to(vectors)[ids]
            for sign, array, ids in ((1, points, columns), (-1, queries, rows))
            if getattr(array, "requires_grad", False)
        ]
        if getattr(box, "requires_grad", False):
            edges, turns = box.to(vectors), shifts.to(vectors)
            if edges.ndim == 3:
                edges = (
                    edges[0]
                    if len(edges) == 1
                    else edges[rows.new_tensor(NUMPY.take(self._batch))[rows]]
                )
            terms.append(turns * edges if edges.ndim < 2 else (turns[..., None] * edges).sum(1))
        return sum((term - term.detach() for term in terms), vectors)

    def _weights(self, given: Mapping[str, Any]) -> dict[str, Any]:
        if unknown := given.keys() - Volumes.__optional_keys__:
            raise TypeError(f"There is no argument {unknown.pop()!r}.")
        arguments = {"dimension": self._columns if self._columns < 3 else None, **given}
        arguments["mass"] = self._kind.values(given.get("mass"), "mass")
        arguments["density"] = self._for_each_point(given.get("density"), "density")
        return arguments

    def _for_each_point(self, values: Array, name: str, copy: bool = False) -> object:
        """The argument for None, or for a value for each point, which one number stands for."""
        if values is None:
            return None
        values = self._kind.values(values, name, copy)
        if isinstance(values, numbers.Real):
            return self._kind.argument(self._kind.zeros(self._shape[1:], "float64") + float(values))
        return values

    @staticmethod
    def _checked(found: Fields, lack: str) -> Fields:
        without, with_result = on_host(found.pop("Tally")).tolist()
        if without > with_result:
            warn(f"Most points have {lack}, and get NaN. Raise the radius or target_neighbors.")
        return found


class SingleSearch(Search):
    """For one question, during which the caller cannot change the points."""

    _outlives_call = False

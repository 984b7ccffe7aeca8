"""For each filter, how to make it on an input, and what must hold of its outputs."""

from dataclasses import dataclass

import numpy as np
import oracle
from datasets import (
    CELL,
    ROW,
    layouts_of,
    leaves_of,
    line_ends_of,
    number_in,
    of_each_rank,
    polydata,
    positions_of,
    recorded,
    source_of,
    values_of,
)
from numpy.testing import assert_allclose, assert_array_equal, assert_equal
from paraview import simple as pv
from random_inputs import calculated
from scipy.spatial import cKDTree

# Rule and rounding of float points.
TOLERANCE = 2e-5


def are_flat_runs(proxy):
    """Whether every block is described as a run in 2-D. Each may have a plane of its own."""
    name, leaves = "SpindriftSourceDimension", leaves_of(proxy.Input)
    own = [(number_in(leaf, name), leaf.GetNumberOfPoints()) for leaf in leaves]
    blocks = [block for blocks in of_each_rank(own) for block in blocks]
    if not any(dimension for dimension, _ in blocks):
        # Reflect keeps the field data of the whole alone.
        return recorded(proxy.Input, name) == 2
    return all(dimension == 2 for dimension, size in blocks if size)


@dataclass
class Particles:
    """The distinct points of a filter's input, with the radii and masses that are right."""

    points: np.ndarray
    radii: np.ndarray
    masses: np.ndarray
    dimension: int

    @classmethod
    def of(cls, proxy, radius):
        points, first = np.unique(positions_of(proxy.Input), axis=0, return_index=True)
        if radius or recorded(proxy.Input, "SpindriftRadius") is None:
            radii = np.full(len(points), radius or recorded(proxy, "SpindriftRadius"))
            masses = np.ones(len(points))
        else:
            radii, masses = (values_of(proxy.Input, name)[first] for name in ["reach", "load"])
        return cls(points, radii, masses, 2 if are_flat_runs(proxy) else oracle.dimension(points))

    def ids_of(self, positions):
        distances, ids = cKDTree(self.points).query(positions)
        assert_array_equal(distances, 0)
        return ids

    def pairs(self):
        i, j, _ = oracle.within(self.points, self.points, self.radii)
        return np.c_[i, j][i < j]


def in_order(pairs):
    pairs = np.sort(pairs, axis=1)
    return pairs[np.lexsort(pairs.T)]


def twin_of(proxy, particles, radius):
    """The same filter on the same particles, as one plain cloud."""
    twin = getattr(pv, proxy.GetXMLName())(Input=source_of(polydata(particles.points)))
    twin.SupportRadius, twin.Dimension = radius, str(particles.dimension)
    twin.UpdatePipeline()
    return twin


class Check:
    # Whether its numbers are compared when it is given no radius.
    takes_automatic_values = True
    # The arrays that it adds to its input, unless its first output is another dataset.
    results = ()

    def __init__(self, source, radius):
        self.radius, self.time, self.said = radius, None, []
        self.proxy = self.make(source, radius)

    def compare(self):
        particles = Particles.of(self.proxy, self.radius)
        assert not np.isnan(particles.radii).any(), "Some blocks took another's radius."
        self.compare_with(particles)

    @classmethod
    def knows_automatic_values(cls, source):
        # Once sources are merged, only an array of masses can show that they differ.
        shows_masses = source.is_described and cls is not Pairs
        return cls.takes_automatic_values and (shows_masses or not source.is_merged)

    def layouts(self, port):
        layouts = layouts_of(self.proxy, port)
        if port > 0 or not self.results:
            return layouts
        # The input's own arrays are left as they come.
        return {tuple(array for array in some if array[1] in self.results) for some in layouts}

    def at_points(self, particles, values):
        return values[particles.ids_of(positions_of(self.proxy))]


class Pairs(Check):
    results = ("NeighborCount",)

    def make(self, source, radius):
        return pv.NeighborPairs(Input=source.proxy, Radius=radius)

    def compare_with(self, particles):
        found = values_of(self.proxy, "NeighborCount"), values_of(self.proxy, "seven", 1)
        ends = particles.ids_of(line_ends_of(self.proxy, 1).reshape(-1, 3)).reshape(-1, 2)
        counts = self.at_points(particles, oracle.counts(particles.points, particles.radii))
        assert_array_equal(found[0], counts)
        assert_array_equal(found[1], 7)
        assert_array_equal(in_order(ends), in_order(particles.pairs()))


class Density(Check):
    results = ("NeighborCount", "SPHDensity")

    def make(self, source, radius):
        return pv.SPHDensity(Input=source.proxy, SupportRadius=radius, Mass=1 if radius else 0)

    def compare_with(self, particles):
        right = oracle.density(
            particles.points, particles.radii, particles.masses, particles.dimension
        )
        found = values_of(self.proxy, "SPHDensity")
        assert_allclose(found, self.at_points(particles, right), rtol=TOLERANCE)


class Clusters(Check):
    results = ("ClusterId", "ClusterSize")

    def make(self, source, radius):
        self.radius = 0.4 * radius
        given = {"Radius": self.radius, "Mass": 1, "ParticleVolume": 1} if radius else {}
        return pv.ParticleClusters(Input=source.proxy, **given)

    def compare_with(self, particles):
        sizes = oracle.cluster_sizes(particles.points, particles.radii)
        found = [values_of(self.proxy, name, 1, ROW) for name in ["Count", "Mass"]]
        assert_array_equal(values_of(self.proxy, "ClusterSize"), self.at_points(particles, sizes))
        assert_equal(found[0].sum(), len(particles.points))
        assert_allclose(found[1].sum(), particles.masses.sum(), rtol=TOLERANCE)


class Gradient(Check):
    results = ("Gradient", "GradientRank")
    takes_automatic_values = False

    def make(self, source, radius):
        ramp = calculated(source.proxy, "ramp", "coordsX + 2*coordsY - 3*coordsZ")
        return pv.SPHGradient(
            Input=ramp, ScalarArray=["POINTS", "ramp"], SupportRadius=radius, Mass=1
        )

    def compare_with(self, particles):
        gradients, ranks = (values_of(self.proxy, name) for name in ["Gradient", "GradientRank"])
        assert ranks.max() >= 2
        assert_allclose(gradients[ranks == 3] - [1, 2, -3], 0, atol=1e-3)


class Resample(Check):
    takes_automatic_values = False

    def make(self, source, radius):
        target = pv.PointSource(Center=[3 * source.spacing, 0, 0], Radius=4 * source.spacing)
        target.NumberOfPoints = 100
        return pv.SPHResampleWithDataset(
            Input=source.proxy, Target=target, SupportRadius=radius, Mass=1
        )

    def compare_with(self, particles):
        weights, sevens = (values_of(self.proxy, name) for name in ["SPHWeight", "seven"])
        right = oracle.weight(
            positions_of(self.proxy), particles.points, self.radius, particles.dimension
        )
        assert_allclose(weights, right, atol=2 * TOLERANCE)
        assert_allclose(sevens[weights > 0.01], 7, rtol=TOLERANCE)


class FreeSurface(Check):
    results = ("FreeSurface", "SurfaceMeasure", "SurfaceNormal")
    takes_automatic_values = False

    def make(self, source, radius):
        return pv.FreeSurface(Input=source.proxy, SupportRadius=radius, Mass=1)

    def compare_with(self, particles):
        right = values_of(twin_of(self.proxy, particles, self.radius), "SurfaceMeasure")
        found = values_of(self.proxy, "SurfaceMeasure")
        assert_allclose(found, self.at_points(particles, right), atol=1e-3)


class FluidSurface(Check):
    takes_automatic_values = False

    def make(self, source, radius):
        return pv.FluidSurface(Input=source.proxy, SupportRadius=radius, Mass=1)

    def compare_with(self, particles):
        def extent_of(mesh):
            sizes = pv.CellSize(Input=mesh)
            sizes.UpdatePipeline(self.time)
            return [values_of(sizes, name, 0, CELL).sum() for name in ["Length", "Area"]]

        sevens, found = values_of(self.proxy, "seven"), extent_of(self.proxy)
        right = extent_of(twin_of(self.proxy, particles, self.radius))
        assert_allclose(sevens, 7, rtol=TOLERANCE)
        assert_allclose(found, right, rtol=0.01)
        assert found[oracle.dimension(particles.points) - 2] > 0


class LocalShape(Check):
    results = ("Eigenvalues", "Linearity", "Normal", "Planarity", "Sphericity")
    takes_automatic_values = False

    def make(self, source, radius):
        return pv.LocalShape(Input=source.proxy, Radius=radius)

    def compare_with(self, particles):
        right = self.at_points(particles, oracle.variances(particles.points, particles.radii))
        assert_allclose(
            values_of(self.proxy, "Eigenvalues"), right, atol=TOLERANCE * self.radius**2
        )


class RadialDistribution(Check):
    takes_automatic_values = False

    def make(self, source, radius):
        return pv.RadialDistribution(Input=source.proxy, Radius=radius, NumberOfBins=7, Volume=1)

    def compare_with(self, particles):
        i, j, distances = oracle.within(particles.points, particles.points, particles.radii)
        bins = np.minimum(distances[i != j] * 7 / self.radius, 6).astype(int)
        assert_array_equal(values_of(self.proxy, "Count", 0, ROW), np.bincount(bins, minlength=7))


class BondOrder(Check):
    results = ("Steinhardt",)
    takes_automatic_values = False

    def make(self, source, radius):
        return pv.BondOrder(Input=source.proxy, Radius=radius, Degree=2)

    def compare_with(self, particles):
        right = self.at_points(particles, oracle.second_order(particles.points, particles.radii))
        assert_allclose(values_of(self.proxy, "Steinhardt"), right, atol=TOLERANCE)


class Projection(Check):
    def make(self, source, radius):
        given = {"SupportRadius": radius, "Mass": 1 if radius else 0}
        return pv.SPHProjection(Input=source.proxy, Resolution=40, **given)

    def compare_with(self, particles):
        area = np.prod(leaves_of(self.proxy)[0].GetSpacing())
        mass = area * values_of(self.proxy, "ColumnDensity", 0, CELL).sum()
        assert_allclose(mass, particles.masses.sum(), rtol=1e-5)


ALL = [Pairs, Density, Clusters, Gradient, Resample, FreeSurface, FluidSurface]
ALL += [LocalShape, RadialDistribution, BondOrder, Projection]

"""Exact particle neighbors and SPH fields for NumPy, PyTorch and CuPy, on the CPU and the GPU.

Start with neighbor_pairs(), nearest_neighbors() or sph_density(). Search documents the options that
all functions share, and answers many questions from one sort.
"""

from __future__ import annotations

from typing import Any

from ._frames import Description, Frame, ParticleFile
from ._functions import (
    Clusters,
    bond_order,
    cluster_table,
    estimate_radius,
    fluid_surface,
    free_surface,
    local_shape,
    mean_radial_distribution,
    nearest_neighbors,
    neighbor_counts,
    neighbor_list,
    neighbor_pairs,
    neighbor_table,
    particle_clusters,
    radial_distribution,
    release_memory,
    sph_density,
    sph_gradient,
    sph_resample,
    why_no_gpu,
)
from ._library import VERSION, DeviceError, Error, ResultWarning
from ._lists import Mesh, NearestNeighbors, NeighborList, NeighborTable
from ._measures import Flux, Load, Projection, fluid_flux, fluid_force, sph_projection, water_gauges
from ._search import Analysis, Search, Summary, Volumes, Weights, analyses
from ._solvers import DamBreak, WaterSimulation
from ._vtk_classes import vtk_class

__version__ = VERSION

__all__ = [
    "Analysis",
    "Clusters",
    "DamBreak",
    "Description",
    "DeviceError",
    "Error",
    "Flux",
    "Frame",
    "Load",
    "Mesh",
    "NearestNeighbors",
    "NeighborList",
    "NeighborTable",
    "ParticleFile",
    "Projection",
    "ResultWarning",
    "Search",
    "Summary",
    "Volumes",
    "WaterSimulation",
    "Weights",
    "analyses",
    "bond_order",
    "cluster_table",
    "estimate_radius",
    "fluid_flux",
    "fluid_force",
    "fluid_surface",
    "free_surface",
    "local_shape",
    "mean_radial_distribution",
    "nearest_neighbors",
    "neighbor_counts",
    "neighbor_list",
    "neighbor_pairs",
    "neighbor_table",
    "particle_clusters",
    "radial_distribution",
    "release_memory",
    "sph_density",
    "sph_gradient",
    "sph_projection",
    "sph_resample",
    "water_gauges",
    "why_no_gpu",
]


def __getattr__(name: str) -> Any:
    if name.startswith("vtk"):
        return vtk_class(name)
    raise AttributeError(f"module 'spindrift' has no attribute {name!r}")

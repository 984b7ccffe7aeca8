"""Exact neighbor pairs, SPH fields, clusters and a dam break, as VTK algorithms."""

from .SpindriftFilters import (
    vtkDamBreakSource,
    vtkFluidSurfaceFilter,
    vtkFreeSurfaceFilter,
    vtkNeighborPairsFilter,
    vtkParticleClustersFilter,
    vtkSPHDensityFilter,
    vtkSPHGradientFilter,
    vtkSPHResampleFilter,
    vtkSpindriftFieldFilter,
    vtkSpindriftFilter,
    vtkSpindriftPairFilter,
    vtkSpindriftSliceSource,
    vtkSpindriftSPHFilter,
)

__all__ = [
    "vtkDamBreakSource",
    "vtkFluidSurfaceFilter",
    "vtkFreeSurfaceFilter",
    "vtkNeighborPairsFilter",
    "vtkParticleClustersFilter",
    "vtkSPHDensityFilter",
    "vtkSPHGradientFilter",
    "vtkSPHResampleFilter",
    "vtkSpindriftFieldFilter",
    "vtkSpindriftFilter",
    "vtkSpindriftPairFilter",
    "vtkSpindriftSPHFilter",
    "vtkSpindriftSliceSource",
]

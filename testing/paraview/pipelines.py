"""Every filter in one pipeline, and sums of its outputs that no partition may change."""

import numpy as np
from paraview import servermanager
from paraview import simple as pv
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkFiltersCore import vtkMassProperties


def values(proxy, name, port=0, association="PointData"):
    """Of all ranks."""
    data = servermanager.Fetch(proxy, idx=port)
    return vtk_to_numpy(getattr(data, "Get" + association)().GetArray(name)).astype(float)


def measure():
    """The dam break is all on the first rank, and the copy of it is spread over all."""
    water = pv.DamBreak(Case="Kleefsman 3D", Spacing=0.06, EndTime=0.3, Backend="CPU")
    water.UpdatePipeline(0.3)
    pv.GetTimeKeeper().Time = 0.3
    found = {"particles": water.GetDataInformation().GetNumberOfPoints()}
    # Debian 12's ParaView can move polydata between processes, and not an unstructured grid.
    spread = pv.ConvertToPointCloud(Input=pv.D3(Input=water))
    for name, source in [("first", water), ("spread", spread)]:
        source.UpdatePipeline(0.3)
        sph = {"Input": source, "SupportRadius": 0.15, "Mass": 0.216}
        filters = {
            "pairs": pv.NeighborPairs(Input=source, Radius=0.15),
            "density": pv.SPHDensity(**sph),
            "gradient": pv.SPHGradient(**sph, ScalarArray="Velocity"),
            "surface": pv.FreeSurface(**sph),
            "clusters": pv.ParticleClusters(Input=source, Radius=0.058),
            "slice": pv.SPHResample(**sph),
            "mesh": pv.FluidSurface(**sph),
        }
        filters["slice"].Target.Resolution = 40
        for proxy in filters.values():
            proxy.UpdatePipeline(0.3)
        volume = vtkMassProperties()
        volume.SetInputData(servermanager.Fetch(filters["mesh"]))
        volume.Update()
        found[name] = [
            filters["pairs"][1].GetDataInformation().GetNumberOfCells(),
            values(filters["pairs"], "Distance", 1, "CellData").sum(),
            values(filters["density"], "SPHDensity").sum(),
            np.abs(values(filters["gradient"], "Gradient")).sum(),
            values(filters["surface"], "FreeSurface").sum(),
            values(filters["clusters"], "ClusterSize").sum(),
            filters["clusters"][1].GetDataInformation().GetNumberOfRows(),
            values(filters["slice"], "SPHWeight").sum(),
            volume.GetVolume(),
        ]

    # The pieces of an image share their faces: bare, within ghosts, and as a block.
    found["images"] = []
    for wrap in [pv.PassArrays, pv.Gradient, pv.GroupDatasets]:
        grid = pv.Wavelet(WholeExtent=[0, 9] * 3)
        grid.UpdatePipeline()
        image = pv.NeighborPairs(Input=wrap(Input=grid), Radius=1)
        image.UpdatePipeline()
        found["images"].append(image[1].GetDataInformation().GetNumberOfCells())
    return found

"""Run by test_portable.py: digest_outputs.py PLUGIN FOLDER [STATE].

Writes a digest of every array of every filter's outputs to FOLDER/digests.json, and the pipelines
to FOLDER/state.pvsm. With STATE, the pipelines come from that file.
"""

import hashlib
import json
import sys
from pathlib import Path

from paraview import simple as pv
from vtkmodules.util.numpy_support import vtk_to_numpy

TIME = 0.2
GAUGES = [2.5, 0.4, 0, 2.9, 0.6, 0]
SAMPLES = Path(__file__).resolve().parents[2] / "data"


def make_pipelines():
    run = pv.DamBreak(Case="Kleefsman 3D", Spacing=0.06, EndTime=TIME, FrameInterval=0.1)
    packing = pv.OpenDataFile(str(SAMPLES / "packing.vtk"))
    grid = pv.Wavelet(WholeExtent=[0, 11, 0, 9, 0, 7])
    halves = [pv.Clip(Input=grid, Invert=side, Crinkleclip=1) for side in (0, 1)]
    clouds = [run, packing, grid, pv.GroupDatasets(Input=[packing, pv.Sphere(Radius=30)])]
    clouds += [pv.GroupDatasets(Input=halves)]
    for cloud in clouds:
        cloud.UpdatePipeline()
        for name in ["SPHDensity", "FreeSurface", "LocalShape", "BondOrder", "RadialDistribution"]:
            getattr(pv, name)(Input=cloud)
        pv.NeighborPairs(Input=cloud, GenerateNeighborTable=1)
        pv.ParticleClusters(Input=pv.SPHDensity(Input=cloud), Unwrap=1)
        pv.SPHProjection(Input=cloud, Resolution=[40])
        pv.FluidSurface(Input=cloud)
        pv.SPHResample(Input=cloud).Target.Resolution = 30
    pv.SPHGradient(Input=run, ScalarArray="Velocity", ComputeVorticity=1)
    pv.SPHResampleWithDataset(Input=grid, Target=pv.Wavelet(WholeExtent=[8, 16, 0, 4, 0, 4]))
    box = {"Periodic": [1, 1, 1], "PeriodicBox": [0, 12, 0, 10, 0, 8], "PeriodicTilt": [2, 0, 1]}
    pv.NeighborPairs(Input=pv.ParticleSetup(Input=grid, **box), Radius=1.5)
    pv.WaterGauges(Input=run, HeightGauges=GAUGES, Probes=[2.9, 0.5, 0.2], GaugeNames=["ä", ""])
    pv.FluidForce(Input=run, Surface=pv.OutputPort(run, 1))
    pv.FluidFlux(Input=run, Origin=[1.9, 0, 0])
    pv.WaterSimulation(Input=[pv.Box()], WaterLevels=[0, 0, 0], Spacing=0.125, FrameInterval=0.1)
    for sample in sorted(set((SAMPLES / "samples").iterdir()) - set(SAMPLES.glob("*/*.ibi4"))):
        pv.ParticleFileReader(FileName=str(sample))


def digest_of(array):
    if array.IsA("vtkDataArray"):
        values = vtk_to_numpy(array).tobytes() if array.GetNumberOfValues() else b""
    else:
        values = repr([array.GetValue(i) for i in range(array.GetNumberOfValues())]).encode()
    return [array.GetDataType(), array.GetNumberOfComponents(), hashlib.sha1(values).hexdigest()]


def arrays_of(data):
    if data.IsA("vtkCompositeDataSet"):
        place = data.NewIterator()
        place.InitTraversal()
        while not place.IsDoneWithTraversal():
            for name, array in arrays_of(place.GetCurrentDataObject()):
                yield f"{place.GetCurrentFlatIndex()}/{name}", array
            place.GoToNextItem()
    for kind in ["Point", "Cell", "Row", "Field"]:
        arrays = getattr(data, f"Get{kind}Data", lambda: None)()
        for index in range(arrays.GetNumberOfArrays() if arrays is not None else 0):
            yield f"{kind}/{arrays.GetArrayName(index)}", arrays.GetAbstractArray(index)
    if data.IsA("vtkPointSet") and data.GetPoints() is not None:
        yield "Points", data.GetPoints().GetData()
    for kind in ["Verts", "Lines", "Polys"] if data.IsA("vtkPolyData") else []:
        if getattr(data, f"GetNumberOf{kind}")():
            yield kind, getattr(data, f"Get{kind}")().GetConnectivityArray()


def main(plugin, folder, state=None):
    pv.LoadPlugin(plugin, ns=vars(pv))
    if state:
        pv.LoadState(state)
    else:
        make_pipelines()
    digests = {}
    for (name, _), proxy in pv.GetSources().items():
        proxy.UpdatePipeline(TIME)
        for port in range(
            proxy.GetNumberOfOutputPorts() if proxy.GetProperty("FailedUpdates") else 0
        ):
            for part, array in arrays_of(proxy.GetClientSideObject().GetOutputDataObject(port)):
                digests[f"{name}:{port} {part}"] = digest_of(array)
    Path(folder, "digests.json").write_text(json.dumps(digests, indent=0))
    pv.SaveState(str(Path(folder, "state.pvsm")))


main(*sys.argv[1:])

"""Sources of water whose levels, loads and discharge are known exactly."""

from pathlib import Path

import numpy as np
from paraview import simple as pv
from vtkmodules.util.numpy_support import numpy_to_vtk, vtk_to_numpy
from vtkmodules.vtkCommonCore import vtkPoints
from vtkmodules.vtkCommonExecutionModel import vtkAlgorithm
from vtkmodules.vtkCommonExecutionModel import vtkStreamingDemandDrivenPipeline as Pipeline

SPACING = 0.02
SUPPORT = 3 * SPACING
WEIGHT = 9810.0
# The times that any source has run at.
reads = []


def lattice(size):
    axes = [np.arange(SPACING / 2, length, SPACING) if length else [0.0] for length in size]
    return np.stack(np.meshgrid(*axes, indexing="ij"), -1).reshape(-1, 3)


def announce(source, steps):
    information = source.GetOutputInformation(0)
    information.Set(vtkAlgorithm.CAN_HANDLE_PIECE_REQUEST(), 1)
    information.Set(Pipeline.TIME_STEPS(), list(range(steps)), steps)
    information.Set(Pipeline.TIME_RANGE(), [0, steps - 1], 2)


def fill(source, size, depths, hole="False", wall="False", jitter=0, lacks=(), **more):
    information = source.GetOutputInformation(0)
    step = round(information.Get(Pipeline.UPDATE_TIME_STEP()))
    reads.append(step)
    depth = depths[step]
    if depth == 0:
        return
    at = lattice([*size, depth])
    at += np.random.default_rng(1).uniform(-jitter, jitter, at.shape) * SPACING * (at != 0)
    at = at[Pipeline.GetUpdatePiece(information) :: Pipeline.GetUpdateNumberOfPieces(information)]

    def where(condition):
        return np.broadcast_to(eval(condition, dict(zip("xyz", at.T))), len(at))

    at = np.concatenate([at[~where(hole)], np.reshape(more.get("strays", []), (-1, 3))])
    dimension = 3 if size[1] else 2
    output = source.GetPolyDataOutput()
    output.SetPoints(vtkPoints())
    output.GetPoints().SetData(numpy_to_vtk(at, True))
    arrays = {
        "Pressure": WEIGHT * (depth - at[:, 2]),
        "Density": np.full(len(at), 1000.0),
        "Velocity": np.tile([2.0, 0, 0], (len(at), 1)),
        "Kind": where(wall).astype(np.int32),
    }
    fields = {
        "SpindriftRadius": np.array([SUPPORT]),
        "SpindriftMass": np.array([1000 * SPACING**dimension]),
        **{name: np.array([float(value)]) for name, value in more.get("fields", {}).items()},
    }
    for target, values in [(output.GetPointData(), arrays), (output.GetFieldData(), fields)]:
        for name in sorted(values.keys() - set(lacks)):
            array = numpy_to_vtk(values[name], True)
            array.SetName(name)
            target.AddArray(array)


def water(size, depths, **options):
    """A block from the origin, with a depth for each time step. A width of 0 makes it 2-D.

    Its pressure is hydrostatic, and its velocity is 2 along x. `hole` and `wall` are conditions on
    x, y and z for the particles that are left out, and for those whose Kind is 1. `strays` lists
    further positions, and `fields` further numbers for the field data.
    """
    start = f"import sys\nsys.path.append({str(Path(__file__).parent)!r})\nimport made_water\n"
    source = pv.ProgrammableSource(
        Script=f"{start}made_water.fill(self, {size}, {depths}, **{options})",
        ScriptRequestInformation=f"{start}made_water.announce(self, {len(depths)})",
    )
    source.UpdatePipelineInformation()
    return source


def columns(proxy, time=None):
    proxy.UpdatePipeline(time)
    rows = proxy.GetClientSideObject().GetOutputDataObject(0).GetRowData()
    arrays = [rows.GetArray(index) for index in range(rows.GetNumberOfArrays())]
    return {array.GetName(): np.array(vtk_to_numpy(array)) for array in arrays}

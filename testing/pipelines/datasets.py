"""Makes datasets, and reads them from all ranks. For scripts under `pvbatch --symmetric`."""

import contextlib
import pickle

import numpy as np
from paraview import simple as pv
from vtkmodules.util.numpy_support import numpy_to_vtk, numpy_to_vtkIdTypeArray, vtk_to_numpy
from vtkmodules.vtkCommonCore import (
    vtkLogger,
    vtkOutputWindow,
    vtkPoints,
    vtkStringOutputWindow,
    vtkUnsignedCharArray,
)
from vtkmodules.vtkCommonDataModel import vtkCellArray, vtkPolyData
from vtkmodules.vtkIOLegacy import vtkPolyDataWriter
from vtkmodules.vtkIOXML import vtkXMLPolyDataWriter
from vtkmodules.vtkParallelCore import vtkMultiProcessController

CONTROLLER = vtkMultiProcessController.GetGlobalController()
RANK, RANKS = CONTROLLER.GetLocalProcessId(), CONTROLLER.GetNumberOfProcesses()
POINT, CELL, ROW = 0, 1, 6


def of_each_rank(value):
    own = numpy_to_vtk(np.frombuffer(pickle.dumps(value), "u1"), deep=True)
    values = []
    for rank in range(RANKS):
        message = own if rank == RANK else vtkUnsignedCharArray()
        CONTROLLER.Broadcast(message, rank)
        values.append(pickle.loads(vtk_to_numpy(message).tobytes()))
    return values


def polydata(points, **arrays):
    data, coordinates, vertices = vtkPolyData(), vtkPoints(), vtkCellArray()
    coordinates.SetData(numpy_to_vtk(np.ascontiguousarray(points), deep=True))
    data.SetPoints(coordinates)
    vertices.SetData(1, numpy_to_vtkIdTypeArray(np.arange(len(points)), deep=True))
    data.SetVerts(vertices)
    for name, values in arrays.items():
        array = numpy_to_vtk(np.ascontiguousarray(values), deep=True)
        array.SetName(name)
        data.GetPointData().AddArray(array)
    return data


def source_of(data):
    """On the first rank."""
    source = pv.TrivialProducer()
    source.GetClientSideObject().SetOutput(data if RANK == 0 else data.NewInstance())
    source.UpdatePipeline()
    return source


def series_of(steps, stem, is_legacy):
    """A reader of files with these datasets."""
    files = [f"{stem}_{step}.{'vtk' if is_legacy else 'vtp'}" for step in range(len(steps))]
    for data, file in zip(steps, files if RANK == 0 else []):
        writer = vtkPolyDataWriter() if is_legacy else vtkXMLPolyDataWriter()
        writer.SetFileTypeToBinary() if is_legacy else writer.SetDataModeToBinary()
        writer.SetInputData(data)
        writer.SetFileName(file)
        writer.Write()
    CONTROLLER.Barrier()
    return (
        pv.LegacyVTKReader(FileNames=files) if is_legacy else pv.XMLPolyDataReader(FileName=files)
    )


def leaves_of(proxy, port=0):
    """This rank's."""
    data = proxy.GetClientSideObject().GetOutputDataObject(port)
    if not data.IsA("vtkCompositeDataSet"):
        return [data]
    leaves, place = [], data.NewIterator()
    place.InitTraversal()
    while not place.IsDoneWithTraversal():
        leaves.append(place.GetCurrentDataObject())
        place.GoToNextItem()
    return leaves


def positions_in(leaf):
    if leaf.IsA("vtkPointSet"):
        return vtk_to_numpy(leaf.GetPoints().GetData()).astype(float)
    return np.array([leaf.GetPoint(index) for index in range(leaf.GetNumberOfPoints())])


def joined(own):
    parts = [part for parts in of_each_rank(own) for part in parts]
    return np.concatenate(parts) if parts else np.empty(0)


def positions_of(proxy, port=0):
    own = [positions_in(leaf) for leaf in leaves_of(proxy, port) if leaf.GetNumberOfPoints()]
    return joined(own).reshape(-1, 3)


def values_of(proxy, name, port=0, kind=POINT):
    """Through all leaves and ranks. NaN where a leaf lacks the array."""
    own = []
    for leaf in leaves_of(proxy, port):
        if size := leaf.GetNumberOfElements(kind):
            array = leaf.GetAttributesAsFieldData(kind).GetArray(name)
            own.append(vtk_to_numpy(array) if array else np.full(size, np.nan))
    return joined(own)


def number_in(data, name):
    """The value of a field array, or None."""
    array = data.GetFieldData().GetArray(name)
    return array.GetTuple1(0) if array and array.GetNumberOfTuples() else None


def recorded(proxy, name):
    """The same from any block or rank."""
    whole = proxy.GetClientSideObject().GetOutputDataObject(0)
    own = [number_in(data, name) for data in [whole, *leaves_of(proxy)]]
    return next(filter(None, (value for values in of_each_rank(own) for value in values)), None)


def line_ends_of(proxy, port):
    """The positions of each line's two ends."""
    own = [
        positions_in(leaf)[vtk_to_numpy(leaf.GetLines().GetConnectivityArray())]
        for leaf in leaves_of(proxy, port)
        if leaf.GetNumberOfLines()
    ]
    return joined(own).reshape(-1, 2, 3)


def layouts_of(proxy, port):
    """For each leaf of each rank, the names, types and components of its arrays."""

    def layout(leaf):
        sets = {kind: leaf.GetAttributesAsFieldData(kind) for kind in (POINT, CELL, ROW)}
        return tuple(
            (kind, array.GetName(), array.GetDataTypeAsString(), array.GetNumberOfComponents())
            for kind, arrays in sets.items()
            if arrays
            for array in map(arrays.GetAbstractArray, range(arrays.GetNumberOfArrays()))
        )

    own = [layout(leaf) for leaf in leaves_of(proxy, port)]
    return {layout for layouts in of_each_rank(own) for layout in layouts}


@contextlib.contextmanager
def messages():
    """A list that, after the block, has the errors and warnings of all ranks."""
    window, before, found = vtkStringOutputWindow(), vtkOutputWindow.GetInstance(), []
    vtkOutputWindow.SetInstance(window)
    vtkLogger.SetStderrVerbosity(vtkLogger.VERBOSITY_OFF)
    try:
        yield found
    finally:
        vtkLogger.SetStderrVerbosity(vtkLogger.VERBOSITY_WARNING)
        vtkOutputWindow.SetInstance(before)
    texts = "".join(of_each_rank(window.GetOutput())).split("\n\n")
    found.extend(text.strip() for text in texts if text.strip())

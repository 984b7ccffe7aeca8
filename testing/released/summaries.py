"""A few numbers for each array of each output in ParaView's pipeline."""

import numpy as np
from paraview import simple as pv
from vtkmodules.util.numpy_support import vtk_to_numpy

KINDS = {"point": 0, "cell": 1, "field": 2, "row": 6}
# The order of pairs, and of a mesh's points, is the same only on one processor and back end.
UNORDERED = {("NeighborPairs", 1), ("FluidSurface", 0)}


def summary_of(array, is_ordered):
    values = vtk_to_numpy(array).astype(float).ravel()
    weights = np.cos(np.arange(values.size)) if is_ordered else 0
    return {
        "form": [array.GetDataTypeAsString(), array.GetNumberOfComponents(), values.size],
        "sums": [np.nansum(np.abs(values)), np.nansum(values), np.nansum(weights * values)],
    }


def arrays_of(data):
    if data.IsA("vtkPointSet") and data.GetPoints():
        yield "points", data.GetPoints().GetData()
    for kind, number in KINDS.items():
        arrays = data.GetAttributesAsFieldData(number)
        for index in range(arrays.GetNumberOfArrays() if arrays else 0):
            if array := arrays.GetArray(index):
                yield f"{kind} {array.GetName()}", array


def summaries():
    """Of Spindrift's sources and filters, at time 0."""
    found = {}
    for (name, _), proxy in pv.GetSources().items():
        hints = proxy.SMProxy.GetHints()
        menu = hints and hints.FindNestedElementByName("ShowInMenu")
        if not menu or menu.GetAttribute("category") != "Particles":
            continue
        proxy.UpdatePipeline(0)
        for port in range(proxy.SMProxy.GetNumberOfOutputPorts()):
            data = proxy.GetClientSideObject().GetOutputDataObject(port)
            for label, array in arrays_of(data):
                is_ordered = (proxy.GetXMLName(), port) not in UNORDERED
                is_ordered = is_ordered and label != "field NeighborIds"
                found[f"{name}[{port}] {label}"] = summary_of(array, is_ordered)
    return found

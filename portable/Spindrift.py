"""Spindrift's portable plugin, for any ParaView from 5.11 on that has Python.

The filters are in lib/_filters.abi3.so, which calls ParaView's VTK through its Python wrappers.
This file declares their proxies, and has the few functions that the library asks for by name.
"""

from __future__ import annotations

import functools
import importlib.util
import os
import re
import sys
import types
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from vtkmodules import vtkCommonCore, vtkCommonDataModel, vtkCommonExecutionModel
from vtkmodules.vtkFiltersGeneral import vtkImageDataToPointSet, vtkRectilinearGridToPointSet
from vtkmodules.vtkFiltersPython import vtkPythonAlgorithm
from vtkmodules.vtkParallelCore import vtkMultiProcessController

LIBRARY_FOLDER = Path(__file__).resolve().with_name("lib")
ANSWERED_REQUESTS = {
    getattr(vtkCommonExecutionModel.vtkStreamingDemandDrivenPipeline, f"REQUEST_{name}")()
    for name in ("DATA_OBJECT", "INFORMATION", "UPDATE_EXTENT", "DATA")
}

# Python's collector would clear an observer that only a wrapper in a cycle leads to, though VTK
# still calls it.
living_observers: dict[int, Callable[..., None]] = {}


def load_filters() -> Any:
    if vtkCommonCore.vtkIdTypeArray().GetDataTypeSize() != 8:
        raise ImportError("This ParaView has 32-bit ids. Use Spindrift's native plugin.")
    path = LIBRARY_FOLDER / "_filters.abi3.so"
    specification = importlib.util.spec_from_file_location("_filters", path)
    assert specification is not None
    # Otherwise our libraries would call ParaView's HDF5 and oneTBB, which may be other versions.
    flags = sys.getdlopenflags()
    sys.setdlopenflags(os.RTLD_NOW | os.RTLD_DEEPBIND)
    try:
        return importlib.util.module_from_spec(specification)
    finally:
        sys.setdlopenflags(flags)


def encoded(text: str | bytes) -> bytes:
    return text if isinstance(text, bytes) else text.encode(errors="surrogateescape")


def vtk_class(name: str) -> Any:
    modules = (vtkCommonCore, vtkCommonDataModel, vtkCommonExecutionModel)
    return next(getattr(module, name) for module in modules if hasattr(module, name))


def make_key(kind: str, name: str, location: str) -> Any:
    key = vtk_class(f"vtkInformation{kind}Key").MakeKey(name, location)
    # VTK deletes all keys at exit, so the wrapper must not be the last owner. Register is ignored.
    key.SetReferenceCount(key.GetReferenceCount() + 1)
    return key


def core_library() -> str:
    return str(getattr(vtkCommonCore, "__file__", ""))


def filter_of(algorithm: Any) -> Any:
    return next(iter(getattr(algorithm, "spindrift_filter", ())), None)


def report(algorithm: Any, kind: str, message: str | bytes) -> None:
    """Does what VTK's macros for errors and warnings do."""
    text = f"{kind}: {encoded(message).decode(errors='replace')}\n\n"
    if not algorithm.GetGlobalWarningDisplay():
        return
    if algorithm.HasObserver(f"{kind}Event"):
        algorithm.InvokeEvent(f"{kind}Event", text)
    else:
        getattr(vtkCommonCore.vtkOutputWindow.GetInstance(), f"Display{kind}Text")(text)


def observe(sender: Any, event: str, notify: Callable[[bytes], None]) -> Any:
    def observer(_sender: Any, _event: str, message: str | bytes | None) -> None:
        notify(encoded(message or ""))

    vars(observer)["CallDataType"] = "string0"
    return sender.AddObserver(event, observer)


def implicit_points(data: Any) -> Any:
    is_image = data.IsA("vtkImageData")
    convert = vtkImageDataToPointSet() if is_image else vtkRectilinearGridToPointSet()
    convert.SetInputData(data)
    convert.Update()
    return convert.GetOutput().GetPoints().GetData()


def perpendiculars(normal: list[float], angle: float) -> list[float]:
    first, second = [0.0] * 3, [0.0] * 3
    vtkCommonCore.vtkMath.Perpendiculars(normal, first, second, angle)
    return first + second


@functools.lru_cache
def matches(pattern: str, text: str | bytes) -> bool:
    # Python warns of "[[", which it may one day read as a nested set.
    return re.search(encoded(pattern.replace("[[", r"[\[")), encoded(text)) is not None


def ranks() -> list[float]:
    """This process's number, and the number of processes."""
    ours = vtkMultiProcessController.GetGlobalController()
    return [ours.GetLocalProcessId(), ours.GetNumberOfProcesses()] if ours else [0, 1]


class Requests:
    """What vtkPythonAlgorithm calls."""

    def Initialize(self, _algorithm: Any) -> int:
        return 1

    def FillInputPortInformation(self, algorithm: Any, port: int, information: Any) -> Any:
        return filters.fill_port(algorithm, 1.0, float(port), information)

    def FillOutputPortInformation(self, algorithm: Any, port: int, information: Any) -> Any:
        return filters.fill_port(algorithm, 0.0, float(port), information)

    def ProcessRequest(self, algorithm: Any, request: Any, inputs: Any, outputs: Any) -> Any:
        if request.GetRequest() not in ANSWERED_REQUESTS:
            return 1
        # VTK searches the whole pipeline for cycles whenever the wrapper of a part of it dies.
        if "held_wrappers" not in vars(algorithm):
            algorithm.held_wrappers = list(pipeline_of(algorithm, inputs, outputs))
        return filters.process(algorithm, request, outputs, *inputs)


def informations_in(vector: Any) -> Iterator[Any]:
    return map(vector.GetInformationObject, range(vector.GetNumberOfInformationObjects()))


def pipeline_of(algorithm: Any, inputs: Any, outputs: Any) -> Iterator[Any]:
    """The objects of the pipeline that an algorithm keeps alive until it is modified."""
    yield algorithm.GetExecutive()
    yield algorithm.GetInformation()
    arrays = algorithm.INPUT_ARRAYS_TO_PROCESS().Get(algorithm.GetInformation())
    if arrays is not None:
        yield from informations_in(arrays)
    yield from map(algorithm.GetOutputPortInformation, range(algorithm.GetNumberOfOutputPorts()))
    for vector in (*inputs, outputs):
        yield vector
        yield from informations_in(vector)
    for port in range(len(inputs)):
        for index in range(algorithm.GetNumberOfInputConnections(port)):
            yield algorithm.GetInputAlgorithm(port, index)
            yield algorithm.GetInputExecutive(port, index)


def release_wrappers(algorithm: Any, *_event: str) -> None:
    """They would keep a former input alive, or the algorithm itself."""
    getattr(algorithm, "__dict__", {}).pop("held_wrappers", None)


class Filter(vtkPythonAlgorithm):  # type: ignore[misc]
    def __init__(self) -> None:
        owner = self.spindrift_filter = [filters.create(self, encoded(type(self).__name__))]
        observers = living_observers

        # VTK keeps a dead wrapper's attributes for a while, and the filter may hold much memory.
        def free_filter(*_: Any) -> None:
            owner.clear()
            observers.pop(id(owner), None)

        observers[id(owner)] = free_filter
        self.AddObserver("DeleteEvent", free_filter)
        self.AddObserver("ModifiedEvent", release_wrappers)
        self.SetPythonObject(Requests())

    def __del__(self) -> None:
        release_wrappers(self)

    def GetOutput(self, port: int = 0) -> Any:
        return self.GetOutputDataObject(port)


def method_for(command: str) -> Callable[..., Any]:
    name = encoded(command)

    def method(self: Filter, *values: float | str | bytes | None) -> Any:
        # ParaView passes an empty text as None.
        given = (float(v) if isinstance(v, (int, float)) else encoded(v or "") for v in values)
        return filters.command(self, name, *given)

    return method


def class_for(name: str) -> type:
    commands = filters.commands(encoded(name)).split()
    return type(name, (Filter,), {command: method_for(command) for command in commands})


def name_list(proxy: ElementTree.Element, values: ElementTree.Element, entry: list[str]) -> None:
    """The stock widget is a nameless column. A group gives it a title, and a hint its heading."""
    name = values.attrib["name"]
    title = values.get("label") or re.sub("(?<=[a-z])(?=[A-Z])", " ", name)
    group = ElementTree.Element("PropertyGroup", label=title)
    ElementTree.SubElement(group, "Property", name=name)
    proxy.append(group)
    if entry:
        hints = values.find("Hints")
        hints = ElementTree.SubElement(values, "Hints") if hints is None else hints
        hints[:] = [hint for hint in hints if hint.tag != "ShowComponentLabels"]
        words = [part.split()[0] for part in entry]
        heading = ", ".join(words if len(words) < 4 else [words[0], "…", words[-1]]) + " in turn"
        labels = ElementTree.SubElement(hints, "ShowComponentLabels")
        ElementTree.SubElement(labels, "ComponentLabel", component="0", label=heading)


def use_stock_panel(proxy: ElementTree.Element) -> None:
    """Replaces the widgets, icons and domain that only the native plugin has."""
    places = set()
    for group in proxy.findall("PropertyGroup[@panel_widget='spindrift_places']"):
        places.add(group[0].get("name"))
        proxy.remove(group)
    grouped = {part.get("name") for part in proxy.findall("PropertyGroup/Property")}
    for values in proxy.findall("*[@repeat_command]"):
        name = values.get("name")
        if name not in grouped and not any(part.tag.endswith("ListDomain") for part in values):
            labels = [label.attrib["label"] for label in values.iter("ComponentLabel")]
            if values.get("information_property") is None:
                name_list(proxy, values, ["x", "y", "z"] if name in places else labels)
    for element in list(proxy.iter()):
        element[:] = [part for part in element if not part.get("type", "").startswith("spindrift_")]
        element.attrib.pop("icon", None)
        if element.tag == "SpindriftTargetDomain":
            element.tag = "ProxyListDomain"
        widget = element.get("panel_widget", "")
        if widget == "spindrift_slice_plane":
            element.set("panel_widget", "InteractivePlane")
        elif widget.startswith("spindrift_"):
            del element.attrib["panel_widget"]
            if element.get("information_only"):
                # The panel would show a stale value, and "never" would hide it from Python too.
                element.set("panel_visibility", "scripts")


def declare_proxies(proxies: ElementTree.Element) -> None:
    for index, configuration in enumerate(proxies):
        for proxy in configuration.iter("SourceProxy"):
            use_stock_panel(proxy)
            name = proxy.attrib["class"]
            globals()[name] = class_for(name)
            proxy.set("class", f"{__name__}.{name}")
            proxy.set("si_class", "vtkSIPythonSourceProxy")
        # ParaView looks for this attribute on everything in the module.
        xml = ElementTree.tostring(configuration, encoding="unicode")
        globals()[f"configuration{index}"] = types.SimpleNamespace(_pvsm_proxy_xml=xml)


filters = load_filters()
# ParaView puts this module into sys.modules only afterwards.
filters.attach(types.SimpleNamespace(**globals()))
all_proxies = ElementTree.parse(LIBRARY_FOLDER / "proxies.xml").getroot()
declare_proxies(all_proxies)

paraview_plugin_name = "Spindrift"
paraview_plugin_version = all_proxies.get("version")

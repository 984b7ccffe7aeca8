"""Loads the plugin for a pvpython test, and reads results back."""

import os
import sys
import unittest
from pathlib import Path

from paraview import simple as pv
from vtkmodules.numpy_interface import dataset_adapter

pv.LoadPlugin(os.environ["SPINDRIFT_PLUGIN"], ns=vars(pv))

SKIPPED = 77
ALL_ON_GPU = bool(os.environ.get("SPINDRIFT_REQUIRE_GPU"))
PROXY_FILES = (Path(__file__).parents[2] / "xml").glob("*.xml")
FILTERS = [path.stem for path in PROXY_FILES if "@device@" in path.read_text()]

needs_display = unittest.skipIf(os.environ.get("SPINDRIFT_NO_DISPLAY"), "This machine cannot draw.")
PORTABLE = os.environ["SPINDRIFT_PLUGIN"].endswith(".py")


def on_gpu(create):
    def create_on_gpu(*arguments, **properties):
        return create(*arguments, **{"Backend": "GPU", **properties})

    return create_on_gpu


# The tests' clouds are so small that Auto would choose the CPU.
if ALL_ON_GPU:
    for proxy_name in FILTERS:
        setattr(pv, proxy_name, on_gpu(getattr(pv, proxy_name)))


def output(proxy, port=0):
    proxy.UpdatePipeline()
    return dataset_adapter.WrapDataObject(proxy.GetClientSideObject().GetOutputDataObject(port))


def assign(proxy, **values):
    for name, value in values.items():
        setattr(proxy, name, value)


def pair_count(proxy):
    return output(proxy, 1).GetNumberOfCells()


def messages_of(event, *senders):
    """A list that receives the senders' messages, in place of the console."""
    messages = []

    def note(_caller, _event, message):
        messages.append(message)

    note.CallDataType = "string0"
    for sender in senders:
        sender.AddObserver(event, note)
    return messages


def errors_of(proxy):
    algorithm = proxy.GetClientSideObject()
    return messages_of("ErrorEvent", algorithm, algorithm.GetExecutive())


def warnings_of(proxy):
    return messages_of("WarningEvent", proxy.GetClientSideObject())


def main():
    result = unittest.main(argv=sys.argv[:1], exit=False, verbosity=2).result
    if not result.wasSuccessful() or result.testsRun == 0:
        sys.exit(1)
    # After a render in a new session, sys.exit(0) can make pvpython fail on closing its window.
    if len(result.skipped) == result.testsRun:
        sys.exit(SKIPPED)

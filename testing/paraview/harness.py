"""Loads the plugin for a pvpython test, and reads results back."""

import os
import sys
import unittest

from paraview import simple as pv
from vtkmodules.numpy_interface import dataset_adapter

pv.LoadPlugin(os.environ["SPINDRIFT_PLUGIN"], ns=vars(pv))

SKIPPED = 77


def output(proxy, port=0):
    proxy.UpdatePipeline()
    return dataset_adapter.WrapDataObject(proxy.GetClientSideObject().GetOutputDataObject(port))


def assign(proxy, **values):
    for name, value in values.items():
        setattr(proxy, name, value)


def pair_count(proxy):
    return output(proxy, 1).GetNumberOfCells()


def errors_of(proxy):
    """A list that receives the filter's errors, in place of the console."""
    errors = []

    def note(_caller, _event, message):
        errors.append(message)

    note.CallDataType = "string0"
    algorithm = proxy.GetClientSideObject()
    algorithm.AddObserver("ErrorEvent", note)
    algorithm.GetExecutive().AddObserver("ErrorEvent", note)
    return errors


def main():
    result = unittest.main(argv=sys.argv[:1], exit=False, verbosity=2).result
    if not result.wasSuccessful() or result.testsRun == 0:
        sys.exit(1)
    sys.exit(SKIPPED if len(result.skipped) == result.testsRun else 0)

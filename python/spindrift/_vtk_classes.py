"""Finds the VTK classes of an installed Spindrift, whose package this wheel hides."""

from __future__ import annotations

import importlib
import pkgutil
import sys


def vtk_class(name: str) -> object:
    package = sys.modules["spindrift"]
    package.__path__ = pkgutil.extend_path(package.__path__, "spindrift")
    try:
        filters = importlib.import_module("spindrift.SpindriftFilters")
    except ModuleNotFoundError as error:
        raise AttributeError(
            f"spindrift.{name} is a VTK class, and the wheel has none. Build Spindrift against "
            "your VTK or ParaView, and put its Python package on the path."
        ) from error
    return getattr(filters, name)

"""Opens a file of points with Particle File Reader, or else with one of ParaView's readers."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any

import numpy as np
from paraview import simple as pv
from vtkmodules.vtkIOInfovis import vtkDelimitedTextReader

Proxy = Any

UNKNOWN, TABLE = 0, 1
TABLE_SUFFIXES = (".asc", ".csv", ".dat", ".pts", ".tsv", ".txt", ".xyz")

APPENDED_DATA_HINT = (
    " Debian 12's build cannot read VTK XML files with appended data:"
    " save those as inline binary, or as legacy VTK."
)


class DemoError(Exception):
    """A cause that the user can mend."""


def points_of_columns(path: Path, columns: list[str]) -> Proxy:
    """Particle File Reader chooses the coordinates by itself, so VTK reads this table."""
    with path.open(errors="replace") as file:
        separator = max(",;\t", key=file.readline().count)
    reader = vtkDelimitedTextReader()
    reader.SetFileName(str(path))
    reader.SetFieldDelimiterCharacters(separator)
    reader.SetHaveHeaders(True)
    reader.DetectNumericColumnsOn()
    reader.TrimWhitespacePriorToNumericConversionOn()
    # Otherwise an empty cell is 0.
    reader.ForceDoubleOn()
    reader.SetDefaultDoubleValue(np.nan)
    reader.Update()
    data = reader.GetOutput()
    present = [data.GetColumnName(index) for index in range(data.GetNumberOfColumns())]
    if not all(present):
        # ParaView would crash on a column without a name.
        raise DemoError("A column has no name. The first line must name each, and end in no comma.")
    if len(columns) not in (2, 3) or not set(columns) <= set(present):
        raise DemoError(f"Give --columns two or three of the names in the first line: {present}.")
    for name in columns:
        if not data.GetColumnByName(name).IsNumeric():
            raise DemoError(f"The column {name!r} holds text that is no number.")
        if (gaps := np.flatnonzero(np.isnan(data.GetColumnByName(name)))).size:
            raise DemoError(f"The column {name!r} has no number in row {gaps[0] + 1} of the data.")
    table = pv.TrivialProducer()
    table.GetClientSideObject().SetOutput(data)
    points = pv.TableToPoints(Input=table, XColumn=columns[0], YColumn=columns[1])
    points.ZColumn = columns[-1]
    points.a2DPoints = len(columns) == 2
    return points


def is_named_as_table(path: Path) -> bool:
    """The name decides, since the text of VTK and other mesh files passes for a table too."""
    with path.open("rb") as file:
        is_tecplot = re.search(rb"(?im)^\s*zone\b.*=", file.read(4096))
    return path.suffix.lower() in TABLE_SUFFIXES and not is_tecplot


def source_of(path: Path, columns: list[str] | None) -> Proxy:
    reader = pv.ParticleFileReader(FileName=str(path))
    if reader.GetPropertyValue("FormatFound") not in (UNKNOWN, TABLE):
        return reader
    if is_named_as_table(path):
        return points_of_columns(path, columns) if columns else reader
    try:
        return pv.OpenDataFile(str(path))
    except RuntimeError:
        return reader


def read(path: Path, columns: list[str] | None) -> Proxy:
    if not path.is_file():
        raise DemoError(f"There is no file {path}.")
    source = source_of(path, columns)
    source.UpdatePipeline()
    if source.GetDataInformation().GetNumberOfPoints() == 0:
        hint = APPENDED_DATA_HINT if path.suffix in (".vtp", ".vtu", ".vti", ".vtm") else ""
        raise DemoError(f"No points were read from {path}.{hint}")
    return source

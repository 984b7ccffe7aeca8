"""Opens a file of points with ParaView's readers."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from paraview import simple as pv

Proxy = Any

# The names that particle codes and ParaView's CSV writer use. Case and spaces are ignored.
COORDINATE_COLUMNS = [
    ("x", "y", "z"),
    ("points:0", "points:1", "points:2"),
    ("points_0", "points_1", "points_2"),
]

APPENDED_DATA_HINT = (
    " Debian 12's build cannot read VTK XML files with appended data:"
    " save those as inline binary, or as legacy VTK."
)


class DemoError(Exception):
    """A cause that the user can mend."""


def points_of_table(table: Proxy, columns: list[str] | None) -> Proxy:
    data = table.GetClientSideObject().GetOutputDataObject(0)
    present = [data.GetColumnName(index) for index in range(data.GetNumberOfColumns())]
    if not all(present):
        # ParaView would crash on a column without a name.
        raise DemoError("A column has no name. The first line must name each, and end in no comma.")
    by_key = {name.strip().lower(): name for name in present}
    for keys in COORDINATE_COLUMNS:
        if columns is None and keys[0] in by_key and keys[1] in by_key:
            columns = [by_key[key] for key in keys if key in by_key]
    if columns is None or len(columns) not in (2, 3) or not set(columns) <= set(present):
        raise DemoError(
            f"Name two or three coordinate columns with --columns. The table has {present}; "
            "its first line must be the header, with commas between the names."
        )
    for name in columns:
        if not data.GetColumnByName(name).IsNumeric():
            raise DemoError(f"The column {name!r} holds text that is no number.")
    points = pv.TableToPoints(Input=table, XColumn=columns[0], YColumn=columns[1])
    points.ZColumn = columns[-1]
    points.a2DPoints = len(columns) == 2
    return points


def read(path: Path, columns: list[str] | None) -> Proxy:
    if not path.is_file():
        raise DemoError(f"There is no file {path}.")
    try:
        source = pv.OpenDataFile(str(path))
    except RuntimeError as error:
        raise DemoError(f"ParaView has no reader for {path}.") from error
    reader = source.GetClientSideObject()
    reader.Update()
    if reader.GetOutputDataObject(0).IsA("vtkTable"):
        source = points_of_table(source, columns)
    source.UpdatePipeline()
    if source.GetDataInformation().GetNumberOfPoints() == 0:
        hint = APPENDED_DATA_HINT if path.suffix in (".vtp", ".vtu", ".vti", ".vtm") else ""
        raise DemoError(f"ParaView read no points from {path}.{hint}")
    return source

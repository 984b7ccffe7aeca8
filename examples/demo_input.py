"""Opens a file of points with Particle File Reader, or else with one of ParaView's readers."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from paraview import simple as pv

Proxy = Any

# ParaView's own readers get no points from these, or crash, so they cannot stand in.
ONLY_FOR_SPINDRIFT = (".csv", ".tsv", ".txt", ".xyz")

APPENDED_DATA_HINT = (
    " Debian 12's build cannot read VTK XML files with appended data:"
    " save those as inline binary, or as legacy VTK."
)


class DemoError(Exception):
    """A cause that the user can mend."""


def source_of(path: Path, columns: list[str]) -> Proxy:
    if len(columns) not in (0, 2, 3):
        raise DemoError("Give --columns two or three names or numbers.")
    reader = pv.ParticleFileReader(
        FileName=str(path), **dict(zip(["XColumn", "YColumn", "ZColumn"], columns))
    )
    is_known = pv.servermanager.vtkSMReaderFactory.CanReadFile(str(path), reader.SMProxy)
    if is_known or columns or path.suffix.lower() in ONLY_FOR_SPINDRIFT:
        return reader
    try:
        return pv.OpenDataFile(str(path))
    except RuntimeError:
        return reader


def read(path: Path, columns: list[str] | None) -> Proxy:
    if not path.is_file():
        raise DemoError(f"There is no file {path}.")
    source = source_of(path, columns or [])
    source.UpdatePipeline()
    if source.GetDataInformation().GetNumberOfPoints() == 0:
        hint = APPENDED_DATA_HINT if path.suffix in (".vtp", ".vtu", ".vti", ".vtm") else ""
        raise DemoError(f"No points were read from {path}.{hint}")
    return source

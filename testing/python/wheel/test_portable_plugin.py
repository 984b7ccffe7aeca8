"""python -m spindrift paraview writes a folder that stands on its own."""

import os
import shutil
import subprocess
import sys

import pytest

SCRIPT = """
from paraview.simple import *
print("pairs", NeighborPairs(Input=Wavelet(WholeExtent=[0, 9] * 3), Radius=1).UpdatePipeline() or
      GetActiveSource()[1].GetDataInformation().GetNumberOfCells())
"""


def write(folder):
    command = [sys.executable, "-m", "spindrift", "paraview", folder]
    return subprocess.run(command, capture_output=True, text=True)


@pytest.mark.skipif(not shutil.which("pvpython"), reason="ParaView is not installed.")
def test_paraview_finds_the_plugin_after_a_move(tmp_path):
    for _ in range(2):
        assert write(tmp_path / "new" / "plugin").returncode == 0
    folder = (tmp_path / "new" / "plugin").rename(tmp_path / "mövéd away")
    (tmp_path / "script.py").write_text(SCRIPT)
    paths = {"PV_PLUGIN_PATH": str(folder), "PYTHONPATH": str(folder / "mend")}
    done = subprocess.run(
        ["pvpython", "--disable-registry", tmp_path / "script.py"],
        capture_output=True,
        text=True,
        env={**os.environ, **paths},
    )
    assert (done.stdout, done.stderr) == ("pairs 2700\n", "")


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    done = write(tmp_path / "file")
    assert done.returncode == 1
    assert f"cannot be written to {tmp_path / 'file'}" in done.stderr

"""The package among threads and processes."""

import multiprocessing
import pickle
import subprocess
import sys

import numpy as np
import pytest
from numpy.testing import assert_equal

import spindrift

DAEMON = """
import threading, time, numpy, spindrift
points = numpy.random.rand(100_000, 3)
def work():
    while True:
        spindrift.sph_density(points, 0.1)
threading.Thread(target=work, daemon=True).start()
time.sleep(0.3)
"""


def test_python_exits_cleanly_while_a_daemon_thread_works():
    done = subprocess.run([sys.executable, "-c", DAEMON], capture_output=True, timeout=60)
    assert (done.returncode, done.stderr) == (0, b"")


def analyze(path):
    points = spindrift.ParticleFile(path)[0].points
    frame = spindrift.DamBreak("Column 2D", backend="cpu")[1]
    water = {**frame.water_options(), "backend": "cpu"}
    return {
        "points": points,
        "pairs": spindrift.neighbor_pairs(points, 0.05, backend="cpu"),
        "water": frame.points,
        "depth": spindrift.water_gauges(frame.points, height_gauges=[0.3, 0], **water)["H"],
    }


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_data_loader(tmp_path, random):
    path = tmp_path / "points.csv"
    np.savetxt(path, random.random((40000, 3)), delimiter=",", header="x,y,z", comments="")
    expected = analyze(path)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert_equal(pool.apply_async(analyze, [path]).get(60), expected)


def test_a_file_is_pickled_and_outlives_the_working_folder(tmp_path, monkeypatch):
    (tmp_path / "a.xyz").write_text("1\nProperties=pos:R:3:tags:S:2:q:R:1\n1 2 3 left up 4\n")
    monkeypatch.chdir(tmp_path)
    file = spindrift.ParticleFile("a.xyz", arrays="tags")
    monkeypatch.chdir(tmp_path.parent)
    frame = pickle.loads(pickle.dumps(file))[0]
    assert {name: values.tolist() for name, values in frame.arrays.items()} == {
        "tags": [["left", "up"]]
    }
    with pytest.raises(IndexError, match="no frame 1"):
        file[1]
    with pytest.raises(TypeError, match="cannot be pickled"):
        pickle.dumps(spindrift.Search(np.eye(3), 1))

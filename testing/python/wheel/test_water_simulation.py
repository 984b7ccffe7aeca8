"""The solver in a user's own geometry."""

import multiprocessing
import resource
import shutil
import signal
from pathlib import Path

import numpy as np
import pytest

import spindrift

SAVED = Path(__file__).with_name("sluice_version1.run")


def lines(*corners):
    return np.stack([corners[:-1], corners[1:]], axis=1)


def sluice(**options):
    return spindrift.WaterSimulation(
        lines((0, 0.5), (0, 0), (1, 0), (1, 0.5)),
        moving_walls=lines((0.4, 0), (0.4, 0.4)),
        **{
            "motion": {"Time": [0, 0.2], "Y": [0, 0.3]},
            "water_levels": [0.2, 0.3],
            "spacing": 0.05,
            "frame_interval": 0.01,
            "end_time": 0.3,
            **options,
        },
    )


def test_a_gate_opens():
    run = sluice(height_gauges=[0.1, 0])
    assert run.volume == pytest.approx(0.12)
    assert run[0].points[:, 0].max() < 0.4 < run[-1].points[:, 0].max()
    table = run.gauges(0)
    assert table["H1"][0] == pytest.approx(0.3, abs=0.01)
    assert table["Force2"][0, 0] == pytest.approx(9810 * 0.045, rel=0.05)
    solids = run.solids(-1)
    assert solids["points"][:, 1].max() == pytest.approx(0.7)
    assert len(solids["starts"]) == len(solids["Solid"]) + 1


def test_pyvista_meshes_are_walls_and_bodies():
    pyvista = pytest.importorskip("pyvista")
    run = spindrift.WaterSimulation(
        pyvista.Box((0, 1, 0, 0.4, 0, 0.6)),
        water_levels=[0.1, 0.1, 0.2],
        floating_bodies=pyvista.MultiBlock(
            [pyvista.Box((0.4, 0.6, 0.1, 0.3, 0.1, 0.3)).cast_to_unstructured_grid()]
        ),
        body_density=400,
        spacing=0.05,
    )
    assert run.body_masses == pytest.approx([3.2], rel=1e-5)
    assert run.volume == pytest.approx(0.08 - 0.004, rel=0.01)


def test_a_file_of_version_1_is_taken_up(tmp_path):
    # It was saved at frame 3, on the CPU.
    path = shutil.copy(SAVED, tmp_path)
    resumed = sluice(run_file=path, backend="cpu")
    np.testing.assert_allclose(resumed[5].points, sluice()[5].points, atol=0.005)
    with pytest.raises(spindrift.Error, match="other geometry"):
        sluice(run_file=path, roughness=0.02)


def save_beyond_a_limit(path, limit):
    signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))
    sluice(run_file=path, backend="cpu")[-1]


def test_a_process_that_dies_while_it_saves_loses_nothing(tmp_path):
    path = Path(shutil.copy(SAVED, tmp_path))
    arguments = (path, SAVED.stat().st_size // 2)
    saver = multiprocessing.get_context("spawn").Process(target=save_beyond_a_limit, args=arguments)
    saver.start()
    saver.join()
    assert saver.exitcode == -signal.SIGXFSZ
    assert path.read_bytes() == SAVED.read_bytes()
    assert len(sluice(run_file=path, backend="cpu")[-1].points) > 0
    assert path.stat().st_size > SAVED.stat().st_size


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"motion": {"t": [0, 1]}}, "needs Time"),
        ({"motion": {"Time": [0, 1], "Y": [0]}}, "one number for each"),
        ({"gravity": -9.81}, "gravity must give"),
        ({"water_levels": [0.2, 0.8]}, "runs out"),
        ({"floating_bodies": np.zeros((4, 3))}, "floating_bodies 1 has the shape"),
        ({"water": [np.zeros((0, 2, 2))]}, "no triangles or lines"),
    ],
)
def test_bad_cases_are_refused(options, words):
    with pytest.raises(spindrift.Error, match=words):
        sluice(**options)

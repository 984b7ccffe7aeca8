"""The ways into other libraries, and the manual's examples."""

import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import cdist

import spindrift
import spindrift.ase

SOURCE = Path(__file__).parents[3]


def test_scipy_and_edge_indices(kind, random):
    points = random.random((200, 3))
    apart = cdist(points, points)
    near = apart * (apart <= 0.2)
    search = spindrift.Search(kind.bring(points), 0.2, **kind.options)
    assert_allclose(search.table(distances=True).to_scipy().toarray(), near)
    assert_array_equal(search.neighbor_list().to_scipy().toarray(), np.triu(near > 0))
    nearest = spindrift.nearest_neighbors(kind.bring(points), 1).to_scipy()
    assert_allclose(nearest.toarray().sum(axis=1), np.sort(apart)[:, 1])
    edges = kind.back(search.neighbor_list(full=True, sorted=True).edge_index())
    assert edges.dtype == "i8"
    assert_array_equal(edges[::-1], np.nonzero(near))
    with pytest.raises(spindrift.Error, match="full=True"):
        search.neighbor_list().edge_index()


@pytest.mark.parametrize("boxes", [(3,), (3, 3), (2, 3, 3)])
@pytest.mark.parametrize("device", ["cpu", "cuda"])
def test_gradients(random, boxes, device):
    torch = pytest.importorskip("torch")
    if device == "cuda" and (reason := spindrift.why_no_gpu()):
        pytest.skip(reason)
    box = random.random(boxes) / 10 + (1 if len(boxes) == 1 else np.eye(3))
    inputs = [
        torch.tensor(x, device=device, requires_grad=True) for x in (random.random((6, 3)), box)
    ]

    def measures(points, box):
        found = spindrift.neighbor_list(
            points, 0.7, box=box, batch=[0, 0, 0, 1, 1, 1], distances=True, vectors=True
        )
        return found.distances, found.vectors

    assert len(measures(*inputs)[0]) > 3
    assert torch.autograd.gradcheck(measures, inputs, nondet_tol=1e-12)


@pytest.mark.parametrize("cutoff", [4.0, [1.3, 1.6] * 4, {("Na", "Cl"): 3.1, (11, 11): 4.2}])
@pytest.mark.parametrize("self_interaction", [False, True])
def test_ase(cutoff, self_interaction):
    theirs = pytest.importorskip("ase.neighborlist")
    atoms = pytest.importorskip("ase.build").bulk("NaCl", "rocksalt", 5.6).repeat((2, 2, 1))
    atoms.rattle(0.1)

    def rows(library):
        found = library.neighbor_list("ijSdD", atoms, cutoff, self_interaction=self_interaction)
        assert (np.diff(found[0]) >= 0).all()
        return sorted(np.column_stack(found).tolist())

    assert_allclose(rows(spindrift.ase), rows(theirs), atol=1e-12)


def test_pyvista(block):
    pyvista = pytest.importorskip("pyvista", "0.48")
    cloud = pyvista.PolyData(block)
    cloud["Mass"] = np.full(1728, 2.0)
    dense = cloud.spindrift.sph_density(0.25, mass="Mass")
    assert_allclose(dense["SPHDensity"], 2 * spindrift.sph_density(block, 0.25))
    assert cloud.array_names == ["Mass"]
    assert cloud.spindrift.sph_gradient(block, 0.25)["Gradient"].shape == (1728, 9)
    lines = cloud.spindrift.neighbor_pairs(0.11)
    assert lines.n_cells == lines.n_lines == 3 * 11 * 144
    assert_allclose(lines.compute_cell_sizes()["Length"], lines["Distance"])
    assert cloud.spindrift.fluid_surface(0.25).is_manifold
    assert spindrift.fluid_surface(block[::12, :2], 0.25).to_pyvista().n_lines > 0
    frame = spindrift.DamBreak()[0]
    assert_array_equal(frame.to_pyvista()["Pressure"], frame.arrays["Pressure"])


def test_distances_that_scipy_would_add_up_are_doubted():
    pytest.importorskip("scipy")
    images = spindrift.neighbor_list([[0, 0, 0], [0.4, 0, 0]], 0.7, box=1, distances=True)
    with pytest.warns(spindrift.ResultWarning, match="several images"):
        images.to_scipy()


def test_the_manual(capsys):
    """A comment after a print() is what it prints."""
    page = (SOURCE / "docs/python.md").read_text(encoding="utf-8")
    names = {}
    for example in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
        try:
            exec(example, names)
        except ModuleNotFoundError as error:
            assert error.name in ("torch", "ase", "pyvista")
            continue
        assert capsys.readouterr().out.splitlines() == re.findall(r"print\(.*\) +# (.*)", example)


@pytest.mark.skipif(not shutil.which("cc"), reason="There is no C compiler.")
def test_the_c_example(tmp_path):
    page = (SOURCE / "docs/c-api.md").read_text(encoding="utf-8")
    (tmp_path / "main.c").write_text(re.search(r"```c\n(.*?)```", page, re.DOTALL)[1])
    folder = Path(spindrift.__file__).parent
    strict = ["-std=c99", "-pedantic", "-Wall", "-Werror", f"-I{SOURCE}"]
    libraries = [folder / "libSpindriftC.so.1", f"-Wl,-rpath,{folder}"]
    subprocess.run(["cc", *strict, "main.c", *libraries], cwd=tmp_path, check=True)
    assert subprocess.check_output([tmp_path / "a.out"], text=True) == "1 pair: 0 2\n"

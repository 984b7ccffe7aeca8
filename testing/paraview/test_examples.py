"""The pvpython and pvbatch examples. It runs in plain Python, and checks them against SciPy."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np
from scipy.spatial import cKDTree
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkIOLegacy import vtkPolyDataReader

SOURCE = Path(__file__).parents[2]
PVPYTHON = Path(os.environ["PVPYTHON"])


def example(program, name, *arguments):
    script = SOURCE / "examples/python" / name
    command = [PVPYTHON.with_name(program), "--disable-registry", "--", script, *arguments]
    variables = {**os.environ, "PV_PLUGIN_PATH": str(Path(os.environ["SPINDRIFT_PLUGIN"]).parent)}
    return subprocess.run(command, env=variables, capture_output=True, text=True, timeout=120)


def read(file):
    reader = vtkPolyDataReader()
    reader.SetFileName(str(file))
    reader.Update()
    return reader.GetOutput()


class Examples(unittest.TestCase):
    def test_numpy_arrays(self):
        file = SOURCE / "data/packing.vtk"
        points = vtk_to_numpy(read(file).GetPoints().GetData())
        tree = cKDTree(points)
        pairs = tree.query_pairs(2.5, output_type="ndarray")
        length = np.linalg.norm(points[pairs[:, 0]] - points[pairs[:, 1]], axis=1).sum()
        first = sorted(tree.query_ball_point(points[0], 2.5))[1:]
        run = example("pvpython", "numpy_arrays.py", file, "2.5")
        self.assertIn(f"{len(pairs)} pairs, {length:.4g} long in all\n", run.stdout, run.stderr)
        self.assertIn(f"neighbors of point 0: {first}\n", run.stdout)
        self.assertIn("3 connected groups", run.stdout)

    def test_a_file_series(self):
        with tempfile.TemporaryDirectory(prefix="it's a $folder ") as name:
            folder = Path(name)
            files = [folder / f"step_{step}.vtk" for step in range(3)]
            for count, file in enumerate(files, 1):
                header = "# vtk DataFile Version 3.0\nstep\nASCII\nDATASET POLYDATA\n"
                file.write_text(f"{header}POINTS {count} float\n" + "0 0 0\n" * count)
            for given in [files[:1], files]:
                options = ["--support-radius", "1", "--mass", "2", "--output", folder / "out"]
                run = example("pvbatch", "file_series.py", *options, *given)
                self.assertEqual(run.returncode, 0, run.stderr)
            for count, file in enumerate(files, 1):
                result = read(folder / "out" / f"{file.stem}_density.vtk")
                # Each coincident point adds m W(0), and Wendland C2 has W(0) = 21 / (2 pi).
                np.testing.assert_allclose(
                    vtk_to_numpy(result.GetPointData().GetArray("SPHDensity")),
                    [count * 21 / np.pi] * count,
                    rtol=2e-5,
                )


unittest.main(verbosity=2)

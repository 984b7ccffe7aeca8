"""`import spindrift` in plain Python."""

import importlib.util
import subprocess
import sys
import unittest
from pathlib import Path

from vtkmodules.vtkCommonExecutionModel import vtkAlgorithm

import spindrift

SOURCE = Path(__file__).parents[2]


def example(name):
    script = SOURCE / "examples/python" / name
    return subprocess.run([sys.executable, script], capture_output=True, text=True, check=True)


class Package(unittest.TestCase):
    def test_every_class_is_there(self):
        for header in SOURCE.glob("filters/vtk*.h"):
            self.assertTrue(issubclass(getattr(spindrift, header.stem), vtkAlgorithm), header)

    def test_lists_and_second_outputs(self):
        source = spindrift.vtkDamBreakSource()
        source.SetCase(source.CUSTOM)
        source.SetSpacing(0.1)
        source.SetHeightGauges([0.5, 0])
        source.Update()
        self.assertAlmostEqual(source.GetGaugesOutput().GetValueByName(0, "H1").ToDouble(), 0.5, 1)

    def test_the_functions_for_arrays(self):
        self.assertEqual(spindrift.neighbor_pairs([[0, 0], [0, 1]], 1).tolist(), [[0, 1]])
        self.assertFalse(hasattr(spindrift, "nothing"))

    def test_the_classes_need_no_numpy(self):
        script = (
            "import sys; sys.modules['numpy'] = None; from spindrift import *; vtkDamBreakSource()"
        )
        subprocess.run([sys.executable, "-c", script], check=True)

    def test_the_vtk_example(self):
        self.assertIn("density within the block: 1000", example("plain_vtk.py").stdout)

    @unittest.skipUnless(importlib.util.find_spec("pyvista"), "PyVista is not installed")
    def test_the_pyvista_example(self):
        self.assertIn("cluster sizes: [1000, 600]", example("with_pyvista.py").stdout)


unittest.main(verbosity=2)

"""The demo, run as scripts/demo runs it."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np
from harness import main, output, pv
from PIL import Image

DEMO = Path(__file__).parents[2] / "examples" / "demo.py"
DATA = Path(__file__).parents[2] / "data"


class Demo(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="it's a $folder ")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def demo(self, *arguments):
        command = [os.environ["PVPYTHON"], "--", DEMO, "--output", self.folder, *arguments]
        return subprocess.run(command, capture_output=True, text=True, check=False)

    def table(self, text):
        path = self.folder / "points.csv"
        path.write_text(text)
        return path

    def test_the_dam_break(self):
        run = self.demo("--end-time", "0.2")
        self.assertEqual(run.returncode, 0, run.stderr)
        result = output(pv.OpenDataFile(str(self.folder / "result.vtk")))
        self.assertIn(f"points    {result.GetNumberOfPoints():,}\n", run.stdout)
        self.assertIn(f"pairs     {result.PointData['NeighborCount'].sum() // 2:,}\n", run.stdout)
        self.assertGreater(result.GetBounds()[1], 1.2)
        with Image.open(self.folder / "dam_break.gif") as movie:
            self.assertEqual(movie.n_frames, 8)
        for picture in ["result.png", "front.png"]:
            self.assertGreater((self.folder / picture).stat().st_size, 10_000)

    def test_tables(self):
        for text, arguments in [
            ("id,X,Y\n7,0,0\n8,0,1\n9,0.5,3\n", []),
            ("A title\nx;y;z\n0;0;0\n0;1;0\n;;\n0,5;3;0\n", []),
            ("n\tu\tv\n70\t0\t0\n80\t0\t1\n90\t0.5\t3\n", ["--columns", "u", "v"]),
        ]:
            run = self.demo(self.table(text), "--radius", "1", *arguments)
            self.assertIn("points    3\nradius    1\npairs     1\n", run.stdout, run.stderr)
        self.assertGreater((self.folder / "result.png").stat().st_size, 10_000)

    def test_a_crystal_has_its_box(self):
        run = self.demo(DATA / "samples/copper.xyz", "--radius", "3")
        # Each of 500 sites has 12 neighbors, and each of 3 vacancies takes 12 pairs.
        self.assertIn("points    497\nradius    3\npairs     2,964\n", run.stdout, run.stderr)

    def test_a_snapshot_has_its_masses_and_supports(self):
        self.demo(DATA / "samples/snapshot_015")
        arrays = output(pv.OpenDataFile(str(self.folder / "result.vtk"))).PointData
        np.testing.assert_allclose(arrays["SPHDensity"], arrays["RHO"], rtol=2e-5)

    def test_paraview_reads_its_own_text_files(self):
        self.assertIn("points    600\n", self.demo(DATA / "packing.vtk").stdout)

    def test_mistakes_are_explained(self):
        for text, arguments, cause in [
            ("a,b,c\n1,2,3\n", ["--columns", "a", "d"], '"a", "b", "c"'),
            ("a,b,c\n1,2,3\n", ["--columns", "a"], "two or three"),
            ("a,b\n1,2\n3,\n", ["--columns", "a", "b"], 'line 3: Column 2, "b", is empty'),
            ("x,y,z\n1,2,3\n4,,6\n", [], "line 3"),
            ("x,y,z\n1,2,3\n", ["--radius=-1"], "Radius is -1"),
        ]:
            run = self.demo(self.table(text), *arguments)
            self.assertNotEqual(run.returncode, 0)
            self.assertIn(cause, run.stderr)
        self.assertIn("There is no file", self.demo("absent.vtk").stderr)


main()

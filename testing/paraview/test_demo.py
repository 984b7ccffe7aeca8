"""The demo, run as scripts/demo runs it."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from harness import main, output, pv
from PIL import Image

DEMO = Path(__file__).parents[2] / "examples" / "demo.py"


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

    def test_a_table(self):
        run = self.demo(self.table("id,X,Y\n7,0,0\n8,0,1\n9,0.5,3\n"), "--radius", "1")
        self.assertIn("points    3\nradius    1\npairs     1\n", run.stdout)
        self.assertGreater((self.folder / "result.png").stat().st_size, 10_000)

    def test_mistakes_are_explained(self):
        for text, arguments, cause in [
            ("a,b,c\n1,2,3\n", [], "--columns"),
            ("x,y,z,\n1,2,3,\n", [], "has no name"),
            ("x,y,z\n1,two,3\n", [], "'y' holds text"),
            ("x,y,z\n1,2,3\n", ["--radius=-1"], "Radius is -1"),
        ]:
            run = self.demo(self.table(text), *arguments)
            self.assertNotEqual(run.returncode, 0)
            self.assertIn(cause, run.stderr)
        self.assertIn("There is no file", self.demo("absent.vtk").stderr)


main()

"""What each release stored opens whole, and gives the results that it gave."""

import json
import re
import sys
import unittest
from pathlib import Path

import numpy as np
from summaries import summaries
from vtkmodules.vtkCommonCore import vtkOutputWindow, vtkStringOutputWindow

sys.path.append(str(Path(__file__).parents[1] / "paraview"))
from harness import main, pv

FILES = sorted(
    path for path in Path(__file__).parent.glob("version*/*") if path.suffix in {".pvsm", ".py"}
)
# Of the sum of the magnitudes: what the manual allows a field of floats.
TOLERANCE = 2e-5


class Stored(unittest.TestCase):
    def open(self, path):
        pv.ResetSession()
        messages = vtkStringOutputWindow()
        before = vtkOutputWindow.GetInstance()
        vtkOutputWindow.SetInstance(messages)
        try:
            if path.suffix == ".pvsm":
                pv.LoadState(str(path))
            else:
                # ParaView 6 cannot change its compatibility version once it has been imported.
                script = re.sub(r"(?m)^paraview\.compatibility\..*", "", path.read_text())
                exec(script, {"__name__": "stored"})
            return summaries(), messages.GetOutput()
        finally:
            vtkOutputWindow.SetInstance(before)

    def test_each_file_gives_its_results_without_a_word(self):
        self.assertGreaterEqual(len(FILES), 4)
        for path in FILES:
            found, messages = self.open(path)
            self.assertEqual(messages, "", path)
            results = path.with_name(path.name.split(".")[0] + ".json")
            for name, recorded in json.loads(results.read_text()).items():
                with self.subTest(file=path.name, array=name):
                    self.assertEqual(found[name]["form"], recorded["form"])
                    is_real = recorded["form"][0] in {"float", "double"}
                    allowed = (TOLERANCE if is_real else 1e-12) * recorded["sums"][0]
                    np.testing.assert_allclose(found[name]["sums"], recorded["sums"], 0, allowed)


main()

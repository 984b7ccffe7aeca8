"""DualSPHysics runs, against its own MeasureTool, ComputeForces and FlowTool."""

import os
import re
import shutil
import tempfile
import unittest
from pathlib import Path

import numpy as np
from harness import assign, main, needs_display, pv, warnings_of
from made_water import columns

DATA = os.environ.get("SPINDRIFT_REFERENCE_DATA")


class Run:
    """The tests of one run. Each prints its largest difference, as a share of what it allows."""

    def setUp(self):
        self.folder = Path(DATA, "runs", self.NAME)
        frames = sorted(map(str, self.folder.glob("data/Part_0*.bi4")))
        self.reader = pv.ParticleFileReader(FileName=frames)

    def measured(self, name):
        return np.loadtxt(self.folder / name, delimiter=",", skiprows=1)[:, 2:]

    def check(self, name, found, expected, allowed):
        share = np.max(np.abs(found - expected) / allowed)
        print(f"{self.NAME}, {name}: {share:.2g}")
        self.assertLessEqual(share, 1, name)

    def test_gauges(self):
        table = columns(
            pv.WaterGauges(Input=self.reader, HeightGauges=self.GAUGES, Probes=self.PROBES)
        )
        levels = np.transpose([table[f"Level{number}"] for number in [1, 2, 3]])
        self.check("levels", levels, self.measured("heights.csv"), self.SPACING / 2)
        pressures = np.transpose([table[f"Probe{number} Press"] for number in [1, 2]])
        expected = self.measured("pressures.csv")
        self.check("pressures", pressures, expected, 0.001 * expected.max())

    def test_forces(self):
        for name, bodies in self.BODIES.items():
            expected = self.measured(name)
            allowed = 0.005 * np.abs(expected).max()
            force = pv.FluidForce(Input=self.reader, Bodies=bodies)
            self.check(name, columns(force)["Force"], expected[:, 3:], allowed)
            assign(force, TypeArray="Mk", Viscous=1)
            self.check(f"{name} with viscosity", columns(force)["Force"], expected[:, :3], allowed)

    def test_volumes(self):
        name, x = self.BEYOND
        expected = self.measured(name)[:, 3]
        box = pv.Box(Center=[x + 5, 0, 0], XLength=10, YLength=10, ZLength=10)
        for place in [{"Origin": [x, 0, 0]}, {"Surface": box}]:
            found = columns(pv.FluidFlux(Input=self.reader, **place))["VolumeBeyond"]
            self.check(f"volumes by {next(iter(place))}", found, expected, 0.01 * expected + 1e-30)


@unittest.skipUnless(DATA, "SPINDRIFT_REFERENCE_DATA is not set.")
class Dike(Run, unittest.TestCase):
    NAME, SPACING = "dike_2d", 0.0125
    GAUGES = (0.4, 0, 0, 1.2, 0, 0, 1.925, 0, 0)
    PROBES = (0.4, 0, 0.05, 1.2, 0, 0.04)
    BODIES = {"force.csv": [12]}  # noqa: RUF012
    BEYOND = ("beyond_crest.csv", 1.925)

    def test_a_surface_warns_that_the_pressure_is_too_noisy(self):
        outline = pv.PolyLineSource(Points=[1.4, 0, 0, 1.85, 0, 0.15, 2, 0, 0.15, 2.1, 0, 0])
        force = pv.FluidForce(Input=self.reader, Surface=outline)
        warnings = warnings_of(force)
        self.assertGreater(columns(force)["Force"][:, 0].mean(), 0)
        self.assertIn("mostly noise", "".join(warnings))

    @needs_display
    def test_the_manuals_page(self):
        """To renew its picture, set SPINDRIFT_PICTURES to the absolute path of docs/images."""
        page = (Path(__file__).parents[2] / "docs/waves.md").read_text()
        script = "\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL))
        printed = []
        with tempfile.TemporaryDirectory() as folder:
            self.addCleanup(os.chdir, os.getcwd())
            os.chdir(folder)
            Path("run").symlink_to(self.folder)
            names = {**vars(pv), "print": lambda value: printed.append(str(value))}
            exec(script, names)
            # Views that outlive the display's connection end the process with an X error.
            names.clear()
            for view in pv.GetViews():
                pv.Delete(view)
            self.assertEqual(printed, re.findall(r"print\(.*\) +# (.*)", script))
            self.assertEqual(len(Path("levels.csv").read_text().splitlines()), 1 + 41)
            self.assertGreater(Path("waves.ogv").stat().st_size, 50_000)
            if target := os.environ.get("SPINDRIFT_PICTURES"):
                shutil.copy("waves.png", target)

    def test_the_discharge_adds_up_to_the_volume(self):
        table = columns(pv.FluidFlux(Input=self.reader, Origin=[1.925, 0, 0]))
        means = (table["Discharge"][1:] + table["Discharge"][:-1]) / 2
        volume = table["VolumeBeyond"][-1]
        self.check("discharge", means @ np.diff(table["Time"]), volume, 0.05 * volume)


@unittest.skipUnless(DATA, "SPINDRIFT_REFERENCE_DATA is not set.")
class Building(Run, unittest.TestCase):
    NAME, SPACING = "building_3d", 0.03
    GAUGES = (0.195, 0.33, 0, 0.75, 0.3, 0, 1.2, 0.3, 0)
    PROBES = (0.195, 0.33, 0.06, 0.84, 0.3, 0.06)
    BODIES = {"force.csv": [12, 21], "force_front.csv": [21]}  # noqa: RUF012
    BEYOND = ("beyond_building.csv", 1.05)


main()

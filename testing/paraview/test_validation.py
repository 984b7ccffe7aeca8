"""Coarse runs of the three experiments, against the measurements."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from harness import main

DATA = os.environ.get("SPINDRIFT_REFERENCE_DATA")
REPORT = Path(__file__).parents[1] / "validation" / "report.py"


@unittest.skipUnless(DATA, "the CMake option SPINDRIFT_REFERENCE_DATA is not set")
class Validation(unittest.TestCase):
    def test_coarse_runs_are_within_the_limits_and_a_slow_front_is_not(self):
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run([os.environ["SPINDRIFT_VALIDATION"], folder, "--coarse"], check=True)
            command = [os.environ["PVPYTHON"], "--", REPORT, folder, Path(DATA, "experiments")]
            report = subprocess.run(command, capture_output=True, text=True, check=False)
            print(report.stdout)
            self.assertEqual(report.returncode, 0, report.stderr)
            self.assertEqual(report.stdout.count("| met |"), 8)
            self.assertEqual(len(list(Path(folder).glob("*.png"))), 3)

            Path(folder, "column.csv").write_text("Time,Front\n0,1\n2,4\n")
            report = subprocess.run(command, capture_output=True, text=True, check=False)
            self.assertEqual(report.returncode, 1)
            self.assertEqual(report.stdout.count("| MISSED |"), 1)

    def test_a_coarse_gate_over_a_wet_bed_is_within_three_spacings(self):
        data = Path(DATA, "experiments")
        with tempfile.TemporaryDirectory() as folder:
            program = os.environ["SPINDRIFT_WATER_VALIDATION"]
            subprocess.run([program, folder, data, "janosi", "0.005"], check=True)
            command = [os.environ["PVPYTHON"], "--", REPORT.with_stem("water_report"), folder, data]
            report = subprocess.run(command, capture_output=True, text=True, check=False)
            self.assertIn("Janosi", report.stdout, report.stderr)
            self.assertLess(float(report.stdout.splitlines()[2].split("|")[3].split()[0]), 0.015)


main()

"""Behind ParaView's own filters, a result is the oracle's, or comes with a warning.

It runs in plain Python, since pvpython has started MPI and cannot launch more ranks.
"""

import ast
import os
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

PVBATCH = Path(os.environ["PVPYTHON"]).with_name("pvbatch")
MPIEXEC = shlex.split(os.environ["SPINDRIFT_MPIEXEC"])
FIRST_SEED = os.environ.get("SPINDRIFT_FIRST_SEED", "0")
CASES = int(os.environ.get("SPINDRIFT_RANDOM_PIPELINES", "70"))
SCRIPT = Path(__file__).with_name("run_random.py")


class RandomPipelines(unittest.TestCase):
    def check(self, *launcher):
        with tempfile.TemporaryDirectory() as folder:
            command = [*launcher, PVBATCH, "--symmetric", "--disable-registry", SCRIPT]
            command += [os.environ["SPINDRIFT_PLUGIN"], folder, FIRST_SEED, str(CASES)]
            done = subprocess.run(command, capture_output=True, text=True, timeout=100 + 5 * CASES)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        self.assertNotIn("WRONG", done.stdout)
        tally = ast.literal_eval(done.stdout.split("Time steps:")[1].splitlines()[0].strip())
        print(tally)
        # Warnings and empty steps must not stand in for the comparisons.
        self.assertGreater(tally["fine"], sum(tally.values()) / 2)

    def test_one_process(self):
        self.check()

    @unittest.skipUnless(MPIEXEC, "This ParaView has no MPI")
    def test_three_ranks(self):
        self.check(*MPIEXEC, "3")


unittest.main()

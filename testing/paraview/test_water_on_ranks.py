"""The filters over time give on three ranks what they give in one process, and fail together."""

import json
import os
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np

PVPYTHON = Path(os.environ["PVPYTHON"])
MPIEXEC = shlex.split(os.environ["SPINDRIFT_MPIEXEC"])
SCRIPT = Path(__file__).with_name("water_on_ranks.py")


class WaterOnRanks(unittest.TestCase):
    def tables_of(self, *program):
        with tempfile.NamedTemporaryFile("r") as result:
            plugin = os.environ["SPINDRIFT_PLUGIN"]
            command = [*program, "--disable-registry", SCRIPT, plugin, result.name]
            done = subprocess.run(command, capture_output=True, text=True, timeout=120)
            log = done.stdout + done.stderr
            self.assertEqual((done.returncode, log.count("listed in Bodies")), (0, 1), log)
            return json.load(result)

    def test_pvbatch(self):
        serial = self.tables_of(PVPYTHON)
        self.assertEqual([bool(table) for table in serial], [False] + 7 * [True])
        spread = self.tables_of(*MPIEXEC, "3", PVPYTHON.with_name("pvbatch"))
        for found, expected in zip(spread, serial, strict=True):
            self.assertEqual(list(found), list(expected))
            for name, values in expected.items():
                np.testing.assert_allclose(found[name], values, 1e-9, 1e-12, err_msg=name)


unittest.main()

"""Three ranks of pvbatch read what one process reads, also where they fork or must confer."""

import json
import os
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

from dumps import frame

PVPYTHON = Path(os.environ["PVPYTHON"])
ON_RANKS = [*shlex.split(os.environ["SPINDRIFT_MPIEXEC"]), "3", PVPYTHON.with_name("pvbatch")]
SCRIPT = Path(__file__).resolve().with_name("summarize_files.py")
DATA = Path(os.environ.get("SPINDRIFT_REFERENCE_DATA", ""))
needs_data = unittest.skipUnless(DATA.name, "the CMake option SPINDRIFT_REFERENCE_DATA is not set")


def sheet(last_z):
    """A square lattice in a thin box. Only the last rank's last atom has type 2, and this z."""
    rows = [f"1 {x} {y} 0\n" for x in range(4) for y in range(4)]
    head = frame(0, 4).split("ITEM: ATOMS")[0].replace("64", "16").removesuffix("0 4\n")
    return f"{head}-0.5 0.5\nITEM: ATOMS type x y z\n{''.join(rows[:-1])}2 3 3 {last_z}\n"


def samples():
    files = {"flat.dump": sheet(0).encode(), "bent.dump": sheet(0.1).encode()}
    if DATA.name:
        hdf5, laz, las = (
            (DATA / "formats" / name).read_bytes()
            for name in ["glassCube_16.hdf5", "1_4_w_evlr.laz", "1_4_w_evlr.las"]
        )
        # The byte makes LASzip divide by zero.
        files |= {"cut.hdf5": hdf5[:-999], "damaged.laz": laz[:6116] + b"\xed" + laz[6117:]}
        files |= {"whole.hdf5": hdf5, "whole.laz": laz, "whole.las": las}
    return files


def summarize(program, files):
    """What the program finds in each file, and its messages."""
    with tempfile.TemporaryDirectory() as folder:
        for name, data in files.items():
            Path(folder, name).write_bytes(data)
        arguments = [SCRIPT, os.environ["SPINDRIFT_PLUGIN"], "found.json", *files]
        command = [*program, "--disable-registry", *arguments]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=120)
        assert done.returncode == 0, done.stdout + done.stderr
        found = json.loads(Path(folder, "found.json").read_text())
    return dict(zip(files, found)), done.stdout + done.stderr


class ReaderOnRanks(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.found, cls.log = summarize(ON_RANKS, samples())

    def points_in(self, *names):
        return [self.found[name]["points"] for name in names]

    def test_one_process_finds_the_same(self):
        self.assertEqual(self.found, summarize([PVPYTHON], samples())[0])

    def test_the_ranks_agree_on_flatness_and_types(self):
        flat, bent = self.found["flat.dump"], self.found["bent.dump"]
        self.assertEqual((flat["flat"], flat["pairs"], bent["flat"]), (True, 32, False))
        self.assertNotIn("TypeCutoffs", self.log)

    @needs_data
    def test_hdf5(self):
        self.assertEqual(self.points_in("cut.hdf5", "whole.hdf5"), [0, 4096])
        self.assertIn("cut.hdf5: The file is cut off", self.log)

    @needs_data
    def test_laz(self):
        if "needs the library LASzip" in self.log:
            self.skipTest("this build has no LASzip")
        self.assertEqual(self.points_in("damaged.laz", "whole.laz"), [0, 1000])
        self.assertEqual(self.found["whole.laz"], self.found["whole.las"])


unittest.main(verbosity=2)

"""pvbatch and pvserver under MPI give what one process gives.

It runs in plain Python, since pvpython has started MPI and cannot launch more ranks.
"""

import json
import os
import shlex
import socket
import subprocess
import tempfile
import unittest
from pathlib import Path

from dumps import frame

PVPYTHON = Path(os.environ["PVPYTHON"])
MPIEXEC = shlex.split(os.environ["SPINDRIFT_MPIEXEC"])
PLUGIN = os.environ["SPINDRIFT_PLUGIN"]
# The client may be a build without CUDA.
CLIENT_PLUGIN = os.environ.get("SPINDRIFT_CLIENT_PLUGIN", PLUGIN)
SCRIPT = Path(__file__).with_name("measure_pipelines.py")
READER = Path(__file__).with_name("read_on_ranks.py")


def run(program, plugin=PLUGIN, *arguments):
    with tempfile.NamedTemporaryFile("r") as result:
        command = [*program, "--disable-registry", SCRIPT, plugin, result.name, *arguments]
        done = subprocess.run(command, capture_output=True, text=True, timeout=120)
        assert done.returncode == 0, done.stdout + done.stderr
        return json.load(result), done.stdout + done.stderr


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Parallel(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.serial = run([PVPYTHON])[0]

    def check(self, found, ranks):
        self.assertEqual(
            (found["ranks"], found["refused"], found["images"]), (ranks, 0, [2700] * 3)
        )
        self.assertEqual(found["particles"], self.serial["particles"])
        self.assertGreater(min(self.serial["first"]), 0)
        for name in ["first", "spread"]:
            for value, expected in zip(found[name], self.serial["first"], strict=True):
                self.assertAlmostEqual(value / expected, 1, delta=1e-6, msg=(found, self.serial))

    def test_pvbatch(self):
        found, log = run([*MPIEXEC, "3", PVPYTHON.with_name("pvbatch")])
        self.check(found, 3)
        self.assertEqual(log.count("Mass is -7"), 1)

    def test_each_rank_reads_its_share_and_all_fail_together(self):
        whole = frame(0, 4) + frame(10, 3) + frame(20, 5)
        with tempfile.TemporaryDirectory() as name:
            for rank in range(3):
                files = {"whole": whole, "malformed": whole.replace(" 3 3 3 ", " 3 ? 3 ")}
                files["growing"] = frame(0, 4) + frame(10, 3) if rank == 1 else whole
                files |= {} if rank == 2 else {"missing": whole}
                folder = Path(name, str(rank))
                folder.mkdir()
                for stem, text in files.items():
                    (folder / f"{stem}.dump").write_text(text)
            # Open MPI 5 crashes if it is given a command for each rank.
            enter = 'cd "$0/${OMPI_COMM_WORLD_RANK:-$PMI_RANK}" && exec "$@"'
            command = [*MPIEXEC, "3", "sh", "-c", enter, name, PVPYTHON.with_name("pvbatch")]
            command += ["--disable-registry", READER, PLUGIN, Path(name, "found")]
            done = subprocess.run(command, capture_output=True, text=True, timeout=120)
            self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
            found = json.loads(Path(name, "found").read_text())
        # In a periodic lattice, each point has three pairs.
        first, last, none = [[22, 21, 21], 192], [[42, 42, 41], 375], [[0, 0, 0], 0]
        self.assertEqual(found["whole"], [[0, 10, 20], first, last])
        self.assertEqual(found["malformed"], [[0, 10, 20], none, none])
        self.assertEqual(found["missing"], [[], none, none])
        self.assertEqual(found["growing"], [[0, 10], first, [[9, 9, 9], 81]])

    def test_a_client_of_a_server(self):
        port = str(free_port())
        command = [*MPIEXEC, "2", PVPYTHON.with_name("pvserver"), "--server-port", port]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
            try:
                self.assertTrue(any(b"Accepting" in line for line in server.stdout))
                self.check(run([PVPYTHON], CLIENT_PLUGIN, port)[0], 2)
            finally:
                server.terminate()


unittest.main()

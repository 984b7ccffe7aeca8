"""What the tests of installed trees share."""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["SPINDRIFT_BUILD_DIR"])
CMAKE = os.environ["SPINDRIFT_CMAKE"]
PVPYTHON = os.environ.get("PVPYTHON")
VTK_DIR = os.environ["SPINDRIFT_VTK_DIR"]
JOBS = str(os.cpu_count())
# Nothing but the tree under test may lead to Spindrift.
ENVIRONMENT = {
    name: value
    for name, value in os.environ.items()
    if name not in {"LD_LIBRARY_PATH", "PV_PLUGIN_PATH", "PYTHONPATH"}
}

# A square of 20 x 20 points has 2 x 19 x 20 nearest pairs.
VTK_EXAMPLE = "0 s: 760 pairs, density up to 100"


class TreeTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory(prefix="spindrift ")
        cls.addClassCleanup(folder.cleanup)
        cls.folder = Path(folder.name)

    @classmethod
    def call(cls, *command, check=True, **variables):
        done = subprocess.run(
            command,
            cwd=cls.folder,
            env={**ENVIRONMENT, **variables},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        assert done.returncode == 0 or not check, done.stdout
        return done.stdout

    @classmethod
    def build(cls, source, name, *options, **variables):
        build = cls.folder / name
        cls.call(CMAKE, "-G", "Ninja", "-S", source, "-B", build, *options)
        cls.call(CMAKE, "--build", build, "--parallel", JOBS, **variables)
        return build

    @classmethod
    def package(cls, build, generator, pattern):
        packages = cls.folder / generator
        cpack = Path(CMAKE).with_name("cpack")
        cls.call(cpack, "-G", generator, "-B", packages, "--config", build / "CPackConfig.cmake")
        [package] = packages.glob(pattern)
        return package

    @classmethod
    def unpack(cls, archive):
        """Under a name that the build never knew."""
        tree = cls.folder / "moved here"
        tree.mkdir()
        cls.call("tar", "xf", archive, "--strip-components=1", "-C", tree)
        return tree

    @staticmethod
    def main_job(tree):
        data = tree / "share/spindrift"
        script = data / "examples/python/numpy_arrays.py"
        return [PVPYTHON, "--disable-registry", script, data / "data/packing.vtk", "2.5"]

    def check_main_job(self, output):
        self.assertIn("2107 pairs", output)

    def check_python_package(self, tree):
        [packages] = tree.glob("lib/python3*/site-packages")
        script = tree / "share/spindrift/examples/python/plain_vtk.py"
        output = self.call(sys.executable, script, PYTHONPATH=str(packages))
        self.assertIn("density within the block: 1000", output)

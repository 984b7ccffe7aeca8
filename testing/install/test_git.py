"""The last commit, taken from a git URL. Each test compiles it anew, without CUDA."""

import os
import shutil
import unittest

from trees import PVPYTHON, SOURCE, VTK_DIR, VTK_EXAMPLE, TreeTest

URL = SOURCE.as_uri()
STRICT = "-DSPINDRIFT_WARNINGS_AS_ERRORS=" + os.environ["SPINDRIFT_WARNINGS_AS_ERRORS"]


@unittest.skipUnless((SOURCE / ".git").exists(), "this source tree is no git repository")
class Git(TreeTest):
    def test_the_package_of_a_clone_outlives_it(self):
        self.call("git", "clone", URL, "clone")
        host = "-DSPINDRIFT_USE_QT=OFF" if PVPYTHON else "-DSPINDRIFT_BUILD_PLUGIN=OFF"
        lean = ["-DSPINDRIFT_USE_CUDA=OFF", "-DSPINDRIFT_BUILD_TESTING=OFF"]
        # With the paths and flags of the presets, the user's ccache also serves the clone.
        options = [host, *lean, f"-DVTK_DIR={VTK_DIR}", STRICT]
        clone = self.folder / "clone"
        build = self.build(clone, "clone/build/cpu", *options, CCACHE_BASEDIR=str(clone))
        tree = self.unpack(self.package(build, "TGZ", "*.tar.gz"))
        shutil.rmtree(clone)
        self.check_python_package(tree)
        if PVPYTHON:
            plugin = str(tree / "lib/Spindrift")
            self.check_main_job(self.call(*self.main_job(tree), PV_PLUGIN_PATH=plugin))

    def test_fetch_content(self):
        commit = self.call("git", "-C", SOURCE, "rev-parse", "HEAD").strip()
        options = [f"-DURL={URL}", f"-DCOMMIT={commit}", f"-DVTK_DIR={VTK_DIR}"]
        # No ccache has these objects, and optimizing them would take most of the time.
        options.append("-DCMAKE_CXX_FLAGS_RELEASE=-O0")
        build = self.build(SOURCE / "testing/install/fetch", "fetch", *options)
        self.assertIn(VTK_EXAMPLE, self.call(build / "dam_break_density"))


unittest.main(verbosity=2)

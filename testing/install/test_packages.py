"""This build's packages, away from the checkout."""

import os
import shlex
import shutil
import sys
import unittest
from pathlib import Path

from trees import BUILD, CMAKE, PVPYTHON, SOURCE, VTK_DIR, VTK_EXAMPLE, TreeTest

CUDA_COMPILER = os.environ["SPINDRIFT_CUDA_COMPILER"]


class Archive(TreeTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.tree = cls.unpack(cls.package(BUILD, "TGZ", "*.tar.gz"))

    def example(self, name, *options):
        source = self.tree / "share/spindrift/examples" / name
        return self.build(source, name, f"-DCMAKE_PREFIX_PATH={self.tree}", *options)

    def test_nothing_leads_back_to_the_checkout(self):
        libraries = list(self.tree.rglob("*.so"))
        self.assertGreaterEqual(len(libraries), 2)
        texts = [self.call("ldd", library) for library in libraries]
        texts += [self.call("readelf", "--dynamic", library) for library in libraries]
        texts += [file.read_text() for file in self.tree.rglob("*.cmake")]
        for text in texts:
            self.assertNotIn("not found", text)
            # scripts/test-with keeps VTK itself in the checkout.
            own = text.replace(f"{SOURCE}/build/roots/", "").replace(str(self.tree), "")
            self.assertNotRegex(own, f"(?<![\\w}}])({SOURCE}|{BUILD})/")

    @unittest.skipUnless(PVPYTHON, "this build has no plugin")
    def test_the_main_job(self):
        plugin = str(self.tree / "lib/Spindrift")
        self.check_main_job(self.call(*self.main_job(self.tree), PV_PLUGIN_PATH=plugin))

    @unittest.skipUnless(PVPYTHON, "this build has no plugin")
    def test_a_sample_opens(self):
        script = self.folder / "open.py"
        script.write_text(
            "import sys\nfrom paraview.simple import *\n"
            "print(OpenDataFile(sys.argv[1]).PointArrays.Available)\n"
        )
        sample = self.tree / "share/spindrift/data/samples/Part_0006.bi4"
        plugin = str(self.tree / "lib/Spindrift")
        self.assertIn("'Rhop'", self.call(PVPYTHON, script, sample, PV_PLUGIN_PATH=plugin))

    @unittest.skipUnless(os.environ["SPINDRIFT_PYTHON_PATH"], "this build has no Python package")
    def test_the_python_package(self):
        self.check_python_package(self.tree)

    def test_the_vtk_example(self):
        self.assertIn(VTK_EXAMPLE, self.call(self.example("vtk") / "dam_break_density"))

    def test_the_programs_of_earlier_releases(self):
        for source in sorted(SOURCE.glob("testing/released/version*")):
            build = self.build(source, source.name, f"-DCMAKE_PREFIX_PATH={self.tree}")
            for program in source.glob("*.cpp"):
                self.assertRegex(self.call(build / program.stem), "(?m)^0 do not hold")

    @unittest.skipUnless(CUDA_COMPILER, "this build has no CUDA")
    def test_the_cuda_example_builds_without_vtk(self):
        build = self.example("cuda", f"-DCMAKE_CUDA_COMPILER={CUDA_COMPILER}")
        self.assertNotIn("VTK_DIR", (build / "CMakeCache.txt").read_text())
        self.assertNotIn("vtk", self.call("ldd", build / "lattice_neighbors"))
        output = self.call(build / "lattice_neighbors", check=False)
        if "needs a GPU" in output:
            self.skipTest(f"it is built, and says: {output}")
        self.assertIn("122 neighbors each, density 1", output)

    def test_an_outside_analysis(self):
        compiler = f"-DCMAKE_CUDA_COMPILER={CUDA_COMPILER or 'NOTFOUND'}"
        on_cpu, on_gpu = self.call(
            self.example("analysis", compiler) / "neighbor_mean"
        ).splitlines()
        # 48^3 points are inside the lattice, and 2 x 49 x 50^2 ordered pairs lie along x.
        result = ": mean 1 at point 1, 110592 points with 6 neighbors, roughness 245000"
        self.assertIn(result, on_cpu)
        self.assertRegex(on_gpu, f"{result}|no GPU is usable")

    def test_a_broken_contract_stops_the_build_and_names_the_rule(self):
        source = self.folder / "broken source"
        shutil.copytree(self.tree / "share/spindrift/examples/analysis", source)
        header = source / "neighbor_mean.h"
        header.write_text(header.read_text().replace("PointId query) const\n", "PointId query)\n"))
        options = [f"-DCMAKE_PREFIX_PATH={self.tree}", "-DCMAKE_CUDA_COMPILER=NOTFOUND"]
        with self.assertRaisesRegex(AssertionError, r"failed: An operation needs: void finish"):
            self.build(source, "broken", *options)

    def test_released_headers_need_only_their_released_include_folders(self):
        folders = [f"-I{self.tree}/include/spindrift{folder}" for folder in ["", "/engine"]]
        program = SOURCE / "testing/released/version1/engine_names.cpp"
        self.call("c++", "-std=c++17", "-fsyntax-only", *folders, program)

    def test_a_missing_component_is_named(self):
        (self.folder / "CMakeLists.txt").write_text(
            "project(User NONE)\nfind_package(Spindrift REQUIRED COMPONENTS Spray)\n"
        )
        output = self.call(CMAKE, "-B", "user", f"-DCMAKE_PREFIX_PATH={self.tree}", check=False)
        self.assertIn("Spindrift::Spray is missing", output)


@unittest.skipUnless(
    PVPYTHON and VTK_DIR.startswith("/usr/lib/") and shutil.which("dpkg"),
    "this is no build against Debian's ParaView",
)
@unittest.skipUnless(os.geteuid() == 0, "installing a .deb, even in private, needs root")
class Deb(TreeTest):
    def test_paraview_and_python_find_it_by_themselves(self):
        deb = self.package(BUILD, "DEB", "*.deb")
        # dpkg writes to layers that only this shell sees.
        script = ["mkdir layers", "mount -t tmpfs tmpfs layers"]
        for index, folder in enumerate(["/usr", "/var"]):
            upper, work = f"layers/upper{index}", f"layers/work{index}"
            layers = f"lowerdir={folder},upperdir={upper},workdir={work}"
            script += [f"mkdir {upper} {work}", f"mount -t overlay overlay -o {layers} {folder}"]
        python_job = [sys.executable, "/usr/share/spindrift/examples/python/plain_vtk.py"]
        for command in [["dpkg", "--install", deb], self.main_job(Path("/usr")), python_job]:
            script.append(shlex.join(map(str, command)))
        output = self.call("unshare", "--mount", "sh", "-ec", "\n".join(script))
        self.check_main_job(output)
        self.assertIn("density within the block: 1000", output)


unittest.main(verbosity=2)

"""The portable plugin gives the native plugin's bytes, and refuses what it cannot do.

It runs in plain Python, since one ParaView cannot load both plugins.
"""

import json
import os
import re
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

PVPYTHON = Path(os.environ["PVPYTHON"])
MPIEXEC = shlex.split(os.environ["SPINDRIFT_MPIEXEC"])
NATIVE = os.environ["SPINDRIFT_PLUGIN"]
PORTABLE = Path(os.environ["SPINDRIFT_PORTABLE_PLUGIN"])
DIGEST = Path(__file__).with_name("digest_outputs.py")
PROXIES = {path.stem for path in (Path(__file__).parents[2] / "xml").glob("*.xml")}

LIVING_STEPS = """
from vtkmodules.vtkCommonCore import vtkWeakReference
run = pv.DamBreak(EndTime=0.2, FrameInterval=0.01)
gauges = pv.WaterGauges(Input=run, HeightGauges=[0.05, 0, 0])
source, steps, most = run.GetClientSideObject(), [], 0

def note(*_):
    global most
    steps.append(vtkWeakReference())
    steps[-1].Set(source.GetOutput().GetPoints().GetData())
    most = max(most, sum(step.Get() is not None for step in steps))

source.AddObserver("EndEvent", note)
gauges.UpdatePipeline()
print("steps", len(steps), "most", most)
"""

LIVING_FILTERS = """
from vtkmodules.vtkCommonCore import vtkWeakReference

def watch(proxy):
    weak = vtkWeakReference()
    weak.Set(proxy.GetClientSideObject())
    return weak

first, second = pv.Sphere(), pv.Sphere(Radius=2)
density = pv.SPHDensity(Input=first)
clusters = pv.ParticleClusters(Input=density)
unapplied = pv.FreeSurface(Input=density)
clusters.UpdatePipeline()
unapplied.UpdatePipelineInformation()
names = ["unapplied", "first", "clusters", "density", "second"]
watched = {name: watch(globals()[name]) for name in names}
density.Input = second
for name in names:
    pv.SetActiveSource(None)
    pv.Delete(globals().pop(name))
    print("alive:", *(name for name in names if watched[name].Get() is not None))
"""

WRAPPER_IN_A_CYCLE = """
import gc
from vtkmodules.vtkFiltersCore import vtkElevationFilter

sphere = pv.Sphere()
density = pv.SPHDensity(Input=sphere)
below = vtkElevationFilter()
below.SetInputConnection(density.GetClientSideObject().GetOutputPort())
cycle = [density.GetClientSideObject()]
cycle.append(cycle)
density.UpdatePipeline()
pv.SetActiveSource(None)
pv.Delete(density)
del density, cycle
gc.collect()
del below
print("survived")
"""


class Portable(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def run_with(self, program, *arguments):
        command = [*program, "--disable-registry", *arguments]
        environment = {**os.environ, "PYTHONPATH": str(PORTABLE.with_name("mend"))}
        done = subprocess.run(command, capture_output=True, text=True, timeout=300, env=environment)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout + done.stderr

    def run_script(self, program, text):
        script = self.folder / "script.py"
        start = (
            f"from paraview import simple as pv\npv.LoadPlugin({str(PORTABLE)!r}, ns=vars(pv))\n"
        )
        script.write_text(start + text)
        return self.run_with(program, script)

    def digests(self, plugin, *state):
        folder = Path(tempfile.mkdtemp(dir=self.folder))
        log = self.run_with([PVPYTHON], DIGEST, plugin, folder, *state)
        self.assertNotRegex(log, "ERR|Error")
        return json.loads((folder / "digests.json").read_text()), folder / "state.pvsm"

    def test_arrays_are_the_same_and_states_go_both_ways(self):
        native, native_state = self.digests(NATIVE)
        portable, portable_state = self.digests(PORTABLE)
        self.assertEqual({p for p in PROXIES if not any(p in name for name in native)}, set())
        self.assertEqual(portable, native)
        self.assertEqual(self.digests(PORTABLE, native_state)[0], native)
        self.assertEqual(self.digests(NATIVE, portable_state)[0], native)

    def test_a_filter_over_time_lets_go_of_earlier_steps(self):
        log = self.run_script([PVPYTHON], LIVING_STEPS)
        steps, most = map(int, re.search(r"steps (\d+) most (\d+)", log).groups())
        self.assertGreaterEqual(steps, 21)
        self.assertLessEqual(most, 2)

    def test_deleted_filters_and_former_inputs_are_freed(self):
        log = self.run_script([PVPYTHON], LIVING_FILTERS)
        self.assertEqual(
            re.findall("alive: ?(.*)", log),
            [
                "first clusters density second",
                "clusters density second",
                "density second",
                "second",
                "",
            ],
        )

    def test_the_collector_may_free_a_filters_wrapper(self):
        self.assertIn("survived", self.run_script([PVPYTHON], WRAPPER_IN_A_CYCLE))

    @unittest.skipUnless(MPIEXEC, "This ParaView has no MPI.")
    def test_several_ranks_are_refused(self):
        log = self.run_script(
            [*MPIEXEC, "2", PVPYTHON.with_name("pvbatch")],
            "density = pv.SPHDensity(Input=pv.Sphere())\ndensity.UpdatePipeline()\n"
            "print('points', density.GetDataInformation().GetNumberOfPoints())\n"
            "density.UpdatePropertyInformation()\n"
            "print('failed', density.GetPropertyValue('FailedUpdates'))",
        )
        self.assertIn("failed 1", log)
        self.assertEqual(log.count("Use Spindrift's native plugin"), 1)
        self.assertIn("points 0", log)


unittest.main()

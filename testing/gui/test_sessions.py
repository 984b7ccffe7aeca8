"""Plays the sessions beside this file in ParaView's GUI, and reads what they saved."""

import os
import shlex
import socket
import subprocess
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

HERE = Path(__file__).resolve().parent
PVPYTHON = Path(os.environ["PVPYTHON"])
MPIEXEC = shlex.split(os.environ["SPINDRIFT_MPIEXEC"])
ENVIRONMENT = {**os.environ, "PV_PLUGIN_PATH": str(Path(os.environ["SPINDRIFT_PLUGIN"]).parent)}
DISPLAYS = {"GeometryRepresentation", "StructuredGridRepresentation", "XYChartRepresentation"}


class State:
    def __init__(self, file):
        self.proxies = ElementTree.parse(file).findall("ServerManagerState/Proxy")

    def proxy(self, kind):
        [found] = [proxy for proxy in self.proxies if proxy.get("type") == kind]
        return found

    def display(self, kind, port=0):
        source = f"Proxy[@value='{self.proxy(kind).get('id')}'][@output_port='{port}']"
        [found] = [
            proxy
            for proxy in self.proxies
            if proxy.get("type") in DISPLAYS
            and proxy.find(f"Property[@name='Input']/{source}") is not None
        ]
        return found


def values(proxy, name):
    return [element.get("value") for element in proxy.findall(f"Property[@name='{name}']/Element")]


def number(proxy, name):
    return float(values(proxy, name)[0])


class Sessions(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def call(self, program, *arguments):
        done = subprocess.run(
            [PVPYTHON.with_name(program), "--disable-registry", *arguments],
            env={**ENVIRONMENT, "HOME": self.folder, "XDG_RUNTIME_DIR": self.folder},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=200,
        )
        self.assertEqual(done.returncode, 0, done.stdout)
        self.assertNotRegex(done.stdout, r"ERR\||WARN\||ERROR|critical")
        return done.stdout

    def traced_state(self):
        trace = self.folder / "trace.py"
        with trace.open("a") as script:
            script.write(f"\nSaveState({str(self.folder / 'traced.pvsm')!r})\n")
        self.call("pvpython", trace)
        return State(self.folder / "traced.pvsm")

    def play(self, name, *arguments):
        script = self.folder / name
        names, events = (HERE / "names.dtd").read_text(), (HERE / name).read_text()
        script.write_text(f"<!DOCTYPE pqevents [\n{names}]>\n{events}")
        self.call(
            "paraview",
            *arguments,
            f"--test-directory={self.folder}",
            f"--data-directory={HERE.parents[1] / 'data'}",
            f"--test-script={script}",
            "--exit",
        )

    def check_dam_break(self, state):
        self.assertEqual(number(state.proxy("SPHDensity"), "SupportRadius"), 0.16)
        self.assertAlmostEqual(number(state.proxy("TimeKeeper"), "Time"), 0.2)
        particles = state.display("SPHDensity")
        self.assertEqual(values(particles, "Visibility"), ["1"])
        self.assertEqual(values(particles, "ColorArrayName")[-1], "SPHDensity")
        self.assertAlmostEqual(number(particles, "GaussianRadius"), 0.75 * 0.05)
        self.assertEqual(values(state.display("DamBreak", 1), "BackfaceRepresentation"), ["401"])
        self.assertEqual(state.display("DamBreak", 2).get("type"), "XYChartRepresentation")
        self.assertAlmostEqual(number(state.proxy("XYChartView"), "BottomAxisRangeMaximum"), 0.2)

    def test_a_dam_break_its_state_and_its_trace(self):
        self.play("dam_break.xml")
        self.check_dam_break(State(self.folder / "saved.pvsm"))
        self.play("reload.xml")
        self.check_dam_break(State(self.folder / "reloaded.pvsm"))

        trace = self.folder / "trace.py"
        self.assertNotRegex(trace.read_text(), "DryRun|Forecast|RunReport")
        self.check_dam_break(self.traced_state())

    def test_a_box_is_filled_with_water_and_its_trace_does_the_same(self):
        self.play("pond.xml")
        for state in [State(self.folder / "saved.pvsm"), self.traced_state()]:
            self.assertEqual(values(state.proxy("WaterSimulation"), "WaterLevels"), ["0", "0", "0"])
            self.assertAlmostEqual(number(state.proxy("TimeKeeper"), "Time"), 0.2)
            self.assertAlmostEqual(number(state.display("WaterSimulation"), "GaussianRadius"), 0.06)
            self.assertLess(number(state.display("WaterSimulation", 1), "Opacity"), 1)

    def check_contacts(self):
        spheres = State(self.folder / "saved.pvsm").display("NeighborPairs")
        self.assertEqual(values(spheres, "ColorArrayName")[-1], "NeighborCount")
        self.assertEqual(values(spheres, "SetScaleArray")[-1], "radius")
        for name, value in {"ScaleByArray": 1, "UseScaleFunction": 0, "GaussianRadius": 1}.items():
            self.assertEqual(number(spheres, name), value, name)

    def test_contacts(self):
        self.play("contacts.xml")
        self.check_contacts()

    def test_described_values_are_shown_and_used(self):
        self.play("described.xml")
        self.check_contacts()

    @unittest.skipUnless(MPIEXEC, "this ParaView has no MPI")
    def test_contacts_on_a_server(self):
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
        command = [*MPIEXEC, "2", PVPYTHON.with_name("pvserver"), f"--server-port={port}"]
        with subprocess.Popen(command, env=ENVIRONMENT, stdout=subprocess.PIPE) as server:
            try:
                self.assertTrue(any(b"Accepting" in line for line in server.stdout))
                self.play("contacts.xml", f"--url=cs://localhost:{port}")
            finally:
                server.terminate()
        self.check_contacts()

    def test_files_open_as_spheres_of_their_size(self):
        self.play("open.xml")
        state = State(self.folder / "saved.pvsm")
        run, grains, crystal = [
            p for p in state.proxies if p.get("type") == "GeometryRepresentation"
        ]
        for display in [run, grains, crystal]:
            self.assertEqual(values(display, "Representation"), ["Point Gaussian"])
        self.assertAlmostEqual(number(run, "GaussianRadius"), 0.6 * 0.06, 2)
        self.assertEqual(values(grains, "SetScaleArray")[-1], "radius")
        self.assertEqual((number(grains, "ScaleByArray"), number(grains, "GaussianRadius")), (1, 1))
        # Copper atoms are 2.56 apart.
        self.assertAlmostEqual(number(crystal, "GaussianRadius"), 2.56 / 2, delta=0.2)

    def test_the_first_pictures_of_a_slice_and_a_mesh(self):
        self.play("slice.xml")
        state = State(self.folder / "saved.pvsm")
        [plane] = [p for p in state.proxies if p.get("type") == "SpindriftSlice"]
        self.assertEqual(values(plane, "FollowParticles"), ["1"])
        self.assertEqual(values(state.display("SPHResample"), "ColorArrayName")[-1], "Pressure")
        self.assertLess(number(state.display("FluidSurface"), "Opacity"), 1)
        self.assertEqual(values(state.display("DamBreak", 1), "ColorArrayName")[-1], "Obstacle")
        self.assertEqual(values(state.proxy("SPHDensity"), "Periodic"), ["0", "1", "0"])
        traced = self.traced_state()
        self.assertEqual(values(traced.display("SPHResample"), "ColorArrayName")[-1], "Pressure")
        self.assertEqual(values(traced.display("DamBreak", 1), "ColorArrayName")[-1], "Obstacle")

    def test_types_are_typed_and_g_is_drawn_over_r(self):
        self.play("distribution.xml")
        state = State(self.folder / "saved.pvsm")
        self.assertEqual(
            values(state.proxy("RadialDistribution"), "QueryTypes"), ["700", "701", "900"]
        )
        self.assertEqual(values(state.proxy("RadialDistribution"), "SourceTypes"), [])
        curve = state.display("RadialDistribution")
        self.assertEqual(
            values(curve, "XArrayName") + values(curve, "UseIndexForXAxis"), ["r", "0"]
        )
        series = values(curve, "SeriesVisibility")
        self.assertEqual(
            [name for name, shown in zip(series[::2], series[1::2]) if shown == "1"], ["g"]
        )

    def test_gauges_are_pasted_and_their_charts_have_units_and_distinct_colors(self):
        self.play("water.xml")
        state = State(self.folder / "saved.pvsm")
        gauges = [float(value) for value in values(state.proxy("WaterGauges"), "HeightGauges")]
        self.assertEqual(gauges, [0.5, 0, 0, 1, 0, 0, 0.3, 0.01, 0])
        self.assertEqual(
            [values(p, "LeftAxisTitle") for p in state.proxies if p.get("type") == "XYChartView"],
            [["Water height (m)"], ["Water level (m)"]],
        )
        for curves, names in [
            (state.display("DamBreak", 2), ["H1", "H2", "H3", "H4"]),
            (state.display("WaterGauges"), ["Level1", "Level2 (sea wall)", "Level3"]),
        ]:
            series, colors = values(curves, "SeriesVisibility"), values(curves, "SeriesColor")
            shown = [name for name, flag in zip(series[::2], series[1::2]) if flag == "1"]
            self.assertEqual(sorted(shown), names)
            tints = {tuple(colors[colors.index(name) + 1 :][:3]) for name in names}
            self.assertEqual(len(tints), len(names))

    def test_a_projection_faces_the_camera_on_a_log_scale(self):
        self.play("projection.xml")
        state = State(self.folder / "saved.pvsm")
        self.assertEqual(values(state.proxy("SPHProjection"), "Resolution"), ["80", "60"])
        self.assertEqual(values(state.proxy("RenderView"), "CameraViewUp"), ["0", "0", "1"])
        for proxies in [state.proxies, self.traced_state().proxies]:
            tables = [proxy for proxy in proxies if proxy.get("type") == "PVLookupTable"]
            self.assertIn(["1"], [values(table, "UseLogScale") for table in tables])

    @unittest.skipIf("SPINDRIFT_NO_HELP" in os.environ, "ParaView 5 builds no help under Qt 6")
    def test_help(self):
        self.play("help.xml")


unittest.main(verbosity=2)

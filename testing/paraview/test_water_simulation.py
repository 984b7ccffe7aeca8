"""Water Simulation behind ParaView's own sources and readers."""

import tempfile
import unittest
from pathlib import Path

import numpy as np
from harness import errors_of, main, output, pv, warnings_of
from vtkmodules.numpy_interface import dataset_adapter

WEIGHT = 9810


def line(*corners):
    """In the x-y plane."""
    return pv.PolyLineSource(Points=[value for x, y in corners for value in (x, y, 0)])


def trough():
    return line((0, 0.5), (0, 0), (1, 0), (1, 0.5))


def outputs_at(proxy, time):
    proxy.UpdatePipeline(time)
    algorithm = proxy.GetClientSideObject()
    return [dataset_adapter.WrapDataObject(algorithm.GetOutputDataObject(i)) for i in range(3)]


def first_of(messages_of, proxy):
    messages = messages_of(proxy)
    proxy.UpdatePipeline()
    return messages[0]


class WaterSimulation(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def tearDown(self):
        for proxy in reversed(pv.GetSources().values()):
            pv.Delete(proxy)

    def table(self, text):
        path = self.folder / f"motion{len(pv.GetSources())}.csv"
        path.write_bytes(text.encode())
        return pv.CSVReader(FileName=[str(path)])

    def sluice(self, motion="Time,Y\n0,0\n0.2,0.3\n", **values):
        return pv.WaterSimulation(
            Input=trough(),
            MovingWalls=line((0.4, 0), (0.4, 0.4)),
            Motion=self.table(motion),
            WaterLevels=[0.2, 0.3, 0],
            **{"Spacing": 0.025, "FrameInterval": 0.1, "EndTime": 0.4, **values},
        )

    def test_the_times_come_before_any_run_and_follow_the_geometry(self):
        box = pv.Box()
        water = pv.WaterSimulation(Input=box, WaterLevels=[0, 0, 0])
        water.UpdatePipelineInformation()
        self.assertEqual(len(water.TimestepValues), 301)
        self.assertLess(abs(water.ParticleCount - 8000), 2000)
        first = water.TimestepValues[1]
        box.XLength = box.YLength = box.ZLength = 100
        water.UpdatePipelineInformation()
        self.assertAlmostEqual(water.TimestepValues[1], 10 * first)

    def test_an_stl_file_holds_water_and_carries_its_weight(self):
        path = str(self.folder / "tank.stl")
        pv.SaveData(path, pv.Triangulate(pv.Box(XLength=0.4, YLength=0.3, ZLength=1)))
        water = pv.WaterSimulation(
            Input=pv.OpenDataFile(path), WaterLevels=[0, 0, 0], Spacing=0.025, FrameInterval=0.001
        )
        fluid, solids, table = outputs_at(water, 0.001)
        self.assertAlmostEqual(float(fluid.PointData["Mass"].sum()), 60, 2)
        np.testing.assert_allclose(table.RowData["Force1"][-1], [0, 0, -0.06 * WEIGHT], atol=10)
        self.assertAlmostEqual(float(solids.CellData["Pressure"].max()) / WEIGHT, 0.5, delta=0.01)
        density = output(pv.SPHDensity(Input=water)).PointData["SPHDensity"]
        self.assertAlmostEqual(float(density.max()), 1000, delta=30)

    def test_a_gate_follows_its_table_however_that_was_saved(self):
        plain = outputs_at(self.sluice(), 0.3)
        self.assertGreater(plain[0].Points[:, 0].max(), 0.6)
        self.assertAlmostEqual(plain[1].Points[:, 1].max(), 0.7, 5)
        self.assertAlmostEqual(plain[2].RowData["Force2"][0][0], WEIGHT * 0.045, delta=9)
        saved = outputs_at(self.sluice("\ufefftime, y\r\n0, 0\r\n0.2, 0.3\r\n"), 0.3)
        np.testing.assert_array_equal(saved[0].Points, plain[0].Points)

    def test_each_block_or_part_is_a_solid(self):
        parts = [trough(), line((0.4, 0), (0.4, 0.4))]
        values = {"WaterLevels": [0.2, 0.3, 0], "Spacing": 0.025}
        for walls, split, count in [
            (parts, 0, 2),
            (pv.GroupDatasets(Input=parts), 0, 2),
            (pv.AppendDatasets(Input=parts), 0, 1),
            (pv.AppendDatasets(Input=parts), 1, 2),
        ]:
            water = pv.WaterSimulation(Input=walls, SplitWalls=split, **values)
            self.assertEqual(output(water, 1).CellData["Solid"].max(), count)

    def test_an_image_is_a_terrain_as_its_warp_is(self):
        image = pv.Wavelet(WholeExtent=[-10, 10, -10, 10, 0, 0])
        heights = pv.Calculator(image, Function="(coordsX^2 + coordsY^2) / 20")
        counts = []
        for walls in [heights, pv.WarpByScalar(heights, Scalars=["POINTS", "Result"])]:
            water = pv.WaterSimulation(Input=walls, WaterLevels=[0, 0, 3], Spacing=0.5)
            water.UpdatePipelineInformation()
            counts.append(water.ParticleCount)
        self.assertEqual(counts[0], counts[1])
        self.assertAlmostEqual(counts[0] * 0.5**3 / (np.pi * 90), 1, delta=0.1)

    def test_a_run_is_resumed_from_its_file(self):
        path = str(self.folder / "sluice é.run")
        wanted = outputs_at(self.sluice(EndTime=0.6), 0.6)
        self.sluice(RunFile=path).UpdatePipeline(0.4)
        found = outputs_at(self.sluice(RunFile=path, EndTime=0.6), 0.6)
        np.testing.assert_array_equal(found[0].Points, wanted[0].Points)
        np.testing.assert_array_equal(found[2].RowData["Force2"], wanted[2].RowData["Force2"])
        before = Path(path).read_bytes()
        self.assertIn(
            "other geometry", first_of(errors_of, self.sluice(RunFile=path, Roughness=0.1))
        )
        self.assertEqual(Path(path).read_bytes(), before)

    def test_a_state_file_keeps_the_case(self):
        wanted = outputs_at(self.sluice(registrationName="Sluice"), 0.2)[0].Points.copy()
        pv.SaveState(str(self.folder / "sluice.pvsm"))
        self.tearDown()
        pv.LoadState(str(self.folder / "sluice.pvsm"))
        np.testing.assert_array_equal(outputs_at(pv.FindSource("Sluice"), 0.2)[0].Points, wanted)

    def test_bad_cases_are_refused_by_name_and_can_be_mended(self):
        for words, water in [
            ('It has "t"', self.sluice("t,Y\n0,0\n1,1\n")),
            ('column "Y"', self.sluice("Time,Y\n0,up\n1,down\n")),
            ("cannot be saved", self.sluice(RunFile=str(self.folder / "no" / "such.run"))),
            ("Extract Surface", pv.WaterSimulation(Input=pv.Wavelet(), WaterLevels=[0, 0, 0])),
            ("only points", pv.WaterSimulation(Input=pv.PointSource(), WaterLevels=[0, 0, 0])),
        ]:
            self.assertIn(words, first_of(errors_of, water))
        water = pv.WaterSimulation(Input=trough(), WaterLevels=[0.5, 0.6, 0])
        self.assertIn("runs out at", first_of(errors_of, water))
        self.assertEqual(output(water).GetNumberOfPoints(), 0)
        water.WaterLevels = [0.5, 0.2, 0]
        self.assertGreater(output(water).GetNumberOfPoints(), 2000)

    def test_a_column_that_is_left_out_is_named(self):
        self.assertIn('"X (m)"', first_of(warnings_of, self.sluice("Time,Y,X (m)\n0,0,0\n1,1,1\n")))

    def test_floats_far_from_the_origin_are_doubted(self):
        box = pv.Box(Center=[5e5, 5.4e6, 300], YLength=2)
        water = pv.WaterSimulation(Input=box, WaterLevels=[5e5, 5.4e6, 300], Spacing=0.1)
        self.assertIn("float coordinates", first_of(warnings_of, water))

    def test_a_dry_run_gives_the_forecast(self):
        water = self.sluice()
        water.SetPropertyWithName("DryRun", 1)
        water.UpdatePipeline()
        water.UpdatePropertyInformation()
        self.assertIn("0.12 m² of water in 192 particles", water.GetPropertyValue("ForecastText"))


main()

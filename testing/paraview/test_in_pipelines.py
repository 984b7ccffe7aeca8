"""Right values where the filters meet ParaView's own readers, filters, views and states."""

import os
import sys
import tempfile
import unittest
from pathlib import Path

import numpy as np
from harness import PORTABLE, assign, main, needs_display, output, pv
from paraview import smstate

sys.path.append(os.fspath(Path(__file__).parents[1] / "pipelines"))
from datasets import messages, polydata, series_of, source_of


def lattice(*counts):
    return np.indices(counts, dtype=float).reshape(3, -1).T


def turned(source, *angles):
    transform = pv.Transform(Input=source)
    transform.Transform.Rotate = angles
    transform.UpdatePipeline()
    return transform


def cleaned(blocks):
    return pv.CleantoGrid(Input=pv.MergeBlocks(Input=blocks, MergePoints=0), Tolerance=1e-6)


def water():
    source = pv.DamBreak(Case="Lobovsky 2D", Spacing=0.015, EndTime=0.1, FrameInterval=0.02)
    source.UpdatePipeline(0)
    return source


class InPipelines(unittest.TestCase):
    def setUp(self):
        pv.ResetSession()
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def test_a_probe_over_time_passes_an_empty_step(self):
        for empty, is_legacy in [(0, True), (0, False), (2, True), (3, False)]:
            clouds = [lattice(6, 6, 6)[: 0 if step == empty else None] for step in range(4)]
            steps = [polydata(x, Velocity=0 * x + [1, 2, 3], p=0 * x[:, 0] + 7) for x in clouds]
            series = series_of(steps, self.folder / f"{empty}{is_legacy}", is_legacy)
            probe = pv.SPHResample(Input=series, Target="Fixed Radius Point Source")
            probe.Target.Center = [2, 2, 2]
            plot = pv.PlotDataOverTime(Input=probe, OnlyReportSelectionStatistics=0)
            rows = next(iter(output(plot))).RowData
            is_wet = np.arange(4) != empty
            np.testing.assert_array_equal(rows["SPHWeight"] > 0, is_wet)
            np.testing.assert_allclose(rows["p"][is_wet], 7)
            np.testing.assert_allclose(rows["Velocity"][is_wet], [[1, 2, 3]] * 3)

    def test_a_probe_over_time_passes_a_step_in_which_one_block_is_empty(self):
        points = lattice(6, 6, 6)
        rich = source_of(polydata(points, a=0 * points + 5, p=0 * points[:, 0] + 7, z=points))
        for empty, a in [(0, [5, np.nan, np.nan, np.nan]), (2, None)]:
            clouds = [points[: 0 if step == empty else None] + 10 for step in range(4)]
            steps = [polydata(x, p=0 * x[:, 0] + 7) for x in clouds]
            both = pv.GroupDatasets(Input=[series_of(steps, self.folder / f"{empty}", False), rich])
            probe = pv.SPHResample(Input=both, Target="Fixed Radius Point Source")
            probe.Target.Center = [2, 2, 2]
            plot = pv.PlotDataOverTime(Input=probe, OnlyReportSelectionStatistics=0)
            rows = next(iter(output(plot))).RowData
            np.testing.assert_allclose(rows["p"], 7)
            np.testing.assert_allclose(rows["SPHWeight"], 1, atol=0.1)
            if a:
                np.testing.assert_allclose(np.array(rows["a"])[:, 0], a)

    def test_integrals_see_only_the_water(self):
        points = lattice(30, 20, 12) + 0.5
        block = source_of(polydata(points, u=0 * points[:, 0] + 2))
        line, plane, volume = (
            pv.SPHResample(Input=block, Target=target, MinimumWeight=0.6)
            for target in ["Line", "Plane", "Bounded Volume"]
        )
        assign(line.Target, Point1=[15, 10, -20], Point2=[15, 10, 40], Resolution=3000)
        assign(plane.Target, Origin=[15, 10, 6], Normal=[1, 0, 0], BoundingBox=[-10, 40] * 3)
        assign(volume.Target, Origin=[-3] * 3, Scale=[36] * 3, Resolution=[160] * 3)
        for target, wet in [(line, 12), (plane, 20 * 12), (volume, 30 * 20 * 12)]:
            total = output(pv.IntegrateVariables(Input=target)).PointData["u"][0]
            self.assertAlmostEqual(total / (2 * wet), 1, delta=0.06, msg=target.Target)

    def test_the_default_slice_lies_in_a_tilted_plane(self):
        flat = water()
        areas = []
        for particles in [flat, turned(flat, 30, 0, 0), turned(flat, 20, 40, 60)]:
            field = pv.SPHResample(Input=particles, MinimumWeight=0.6)
            areas.append(output(pv.IntegrateVariables(Input=field)).CellData["Area"][0])
        np.testing.assert_allclose(areas, 0.6 * 0.3, rtol=0.08)

    def test_the_remedy_for_points_that_count_twice_works(self):
        halves = [pv.Wavelet(WholeExtent=[x, x + 4, 0, 7, 0, 7]) for x in (0, 4)]
        both = pv.GroupDatasets(Input=[pv.Tetrahedralize(Input=half) for half in halves])
        with messages() as said:
            output(pv.SPHDensity(Input=both, SupportRadius=2.3))
        self.assertIn("Merge Blocks with Merge Points off, and Clean to Grid", said[0])
        with messages() as said:
            merged = cleaned(both)
            found = output(pv.SPHDensity(Input=merged, SupportRadius=2.3)).PointData["SPHDensity"]
        whole = pv.SPHDensity(Input=pv.Wavelet(WholeExtent=[0, 8, 0, 7, 0, 7]), SupportRadius=2.3)
        self.assertEqual(said, [])
        right = output(whole).PointData["SPHDensity"]
        np.testing.assert_allclose(np.sort(found), np.sort(right), rtol=2e-5)

    def test_that_remedy_keeps_particles_whose_ids_repeat(self):
        run = water()
        both = pv.GroupDatasets(Input=[run, pv.Reflect(Input=run, Plane="X Min", CopyInput=0)])
        self.assertEqual(output(cleaned(both)).GetNumberOfPoints(), 2 * 800 - 20)

    def test_a_loop_over_time_ends_although_a_step_fails(self):
        clouds = [lattice(6, 6, 6)[:size] for size in [216, 216, 20, 216]]
        series = series_of([polydata(x) for x in clouds], self.folder / "few", False)
        loops = [
            lambda data: pv.PlotDataOverTime(Input=data).UpdatePipeline(),
            lambda data: pv.PlotDataOverTime(
                Input=data, OnlyReportSelectionStatistics=0
            ).UpdatePipeline(),
            lambda data: pv.TemporalStatistics(Input=data).UpdatePipeline(),
            lambda data: pv.SaveData(
                str(self.folder / "all.vtp"), data, Writetimestepsasfileseries=1
            ),
        ]
        for loop in loops:
            density = pv.SPHDensity(Input=series, TargetNeighbors=30)
            with messages() as said:
                loop(density)
            self.assertEqual(sum("TargetNeighbors" in text for text in said), 1)
            density.UpdatePropertyInformation()
            self.assertEqual(density.GetPropertyValue("FailedUpdates"), 1)

    def test_water_that_has_moved_is_known_to_be_scaled(self):
        run = pv.DamBreak(Case="Lobovsky 2D", Spacing=0.02, EndTime=1.5)
        for scale in [0.1, 0.7, 1.5, 2, 10, 1000]:
            scaled = pv.Transform(Input=run)
            scaled.Transform.Scale = [scale] * 3
            clusters = pv.ParticleClusters(Input=scaled)
            with messages() as said:
                clusters.UpdatePipeline(1.5)
            self.assertIn("Radius is estimated", said[0])
            self.assertGreater(clusters.PointData["ClusterSize"].GetRange()[1], 400)

    def test_cuts_and_overlays_of_a_run_are_warned_of(self):
        flat, tank = water(), pv.DamBreak(Case="Kleefsman 3D", Spacing=0.1)
        depths = pv.Calculator(Input=tank, Function="coordsZ", ResultArrayName="z")
        layer = pv.Threshold(Input=depths, Scalars=["POINTS", "z"], UpperThreshold=0.1)
        across = pv.SPHResample(Input=flat, Target="Line")
        assign(across.Target, Point1=[0.2, 0.1, -0.1], Point2=[0.2, 0.1, 0.1])
        shifted = pv.Transform(Input=flat)
        shifted.Transform.Translate = [0.005, 0.005, 0]
        for proxy, words in [
            (pv.SPHDensity(Input=layer), "run in 3-D, but lie in a plane"),
            (across, "off the particles' plane"),
            (pv.SPHDensity(Input=pv.GroupDatasets(Input=[flat, shifted])), "in one place"),
        ]:
            with messages() as said:
                proxy.UpdatePipeline(0)
            self.assertEqual([words in text for text in said], [True], said)

    def test_a_mirror_plane_through_particles_is_warned_of(self):
        mirrored = pv.Reflect(Input=source_of(polydata(lattice(6, 6, 6))))
        with messages() as said:
            output(pv.SPHDensity(Input=mirrored))
        self.assertIn("dataset: 36.", said[0])
        with messages() as said:
            merged = output(pv.SPHDensity(Input=pv.CleantoGrid(Input=mirrored, Tolerance=1e-6)))
        self.assertEqual((said, merged.GetNumberOfPoints()), ([], 11 * 36))

    def test_a_failure_leaves_nothing_stale(self):
        density = pv.SPHDensity(Input=water())
        kept = pv.Threshold(Input=density, Scalars=["POINTS", "SPHDensity"], UpperThreshold=1e9)
        last = pv.Calculator(Input=kept, Function="2*SPHDensity")
        for mass, points in [(1, 800), (-1, 0), (2, 800)]:
            density.Mass = mass
            with messages():
                last.UpdatePipeline(0)
            self.assertEqual(last.GetDataInformation().GetNumberOfPoints(), points)

    @needs_display
    def test_a_view_does_not_go_on_drawing_what_has_failed(self):
        density = pv.SPHDensity(Input=water())
        display = pv.Show(density)
        self.addCleanup(pv.Delete, pv.GetActiveView())
        for mass, points in [(1, 800), (-1, 0), (2, 800)]:
            density.Mass = mass
            with messages():
                pv.Render()
            self.assertEqual(display.GetRepresentedDataInformation().GetNumberOfPoints(), points)

    def test_a_gradient_needs_no_update_before_it(self):
        early = output(pv.SPHGradient(Input=pv.DamBreak()))
        self.assertEqual(early.PointData["Gradient"].shape, (2500, 3, 3))

    def test_states_bring_a_dataset_target_back(self):
        ball = pv.Sphere(Center=[0.2, 0, 0.1], Radius=0.05, ThetaResolution=11)
        field = pv.SPHResample(Input=water(), Target=ball, registrationName="field")
        right = np.array(output(field).PointData["Pressure"])
        self.assertGreater(right.max(), 0)
        script, file = smstate.get_state(), str(self.folder / "state.pvsm")
        pv.SaveState(file)
        loads = [lambda: pv.LoadState(file), lambda: exec(script, {"__name__": "state"})]
        # A Python state needs the native plugin's domain to name the dataset.
        for load in loads[:1] if PORTABLE else loads:
            pv.ResetSession()
            load()
            found = output(pv.FindSource("field")).PointData["Pressure"]
            np.testing.assert_array_equal(found, right)

    def test_a_whole_run_gives_no_warning(self):
        for case, spacing in [("Lobovsky 2D", 0.02), ("Kleefsman 3D", 0.06)]:
            run = pv.DamBreak(Case=case, Spacing=spacing, EndTime=2, FrameInterval=0.1)
            run.UpdatePipeline(0)
            filters = [make(Input=run) for make in [pv.SPHDensity, pv.ParticleClusters]]
            with messages() as said:
                for time in run.TimestepValues:
                    for proxy in filters:
                        proxy.UpdatePipeline(time)
            self.assertEqual(said, [])


main()

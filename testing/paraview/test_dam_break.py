"""The Dam Break proxy in ParaView's time line."""

import os
import tempfile
import unittest

import numpy as np
from harness import errors_of, main, needs_display, output, pv
from paraview import servermanager
from vtkmodules.numpy_interface import dataset_adapter

CUSTOM = {
    "Case": "Custom",
    "Dimension": "3",
    "Spacing": 0.1,
    "EndTime": 0.1,
    "FrameInterval": 0.05,
    "SmoothingRatio": 1.25,
    "TankSize": [2, 0.5, 1],
    "WaterSize": [0.6, 0.5, 0.4],
    "Obstacles": [1, 1.2, 0, 0.2, 0, 0.2, 1.5, 1.7, 0.3, 0.5, 0, 0.2],
    "HeightGauges": [0.2, 0.25, 1.9, 0.25],
    "PressureGauges": [0.2, 0.25, 0],
}


class DamBreak(unittest.TestCase):
    def tearDown(self):
        for proxy in [*pv.GetViews(), *reversed(pv.GetSources().values())]:
            pv.Delete(proxy)

    def test_the_count_and_the_times_come_before_any_run(self):
        source = pv.DamBreak(Case="Kleefsman 3D", Spacing=0.005, EndTime=0.05)
        source.UpdatePipelineInformation()
        self.assertEqual(source.ParticleCount, 246 * 200 * 110)
        self.assertEqual(list(source.TimestepValues), [0, 0.02, 0.04, 0.06])
        self.assertEqual(list(pv.GetTimeKeeper().TimestepValues), [0, 0.02, 0.04, 0.06])

    def test_every_custom_property_reaches_the_source(self):
        source = pv.DamBreak(**CUSTOM)
        self.assertEqual(output(source).GetNumberOfPoints(), 6 * 5 * 4)
        self.assertEqual(output(source).FieldData["SpindriftRadius"][0], 0.25)
        self.assertEqual(output(source, 1).GetBounds(), (0, 2, 0, 0.5, 0, 1))
        self.assertEqual(output(source, 1).GetNumberOfCells(), 5 + 2 * 6)
        gauges = output(source, 2).RowData
        np.testing.assert_allclose([gauges["H1"][0], gauges["H2"][0]], [0.4, 0], atol=0.01)
        self.assertAlmostEqual(gauges["P1"][0], 9810 * 0.4, 1)
        source.Obstacles = []
        self.assertEqual(output(source, 1).GetNumberOfCells(), 5)

    def test_an_incomplete_entry_is_an_error(self):
        source = pv.DamBreak(Case="Custom", Obstacles=[1.5, 2, 0, 0.2])
        errors = errors_of(source)
        self.assertEqual(output(source).GetNumberOfPoints(), 0)
        self.assertIn("Obstacles has 4 numbers", errors[0])

    @needs_display
    def test_the_animation_moves_the_fluid_and_the_gauges_together(self):
        source = pv.DamBreak(Spacing=0.1, EndTime=0.05)
        source.UpdatePipeline()
        view = pv.CreateRenderView()
        controller = servermanager.vtkSMParaViewPipelineControllerWithRendering()
        views = [controller.ShowInPreferredView(source.SMProxy, n, view.SMProxy) for n in range(3)]
        self.assertEqual(
            [each.GetXMLName() for each in views], ["RenderView"] * 2 + ["XYChartView"]
        )
        scene = pv.GetAnimationScene()
        scene.UpdateAnimationUsingDataTimeSteps()
        scene.Play()
        algorithm = source.GetClientSideObject()
        gauges = dataset_adapter.WrapDataObject(algorithm.GetOutputDataObject(2)).RowData
        self.assertEqual(gauges["Time"][-1], 0.05)
        fluid = algorithm.GetOutputDataObject(0)
        self.assertEqual(fluid.GetInformation().Get(fluid.DATA_TIME_STEP()), 0.05)
        scene.GoToFirst()

    def test_pathlines_follow_the_ids(self):
        source = pv.DamBreak(Spacing=0.2, EndTime=0.04)
        lines = pv.TemporalParticlesToPathlines(Input=source, MaskPoints=1, MaxTrackLength=10)
        for time in source.TimestepValues:
            lines.UpdatePipeline(time)
        paths = lines.GetClientSideObject().GetOutputDataObject(0)
        self.assertEqual(paths.GetNumberOfLines(), 25)
        self.assertEqual(paths.GetNumberOfPoints(), 25 * 5)

    def test_plot_data_over_time_has_a_curve_for_each_id(self):
        source = pv.DamBreak(Spacing=0.2, EndTime=0.04)
        plot = pv.PlotDataOverTime(Input=source, OnlyReportSelectionStatistics=0)
        curves = output(plot).VTKObject
        self.assertEqual(curves.GetNumberOfBlocks(), 25)
        curve = dataset_adapter.WrapDataObject(curves.GetBlock(7)).RowData
        self.assertEqual(list(curve["Time"]), list(source.TimestepValues))
        source.UpdatePipeline(0.03)
        fluid = source.GetClientSideObject().GetOutput()
        self.assertEqual(
            curve["Pressure"][3], fluid.GetPointData().GetArray("Pressure").GetValue(7)
        )

    def test_a_state_file_gives_the_same_frame(self):
        def last_positions():
            source = pv.FindSource("kept")
            source.UpdatePipeline(0.1)
            fluid = source.GetClientSideObject().GetOutput()
            return np.array(dataset_adapter.WrapDataObject(fluid).Points)

        source = pv.DamBreak(registrationName="kept", **CUSTOM)
        expected = last_positions()
        with tempfile.TemporaryDirectory() as folder:
            state = os.path.join(folder, "state.pvsm")
            pv.SaveState(state)
            pv.Delete(source)
            pv.LoadState(state)
        np.testing.assert_array_equal(last_positions(), expected)
        self.assertEqual(list(pv.FindSource("kept").Obstacles), CUSTOM["Obstacles"])


main()

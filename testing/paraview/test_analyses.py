"""The analysis filters' proxies."""

import os
import tempfile
import unittest

import numpy as np
from harness import assign, errors_of, main, output, pv
from scipy.spatial import cKDTree
from vtkmodules.numpy_interface import dataset_adapter
from vtkmodules.vtkFiltersCore import vtkFeatureEdges, vtkMassProperties


def water(case="Column 2D", spacing=0.05):
    """By default 20 x 20 particles, a metre wide and deep. Defaults downstream need its data."""
    source = pv.DamBreak(Case=case, Spacing=spacing)
    source.UpdatePipeline()
    return source


class Analyses(unittest.TestCase):
    def test_the_defaults_take_the_sources_radius(self):
        for name in [
            "FluidSurface",
            "FreeSurface",
            "ParticleClusters",
            "SPHGradient",
            "SPHResample",
        ]:
            proxy = getattr(pv, name)(Input=water())
            self.assertEqual(output(proxy).FieldData["SpindriftRadius"][0], 0.2)

    def test_the_pressure_gradient_of_still_water_is_its_weight(self):
        gradient = pv.SPHGradient(Input=water(), ScalarArray="Pressure")
        np.testing.assert_allclose(
            output(gradient).PointData["Gradient"], [[0, -9810, 0]] * 400, atol=0.1
        )

    def test_a_gradient_without_any_array_says_so(self):
        cloud = pv.PointSource(NumberOfPoints=10, Radius=1)
        cloud.UpdatePipeline()
        gradient = pv.SPHGradient(Input=cloud)
        errors = errors_of(gradient)
        self.assertEqual(output(gradient).GetNumberOfPoints(), 0)
        self.assertRegex(errors[0], "ScalarArray .*(is None|no arrays at all)")

    def test_a_plane_that_follows_the_particles_holds_all_the_water(self):
        source = water()
        field = pv.SPHResample(Input=source, MinimumWeight=0.5)
        field.Target.FollowParticles = 1
        area = pv.IntegrateVariables(Input=field)
        for time in [0, 0.5]:
            area.UpdatePipeline(time)
            plane, particles = (
                proxy.GetClientSideObject().GetOutputDataObject(0).GetBounds()
                for proxy in [field, source]
            )
            np.testing.assert_allclose(plane, particles, atol=1e-5)
            # The plane ends at the outer particles' centres, half a spacing within the water.
            self.assertTrue(0.85 < area.CellData["Area"].GetRange()[0] <= 1)
        self.assertGreater(plane[1], 2)

    def test_an_origin_among_the_particles_is_found(self):
        ground = pv.Plane(XResolution=60, YResolution=60)
        mast = pv.Line(Point1=[0, 0, 0.02], Point2=[0, 0, 1], Resolution=60)
        scan = pv.AppendGeometry(Input=[ground, mast])
        scan.UpdatePipeline()
        field = pv.SPHResample(Input=scan, SupportRadius=0.05)
        field.Target.FollowParticles = 1
        self.assertLess(np.mean(output(field).PointData["vtkValidPointMask"]), 0.05)
        field.UpdatePropertyInformation()
        field.Target.Origin = list(field.GetProperty("OriginAmongParticles"))
        self.assertGreater(np.mean(output(field).PointData["vtkValidPointMask"]), 0.9)
        field.UpdatePropertyInformation()
        self.assertEqual(list(field.GetProperty("OriginAmongParticles")), list(field.Target.Origin))

    def test_the_surface_is_the_outer_layer(self):
        flags = np.reshape(output(pv.FreeSurface(Input=water())).PointData["FreeSurface"], (20, 20))
        self.assertTrue(flags[[0, -1]].all() and flags[:, [0, -1]].all())
        self.assertFalse(flags[2:-2, 1:-1].any() or flags[1:-1, 2:-2].any())

    def test_the_mesh_is_watertight_and_holds_the_water(self):
        source = water("Kleefsman 3D", 0.025)
        surface = pv.FluidSurface(Input=source, SmoothingIterations=5)
        edges = vtkFeatureEdges()
        edges.FeatureEdgesOff()
        edges.SetInputData(output(surface).VTKObject)
        edges.Update()
        self.assertEqual(edges.GetOutput().GetNumberOfCells(), 0)
        mass = vtkMassProperties()
        mass.SetInputData(output(surface).VTKObject)
        expected = output(source).GetNumberOfPoints() * 0.025**3
        self.assertAlmostEqual(mass.GetVolume() / expected, 1, delta=0.03)
        np.testing.assert_allclose(output(surface).PointData["Density"], 1000, rtol=0.01)

    def test_adaptive_supports_are_scipys_distances(self):
        cloud = pv.PointSource(NumberOfPoints=20000, Radius=1)
        for kind in ["Float", "Double"]:
            uneven = pv.Calculator(
                Input=cloud, Function="coords*mag(coords)^9", CoordinateResults=1
            )
            uneven.ResultArrayType = kind
            result = output(pv.SPHDensity(Input=uneven, TargetNeighbors=32))
            points = np.array(result.Points)
            distances = cKDTree(points).query(points, 33)[0][:, -1].astype(points.dtype)
            np.testing.assert_array_equal(result.PointData["SupportRadius"], distances)
            np.testing.assert_array_equal(result.PointData["NeighborCount"], 32)

    def test_the_water_is_one_cluster(self):
        table = output(pv.ParticleClusters(Input=water()), 1).RowData
        self.assertEqual(list(table["Count"]), [400])
        np.testing.assert_allclose(table["Mass"], [1000])
        np.testing.assert_allclose(table["Centroid"], [[0.5, 0.5, 0]], atol=1e-7)
        np.testing.assert_allclose(table["EquivalentDiameter"], [2 / np.sqrt(np.pi)])
        np.testing.assert_array_equal(table["MeanVelocity"], [[0, 0, 0]])

    def test_each_kind_of_target_starts_in_the_water(self):
        for source in [water(), water("Kleefsman 3D", 0.1)]:
            resample = pv.SPHResample(Input=source)
            self.assertEqual(len(resample.GetProperty("Target").Available), 4)
            for kind in resample.GetProperty("Target").Available:
                with self.subTest(kind):
                    resample.Target = kind
                    if "Volume" in kind:
                        resample.Target.Resolution = [10, 10, 10]
                    arrays = output(resample).PointData
                    self.assertGreater(np.mean(arrays["vtkValidPointMask"]), 0.9)
                    self.assertAlmostEqual(float(np.median(arrays["Density"])), 1000, delta=2)

    def test_a_tilted_plane_passes_through_its_origin_and_covers_the_water(self):
        resample = pv.SPHResample(Input=water("Kleefsman 3D", 0.1))
        assign(resample.Target, Origin=[2.5, 0.5, 0.2], Normal=[1, 0, 2], Resolution=20)
        points = np.array(output(resample).Points)
        np.testing.assert_allclose((points - [2.5, 0.5, 0.2]) @ [1, 0, 2], 0, atol=1e-6)
        np.testing.assert_allclose([points[:, 1].min(), points[:, 1].max()], [0.05, 0.95], 1e-5)

    def test_a_probe_from_the_pipeline_follows_the_time(self):
        probe = pv.PointSource(Center=[0.3, 0.4, 0])
        resample = pv.SPHResample(Input=water(), Target=probe, PointArrays=["Pressure"])
        self.assertAlmostEqual(output(resample).PointData["Pressure"][0], 9810 * 0.6, delta=10)
        resample.UpdatePipeline(0.3)
        fluid = dataset_adapter.WrapDataObject(resample.Input.GetClientSideObject().GetOutput())
        nearest = np.argmin(np.linalg.norm(np.array(fluid.Points) - [0.3, 0.4, 0], axis=1))
        later = resample.PointData["Pressure"].GetRange()[0]
        self.assertAlmostEqual(later, fluid.PointData["Pressure"][nearest], delta=300)
        self.assertLess(later, 9810 * 0.6 - 600)

    def test_a_moving_target_brings_its_time_to_still_particles(self):
        target = pv.DamBreak(Spacing=0.2, EndTime=0.2)
        resample = pv.SPHResampleWithDataset(Input=pv.Wavelet(), Target=target, SupportRadius=2)
        resample.UpdatePipeline(0.2)
        self.assertGreater(resample.GetDataInformation().GetBounds()[1], 1)

    def test_an_image_as_the_source_or_the_target(self):
        target = pv.Wavelet(WholeExtent=[2, 4, 2, 4, 2, 2])
        resample = pv.SPHResampleWithDataset(Input=pv.Wavelet(), Target=target, SupportRadius=2)
        subset = pv.ExtractSubset(Input=resample, VOI=[3, 4, 3, 4, 2, 2])
        np.testing.assert_allclose(output(subset).PointData["SPHWeight"], [1] * 4)

    def test_a_state_file_gives_the_same_slice(self):
        resample = pv.SPHResample(Input=water(), registrationName="kept", PointArrays=["Pressure"])
        resample.Target = "Line"
        resample.Target.Point2 = [0.5, 0.9, 0]
        expected = np.array(output(resample).PointData["Pressure"])
        with tempfile.TemporaryDirectory() as folder:
            state = os.path.join(folder, "state.pvsm")
            pv.SaveState(state)
            pv.Delete(resample)
            pv.LoadState(state)
        np.testing.assert_array_equal(output(pv.FindSource("kept")).PointData["Pressure"], expected)


main()

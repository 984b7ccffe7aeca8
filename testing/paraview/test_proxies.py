"""The proxies as scripts and state files see them."""

import os
import tempfile
import unittest

import numpy as np
from harness import ALL_ON_GPU, assign, errors_of, main, needs_display, output, pair_count, pv
from paraview import servermanager


def lattice():
    """10 x 10 x 10 points a unit apart, whose active scalars are 'half', 0.5 everywhere."""
    image = pv.Wavelet(WholeExtent=[0, 9, 0, 9, 0, 9])
    return pv.Calculator(Input=image, Function="0.5", ResultArrayName="half")


class Proxies(unittest.TestCase):
    @unittest.skipIf(ALL_ON_GPU, "The default back end is replaced.")
    def test_the_defaults_give_an_automatic_radius_and_a_report(self):
        for proxy in [pv.NeighborPairs(Input=lattice()), pv.SPHDensity(Input=lattice())]:
            self.assertEqual(output(proxy).FieldData["SpindriftRadius"][0], 2.48)
            proxy.UpdatePropertyInformation()
            self.assertRegex(proxy.GetPropertyValue("RunReport"), "Took .* CPU .* too small")

    def test_every_pairs_property_reaches_the_filter(self):
        search = pv.NeighborPairs(Input=lattice(), Radius=1, Backend="CPU")
        self.assertEqual(pair_count(search), 2700)
        assign(search, Periodic=[0, 0, 1], PeriodicBox=[0, 0, 0, 0, 0, 10], ComputeDistances=0)
        self.assertEqual(pair_count(search), 2800)
        self.assertEqual(set(output(search, 1).CellData.keys()), {"PairIds", "CrossesBoundary"})
        assign(search, Periodic=[0, 0, 0], Criterion="Contact", RadiusArray="half", Skin=0.5)
        self.assertEqual(pair_count(search), 2700 + 4860)
        assign(search, GeneratePairs=0, GenerateNeighborTable=1)
        self.assertEqual(pair_count(search), 0)
        self.assertEqual(len(output(search).FieldData["NeighborIds"]), 2 * (2700 + 4860))

    def test_every_density_property_reaches_the_filter(self):
        # At a support of 1 the neighbors weigh nothing, which leaves m W(0).
        density = pv.SPHDensity(Input=lattice(), SupportRadius=1, Mass=3, Kernel="Poly6")
        assign(density, Dimension="2", ResultArrayName="rho")
        np.testing.assert_allclose(output(density).PointData["rho"], 3 * 4 / np.pi)
        assign(
            density, MassArray="half", SupportRadiusArray=["POINTS", "half"], SupportRadiusScale=0.5
        )
        np.testing.assert_allclose(output(density).PointData["rho"], 0.5 * 4 / np.pi / 0.25**2)
        assign(density, MassArray="None", SupportRadiusArray="None")
        np.testing.assert_allclose(output(density).PointData["rho"], 3 * 4 / np.pi)

    def test_bad_values_from_a_script_are_errors(self):
        for name, key, value, good in [
            ("NeighborPairs", "Radius", -1, 0),
            ("NeighborPairs", "MemoryLimit", 1e-9, 0),
            ("NeighborPairs", "MaximumMeanNeighbors", 2, 100),
            ("SPHDensity", "MassArray", "mispelt", "None"),
            ("SPHDensity", "SupportRadius", float("nan"), 0),
        ]:
            with self.subTest(key):
                proxy = getattr(pv, name)(Input=lattice(), **{key: value})
                errors = errors_of(proxy)
                self.assertEqual(output(proxy).GetNumberOfPoints(), 0)
                self.assertIn(key, errors[0])
                setattr(proxy, key, good)
                self.assertEqual(output(proxy).GetNumberOfPoints(), 1000)

    def test_blocks_are_searched_together(self):
        beside = pv.Wavelet(WholeExtent=[10, 19, 0, 9, 0, 9])
        search = pv.NeighborPairs(Input=pv.GroupDatasets(Input=[lattice(), beside]), Radius=1)
        self.assertEqual(pair_count(search), 2 * 2700 + 100)

    def test_a_subset_downstream_gets_the_whole_clouds_values(self):
        for name, key in [("NeighborPairs", "Radius"), ("SPHDensity", "SupportRadius")]:
            whole = getattr(pv, name)(Input=pv.Wavelet(), **{key: 2.5})
            subset = pv.ExtractSubset(Input=whole, VOI=[0, 2, 0, 2, 0, 0])
            self.assertEqual(list(output(subset).PointData["NeighborCount"]), [80] * 9)

    @needs_display
    def test_apply_shows_the_points_colored_and_hides_the_lines(self):
        search = pv.NeighborPairs(Input=pv.PointSource(NumberOfPoints=100, Radius=1))
        search.UpdatePipeline()
        view = pv.CreateRenderView()
        controller = servermanager.vtkSMParaViewPipelineControllerWithRendering()
        self.assertIsNotNone(controller.ShowInPreferredView(search.SMProxy, 0, view.SMProxy))
        self.assertIsNone(controller.ShowInPreferredView(search.SMProxy, 1, view.SMProxy))
        display = pv.GetDisplayProperties(search, view)
        self.assertEqual(display.Representation, "Point Gaussian")
        self.assertEqual(list(display.ColorArrayName), ["POINTS", "NeighborCount"])
        pv.Delete(view)

    def test_a_state_file_gives_the_same_result(self):
        density = pv.SPHDensity(Input=lattice(), registrationName="kept")
        assign(density, Kernel="Wendland C6", MassArray="half", SupportRadius=2.5, Dimension="2")
        expected = np.array(output(density).PointData["SPHDensity"])
        with tempfile.TemporaryDirectory() as folder:
            state = os.path.join(folder, "state.pvsm")
            pv.SaveState(state)
            pv.Delete(density)
            pv.LoadState(state)
        np.testing.assert_array_equal(
            output(pv.FindSource("kept")).PointData["SPHDensity"], expected
        )


main()

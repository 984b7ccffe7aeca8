"""Described data gives the right results on defaults, also after ParaView's filters and writers."""

import os
import tempfile
import unittest
from pathlib import Path

import numpy as np
from harness import main, output, pair_count, pv
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkCommonCore import vtkOutputWindow, vtkStringOutputWindow

DATA = Path(os.environ.get("SPINDRIFT_REFERENCE_DATA", ""))
needs_data = unittest.skipUnless(DATA.name, "the CMake option SPINDRIFT_REFERENCE_DATA is not set")


def automatic_values(proxy):
    proxy.UpdatePipeline()
    proxy.UpdatePropertyInformation()
    lines = proxy.GetPropertyValue("AutomaticValues").splitlines()
    return dict(line.split(": ", 1) for line in lines)


def crystal():
    """10 x 10 x 10 touching spheres in a periodic box."""
    points = pv.ConvertToPointCloud(
        Input=pv.Wavelet(WholeExtent=[0, 9, 0, 9, 0, 9]), CellGenerationMode="Vertex cells"
    )
    spheres = pv.Calculator(Input=points, Function="0.5", ResultArrayName="r (ä)")
    return pv.ParticleSetup(
        Input=spheres,
        RadiusArray="r (ä)",
        Kernel="Poly6",
        SupportRadius=1,
        Mass=3,
        TypeNames=["", "two words"],
        Periodic=[1, 1, 1],
        PeriodicBox=[0, 10, 0, 10, 0, 10],
    )


def area_within(outline):
    ends = vtk_to_numpy(outline.VTKObject.GetLines().GetConnectivityArray()).reshape(-1, 2)
    x, _, z = np.asarray(outline.Points)[ends].T
    return abs(np.sum(x[0] * z[1] - x[1] * z[0])) / 2


class Descriptions(unittest.TestCase):
    def setUp(self):
        self.messages = vtkStringOutputWindow()
        self.addCleanup(vtkOutputWindow.SetInstance, vtkOutputWindow.GetInstance())
        vtkOutputWindow.SetInstance(self.messages)

    def check_crystal(self, data):
        self.assertEqual(pair_count(pv.NeighborPairs(Input=data, Criterion="Contact")), 3000)
        self.assertEqual(
            automatic_values(pv.SPHDensity(Input=data)),
            {
                "PeriodicBox": "10 x 10 x 10, periodic in x, y, z (described)",
                "SupportRadius": "1 (described)",
                "Kernel": "Poly6 (described)",
                "Mass": "3 (described)",
                "Dimension": "3 (estimated)",
            },
        )
        self.assertEqual(self.messages.GetOutput(), "")

    def test_it_survives_filters(self):
        data = crystal()
        data.UpdatePipeline()
        self.check_crystal(data)
        self.check_crystal(
            pv.Threshold(Input=data, Scalars="r (ä)", LowerThreshold=0, UpperThreshold=1)
        )
        self.check_crystal(pv.GroupDatasets(Input=[data]))
        self.check_crystal(pv.LocalShape(Input=data, Radius=2))

    def test_it_survives_files(self):
        with tempfile.TemporaryDirectory() as folder:
            for name, options in {
                "a.vtp": {},
                "b.vtk": {"FileType": "Ascii"},
                "c.vtk": {"FileType": "Binary"},
            }.items():
                with self.subTest(name):
                    pv.SaveData(f"{folder}/{name}", crystal(), **options)
                    self.check_crystal(pv.OpenDataFile(f"{folder}/{name}"))

    def test_a_transform_is_noticed(self):
        larger = pv.Transform(Input=crystal())
        larger.Transform.Scale = [2, 2, 2]
        pv.NeighborPairs(Input=larger, Criterion="Contact").UpdatePipeline()
        self.assertRegex(self.messages.GetOutput(), "(?s)periodic box.*scaled by 2")

    def test_a_chosen_kernel_wins_even_if_it_is_the_usual_one(self):
        density = pv.SPHDensity(Input=crystal(), Kernel="Wendland C2")
        np.testing.assert_allclose(
            output(density).PointData["SPHDensity"], 3 * 21 / (2 * np.pi), rtol=2e-5
        )

    def test_a_tilt_reaches_the_search(self):
        # Half a spacing of shear parts the 100 pairs that met across the faces in y.
        box = {"Periodic": [1, 1, 1], "PeriodicBox": [0, 10] * 3, "PeriodicTilt": [0.5, 0, 0]}
        typed = pv.NeighborPairs(Input=crystal(), BoxFromData=0, **box)
        described = pv.NeighborPairs(Input=pv.ParticleSetup(Input=crystal(), **box))
        self.assertEqual([pair_count(typed), pair_count(described)], [2900, 2900])
        self.assertEqual(self.messages.GetOutput(), "")

    @needs_data
    def test_a_snapshot_gives_back_its_own_densities(self):
        gas = pv.ParticleFileReader(FileName=f"{DATA}/formats/glassCube_16.hdf5")
        arrays = output(pv.SPHDensity(Input=gas)).PointData
        np.testing.assert_allclose(arrays["SPHDensity"], arrays["Density"], rtol=2e-6)
        self.assertEqual(self.messages.GetOutput(), "")

    @needs_data
    def test_the_surface_of_a_run_leaves_out_the_tank_and_the_building(self):
        run = pv.ParticleFileReader(FileName=f"{DATA}/runs/building_3d/data/Part_0000.bi4")
        # The water's particles span 0.03 to (0.39, 0.63, 0.3), and are 0.03 apart.
        np.testing.assert_allclose(
            output(pv.FluidSurface(Input=run)).VTKObject.GetBounds(),
            [0.015, 0.405, 0.015, 0.645, 0.015, 0.315],
            atol=0.015,
        )
        self.assertEqual(self.messages.GetOutput(), "")

    @needs_data
    def test_the_vtk_files_of_dualsphysics(self):
        for name, spacing in {
            "dike_2d/vtk/PartAll_0020": 0.0125,
            "floats_2d_v5/vtk/PartAll_0100": 0.02,
        }.items():
            with self.subTest(name):
                reader = pv.OpenDataFile(f"{DATA}/runs/{name}.vtk")
                run = pv.ParticleSetup(Input=reader, Solver="DualSPHysics")
                result = output(pv.SPHDensity(Input=run))
                is_water = result.PointData["Type"] == 3
                self.assertAlmostEqual(result.FieldData["SpindriftRadius"][0], spacing * 8**0.5)
                densities = np.asarray(result.PointData["SPHDensity"][is_water])
                self.assertAlmostEqual(np.median(densities), 1000, delta=10)
                area = area_within(output(pv.FluidSurface(Input=run)))
                self.assertAlmostEqual(area / (len(densities) * spacing**2), 1, delta=0.03)
        self.assertEqual(self.messages.GetOutput(), "")

    @needs_data
    def test_the_preset_gives_the_densities_of_splishsplash(self):
        name = "splishsplash_dam_break_6859_density_rewound.vtp"
        reader = pv.OpenDataFile(f"{DATA}/clouds/{name}")
        run = pv.ParticleSetup(Input=reader, Solver="SPlisHSPlasH", Spacing=0.05)
        arrays = output(pv.SPHDensity(Input=run)).PointData
        inside = arrays["away_from_walls"] == 1
        np.testing.assert_allclose(
            arrays["SPHDensity"][inside], arrays["solver_density"][inside], rtol=1e-4
        )
        self.assertEqual(self.messages.GetOutput(), "")
        pv.ParticleSetup(Input=reader, Solver="SPlisHSPlasH").UpdatePipeline()
        self.assertIn("Set Spacing", self.messages.GetOutput())

    @needs_data
    def test_the_vtk_file_of_liggghts(self):
        reader = pv.OpenDataFile(f"{DATA}/clouds/liggghts_drum_21992.vtk")
        grains = pv.ParticleSetup(Input=reader, Solver="LIGGGHTS")
        self.assertEqual(
            pair_count(pv.NeighborPairs(Input=grains, Criterion="Contact")),
            pair_count(pv.NeighborPairs(Input=reader, Criterion="Contact", RadiusArray="radius")),
        )
        self.assertEqual(self.messages.GetOutput(), "")


main()

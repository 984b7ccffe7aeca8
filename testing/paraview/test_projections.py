"""SPH Projection as a script sees it, and the values of freud and OVITO for real files."""

import os
import unittest
from pathlib import Path

import numpy as np
from harness import assign, errors_of, main, output, pv

DATA = os.environ.get("SPINDRIFT_REFERENCE_DATA")
SNAPSHOT = str(Path(__file__).parents[2] / "data/samples/snapshot_015")


def mass_on(projection: object) -> float:
    grid = output(projection)
    name = "ColumnDensity" if grid.GetDataDimension() == 2 else "Density"
    return float(np.sum(grid.CellData[name], dtype=float) * np.prod(grid.GetSpacing()))


def opened(name: str, frame: int = 0) -> object:
    reader = pv.ParticleFileReader(FileName=str(Path(DATA or "", "formats", name)))
    return pv.ForceTime(Input=reader, ForcedTime=reader.TimestepValues[frame]) if frame else reader


class Projections(unittest.TestCase):
    def setUp(self) -> None:
        image = pv.Wavelet(WholeExtent=[0, 9, 0, 4, 0, 2])
        self.lattice = pv.Calculator(Input=image, Function="7*iHat", ResultArrayName="Density")

    def test_every_property_reaches_the_filter(self) -> None:
        projection = pv.SPHProjection(Input=self.lattice, SupportRadius=0.4, Mass=2)
        self.assertEqual(output(projection).GetExtent(), (0, 512, 0, 512, 0, 0))
        assign(projection, Direction=[1, 0, 0], Region=[-1, 3.5, -0.5, 4.5, -0.5, 2.5])
        assign(projection, Resolution=[5, 3], PointArrays=["Density"])
        picture = output(projection)
        np.testing.assert_allclose(picture.CellData["ColumnDensity"], [8] * 15, rtol=1e-6)
        np.testing.assert_allclose(picture.CellData["Density"], [[7, 0, 0]] * 15, rtol=1e-6)
        np.testing.assert_allclose(picture.GetBounds(), [1.25, 1.25, -0.5, 4.5, -0.5, 2.5])
        assign(projection, Grid="Volume", Resolution=40, Region=[0] * 6)
        cells = output(projection).CellData
        self.assertAlmostEqual(mass_on(projection), 300, 3)
        np.testing.assert_array_equal(np.isnan(cells["MeanDensity"][:, 0]), cells["Density"] == 0)
        projection.UpdatePropertyInformation()
        self.assertRegex(projection.GetPropertyValue("RunReport"), r"Took .* on the \w")

    def test_paraview_integrates_the_mass_along_any_direction(self) -> None:
        for direction in [[0, 0, 1], [0, 1, 0], [-1, 0, 0], [0, -1, 1], [1, 2, 3]]:
            picture = pv.SPHProjection(Input=self.lattice, Direction=direction, Resolution=30)
            total = output(pv.IntegrateVariables(Input=picture)).CellData["ColumnDensity"][0]
            self.assertAlmostEqual(total, 150, 3)
            sight = output(picture).FieldData["SpindriftGridAxes"][2]
            np.testing.assert_allclose(np.cross(sight, direction), 0, atol=1e-15)

    def test_blocks_share_one_grid(self) -> None:
        beside = pv.Wavelet(WholeExtent=[10, 19, 0, 4, 0, 2])
        both = pv.GroupDatasets(Input=[self.lattice, beside])
        self.assertAlmostEqual(mass_on(pv.SPHProjection(Input=both, Mass=1)), 300, 3)

    def test_a_filter_downstream_takes_a_part_of_the_grid(self) -> None:
        projection = pv.SPHProjection(Input=self.lattice, Resolution=20)
        whole = np.reshape(output(projection).CellData["ColumnDensity"], (20, 20))
        part = output(pv.ExtractSubset(Input=projection, VOI=[5, 9, 8, 11, 0, 0]))
        np.testing.assert_array_equal(part.CellData["ColumnDensity"], whole[8:11, 5:9].ravel())

    def test_no_points_give_an_empty_picture(self) -> None:
        nothing = pv.Threshold(Input=self.lattice, Scalars="RTData", UpperThreshold=-1)
        self.assertEqual(mass_on(pv.SPHProjection(Input=nothing)), 0)

    def test_bad_values_are_errors_that_name_them(self) -> None:
        holes = pv.Calculator(Input=self.lattice, Function="1/coordsX", ResultArrayName="holes")
        holes.ReplacementValue = float("inf")
        for key, value, words in [
            ("Resolution", -3, "Resolution is -3"),
            ("Resolution", [4, 4, 4], "1 or 2 for a Picture"),
            ("PointArrays", ["mispelt"], "mispelt"),
            ("PointArrays", ["holes"], '"holes" is not finite at point 0'),
            ("Dimension", "1", "Dimension is 1"),
        ]:
            with self.subTest(words):
                projection = pv.SPHProjection(Input=holes, **{key: value})
                errors = errors_of(projection)
                self.assertEqual(output(projection).GetNumberOfCells(), 0)
                self.assertIn(words, errors[0])

    def test_a_snapshot_needs_nothing_typed(self) -> None:
        snapshot = pv.ParticleFileReader(FileName=SNAPSHOT)
        gas = output(pv.SPHDensity(Input=snapshot)).PointData
        mass = np.sum(gas["MASS"][np.isfinite(gas["SPHDensity"])], dtype=float)
        self.assertAlmostEqual(mass_on(pv.SPHProjection(Input=snapshot)) / mass, 1, 5)


@unittest.skipUnless(DATA, "the CMake option SPINDRIFT_REFERENCE_DATA is not set")
class ReferenceValues(unittest.TestCase):
    def test_the_mass_of_snapshots_at_every_resolution(self) -> None:
        for name, mass in [
            ("glassCube_16.hdf5", 1),
            ("gassphere_littleendian.gadget2", 1.0000000186),
            ("pot_acc.format2.gadget2", 9.9999999e-6),
        ]:
            projection = pv.SPHProjection(Input=opened(name))
            grids = [("Picture", size) for size in [1, 3, 16, 50, 128, 700]]
            for grid, size in [*grids, ("Volume", 5), ("Volume", 40)]:
                with self.subTest(name=name, grid=grid, size=size):
                    assign(projection, Grid=grid, Resolution=size)
                    self.assertAlmostEqual(mass_on(projection) / mass, 1, delta=2e-6)

    def test_a_periodic_glass_is_even_up_to_its_faces(self) -> None:
        for direction in np.eye(3).tolist():
            projection = pv.SPHProjection(Input=opened("glassCube_16.hdf5"), Direction=direction)
            np.testing.assert_allclose(output(projection).CellData["ColumnDensity"], 1, atol=0.05)

    def test_the_bond_order_of_freud(self) -> None:
        order = pv.BondOrder(Input=opened("Test_Configuration.gsd"), Radius=1.4, ComputeAveraged=1)
        arrays = output(order).PointData
        found = [
            np.mean(arrays[name], dtype=float) for name in ["Steinhardt", "AveragedSteinhardt"]
        ]
        found.append(arrays["Steinhardt"][0])
        np.testing.assert_allclose(found, [0.407112, 0.239183, 0.476621], atol=1e-6)

    def test_the_largest_cluster_of_ovito(self) -> None:
        clusters = pv.ParticleClusters(Input=opened("lj.gsd", 9), Radius=1.3, Unwrap=1)
        self.assertAlmostEqual(output(clusters, 1).RowData["RadiusOfGyration"][0], 3.387453348, 8)
        arrays = output(clusters).PointData
        members = np.array(arrays["UnwrappedPosition"], float)[arrays["ClusterId"] == 0]
        centre = [9.207520146, -8.820834599, 1.689185651]
        np.testing.assert_allclose(members.mean(0), centre, atol=1e-6)
        self.assertAlmostEqual(np.sqrt(members.var(0).sum()), 3.387453348, 5)


main()

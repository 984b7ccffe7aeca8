"""Files written by other codes, against values from SciPy and from the solver that wrote one."""

import os
import unittest

import numpy as np
from harness import main, output, pair_count, pv
from vtkmodules.util.numpy_support import vtk_to_numpy

DATA = os.environ.get("SPINDRIFT_REFERENCE_DATA")


def read(name, columns=None):
    reader = pv.OpenDataFile(os.path.join(DATA, "clouds", name))
    if columns is None:
        return reader
    return pv.TableToPoints(
        Input=reader, XColumn=columns[0], YColumn=columns[1], ZColumn=columns[2]
    )


@unittest.skipUnless(DATA, "the CMake option SPINDRIFT_REFERENCE_DATA is not set")
class ReferenceClouds(unittest.TestCase):
    def test_pairs_and_most_neighbors(self):
        for name, radius, pairs, most in [
            ("splishsplash_dam_break_24389.vtk", 0.1, 414253, 48),
            ("splishsplash_dam_break_6859_density_rewound.vtp", 0.1, 102526, 44),
            ("tnlsph_dam_break_2d_49821.vtk", 0.0056568, 480565, 20),
            ("liggghts_drum_21992.vtk", 0.00364, 191743, 51),
            ("lidar_scan_24989.vtk", 0.5, 682286, 418),
        ]:
            with self.subTest(name):
                search = pv.NeighborPairs(Input=read(name), Radius=radius)
                self.assertEqual(pair_count(search), pairs)
                counts = output(search).PointData["NeighborCount"]
                self.assertEqual(counts.max(), most)
                density = pv.SPHDensity(Input=search, SupportRadius=radius)
                np.testing.assert_array_equal(output(density).PointData["NeighborCount"], counts)

    def test_clusters_and_the_largest(self):
        for name, radius, clusters, largest in [
            ("splishsplash_dam_break_24389.vtk", 0.1, 88, 24224),
            ("splishsplash_dam_break_6859_density_rewound.vtp", 0.1, 1, 6859),
            ("tnlsph_dam_break_2d_49821.vtk", 0.0056568, 1, 49821),
            ("liggghts_drum_21992.vtk", 0.00364, 1092, 20750),
            ("lidar_scan_24989.vtk", 0.5, 3671, 17872),
        ]:
            with self.subTest(name):
                table = output(pv.ParticleClusters(Input=read(name), Radius=radius), 1).RowData
                self.assertEqual((len(table["Count"]), table["Count"][0]), (clusters, largest))

    def test_default_surfaces_are_closed(self):
        for name in sorted(os.listdir(os.path.join(DATA, "clouds"))):
            if name.endswith((".vtk", ".vtp")):
                with self.subTest(name):
                    mesh = output(pv.FluidSurface(Input=read(name))).VTKObject
                    cells = mesh.GetLines() if "2d" in name else mesh.GetPolys()
                    ids = vtk_to_numpy(cells.GetConnectivityArray()).astype(np.int64)
                    if "2d" in name:
                        forward, backward = ids[::2], ids[1::2]
                    else:
                        after = np.roll(ids.reshape(-1, 3), 1, axis=1).ravel()
                        forward, backward = (ids << 32) + after, (after << 32) + ids
                    self.assertGreater(len(forward), 1000)
                    np.testing.assert_array_equal(np.unique(forward), np.sort(backward))

    def test_a_lattice_read_as_double(self):
        points = read("sphexample_dam_break_3d_fluid.csv", ["Points:0", "Points:1", "Points:2"])
        self.assertEqual(pair_count(pv.NeighborPairs(Input=points, Radius=0.04)), 124778)

    def test_an_open_and_a_periodic_box(self):
        search = pv.NeighborPairs(Input=read("lammps_lj_512_last_frame.csv", "xyz"), Radius=2.5)
        self.assertEqual(pair_count(search), 6421)
        search.Periodic = [1, 1, 1]
        search.PeriodicBox = [0, 10, 0, 10, 0, 10]
        self.assertEqual(pair_count(search), 8623)
        self.assertEqual(output(search, 1).CellData["CrossesBoundary"].sum(), 8623 - 6421)

    def test_contacts_in_a_drum(self):
        drum = read("liggghts_drum_21992.vtk")
        search = pv.NeighborPairs(Input=drum, Criterion="Contact", RadiusArray="radius")
        self.assertEqual(pair_count(search), 19648)
        search.Skin = 1e-5
        self.assertEqual(pair_count(search), 29933)

    def test_another_solvers_density(self):
        cloud = read("splishsplash_dam_break_6859_density_rewound.vtp")
        density = pv.SPHDensity(Input=cloud, Kernel="Cubic Spline", SupportRadius=0.1, Mass=0.1)
        arrays = output(density).PointData
        inside = np.asarray(arrays["away_from_walls"]) != 0
        self.assertEqual(inside.sum(), 3678)
        error = np.abs(arrays["SPHDensity"][inside] / arrays["solver_density"][inside] - 1).max()
        print(f"largest relative difference: {error:.2e}")
        self.assertLess(error, 3e-6)


main()

"""Files of other codes, against the values that freud, ASE and NumPy give for them."""

import gzip
import os
import unittest
from pathlib import Path

import numpy as np
from harness import main, output, pair_count, pv
from vtkmodules.util.numpy_support import numpy_to_vtk
from vtkmodules.vtkCommonCore import vtkPoints
from vtkmodules.vtkCommonDataModel import vtkPolyData

DATA = os.environ.get("SPINDRIFT_REFERENCE_DATA")


def source_of(positions, types=None):
    cloud = vtkPolyData()
    cloud.SetPoints(vtkPoints())
    cloud.GetPoints().SetData(numpy_to_vtk(positions, deep=True))
    if types is not None:
        array = numpy_to_vtk(types, deep=True)
        array.SetName("type")
        cloud.GetPointData().AddArray(array)
    source = pv.TrivialProducer()
    source.GetClientSideObject().SetOutput(cloud)
    source.UpdatePipeline()
    return source


def gsd_positions(path, frame):
    """From a GSD 1.0 file, whose header points to an index and to a list of 64-byte names."""
    data = path.read_bytes()
    index_at, entries, names_at, names = np.frombuffer(data, "<u8", 4, 8).tolist()
    entry = [("frame", "<u8"), ("N", "<u8"), ("at", "<i8"), ("M", "<u4"), ("id", "<u2"), ("", "V2")]
    index = np.frombuffer(data, entry, entries, index_at)
    name = np.frombuffer(data, "S64", names, names_at).tolist().index(b"particles/position")
    [chunk] = index[(index["frame"] == frame) & (index["id"] == name) & (index["at"] > 0)]
    return np.frombuffer(data, "<f4", 3 * int(chunk["N"]), chunk["at"]).reshape(-1, 3)


def ply_positions(path):
    """From a binary PLY file without faces, whose vertices begin with three doubles."""
    header, body = path.read_bytes().split(b"end_header\n", 1)
    count = int(header.split(b"element vertex ")[1].split()[0])
    return np.ndarray((count, 3), "<f8", body, strides=(len(body) // count, 8)).copy()


@unittest.skipUnless(DATA, "the CMake option SPINDRIFT_REFERENCE_DATA is not set")
class ReferenceAnalyses(unittest.TestCase):
    def test_the_radial_distribution_of_a_lennard_jones_fluid(self):
        fluid = source_of(gsd_positions(Path(DATA, "formats/lj.gsd"), 9))
        box = {"Periodic": [1, 1, 1], "PeriodicBox": [-10, 10] * 3}
        rows = output(pv.RadialDistribution(Input=fluid, Radius=5, **box)).RowData
        self.assertEqual(np.argmax(rows["g"]), 21)
        self.assertEqual(rows["Count"][21], 2 * 114)
        self.assertAlmostEqual(rows["r"][21], 1.075)
        # freud computes in float, and these have six digits.
        np.testing.assert_allclose(rows["g"][20:23], [1.21165, 2.51160, 2.27322], rtol=1e-5)
        self.assertAlmostEqual(rows["Coordination"][49], 2 * 4512 / 1000)

    def test_the_normals_of_a_scan(self):
        scan = source_of(ply_positions(Path(DATA, "formats/b9_training.ply")))
        up = np.asarray(output(pv.LocalShape(Input=scan, Radius=1.5)).PointData["Normal"])[:, 2]
        self.assertEqual(np.isfinite(up).sum(), 22021)
        self.assertAlmostEqual(np.nanmean(np.abs(up)), 0.9353324, 7)
        self.assertAlmostEqual(up[0], 0.9999896, 7)

    def test_pairs_of_types_in_water(self):
        with gzip.open(Path(DATA, "formats/spce_2_frames.lammpstrj.gz"), "rt") as file:
            frame = file.read().split("ITEM: TIMESTEP")[2].splitlines()
        atoms = np.loadtxt(frame[9:])
        water = source_of(atoms[:, 2:5], atoms[:, 1].astype(np.int32))
        box = {"Periodic": [1, 1, 1], "PeriodicBox": np.loadtxt(frame[5:8]).ravel().tolist()}
        oxygen = {"Input": water, "TypeArray": ["POINTS", "type"], "QueryTypes": [1], **box}
        pairs = pv.NeighborPairs(SourceTypes=[1], Radius=3.2, **oxygen)
        self.assertEqual(pair_count(pairs), 2997)
        pairs.SourceTypes, pairs.Radius = [2], 1.2
        self.assertEqual(pair_count(pairs), 3000)
        bonds = pv.RadialDistribution(SourceTypes=[2], Radius=1.2, **oxygen)
        self.assertEqual(output(bonds).RowData["Coordination"][-1], 2)
        pairs.QueryTypes, pairs.SourceTypes, pairs.Radius = [], [], 3.2
        self.assertEqual(pair_count(pairs), 26726)


main()

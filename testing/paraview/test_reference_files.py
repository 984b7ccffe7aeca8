"""Files of other codes, through the reader and Neighbor Pairs with only the radius given."""

import os
import unittest
from pathlib import Path

import numpy as np
from harness import errors_of, main, output, pv

DATA = os.environ.get("SPINDRIFT_REFERENCE_DATA")

# The frame, its points, a radius, and the pairs that SciPy and vesin find in the file's own box.
PAIRS = [
    ("spce_2_frames.lammpstrj.gz", 1, 4500, 3.2, 26_726),
    ("detect_best_pos_repr.lammpstrj", 0, 854, 2.5, 1362),
    ("detect_best_pos_repr.lammpstrj", 1, 854, 2.5, 1362),
    *[("detect_best_pos_repr.lammpstrj", frame, 856, 2.5, 1364) for frame in [2, 3, 4]],
    ("albite_triclinic.dump", 0, 17, 6.4, 106),
    ("dump.50000", 0, 4485, 0.05, 5325),
    ("particles_10000.dump.gz", 0, 10_000, 0.0012, 43_258),
    ("extended.xyz", 0, 192, 3.0, 1091),
    ("extended.xyz", 1, 62, 3.0, 319),
    ("extended.xyz", 1, 62, 5.0, 1765),
    ("carbon.xyz", 0, 4, 1.6, 6),
    ("carbon.xyz", 0, 4, 5.0, 131),
    ("aC_H2O.xyz", 0, 5491, 1.85, 8470),
    ("2r9r-1b.xyz", 9, 1284, 4.02, 9710),
    ("lj.gsd", 9, 1000, 2.5, 4512),
    ("Test_Configuration.gsd", 0, 3288, 1.4, 20_019),
    ("glassCube_16.hdf5", 0, 4096, 0.14, 102_478),
    ("gassphere_littleendian.gadget2", 0, 1472, 0.2, 9732),
    ("pot_acc.format2.gadget2", 0, 1000, 0.005, 12_832),
    ("simple.las", 0, 1065, 150, 2645),
    ("vegetation_1_3.las", 0, 10_683, 0.1005, 72_025),
    ("1_4_w_evlr.las", 0, 1000, 2.0, 2561),
    ("1_4_w_evlr.laz", 0, 1000, 2.0, 2561),
    ("dam_break_frame_9_6859_particles.bgeo", 0, 6859, 0.1, 102_630),
    ("b9_training.ply", 0, 22_300, 1.5, 126_978),
    ("multisensor_lidar.xyz", 0, 33_656, 0.205, 682_479),
    ("points_agisoft.xyz", 0, 100, 3.0, 1552),
]

# The frames, the last time, the particles, and the support radius.
RUNS = {
    "dike_2d": (41, 1.2, 2863, 2 * 0.01767767),
    "building_3d": (6, 0.75, 6162, 2 * 0.05196152),
    "floats_2d_v5": (2, 1.0, 7701, 2 * 0.02828427),
}


def search_at(reader, frame, **properties):
    search = pv.NeighborPairs(Input=reader, **properties)
    search.UpdatePipeline(np.append(reader.TimestepValues, 0)[frame])
    return [search.GetClientSideObject().GetOutputDataObject(port) for port in [0, 1]]


@unittest.skipUnless(DATA, "the CMake option SPINDRIFT_REFERENCE_DATA is not set")
class ReferenceFiles(unittest.TestCase):
    def test_pairs(self):
        for name, frame, points, radius, pairs in PAIRS:
            with self.subTest(name, frame=frame, radius=radius):
                reader = pv.ParticleFileReader(FileName=f"{DATA}/formats/{name}")
                errors = errors_of(reader)
                particles, lines = search_at(reader, frame, Radius=radius)
                if errors and "LASzip" in errors[0]:
                    self.skipTest(errors[0])
                self.assertEqual(errors, [])
                self.assertEqual(particles.GetNumberOfPoints(), points)
                self.assertEqual(lines.GetNumberOfCells(), pairs)

    def test_contacts_need_no_radius_array(self):
        reader = pv.OpenDataFile(f"{DATA}/formats/dump.50000")
        reader.UpdatePipeline()
        self.assertEqual(search_at(reader, 0, Criterion="Contact")[1].GetNumberOfCells(), 160)

    def test_runs(self):
        for name, (frames, end, points, support) in RUNS.items():
            with self.subTest(name):
                files = sorted(map(str, Path(DATA, "runs", name, "data").glob("Part_*.bi4")))
                reader = pv.OpenDataFile(files)
                self.assertEqual(len(reader.TimestepValues), frames)
                self.assertAlmostEqual(reader.TimestepValues[-1], end, 2)
                particles, _ = search_at(reader, frames - 1)
                self.assertEqual(particles.GetNumberOfPoints(), points)
                radius = particles.GetFieldData().GetArray("SpindriftRadius").GetValue(0)
                self.assertAlmostEqual(radius, support)

    def test_the_density_of_a_run_needs_nothing_typed(self):
        reader = pv.OpenDataFile(f"{DATA}/runs/building_3d/data/Part_0000.bi4")
        densities = output(pv.SPHDensity(Input=reader)).PointData["SPHDensity"]
        self.assertAlmostEqual(np.nanmax(densities) / 1000, 1, delta=0.02)


main()

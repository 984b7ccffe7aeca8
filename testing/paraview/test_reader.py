"""Particle File Reader, on files that the tests write."""

import gzip
import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from dumps import frame
from harness import PORTABLE, assign, errors_of, main, output, pv, warnings_of
from paraview import servermanager, smtrace

SAMPLES = Path(__file__).parents[2] / "data" / "samples"
TABLE = "x,y,z\n0,0,0\n1,0,0\n"
PLY = "ply\nformat ascii 1.0\nelement vertex 1\n{}end_header\n0 0 0\n".format(
    "".join(f"property float {axis}\n" for axis in "xyz")
)

# It runs without the plugin, and prints the reader that OpenDataFile would pick for each file.
CHOICES = """
import json, sys
from paraview import servermanager, simple
factory = servermanager.vtkSMProxyManager.GetProxyManager().GetReaderFactory()
factory.UpdateAvailableReaders()
session = servermanager.ActiveConnection.Session
files = sys.argv[1:]
print(json.dumps([factory.CanReadFile(f, session) and factory.GetReaderName() for f in files]))
"""


def points_at(reader, time=None):
    reader.UpdatePipeline(time)
    return reader.GetDataInformation().GetNumberOfPoints()


def readers_of(file):
    """Those that the GUI offers. OpenDataFile takes the first."""
    factory = servermanager.vtkSMProxyManager.GetProxyManager().GetReaderFactory()
    factory.UpdateAvailableReaders()
    found = factory.GetReaders(file, servermanager.ActiveConnection.Session)
    return [found.GetString(index) for index in range(1, found.GetLength(), 3)]


class WithFolder(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="it's a $földer ")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name, content):
        data = content.encode() if isinstance(content, str) else content
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(gzip.compress(data) if name.endswith(".gz") else data)
        return str(path)

    def series(self):
        return [self.write(f"dump.{step}", frame(step, step // 50 + 2)) for step in [50, 100, 200]]


class Reading(WithFolder):
    def test_the_output_has_vertices_arrays_and_a_description(self):
        data = output(pv.ParticleFileReader(FileName=self.write("a.dump", frame(7, 3))))
        self.assertEqual(data.GetNumberOfVerts(), 27)
        self.assertEqual(data.GetCell(26).GetPointId(0), 26)
        self.assertEqual(data.Points[5].tolist(), [0, 1, 2])
        self.assertEqual(data.PointData["id"].tolist(), list(range(1, 28)))
        self.assertEqual(data.PointData["id"].VTKObject.GetRange(), (1, 27))
        self.assertEqual(data.FieldData["SpindriftRadiusArray"].GetValue(0), "radius")

    def test_a_time_gives_the_nearest_frame(self):
        whole = self.write("a.lammpstrj", frame(50, 3) + frame(100, 4) + frame(200, 6))
        for files in [whole, self.series()]:
            reader = pv.ParticleFileReader(FileName=files)
            self.assertEqual(list(reader.TimestepValues), [50, 100, 200])
            for time, side in [(200, 6), (0, 3), (99.9, 4), (149, 4), (1e9, 6)]:
                self.assertEqual(points_at(reader, time), side**3)

    def test_a_frame_is_not_read_again_for_another_time(self):
        file = self.write("a.dump", frame(50, 3))
        reader = pv.ParticleFileReader(FileName=file)
        self.assertEqual(points_at(reader, 1), 27)
        os.remove(file)
        self.assertEqual(points_at(reader, 2), 27)

    def test_a_file_without_times_adds_none(self):
        reader = pv.ParticleFileReader(FileName=self.series())
        reader.FileName = self.write("a.csv", TABLE)
        self.assertEqual((points_at(reader), list(reader.TimestepValues)), (2, []))

    def test_arrays_can_be_left_out(self):
        reader = pv.ParticleFileReader(FileName=self.series(), PointArrays=["q"])
        self.assertEqual(reader.PointArrays.Available, ["id", "type", "radius", "q"])
        self.assertEqual(output(reader).PointData.keys(), ["q"])
        reader.PointArrays = ["id", "q"]
        self.assertEqual(output(reader).PointData.keys(), ["id", "q"])

    def test_text_is_left_out_where_frames_can_be_interpolated(self):
        tables = [self.write(f"a{x}.csv", f"x,y,z,note,q\n{x},0,0,peg,{x}\n") for x in [0, 2]]
        atoms = self.write("a.xyz", "1\n\nC 0 0 0 up\n1\n\nC 2 0 0 down\n")
        for files, numbers in [(tables, ["q"]), (atoms, ["type"])]:
            reader = pv.ParticleFileReader(FileName=files)
            self.assertEqual(list(reader.PointArrays), numbers)
            between = pv.TemporalInterpolator(Input=reader)
            between.UpdatePipeline(0.5)
            self.assertEqual(between.GetDataInformation().GetBounds()[0], 1)
        lone = pv.ParticleFileReader(FileName=tables[0])
        self.assertEqual(output(lone).PointData["note"].GetValue(0), "peg")
        reader = pv.ParticleFileReader(FileName=tables, PointArrays=["note"])
        warnings = warnings_of(reader)
        if PORTABLE:
            # It cannot see whether an interpolator follows.
            self.assertEqual(output(reader).PointData.keys(), [])
        else:
            self.assertEqual(output(reader).PointData["note"].GetValue(0), "peg")
        between = pv.TemporalInterpolator(Input=reader)
        between.UpdatePipeline(0.5)
        self.assertEqual(between.GetDataInformation().GetBounds()[0], 1)
        self.assertEqual(['"note" holds text' in warning for warning in warnings], [True])

    def test_the_coordinates_of_a_table_can_be_chosen(self):
        reader = pv.ParticleFileReader(FileName=self.write("a.csv", "x,y,z,u\n1,2,3,4\n"))
        self.assertEqual(output(reader).Points.tolist(), [[1, 2, 3]])
        assign(reader, XColumn="u", YColumn="3")
        self.assertEqual(output(reader).Points.tolist(), [[4, 3, 0]])
        self.assertEqual(output(reader).PointData.keys(), ["x", "y"])

    def test_a_failure_empties_the_outputs_and_the_next_update_works(self):
        good = self.write("a.dump", frame(0, 3))
        reader = pv.ParticleFileReader(FileName=good)
        search = pv.NeighborPairs(Input=reader, Radius=1)
        errors = errors_of(reader)
        for name, bad, mended, cause in [
            ("FileName", str(self.folder / "absent.dump"), good, "absent.dump"),
            ("FileName", self.write("b.dump", frame(0, 3).replace(" 2 2 2", " 2 ? 2")), good, "36"),
            ("FileName", [], good, "FileName"),
            ("Format", "XYZ", "Auto", "a.dump"),
        ]:
            with self.subTest(bad):
                errors.clear()
                setattr(reader, name, bad)
                self.assertEqual((points_at(reader), output(search).GetNumberOfPoints()), (0, 0))
                self.assertIn(cause, errors[0])
                setattr(reader, name, mended)
                self.assertEqual(points_at(search), 27)

    def test_a_growing_file_is_reported_once_and_can_be_reloaded(self):
        text = frame(0, 3) + frame(10, 4) + frame(20, 5)
        reader = pv.ParticleFileReader(FileName=self.write("a.dump", text[:-40]))
        errors = errors_of(reader)
        self.assertEqual([points_at(reader, time) for time in [0, 10, 20]], [27, 64, 64])
        self.assertEqual(len(errors), 1)
        self.assertRegex(errors[0], r"a\.dump.*line")
        self.write("a.dump", text)
        self.assertTrue(pv.ReloadFiles(reader))
        self.assertEqual(list(reader.TimestepValues), [0, 10, 20])
        self.assertEqual((points_at(reader, 20), len(errors)), (125, 1))

    def test_a_series_can_be_extended(self):
        reader = pv.ParticleFileReader(FileName=self.series()[:2])
        self.assertTrue(pv.ExtendFileSeries(reader))
        self.assertEqual(list(reader.TimestepValues), [50, 100, 200])

    def test_an_update_can_be_aborted(self):
        reader = pv.ParticleFileReader(FileName=self.write("a.dump", frame(0, 3) + frame(1, 50)))
        algorithm = reader.GetClientSideObject()
        observer = algorithm.AddObserver("ProgressEvent", lambda *_: algorithm.SetAbortExecute(1))
        self.assertEqual(points_at(reader, 1), 0)
        algorithm.RemoveObserver(observer)
        algorithm.SetAbortExecute(0)
        self.assertEqual(points_at(reader, 0), 27)

    def test_a_state_finds_its_files_under_another_folder(self):
        reader = pv.ParticleFileReader(
            FileName=self.series(), Format="LAMMPS Dump", PointArrays=["q"], registrationName="kept"
        )
        state, moved = str(self.folder / "state.pvsm"), self.folder / "moved"
        pv.SaveState(state)
        moved.mkdir()
        for file in reader.FileName:
            shutil.move(file, moved)
        pv.Delete(reader)
        pv.LoadState(state, data_directory=str(moved))
        [reader] = [each for each in pv.GetSources().values() if str(moved) in str(each.FileName)]
        self.assertEqual((points_at(reader, 200), reader.Format), (216, "LAMMPS Dump"))
        self.assertEqual(reader.PointData.keys(), ["q"])

    def test_a_trace_makes_the_same_reader(self):
        smtrace.start_trace()
        pv.OpenDataFile(self.series(), PointArrays=["q"], registrationName="traced")
        script = smtrace.stop_trace()
        names = {}
        exec(script, names)
        self.assertEqual(points_at(names["traced"], 100), 64)

    def tearDown(self):
        for source in reversed(pv.GetSources().values()):
            pv.Delete(source)


class Warnings(WithFolder):
    def test_merged_boxes(self):
        small, same, large = (
            pv.ParticleFileReader(FileName=self.write(f"{name}.dump", frame(0, side)))
            for name, side in [("small", 3), ("same", 3), ("large", 4)]
        )
        both = pv.GroupDatasets(Input=[small, large])
        merged = pv.MergeBlocks(Input=both, MergePoints=0)
        box = {"Periodic": [1, 1, 1], "PeriodicBox": [0, 3, 0, 3, 0, 3]}
        for source, settings, count in [
            (merged, {}, 1),
            (pv.Calculator(Input=merged, Function="q"), {}, 1),
            (pv.AppendDatasets(Input=[small, large]), {}, 1),
            (merged, {"BoxFromData": 0}, 0),
            (merged, box, 0),
            (pv.ParticleSetup(Input=merged, **box), {}, 0),
            (pv.MergeBlocks(Input=pv.ExtractBlock(Input=both, Selectors=["/Root/*[2]"])), {}, 0),
            (pv.MergeBlocks(Input=pv.GroupDatasets(Input=[small, same]), MergePoints=0), {}, 0),
        ]:
            with self.subTest(source=source.GetXMLName(), **settings):
                search = pv.NeighborPairs(Input=source, Radius=1, **settings)
                warnings = warnings_of(search)
                self.assertGreater(points_at(search), 0)
                self.assertEqual(sum("A filter upstream" in text for text in warnings), count)

    def test_a_type_that_never_occurs_is_named_once(self):
        mixed = frame(0, 3).replace("\n1 1 ", "\n1 2 ")
        reader = pv.ParticleFileReader(FileName=self.write("a.dump", mixed + frame(10, 3)))
        search = pv.NeighborPairs(Input=reader, Criterion="Type Pairs")
        warnings = warnings_of(search)
        for cutoffs, count in [([1, 1, 1, 1, 2, 1], 0), ([1, 1, 1, 1, 7, 1], 1)]:
            search.TypeCutoffs = cutoffs
            for time in [0, 10, 0]:
                search.UpdatePipeline(time)
            self.assertEqual(len(warnings), count, warnings)
        self.assertIn("the type 7 to no point", warnings[0])


class Opening(WithFolder):
    def test_usual_names_open_with_nothing_asked(self):
        names = ["dump.50000", "dump10.liggghts", "dump.melt", "a.lammpstrj", "a.lammpstrj.gz"]
        files = [self.write(name, frame(0, 2)) for name in names]
        files += [self.write("a.extxyz", "1\n\nC 0 0 0\n")]
        files += [str(SAMPLES / name) for name in ["Part_0006.bi4", "snapshot_015"]]
        for file in files:
            with self.subTest(file):
                # Some builds of ParaView have a reader of their own for dumps.
                self.assertEqual(readers_of(file)[-1], "zParticleFileReader")
                if len(readers_of(file)) == 1:
                    reader = pv.OpenDataFile(file)
                    self.assertEqual(type(reader).__name__, "ParticleFileReader")
                    self.assertGreater(points_at(reader), 0)

    def test_paraview_keeps_its_files_and_the_gui_offers_both_readers(self):
        contents = dict.fromkeys(["a.csv", "a.tsv", "a.txt", "a.dat", "a.pts", "a.xyz"], TABLE)
        contents |= {"a.ply": PLY, "b.xyz": "1\n\nC 0 0 0\n", "a.dump": frame(0, 2)}
        contents |= {"a.las": (SAMPLES / "house.las").read_bytes()}
        files = [self.write(name, content) for name, content in contents.items()]
        script = self.write("choices.py", CHOICES)
        command = [os.environ["PVPYTHON"], "--disable-registry", script, *files]
        printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        choices = json.loads(printed.splitlines()[-1])
        self.assertIn("TecplotReader", choices)
        for file, choice in zip(files, choices):
            with self.subTest(file):
                self.assertEqual(readers_of(file)[0], choice or "zParticleFileReader")
                self.assertIn("zParticleFileReader", readers_of(file))

    def test_it_is_the_last_of_all_readers(self):
        factory = servermanager.vtkSMProxyManager.GetProxyManager().GetReaderFactory()
        factory.UpdateAvailableReaders()
        found = factory.GetReaders(servermanager.ActiveConnection.Session)
        self.assertEqual(found.GetString(found.GetLength() - 2), "zParticleFileReader")

    def test_other_files_in_a_folder_of_dumps_are_not_claimed(self):
        packing = (SAMPLES.parent / "packing.vtk").read_text()
        self.assertEqual(readers_of(self.write("dumps/a.vtk", packing)), ["LegacyVTKFileReader"])


main()

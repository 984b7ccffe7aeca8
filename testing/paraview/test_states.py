"""The state files in data/ open whole."""

import unittest
from pathlib import Path

import harness
import numpy as np
from harness import main, pv
from vtkmodules.vtkCommonCore import vtkOutputWindow, vtkStringOutputWindow

DATA = Path(__file__).parents[2] / "data"


class States(unittest.TestCase):
    def load(self, name):
        messages = vtkStringOutputWindow()
        pv.ResetSession()
        before = vtkOutputWindow.GetInstance()
        vtkOutputWindow.SetInstance(messages)
        self.addCleanup(vtkOutputWindow.SetInstance, before)
        pv.LoadState(str(DATA / name))
        pv.RenderAllViews()
        self.assertEqual(messages.GetOutput(), "")

    def shown(self):
        return {
            (display.Input.GetXMLName(), display.Input.Port)
            for view in pv.GetViews()
            for display in view.Representations
            if "Input" in display.ListProperties() and display.Visibility
        }

    def test_the_dam_break(self):
        self.load("dam_break.pvsm")
        self.assertEqual(self.shown(), {("DamBreak", port) for port in range(3)})
        self.assertEqual(pv.FindSource("Dam Break").Case, "Kleefsman 3D")
        self.assertAlmostEqual(pv.GetAnimationScene().EndTime, 3)

    def test_the_surface(self):
        self.load("surface.pvsm")
        self.assertEqual(self.shown(), {("DamBreak", 1), ("FluidSurface", 0)})
        self.assertGreater(harness.output(pv.FindSource("Fluid Surface")).GetNumberOfCells(), 1000)

    def test_the_water_simulations(self):
        for file, name, solids in [
            ("street.pvsm", "Flood", 6),
            ("sluice_gate.pvsm", "Sluice", 2),
            ("debris.pvsm", "Debris", 4),
        ]:
            self.load(file)
            self.assertIn(("WaterSimulation", 0), self.shown())
            # A Programmable Source deletes the name `output` from the main script.
            cells = harness.output(pv.FindSource(name), 1).CellData
            self.assertEqual(cells["Solid"].max(), solids)
            self.assertAlmostEqual(pv.GetAnimationScene().EndTime, pv.FindSource(name).EndTime)

    def test_the_contact_network(self):
        self.load("contact_network.pvsm")
        self.assertEqual(self.shown(), {("NeighborPairs", 0), ("NeighborPairs", 1)})
        lines = harness.output(pv.FindSource("Contacts"), 1)
        centres, radii = np.array(lines.Points, float), np.array(lines.PointData["radius"])
        touch = np.linalg.norm(centres[:, None] - centres, axis=2) <= radii[:, None] + radii
        self.assertEqual((len(radii), lines.GetNumberOfCells()), (600, np.triu(touch, 1).sum()))


main()

"""Water Gauges, Fluid Force and Fluid Flux on exact cases, and the loop over time."""

import shutil
import tempfile
import unittest
from pathlib import Path

import made_water
import numpy as np
from harness import assign, errors_of, main, pv, warnings_of
from harness import output as output_of  # A Programmable Source deletes the global `output`.
from made_water import SPACING, WEIGHT, columns, water
from numpy.testing import assert_allclose, assert_array_equal


def wall_at(x, width=0.4, height=0.7):
    """One quadrilateral, whose normal is x."""
    return pv.Plane(Origin=[x, 0, 0], Point1=[x, width, 0], Point2=[x, 0, height])


def line(start, end):
    return pv.Line(Point1=start, Point2=end, Resolution=1)


class Gauges(unittest.TestCase):
    def test_a_level_surface_in_two_and_three_dimensions(self):
        for width, bias in [(0.4, 0), (0, 0.2 * SPACING)]:
            gauges = pv.WaterGauges(
                Input=water([0.4, width], [0.3, 0.4]),
                HeightGauges=[0.2, 0.2, 0.1, 5, 0.2, 0.05],
                Probes=[0.2, 0.2, 0.1, 0.2, 0.2, 0.35],
            )
            warnings = warnings_of(gauges)
            table = columns(gauges)
            assert_allclose(table["H1"], [0.3, 0.4], atol=0.05 * SPACING)
            assert_allclose(table["Level1"], np.array([0.3, 0.4]) + bias, atol=0.05 * SPACING)
            assert_array_equal([table["H2"], table["Level2"]], [[0, 0], [0.05, 0.05]])
            assert_allclose(table["Probe1 Pressure"], [0.2 * WEIGHT, 0.3 * WEIGHT])
            assert_allclose(table["Probe2 Velocity"], [[0, 0, 0], [2, 0, 0]])
            self.assertEqual(warnings, [])

    def test_air_under_the_top_counts_for_the_level_only(self):
        layers = water([0.3, 0.3], [0.6], hole="(z > 0.2) & (z < 0.4)")
        table = columns(pv.WaterGauges(Input=layers, HeightGauges=[0.15, 0.15, 0]))
        assert_allclose([table["H1"], table["Level1"]], [[0.4], [0.6]], atol=0.05 * SPACING)

    def test_up_may_be_any_direction(self):
        turned = pv.Transform(Input=water([0.4, 0.4], [0.3]))
        turned.Transform.Rotate = [0, 30, 0]
        gauges = pv.WaterGauges(Input=turned, HeightGauges=[0.2, 0.2, -0.1], Up=[1, 0, 3**0.5])
        assert_allclose(columns(gauges)["Level1"], 0.3, atol=0.05 * SPACING)

    def test_each_particle_may_have_its_own_support_radius(self):
        still = water([0.4, 0.4], [0.3])
        still = pv.Calculator(Input=still, Function="0.06 + 0.04 * (coordsX > 0.25)")
        run = {"Input": still, "SupportRadiusArray": ["POINTS", "Result"]}
        table = columns(pv.WaterGauges(**run, HeightGauges=[0.1, 0.2, 0], Probes=[0.1, 0.2, 0.1]))
        assert_allclose([table["H1"], table["Level1"]], 0.3, atol=0.05 * SPACING)
        assert_allclose(table["Probe1 Pressure"], 0.2 * WEIGHT)
        force = columns(pv.FluidForce(**run, Surface=wall_at(0.4)))["Force"]
        assert_allclose(force[0, 0], WEIGHT * 0.3**2 / 2 * 0.4, rtol=0.005)

    def test_a_2d_run_in_a_tilted_plane(self):
        turned = pv.Transform(Input=water([0.4, 0], [0.3]))
        turned.Transform.Rotate = [0, 0, 30]
        table = columns(pv.WaterGauges(Input=turned, HeightGauges=[0.2, 0, 0]))
        assert_allclose(table["H1"], 0.3, atol=0.05 * SPACING)
        flux = columns(pv.FluidFlux(Input=turned, Origin=[0.2, 0, 0]))
        assert_allclose(flux["Discharge"], 0.6, rtol=0.005)

    def test_a_periodic_face_is_no_wall_and_a_wall_gives_a_warning(self):
        gauges = pv.WaterGauges(Input=water([0.4, 0], [0.4] * 3), HeightGauges=[0, 0, 0])
        warnings = warnings_of(gauges)
        columns(gauges)
        self.assertRegex("".join(warnings), "H1 stands at the side")
        assign(gauges, Periodic=[1, 0, 0], PeriodicBox=[0, 0.4, 0, 0, 0, 0], Probes=[0.8, 0, 0.1])
        table = columns(gauges)
        assert_allclose(table["H1"], 0.4, atol=0.05 * SPACING)
        assert_allclose(table["Probe1 Pressure"], 0.3 * WEIGHT)
        self.assertEqual(len(warnings), 1)

    def test_places_from_datasets_follow_the_typed_ones_and_all_are_drawn(self):
        gauges = pv.WaterGauges(Input=water([0.4, 0], [0.3]), HeightGauges=[0.1, 0, 0])
        assign(gauges, GaugePoints=line([0.2, 0, 0], [9, 0, 0]))
        assign(gauges, ProbePoints=pv.PointSource(Center=[0.2, 0, 0.1]))
        table = columns(gauges)
        assert_allclose([table[f"H{n}"][0] for n in [1, 2, 3]], [0.3, 0.3, 0], atol=0.002)
        names = output_of(gauges, 1).CellData["Name"]
        self.assertEqual([names.GetValue(n) for n in range(4)], ["Probe1", "H1", "H2", "H3"])
        self.assertEqual(output_of(gauges, 2).GetNumberOfCells(), 8)

    def test_names_follow_the_columns_and_are_drawn(self):
        gauges = pv.WaterGauges(Input=water([0.4, 0], [0.3]), PointArrays=["Pressure"])
        assign(gauges, HeightGauges=[0.1, 0, 0, 0.2, 0, 0], GaugeNames=["", "sea wall"])
        assign(gauges, Probes=[0.2, 0, 0.1], ProbeNames=["Fuß"])
        heights = ["H1", "H2 (sea wall)", "Level1", "Level2 (sea wall)"]
        self.assertEqual(list(columns(gauges)), ["Time", *heights, "Probe1 Pressure (Fuß)"])
        names = output_of(gauges, 1).CellData["Name"]
        self.assertEqual([names.GetValue(n) for n in range(3)], ["Fuß", "H1", "sea wall"])
        self.assertEqual(output_of(gauges, 2).GetNumberOfCells(), len("H1" + "SEAWALL" + "P1"))

    def test_a_distant_place_or_origin_changes_nothing(self):
        for shift, far in [(0, -1e30), (0, 1e300), (1e7, 0)]:
            moved = pv.Transform(Input=water([0.4, 0.4], [0.3]))
            moved.Transform.Translate = [shift, shift, 0]
            places = [shift + 0.2, shift + 0.2, 0.1] + ([far, 0, 0] if far else [])
            table = columns(pv.WaterGauges(Input=moved, HeightGauges=places, Probes=places))
            assert_allclose(table["H1"], 0.3, atol=0.05 * SPACING)
            assert_allclose(table["Probe1 Pressure"], 0.2 * WEIGHT)

    def test_a_large_cloud_is_still_checked_against_its_description(self):
        large = water([1.6, 1.6], [0.8], fields={"SpindriftSpacing": SPACING})
        scaled = pv.Transform(Input=large)
        gauges = pv.WaterGauges(Input=scaled, HeightGauges=[0.5, 0.5, 0])
        warnings = warnings_of(gauges)
        assert_allclose(columns(gauges)["H1"], 0.8, atol=0.05 * SPACING)
        self.assertEqual(warnings, [])
        for scale in [0.7, 1.4]:
            scaled.Transform.Scale = [scale] * 3
            warnings.clear()
            columns(gauges)
            self.assertIn("gives a spacing of 0.02", warnings[0])

    def test_merged_runs_with_different_masses_give_a_warning(self):
        for mass, count in [(0.4, 0), (0.8, 1)]:
            left = water([0.4, 0], [0.2], hole="x > 0.2")
            right = water([0.4, 0], [0.2], hole="x < 0.2", fields={"SpindriftMass": mass})
            merged = pv.MergeBlocks(Input=pv.GroupDatasets(Input=[left, right]))
            flux = pv.FluidFlux(Input=merged)
            warnings = warnings_of(flux)
            columns(flux)
            self.assertEqual(["different masses" in one for one in warnings], count * [True])

    def test_they_agree_with_the_dam_breaks_own(self):
        run = pv.DamBreak(Spacing=0.04, EndTime=0.4, FrameInterval=0.2)
        table = columns(pv.WaterGauges(Input=run, HeightGauges=[0.5, 0, 0]))
        run.UpdatePipeline(0.4)
        own = output_of(run, 2).RowData
        assert_allclose(table["H1"], np.interp(table["Time"], own["Time"], own["H1"]), atol=0.02)


class Forces(unittest.TestCase):
    def test_still_water_on_one_cell(self):
        for jitter in [0, 0.3]:
            force = pv.FluidForce(Input=water([0.3, 0.4], [0.4], jitter=jitter))
            force.Surface = wall_at(0.3)
            table = columns(force)
            load = WEIGHT * 0.4**2 / 2 * 0.4
            assert_allclose(table["Force"][0], [load, 0, 0], atol=0.002 * load)
            assert_allclose(table["Moment"][0] / load, [0, 0.4 / 3, -0.2], atol=0.001)

    def test_a_2d_run_takes_a_line_or_a_polygon_across_its_plane(self):
        for surface in [line([0.3, 0, 9], [0.3, 0, 0]), wall_at(0.3)]:
            force = pv.FluidForce(Input=water([0.3, 0], [0.4]), Surface=surface)
            assert_allclose(columns(force)["Force"][0, 0], WEIGHT * 0.4**2 / 2, rtol=0.002)

    def test_a_wall_that_goes_on_below_the_bed_and_past_the_sides(self):
        wall = pv.Plane(Origin=[0.3, -9, -7], Point1=[0.3, 8, -7], Point2=[0.3, -9, 6])
        for width in [0.4, 0]:
            force = pv.FluidForce(Input=water([0.3, width], [0.4]), Surface=wall)
            load = WEIGHT * 0.4**2 / 2 * (width or 1)
            assert_allclose(columns(force)["Force"][0, 0], load, rtol=0.002)

    def test_a_stray_particle_over_a_huge_floor(self):
        floor = pv.Plane(Origin=[-1e4, -1e4, 0], Point1=[1e4, -1e4, 0], Point2=[-1e4, 1e4, 0])
        still = water([0.3, 0.4], [0.4], strays=[[9e3, 9e3, -5], [-9e3, 70, 5]])
        force = columns(pv.FluidForce(Input=still, Surface=floor))["Force"][0]
        assert_allclose(force / (WEIGHT * 0.048), [0, 0, -1], atol=0.002)

    def test_the_viscous_force_takes_what_the_data_states(self):
        stated = {"SpindriftArtificialViscosity": 0.1, "SpindriftSoundSpeed": 20}
        run = water([0.4, 0], [0.2], wall="x > 0.3", fields=stated)
        run = pv.Calculator(Input=run, Function="(1 - Kind) * Velocity", ResultArrayName="flow")
        body = {"Input": run, "TypeArray": "Kind", "Bodies": [1], "VelocityArray": "flow"}
        plain, automatic, typed, doubled = [
            columns(pv.FluidForce(**body, **values))["Force"][0, 0]
            for values in [
                {},
                {"Viscous": 1},
                {"ArtificialViscosity": 0.1, "SoundSpeed": 20},
                {"ArtificialViscosity": 0.2},
            ]
        ]
        self.assertGreater(typed, 1.1 * plain)
        assert_allclose([automatic, doubled], [typed, 2 * typed - plain])

    def test_a_body_without_pressures_gives_a_warning(self):
        still = water([0.4, 0], [0.2], wall="x > 0.3")
        still = pv.Calculator(Input=still, Function="Pressure * (1 - Kind)", ResultArrayName="wet")
        force = pv.FluidForce(Input=still, TypeArray="Kind", Bodies=[1], PressureArray="wet")
        warnings = warnings_of(force)
        columns(force)
        self.assertIn("no pressure of their own", "".join(warnings))

    def test_a_gap_between_the_water_and_the_wall(self):
        force = pv.FluidForce(Input=water([0.3, 0], [0.4]), Surface=wall_at(0.3 + SPACING))
        assert_allclose(columns(force)["Force"][0, 0], WEIGHT * 0.4**2 / 2, rtol=0.02)

    def test_a_plate_with_water_on_both_sides(self):
        plate = pv.Plane(Origin=[0.2, 0, 0], Point1=[0.2, 1, 0], Point2=[0.2, 0, 1])
        force = pv.FluidForce(Input=water([0.4, 0], [0.4]), Surface=plate)
        assert_allclose(columns(force)["Force"], 0, atol=1e-3)

    def test_buoyancy(self):
        ball = "(x - 0.2)**2 + (y - 0.2)**2 + (z - 0.2)**2 < 0.01"
        sphere = pv.Sphere(Center=[0.2] * 3, Radius=0.1, ThetaResolution=200, PhiResolution=200)
        cube = "(abs(x - 0.2) < 0.1) & (abs(y - 0.2) < 0.1) & (z > {}) & (z < {})".format

        def box(z):
            return pv.Box(Center=[0.2, 0.2, z], XLength=0.2, YLength=0.2, ZLength=0.2)

        for name, surface, hole, volume in [
            ("a fine sphere", sphere, ball, 4 / 3 * np.pi * 1e-3),
            ("a sphere with particles inside", sphere, "False", 4 / 3 * np.pi * 1e-3),
            ("a sunk box", box(0.2), cube(0.1, 0.3), 0.008),
            ("a floating box", box(0.4), cube(0.3, 0.5), 0.004),
        ]:
            with self.subTest(name):
                still = water([0.4, 0.4], [0.4], hole=hole, jitter=0.2)
                force = columns(pv.FluidForce(Input=still, Surface=surface))["Force"][0]
                assert_allclose(force / (WEIGHT * volume), [0, 0, 1], atol=0.01)

    def test_water_does_not_reach_around_the_corner_of_an_open_surface(self):
        step = pv.PolyLineSource(Points=[0.3, 0, 0, 0.3, 0, 0.2, 0.6, 0, 0.2])
        still = water([0.6, 0], [0.4], hole="(x > 0.3) & (z < 0.2)")
        force = columns(pv.FluidForce(Input=still, Surface=step))["Force"][0]
        assert_allclose(force, [WEIGHT * 0.06, 0, -WEIGHT * 0.06], rtol=0.002)

    def test_a_tank_carries_the_waters_weight(self):
        tank = pv.Box(Center=[0.15, 0.2, 0.5], XLength=0.3, YLength=0.4, ZLength=1)
        force = columns(pv.FluidForce(Input=water([0.3, 0.4], [0.4]), Surface=tank))["Force"][0]
        assert_allclose(force / (WEIGHT * 0.048), [0, 0, -1], atol=0.002)

    def test_a_body_of_particles_floats(self):
        block = "(abs(x - 0.3) < 0.1) & (abs(z - 0.2) < 0.1)"
        force = pv.FluidForce(Input=water([0.6, 0], [0.4], wall=block), TypeArray="Kind")
        assign(force, Bodies=[1], Pivot=[0.2, 7, 0])
        table = columns(force)
        assert_allclose(table["Force"][0] / (WEIGHT * 0.04), [0, 0, 1], atol=0.01)
        assert_allclose(table["Moment"][0] / (WEIGHT * 0.04), [0, -0.1, 0], atol=0.001)


def told(messages_of, proxy):
    messages = messages_of(proxy)
    proxy.UpdatePipeline()
    return "".join(messages)


class OddParticles(unittest.TestCase):
    def with_wide_stray(self, place):
        still = water([0.4, 0.4], [0.3], strays=[place])
        radii = pv.Calculator(
            Input=still, ResultArrayName="H", Function="0.06 + 20 * (mag(coords) > 3)"
        )
        return {"Input": radii, "SupportRadiusArray": ["POINTS", "H"]}

    def test_a_distant_wide_particle_changes_nothing(self):
        run = self.with_wide_stray([500, 500, 0.1])
        table = columns(pv.WaterGauges(**run, HeightGauges=[0.2, 0.2, 0]))
        assert_allclose([table["H1"], table["Level1"]], 0.3, atol=0.05 * SPACING)
        force = columns(pv.FluidForce(**run, Surface=wall_at(0.4)))["Force"]
        assert_allclose(force[0, 0], WEIGHT * 0.4 * 0.3**2 / 2, rtol=0.02)

    def test_a_wide_particle_within_reach_is_refused(self):
        run = self.with_wide_stray([5, 0, 0.1])
        for proxy in [
            pv.WaterGauges(**run, HeightGauges=[0.2, 0.2, 0]),
            pv.FluidForce(**run, Surface=wall_at(0.4)),
        ]:
            self.assertRegex(told(errors_of, proxy), "support radius of 20.06 reaches")

    def test_values_that_are_not_finite_are_refused(self):
        still = water([0.2, 0.2], [0.2], wall="z < 0.04")
        spoilt = pv.ProgrammableFilter(
            Input=still,
            Script="output.ShallowCopy(inputs[0].VTKObject)\n"
            "for name in ['Pressure', 'Velocity']:\n"
            "    output.PointData.append(inputs[0].PointData[name] * float('nan'), 'Bad' + name)",
        )
        spoilt.UpdatePipeline()
        body = {"Input": spoilt, "TypeArray": "Kind", "Bodies": [1]}
        viscous = {"ArtificialViscosity": 0.1, "SoundSpeed": 20, "VelocityArray": "BadVelocity"}
        for what, proxy in [
            ("pressure", pv.FluidForce(**body, PressureArray="BadPressure")),
            ("velocity", pv.FluidForce(**body, **viscous)),
            ("pressure", pv.FluidForce(spoilt, Surface=wall_at(0.2), PressureArray="BadPressure")),
            ("velocity", pv.FluidFlux(spoilt, Origin=[0.1, 0, 0], VelocityArray="BadVelocity")),
        ]:
            self.assertRegex(told(errors_of, proxy), f"{what} of point \\d+ is not finite")

    def test_a_gauge_in_thinned_water_warns(self):
        thin = pv.MaskPoints(
            Input=water([0.4, 0.4], [0.46]), OnRatio=3, MaximumNumberofPoints=10**6
        )
        gauges = pv.WaterGauges(Input=thin, HeightGauges=[0.2, 0.2, 0], SupportRadius=0.06)
        self.assertRegex(told(warnings_of, gauges), "H1 stands.*thinned out")

    def test_scaled_water_warns_once_and_of_its_mass(self):
        scaled = pv.Transform(Input=pv.DamBreak(Case="Column 2D", EndTime=0.03, FrameInterval=0.01))
        scaled.Transform.Scale = [2.3] * 3
        self.assertEqual(told(warnings_of, pv.FluidFlux(Input=scaled)).count("mass is still"), 1)

    def test_merged_runs_of_two_viscosities_warn(self):
        runs = [
            water(
                [0.2, 0.2], [0.2], wall="z < 0.04", fields={"SpindriftArtificialViscosity": alpha}
            )
            for alpha in (0.1, 0.2)
        ]
        runs[1] = pv.Transform(Input=runs[1])
        runs[1].Transform.Translate = [1, 0, 0]
        merged = pv.MergeBlocks(Input=pv.GroupDatasets(Input=runs))
        force = pv.FluidForce(merged, TypeArray="Kind", Bodies=[1], Viscous=1, SoundSpeed=20)
        self.assertRegex(told(warnings_of, force), "differ in ArtificialViscosity")

    def test_an_error_tells_that_the_description_was_dropped(self):
        run = pv.ParticleSetup(Input=water([0.2, 0.2], [0.1, 0.1]), Mass=0.008)
        between = pv.TemporalInterpolator(Input=run, DiscreteTimeStepInterval=0.5)
        errors = told(errors_of, pv.FluidFlux(Input=between))
        self.assertRegex(errors, "mass is needed.*TemporalInterpolator. dropped")


class Fluxes(unittest.TestCase):
    def test_a_mass_that_overfills_the_water_is_refused(self):
        flux = pv.FluidFlux(Input=water([0.4, 0.2], [0.1]), Surface=pv.Sphere(), Mass=1000)
        errors = errors_of(flux)
        self.assertEqual(columns(flux), {})
        self.assertIn("times over. Check Mass", errors[0])

    def test_a_plane_outside_the_periodic_box_is_wrapped(self):
        run = {"Periodic": [1, 0, 0], "PeriodicBox": [0, 0.4, 0, 1, 0, 1]}
        sheet = water([0.4, 0.2], [0.1])
        for x, beyond in [(0.1, 0.3), (0.5, 0.3), (-1.1, 0.3), (0.4, 0), (0, 0.4)]:
            table = columns(pv.FluidFlux(Input=sheet, Origin=[x, 0, 0], **run))
            assert_allclose(table["Discharge"], 2 * 0.2 * 0.1, rtol=1e-6)
            assert_allclose(table["VolumeBeyond"], beyond * 0.2 * 0.1, atol=1e-9)

    def check(self, flux, discharge, volume):
        table = columns(flux)
        assert_allclose(table["Discharge"], discharge, rtol=0.005, atol=1e-12)
        assert_allclose(table["VolumeBeyond"], volume, rtol=0.005)

    def test_a_sheet_through_a_plane_wherever_the_particles_are(self):
        for x, rows in [(0.2, 10), (0.205, 10), (0.213, 9)]:
            for width in [0.4, 0]:
                flux = pv.FluidFlux(Input=water([0.4, width], [0.06]), Origin=[x, 0, 0])
                area = 0.06 * (width or 1)
                self.check(flux, 2 * area, rows * SPACING * area)

    def test_an_oblique_plane(self):
        flux = pv.FluidFlux(Input=water([1, 0.4], [0.1], jitter=0.01), Origin=[0.5, 0.2, 0.05])
        flux.Normal = [-3, 1, 0.7]
        self.check(flux, -0.08, 0.02)

    def test_surfaces_that_end_at_the_floor_or_within_the_water(self):
        sheet = water([0.4, 0.4], [0.1])
        for width in [0.4, 0.2, 0.205]:
            self.check(pv.FluidFlux(Input=sheet, Surface=wall_at(0.3, width)), 0.2 * width, 0.004)
        flat = water([0.6, 0], [0.2])
        bent = pv.PolyLineSource(Points=[0.2, 0, -0.1, 0.2, 0, 0.1, 0.4, 0, 0.1, 0.4, 0, 0.3])
        self.check(pv.FluidFlux(Input=flat, Surface=bent), 0.4, 0.06)

    def test_a_closed_surface_counts_what_enters(self):
        box = pv.Box(Center=[0.8, 0, 0], XLength=1, YLength=2, ZLength=2)
        for width in [0.4, 0]:
            area = 0.1 * (width or 1)
            flux = pv.FluidFlux(Input=water([0.4, width], [0.1]), Surface=box)
            self.check(flux, 2 * area, 0.1 * area)

    def test_a_periodic_channel(self):
        flux = pv.FluidFlux(Input=water([0.4, 0.4], [0.1]), Periodic=[1, 1, 0])
        flux.PeriodicBox = [0, 0.4, 0, 0.4, 0, 0]
        for x in [0, 0.02, 0.4]:
            flux.Origin = [x, 0, 0]
            self.check(flux, 0.08, 0.04 * (0.4 - x))

    def test_a_plane_at_the_origin_stays_there(self):
        source = water([0.4, 0], [0.1])
        source.UpdatePipeline(0)
        self.assertEqual(list(pv.FluidFlux(Input=source, Origin=[0, 0, 0]).Origin), [0, 0, 0])

    def test_a_body_across_a_periodic_face_counts_whole(self):
        box = {"Periodic": [1, 0, 0], "PeriodicBox": [0, 0.6, 0, 0, 0, 0]}
        for x in [0.06, 0, 0.9]:
            cube = pv.Box(XLength=0.2, YLength=0.2, ZLength=0.2, Center=[x, 0.2, 0.2])
            self.check(pv.FluidFlux(Input=water([0.6, 0.4], [0.4]), Surface=cube, **box), 0, 0.008)
            hole = f"(abs((x - {x} + 0.3) % 0.6 - 0.3) < 0.1) & (abs(y - 0.2) < 0.1)"
            around = water([0.6, 0.4], [0.4], hole=f"{hole} & (abs(z - 0.2) < 0.1)")
            force = columns(pv.FluidForce(Input=around, Surface=cube, **box))["Force"][0]
            assert_allclose(force, [0, 0, 0.008 * WEIGHT], atol=0.02 * 0.008 * WEIGHT)

    def test_the_volume_in_a_pipe_and_in_parts_that_touch_or_overlap(self):
        def volume_in(surface, overlaps=False):
            run = {"Input": water([0.6, 0.4], [0.4], jitter=0.4), "Surface": surface}
            for proxy in [pv.FluidForce(**run), pv.FluidFlux(**run)]:
                warnings = warnings_of(proxy)
                table = columns(proxy)
                self.assertEqual(["overlap" in one for one in warnings], overlaps * [True])
            return table["VolumeBeyond"]

        for angles in [[90, 0, 0], [0, 0, 90], [0, 0, 89], [0, 0, 60]]:
            pipe = pv.Transform(pv.Cylinder(Radius=0.1, Height=0.3, Capping=0, Resolution=64))
            assign(pipe.Transform, Rotate=angles, Translate=[0.3, 0.2, 0.2])
            assert_allclose(volume_in(pipe), np.pi * 0.1**2 * 0.3, rtol=0.03)
        for length in [0.1, 0.14]:
            parts = [
                pv.Box(XLength=length, YLength=0.2, ZLength=0.2, Center=[x, 0.2, 0.2])
                for x in [0.2 + length / 2, 0.4 - length / 2]
            ]
            assert_allclose(volume_in(pv.GroupDatasets(Input=parts), length > 0.1), 0.008, 1e-6)

    def test_a_slice_says_which_way_it_counts(self):
        section = pv.Slice(Input=pv.Wavelet(WholeExtent=[-1, 1, -1, 1, -1, 1]))
        assign(section.SliceType, Origin=[0.2, 0, 0], Normal=[1, 0, 0])
        flux = pv.FluidFlux(Input=water([0.4, 0.4], [0.1, 0.1]), Surface=section)
        warnings = warnings_of(flux)
        discharge = columns(flux)["Discharge"]
        flux.Surface = pv.ReverseSense(Input=section)
        self.check(flux, -discharge, 0.008)
        self.assertEqual([f"({np.sign(discharge[0]):g}, 0, 0)" in one for one in warnings], [True])


class OverTime(unittest.TestCase):
    def test_each_step_is_read_once_and_empty_ones_are_dry(self):
        gauges = pv.WaterGauges(Input=water([0.4, 0], [0, 0.2, 0, 0.3]), HeightGauges=[0.2, 0, 0])
        gauges.Probes = [0.2, 0, 0.1]
        shares = []
        algorithm = gauges.GetClientSideObject()
        algorithm.AddObserver("ProgressEvent", lambda *_: shares.append(algorithm.GetProgress()))
        made_water.reads.clear()
        table = columns(gauges, 2)
        assert_array_equal(table["Time"], [0, 1, 2, 3])
        assert_allclose(table["H1"], [0, 0.2, 0, 0.3], atol=0.002)
        assert_allclose(table["Probe1 Density"], [0, 1000, 0, 1000])
        columns(gauges, 1)
        self.assertEqual(made_water.reads, [0, 1, 2, 3])
        self.assertEqual(shares, sorted(shares))
        self.assertLessEqual({0.25, 0.5, 0.75}, set(shares))

        gauges.AllTimeSteps = 0
        assert_allclose(columns(gauges, 3)["H1"], [0.3], atol=0.002)
        assert_array_equal(columns(gauges, 1)["Time"], [1])

    def test_an_abort_stops_the_reading(self):
        flux = pv.FluidFlux(Input=water([0.4, 0], [0.2] * 10), Origin=[0.2, 0, 0])
        algorithm = flux.GetClientSideObject()

        def abort(*_):
            if algorithm.GetProgress() > 0.25:
                algorithm.SetAbortExecuteAndUpdateTime()

        observer = algorithm.AddObserver("ProgressEvent", abort)
        made_water.reads.clear()
        self.assertEqual(columns(flux), {})
        self.assertLessEqual(max(made_water.reads), 3)
        algorithm.RemoveObserver(observer)
        algorithm.SetAbortExecute(0)
        algorithm.Update()
        self.assertEqual(len(columns(flux)["Discharge"]), 10)

    def test_a_series_without_any_point_has_its_columns(self):
        nothing = water([0.4, 0], [0, 0])
        table = columns(pv.WaterGauges(Input=nothing, HeightGauges=[0, 0, 2]))
        assert_array_equal([table["H1"], table["Level1"]], [[0, 0], [2, 2]])
        assert_array_equal(columns(pv.FluidForce(Input=nothing))["Force"], np.zeros((2, 3)))

    def test_a_step_that_cannot_be_read_fails_the_update(self):
        sample = Path(__file__).parents[2] / "data/samples/Part_0006.bi4"
        with tempfile.TemporaryDirectory() as folder:
            shutil.copy(sample.with_name("Part_Head.ibi4"), folder)
            first, second = [shutil.copy(sample, f"{folder}/Part_000{n}.bi4") for n in [6, 7]]
            reader = pv.ParticleFileReader(FileName=[first, second])
            flux = pv.FluidFlux(Input=reader)
            errors_of(reader)
            errors = errors_of(flux)
            Path(second).write_text("cut short")
            self.assertEqual(columns(flux), {})
            self.assertRegex(errors[0], "The input failed.* at time")

    def test_so_does_an_error_of_a_reader_that_claims_success(self):
        for step in [0, 1]:
            with tempfile.TemporaryDirectory() as folder:
                options = {"DataMode": "Binary", "WriteTimeSteps": 1}
                pv.SaveData(f"{folder}/run.pvd", water([0.4, 0], [0.2, 0.3, 0.4]), **options)
                spoiled = sorted(Path(folder).rglob("*.vtp"))[step]
                spoiled.write_bytes(spoiled.read_bytes()[:1000])
                reader = pv.PVDReader(FileName=f"{folder}/run.pvd")
                gauges = pv.WaterGauges(Input=reader, HeightGauges=[0.2, 0, 0])
                errors = errors_of(gauges)
                self.assertEqual(columns(gauges), {})
                self.assertRegex(errors[0], f"The input failed.* at time {step}")

    def test_a_file_without_points_is_no_error(self):
        with tempfile.TemporaryDirectory() as folder:
            pv.SaveData(f"{folder}/run.pvd", water([0.4, 0], [0, 0.3, 0]), WriteTimeSteps=1)
            reader = pv.PVDReader(FileName=f"{folder}/run.pvd")
            gauges = pv.WaterGauges(Input=reader, HeightGauges=[0.2, 0, 0])
            assert_allclose(columns(gauges)["H1"], [0, 0.3, 0], atol=0.002)

    def test_the_input_goes_back_to_its_own_time(self):
        steps = water([0.4, 0], [0.2, 0.3, 0.4])
        passed = pv.Calculator(Input=steps, Function="1")
        steps.UpdatePipeline(1)
        self.assertIn("H1", columns(pv.WaterGauges(Input=passed, HeightGauges=[0.2, 0, 0])))
        self.assertEqual(pv.servermanager.Fetch(steps).GetNumberOfPoints(), 20 * 15)
        for order in [1, -1]:
            gauges = pv.WaterGauges(Input=steps, HeightGauges=[0.2, 0, 0])
            group = pv.GroupDatasets(Input=[steps, gauges[1]][::order])
            group.UpdatePipeline(1)
            self.assertEqual(group.GetDataInformation().GetNumberOfPoints(), 20 * 15 + 2)

    def test_another_input_may_take_the_same_source_at_another_time(self):
        steps = water([0.4, 0], [0.2, 0.3, 0.4])
        few = pv.MaskPoints(Input=steps, OnRatio=10000)
        gauges = pv.WaterGauges(Input=steps, HeightGauges=[0.2, 0, 0])
        gauges.ProbePoints = pv.TemporalShiftScale(Input=few, PreShift=1)
        assert_allclose(columns(gauges)["H1"], [0.2, 0.3, 0.4], atol=0.002)

    def test_a_surface_may_move_and_may_be_taken_away(self):
        steps = water([0.4, 0], [0.2, 0.4])
        growing = pv.Delaunay2D(Input=water([0.2, 0], [0.1, 0.3]))
        growing.ProjectionPlaneMode = "Best-Fitting Plane"
        inside = columns(pv.FluidFlux(Input=steps, Surface=growing))
        self.assertGreater(inside["VolumeBeyond"][1], 2.5 * inside["VolumeBeyond"][0] + 0.001)
        flux = pv.FluidFlux(Input=steps, Origin=[0.1, 0, 0], Surface=wall_at(0.3))
        assert_allclose(columns(flux)["VolumeBeyond"], [0.02, 0.04])
        flux.Surface = None
        assert_allclose(columns(flux)["VolumeBeyond"], [0.06, 0.12])

    def test_blocks_are_measured_together(self):
        halves = [water([0.4, 0], [0.3, 0.4], hole=hole) for hole in ["x < 0.2", "x > 0.2"]]
        found, whole = [
            columns(pv.WaterGauges(Input=data, HeightGauges=[0.2, 0, 0]))
            for data in [pv.GroupDatasets(Input=halves), water([0.4, 0], [0.3, 0.4])]
        ]
        assert_array_equal(found["Level1"], whole["Level1"])

    def test_radial_distribution_pools_the_steps(self):
        steps = water([0.3, 0.3], [0, 0.2, 0, 0.3], jitter=0.4)
        curve = pv.RadialDistribution(Input=steps, NumberOfBins=6, Volume=0.02)
        first, second = columns(curve, 1), columns(curve, 3)
        curve.AllTimeSteps = 1
        made_water.reads.clear()
        mean = columns(curve)
        self.assertEqual(made_water.reads, [0, 1, 2, 3])
        assert_array_equal(mean["Count"], first["Count"] + second["Count"])
        assert_allclose(mean["g"], (4 * first["g"] + 9 * second["g"]) / 13)
        assert_allclose(
            mean["Coordination"], (2 * first["Coordination"] + 3 * second["Coordination"]) / 5
        )

    def test_radial_distribution_shows_its_automatic_values(self):
        curve = pv.RadialDistribution(Input=water([0.4, 0], [0.2]), Periodic=[1, 0, 1])
        curve.PeriodicBox = [0, 0.4, 0, 0, 0, 0.2]
        columns(curve)
        curve.UpdatePropertyInformation()
        values = curve.GetPropertyValue("AutomaticValues")
        self.assertIn("Dimension: 2 (estimated)\nVolume: 0.08 (estimated)", values)


class Errors(unittest.TestCase):
    def check(self, proxy, words):
        errors = errors_of(proxy)
        self.assertEqual(columns(proxy), {})
        self.assertIn(words, errors[0])

    def test_what_the_data_lacks_is_named(self):
        wall = {"Surface": wall_at(0.2)}
        for create, places, lacks, words in [
            (pv.WaterGauges, {"HeightGauges": [0, 0, 0]}, "SpindriftMass", "mass is needed"),
            (pv.WaterGauges, {"Probes": [0, 0, 0]}, "Density", "density is needed"),
            (pv.FluidForce, wall, "Pressure", "pressure is needed"),
            (pv.FluidFlux, wall, "Velocity", "velocity is needed"),
            (pv.FluidForce, {}, "", "no boundary particles"),
        ]:
            with self.subTest(words):
                self.check(create(Input=water([0.2, 0], [0.2], lacks=[lacks]), **places), words)

    def test_bad_values(self):
        gauge = {"HeightGauges": [0.1, 0, 0]}
        body = {"TypeArray": "Kind", "Bodies": [1]}
        for create, values, words in [
            (pv.WaterGauges, {"Probes": [1, 2]}, "The length of Probes is 2"),
            (pv.WaterGauges, {"HeightGauges": [0, 0, 0, 0, np.nan, 0]}, "Gauge 2 of HeightGauges"),
            (pv.WaterGauges, {**gauge, "Up": [0, 1, 0]}, "Up is (0, 1, 0)"),
            (pv.WaterGauges, {**gauge, "Mass": 1000}, "Check Mass"),
            (pv.WaterGauges, {**gauge, "SupportRadius": -1}, "SupportRadius is -1"),
            (pv.WaterGauges, {**gauge, "GaugeNames": ["a", "b"]}, "2 names for 1"),
            (pv.WaterGauges, {**gauge, "GaugeNames": ["$a$"]}, "the name '$a$'"),
            (pv.FluidForce, {**body, "Viscous": 1}, "ArtificialViscosity is 0"),
            (pv.FluidForce, {"Bodies": [1]}, "TypeArray is None"),
            (pv.FluidForce, {**body, "Bodies": [7]}, "listed in Bodies"),
            (pv.FluidForce, {**body, "ArtificialViscosity": 0.1}, "SoundSpeed is 0"),
            (pv.FluidForce, {**body, "Surface": wall_at(0)}, "Both Bodies and a Surface"),
            (pv.FluidForce, {"Surface": pv.PointSource()}, "The Surface has no lines"),
            (pv.FluidFlux, {"Normal": [0, 0, 0]}, "Normal is (0, 0, 0)"),
        ]:
            with self.subTest(words):
                self.check(create(Input=water([0.2, 0], [0.2], wall="x > 0.1"), **values), words)


main()

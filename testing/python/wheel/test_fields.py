"""The analyses, measures, readers and solver, against values that are known."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import spindrift

WATER = {"mass": 1, "density": 1000}


@pytest.mark.parametrize(("dtype", "tolerance"), [("f4", 2e-5), ("f8", 1e-12)])
def test_density(kind, random, dtype, tolerance):
    points, mass = random.random((500, 3)).astype(dtype), random.uniform(1, 2, 500)
    q = np.minimum(np.linalg.norm(points[:, None].astype(float) - points, axis=2) / 0.3, 1)
    expected = 21 / (2 * np.pi * 0.3**3) * ((1 - q) ** 4 * (1 + 4 * q)) @ mass
    found = spindrift.sph_density(kind.bring(points), 0.3, mass=kind.bring(mass), **kind.options)
    assert kind.back(found).dtype == dtype
    assert_allclose(kind.back(found), expected, rtol=tolerance)


def test_kernels_dimensions_and_adaptive_supports(block):
    assert spindrift.sph_density([[0, 0]], 2, kernel="poly6") == pytest.approx(1 / np.pi)
    radii = spindrift.nearest_neighbors(block, 30).distances[:, -1]
    assert_allclose(
        spindrift.sph_density(block, target_neighbors=30), spindrift.sph_density(block, radii)
    )
    assert 0.2 < spindrift.estimate_radius(block) < 0.3


def test_gradient_and_resampling(kind, block):
    slopes = np.arange(9.0).reshape(3, 3)
    search = spindrift.Search(kind.bring(block), 0.25, **kind.options)
    found = search.gradient(kind.bring(block @ slopes.T))
    assert_allclose(kind.back(found["Gradient"]), np.broadcast_to(slopes, (1728, 3, 3)), atol=1e-10)
    assert_allclose(kind.back(found["Divergence"]), 12)
    assert_allclose(kind.back(search.gradient(block[:, 1])["Gradient"])[7], [0, 1, 0], atol=1e-10)
    fields = {"x": block[:, 0], "all": kind.bring(block)}
    found = search.resample([[0.6, 0.6, 0.5], [9, 9, 9]], fields, **WATER)
    assert_allclose(kind.back(found["x"]), [0.6, 0])
    assert_allclose(kind.back(found["all"])[0], [0.6, 0.6, 0.5])
    assert_allclose(kind.back(found["SPHWeight"]), [1, 0], atol=0.02)


def test_surfaces(kind, block):
    search = spindrift.Search(kind.bring(block), 0.25, **kind.options)
    measure = kind.back(search.free_surface()["SurfaceMeasure"]).reshape(12, 12, 12)
    assert measure[6, 6, 6] == 0
    assert measure[6, 6, -2] < 0.5 < measure[6, 6, -1]
    mesh = search.fluid_surface(iso_value=0.5, **WATER)
    corners = kind.back(mesh.points)[kind.back(mesh.cells)]
    assert np.linalg.det(corners).sum() / 6 == pytest.approx(1.2**3, rel=0.05)
    with pytest.warns(spindrift.ResultWarning, match="no surface"):
        assert len(search.fluid_surface(iso_value=9).cells) == 0


def test_clusters(kind):
    line = kind.bring(np.array([[0.0], [5], [6], [7], [20], [21]]))
    found = spindrift.particle_clusters(line, 1, minimum_size=2, **kind.options)
    assert kind.back(found["ClusterId"]).tolist() == [-1, 0, 0, 0, 1, 1]
    assert kind.back(found["ClusterSize"]).tolist() == [1, 3, 3, 3, 2, 2]


def test_the_table_of_clusters_in_a_box(kind):
    """A rod across a face, a ring around the box, and a lone point."""
    rod = [[x % 10, 2, 2] for x in range(7, 14)]
    ring = [[5, y, 6] for y in range(10)]
    points = np.array([*rod, *ring, [1, 8, 8]], float)
    mass, velocity = np.r_[1, 1, 1, 1, 1, 1, 4, np.ones(11)], np.outer(np.arange(18), [1, 0, 0])
    found = spindrift.cluster_table(
        kind.bring(points),
        1.1,
        box=10,
        minimum_size=2,
        mass=kind.bring(mass),
        velocity=kind.bring(velocity),
        particle_volume=np.pi / 6,
        unwrap=True,
        **kind.options,
    )
    table = {name: kind.back(column) for name, column in found.table.items()}
    assert kind.back(found.points["ClusterId"]).tolist() == [1] * 7 + [0] * 10 + [-1]
    assert table["Count"].tolist() == [10, 7]
    assert table["Percolates"].tolist() == [[0, 1, 0], [0, 0, 0]]
    assert_allclose(table["Mass"], [10, 10])
    assert_allclose(table["Centroid"], [[5, np.nan, 6], [0.9, 2, 2]])
    assert_allclose(table["MeanVelocity"][:, 0], [11.5, 3.9])
    assert_allclose(table["EquivalentDiameter"], np.cbrt([10, 7]))
    along = np.arange(-3, 4)
    assert_allclose(
        table["RadiusOfGyration"], [np.nan, (mass[:7] @ (along - 0.9) ** 2 / 10) ** 0.5]
    )
    assert_allclose(kind.back(found.points["UnwrappedPosition"])[:7, 0], along)


def test_a_cluster_is_unwrapped_through_its_sources():
    chain = np.array([[x % 10, 0] for x in range(6, 13)], float)
    types = [1, 2, 1, 2, 1, 2, 1]
    table, points = spindrift.cluster_table(
        chain, 1.1, box=10, types=types, query_types=[1], unwrap=True
    )
    assert points["ClusterId"].tolist() == [0, -1, 0, -1, 0, -1, 0]
    assert_allclose(points["UnwrappedPosition"][:, 0], [6, np.nan, 8, np.nan, 10, np.nan, 12])
    assert (table["Count"], table["Centroid"][0, 0]) == (4, 9)


def test_the_volumes_of_clusters(block):
    centres = [[0, 0, 0], [3, 0, 0], [0, 9, 0], [0, 0, 9]]
    touching = spindrift.cluster_table(centres, contact_radii=[1, 2, 1, 1])
    assert touching.table["EquivalentDiameter"] == pytest.approx([2 * 9 ** (1 / 3), 2, 2])
    # Seven points lie within the radius, so each has a seventh of that ball.
    estimated = spindrift.cluster_table(block, 0.11, box=1.2)
    assert estimated.table["EquivalentDiameter"] == pytest.approx(0.22 * (1728 / 7) ** (1 / 3))
    with pytest.raises(spindrift.Error, match="mass"):
        spindrift.cluster_table(block, 0.11, mass=np.full(len(block), -1.0))


def test_the_distribution_over_frames_weighs_each_by_its_density(random):
    sizes = [(400, 1.0), (0, 1.0), (900, 2.0)]
    frames = [
        spindrift.Frame(0, random.random((count, 3)) * side, {}, spindrift.Description(box=side))
        for count, side in sizes
    ]
    mean = spindrift.mean_radial_distribution(frames, 0.4, number_of_bins=1)
    pairs = sum(2 * len(spindrift.neighbor_pairs(x.points, 0.4, **x.box_options())) for x in frames)
    expected = 4 / 3 * np.pi * 0.4**3 * sum(count**2 / side**3 for count, side in sizes)
    assert mean["Count"] == pairs
    assert mean["g"] == pytest.approx(pairs / expected)
    assert mean["Coordination"] == pytest.approx(pairs / 1300)


def test_structure_of_a_cubic_crystal(kind, block):
    points = kind.bring(block)
    order = spindrift.bond_order(points, 0.11, degree=4, averaged=True, box=1.2, **kind.options)
    assert_allclose([kind.back(q) for q in order.values()], np.full((2, 1728), (7 / 12) ** 0.5))
    curves = spindrift.radial_distribution(points, 0.16, number_of_bins=4, box=1.2, **kind.options)
    assert kind.back(curves["Coordination"]).tolist() == [0, 0, 6, 18]
    assert kind.back(curves["g"])[2] == pytest.approx(6e-3 / (4 / 3 * np.pi * (0.12**3 - 0.08**3)))
    shape = spindrift.local_shape(points[::12], 0.15, **kind.options)
    assert_allclose(kind.back(shape["Normal"])[:, 2], 1)
    with pytest.warns(spindrift.ResultWarning, match="too few neighbors"):
        spindrift.local_shape(points, 0.01, **kind.options)


def test_analyses_describe_themselves(block):
    described = spindrift.analyses()
    assert described["AveragedBondOrder"] == (["Harmonics"], ["AveragedSteinhardt"], True)
    search = spindrift.Search(block, 0.15)
    for name, analysis in described.items():
        inputs = [block] * len(analysis.inputs)
        parameter = {"AveragedBondOrder": 1}.get(name, 3) if analysis.takes_parameter else None
        assert list(search.run(name, *inputs, parameter=parameter)) == analysis.outputs
    for name, options, message in [
        ("Nothing", {}, "There are Density"),
        ("Gradient", {}, "needs a parameter"),
        ("Gradient", {"parameter": 1}, "needs the input"),
        ("Density", {"outputs": ["Color"]}, 'no output "Color"'),
    ]:
        with pytest.raises(spindrift.Error, match=message):
            search.run(name, **options)


def test_projection(kind, block):
    found = spindrift.sph_projection(
        kind.bring(block * [1, 2, 1]), 0.25, resolution=(20, 30), field=block, **kind.options
    )
    density, mean = kind.back(found.density), kind.back(found.mean)
    assert density.sum() * kind.back(found.spacing).prod() == pytest.approx(1728)
    assert (density.shape, mean.shape) == ((20, 30), (20, 30, 3))
    assert mean[6, 15, 0] < 0.5 < 0.7 < mean[14, 15, 0]


def test_still_water(block):
    pressure = 9810 * (1.2 - block[:, 2])
    found = spindrift.water_gauges(
        block, 0.25, height_gauges=[0.6, 0.6, 0], probes=[[0.6] * 3], field=pressure, **WATER
    )
    assert found["Level"] == pytest.approx([1.2], abs=0.01)
    assert found["Probe"] == pytest.approx([9810 * 0.6])
    slab = block[block[:, 1] < 0.1]
    lower = {"fluid": slab[:, 2] < 0.6, "height_gauges": [0.6, 0], "mass": 10, "density": 1000}
    for flat in (slab, slab[:, ::2]):
        assert spindrift.water_gauges(flat, 0.25, **lower)["H"] == pytest.approx([0.6], rel=0.02)
    spoiled = slab.copy()
    spoiled[-1], spoiled[0, 1] = np.nan, slab[0, 1] + 1e-7
    with pytest.warns(spindrift.ResultWarning, match="NaN"):
        found = spindrift.water_gauges(spoiled, 0.25, **lower)
    assert found["H"] == pytest.approx([0.6], rel=0.02)
    with pytest.raises(spindrift.Error, match="Give plane"):
        spindrift.water_gauges(block, 0.25, dimension=2, **WATER)
    with pytest.raises(spindrift.Error, match="False for every point"):
        spindrift.fluid_force(block, 0.25, pressure=pressure, body=pressure < 0, **WATER)
    with pytest.raises(spindrift.Error, match="plane's normal"):
        spindrift.water_gauges(slab, 0.25, plane=[0, 0, 0, 1], **lower)
    floor = [[[0.4, 0.4, 0], [0.8, 0.4, 0], [0.4, 0.8, 0]]]
    load = spindrift.fluid_force(block, 0.25, pressure=pressure, surface=floor, **WATER)
    assert load.force[2] == pytest.approx(-9810 * 1.2 * 0.08, rel=0.01)
    load = spindrift.fluid_force(block, 0.25, pressure=pressure, body=block[:, 2] < 0.3, **WATER)
    assert load.force[2] == pytest.approx(-9810 * 0.9 * 1.44, rel=0.2)
    plane = {"point": [0.4, 0, 0], "normal": [1, 0, 0]}
    flux = spindrift.fluid_flux(block, velocity=block * 0 + [2, 0, 0], **plane, **WATER)
    assert flux == pytest.approx((2 * 1.44, 0.8 * 1.44), rel=0.02)


def test_reading_a_series(tmp_path):
    for step in (20, 10):
        (tmp_path / f"größe {step}.dump").write_text(
            f"ITEM: TIMESTEP\n{step}\nITEM: NUMBER OF ATOMS\n2\nITEM: BOX BOUNDS pp pp ff\n"
            "1 11\n0 10\n0 10\nITEM: ATOMS id type x y z vx vy vz\n"
            f"1 1 1.5 1 1 {step} 0 0\n2 2 10.5 1 1 0 0 0\n"
        )
    file = spindrift.ParticleFile(tmp_path.iterdir())
    assert [frame.time for frame in file] == [10, 20]
    frame = file[-1]
    assert frame.arrays[frame.description.velocity_array][0].tolist() == [20, 0, 0]
    assert frame.description.periodic.tolist() == [True, True, False]
    assert spindrift.neighbor_pairs(frame.points, 1, **frame.box_options()).tolist() == [[0, 1]]
    assert list(spindrift.ParticleFile(tmp_path.iterdir(), arrays=["id"])[0].arrays) == ["id"]
    with pytest.raises(IndexError):
        file[2]
    with pytest.raises(spindrift.Error, match=r"missing\.xyz"):
        spindrift.ParticleFile(tmp_path / "missing.xyz")


def test_reading_a_table_with_text(tmp_path):
    (path := tmp_path / "wells.csv").write_text("name,a,b\nÅ,1,2\nB,3,4\n", encoding="utf-8")
    frame = spindrift.ParticleFile(path, columns=["b", 2])[0]
    assert frame.points.tolist() == [[2, 1, 0], [4, 3, 0]]
    assert frame.arrays["name"].tolist() == ["Å", "B"]


def test_dam_break():
    sizes = {"tank_size": [2, 1, 1], "water_size": [0.5, 0.5, 1], "height_gauges": [0.25, 0]}
    run = spindrift.DamBreak("custom", spacing=0.05, end_time=0.2, **sizes)
    last, first = run[-1], run[0]
    assert last.points[:, 0].max() > 0.6 > first.points[:, 0].max()
    assert_array_equal(run[-1].arrays["Velocity"], last.arrays["Velocity"])
    density = spindrift.sph_density(first.points, **first.sph_options())
    assert density.max() == pytest.approx(1000, rel=0.03)
    gauges = run.gauges()
    assert (gauges["Time"][-1], gauges["H1"][0]) == pytest.approx((last.time, 0.5), rel=0.02)
    with pytest.raises(spindrift.Error, match=r"tank_size.*Custom"):
        spindrift.DamBreak(tank_size=[1, 1, 1])


def test_a_frame_describes_itself_to_the_measures(block):
    about = spindrift.Description(
        support_radius=0.25, mass=1, density_array="rho", type_array="type", fluid_types=[7]
    )
    arrays = {"rho": np.full(len(block), 1000), "type": np.where(block[:, 2] < 0.6, 7, 1)}
    frame = spindrift.Frame(0, block, arrays, about)
    found = spindrift.water_gauges(block, height_gauges=[0.6, 0.6, 0], **frame.water_options())
    assert found["H"] == pytest.approx([0.6], rel=0.02)
    flow = {"velocity": block * 0 + [2, 0, 0], "point": [0.4, 0, 0], "normal": [1, 0, 0]}
    flux = spindrift.fluid_flux(block, **flow, **frame.water_options())
    assert flux.discharge == pytest.approx(2 * 1.2 * 0.6, rel=0.02)
    picture = spindrift.sph_projection(block, resolution=(9, 9), **frame.projection_options())
    assert picture.density.sum() * picture.spacing.prod() == pytest.approx(len(block) / 2)

"""Writes the files in samples/, each in the format of another program.

PV_PLUGIN_PATH=build/default/lib/Spindrift pvpython data/generate_samples.py
"""

from __future__ import annotations

import struct
from pathlib import Path
from typing import Any

import numpy as np
from paraview import simple as pv
from scipy.spatial import cKDTree
from vtkmodules.numpy_interface import dataset_adapter

Array = Any

FOLDER = Path(__file__).parent / "samples"
# DualSPHysics' numbers for its types, by NumPy's type and the number of components.
BI4_TYPES = {("i4", 1): 2, ("u4", 1): 8, ("u8", 1): 10, ("f4", 1): 11, ("f8", 1): 12, ("f4", 3): 22}


def fetch(source: Any, time: float = 0) -> Any:
    source.UpdatePipeline(time)
    return dataset_adapter.WrapDataObject(source.GetClientSideObject().GetOutputDataObject(0))


def lattice(*axes: Array) -> Array:
    return np.stack(np.meshgrid(*axes, indexing="ij"), axis=-1).reshape(-1, len(axes))


def counted(data: bytes) -> bytes:
    return struct.pack("<I", len(data)) + data


def bi4_item(name: str, values: dict[str, Any], arrays: dict[str, Array], *items: bytes) -> bytes:
    block = counted(b"\nVALUES") + struct.pack("<I", len(values))
    for key, value in values.items():
        block += counted(key.encode())
        if isinstance(value, str):
            block += struct.pack("<i", 1) + counted(value.encode())
        else:
            block += struct.pack("<i", BI4_TYPES[value.dtype.str[1:], 1]) + value.tobytes()
    # Nothing is hidden, and there are no print formats.
    head = counted(b"\nITEM\n") + counted(name.encode()) + bytes(16)
    data = counted(head + struct.pack("<3I", len(arrays), len(items), len(block))) + block
    for key, array in arrays.items():
        kind = BI4_TYPES[array.dtype.str[1:], array[0].size]
        sizes = struct.pack("<2i2I", 0, kind, len(array), array.nbytes)
        data += counted(counted(b"\nARRAY") + counted(key.encode()) + sizes) + array.tobytes()
    return data + b"".join(items)


def write_bi4(name: str, kind: str, values: dict[str, Any], child: bytes) -> None:
    opening = f"#FileJBD {kind}".ljust(58).encode() + b"\n" + bytes(5)
    (FOLDER / name).write_bytes(opening + bi4_item(kind, values, {}, child))


def sph_run() -> None:
    """One frame of Spindrift's own dam break, with particles for the floor and the obstacle."""
    time = 0.6
    water = fetch(pv.DamBreak(Case="Kleefsman 3D", Spacing=0.06, Backend="CPU"), time)
    spacing, mass, support = (
        np.float64(water.FieldData[f"Spindrift{name}"][0]) for name in ["Spacing", "Mass", "Radius"]
    )
    tank = pv.GetActiveSource().GetClientSideObject().GetOutputDataObject(1)
    corners = np.array(tank.GetPoints().GetData()).reshape(2, 8, 3)

    def filled(lows: Array, highs: Array) -> Array:
        return lattice(*(np.arange(a + spacing / 2, b, spacing) for a, b in zip(lows, highs)))

    floor = filled([0, 0, -spacing], [*corners[0, 7, :2], 0])
    obstacle = filled(corners[1, 0], corners[1, 7])
    walls, fluid = len(floor) + len(obstacle), len(water.Points)
    counts = {"p": walls + fluid, "fixed": walls, "moving": 0, "float": 0, "fluid": fluid}
    constants = {
        **{f"CaseN{name}": np.uint64(count) for name, count in counts.items()},
        **{"Dp": spacing, "H": support / 2, "MassFluid": mass, "MassBound": mass},
        **{"B": np.float64(3e5), "Gamma": np.float64(7), "Data2d": np.int32(0)},
        **{"Piece": np.uint32(0), "Npiece": np.uint32(1), "PeriMode": np.uint32(0)},
    }
    arrays = {
        "Idp": np.arange(walls + fluid, dtype="u4"),
        "Pos": np.vstack([floor, obstacle, water.Points]).astype("f4"),
        "Vel": np.vstack([np.zeros((walls, 3)), water.PointData["Velocity"]]).astype("f4"),
        "Rhop": np.hstack([np.full(walls, 1000), water.PointData["Density"]]).astype("f4"),
    }
    label = {"Cpart": np.uint32(6), "TimeStep": np.float64(time), "Npok": np.uint32(walls + fluid)}
    frame = bi4_item("PART_0006", label, arrays)
    write_bi4("Part_0006.bi4", "JPartDataBi4", {**constants, "Rhop0": np.float64(1000)}, frame)

    blocks = [
        bi4_item(
            f"MkBlock_{index:03}",
            {"Type": kind, "Mk": np.uint32(mk), "MkType": np.uint32(0), "Count": np.uint32(count)},
            {},
        )
        for index, (kind, mk, count) in enumerate(
            [("Fixed", 11, len(floor)), ("Fixed", 12, len(obstacle)), ("Fluid", 1, fluid)]
        )
    ]
    head = bi4_item("MkBlocks", {"Count": np.uint32(len(blocks))}, {}, *blocks)
    write_bi4("Part_Head.ibi4", "JPartDataHead", {**constants, "RhopZero": np.float64(1000)}, head)


def write_text(name: str, header: str, rows: Array, layout: str) -> None:
    np.savetxt(FOLDER / name, rows, fmt=layout, header=header, comments="")


def grains() -> None:
    """The spheres of packing.vtk, as a LIGGGHTS dump."""
    packing = fetch(pv.OpenDataFile(str(FOLDER.parent / "packing.vtk")))
    radii = packing.PointData["radius"]
    header = (
        f"ITEM: TIMESTEP\n1500\nITEM: NUMBER OF ATOMS\n{len(radii)}\nITEM: BOX BOUNDS ff ff ff\n"
        + "-15 15\n" * 3
        + "ITEM: ATOMS id type x y z radius"
    )
    rows = np.c_[np.arange(len(radii)) + 1, 1 + (radii > 1), packing.Points, radii]
    write_text("dump.1500", header, rows, "%d %d %g %g %g %g")


def crystal() -> None:
    """Warm copper with three vacancies, as extended XYZ."""
    random = np.random.default_rng(1)
    cells, side = 5, 3.615
    sites = lattice(*[np.arange(2 * cells)] * 3)
    sites = sites[sites.sum(axis=1) % 2 == 0]
    vacant = [[0, 0, 0], [9, 4, 5], [5, 4, 9]]
    sites = sites[[site not in vacant for site in sites.tolist()]]
    box = " ".join(f"{value:g}" for value in (cells * side * np.eye(3)).ravel())
    header = f'{len(sites)}\nLattice="{box}" Properties=species:S:1:pos:R:3 pbc="T T T"'
    atoms = (sites + 0.5) * side / 2 + random.normal(scale=0.05, size=sites.shape)
    write_text("copper.xyz", header, atoms, "Cu %.3f %.3f %.3f")


def gas_disc() -> None:
    """A disc of gas with two arms, as a Gadget-2 snapshot with 32 neighbors in each support."""
    random = np.random.default_rng(1)
    count = 3000
    radii = 3 * np.sqrt(random.uniform(size=count)) ** 1.5
    angles = 2 * radii + np.pi * (np.arange(count) % 2) + random.normal(scale=0.45, size=count)
    heights = random.normal(scale=0.1, size=count)
    positions = np.c_[radii * np.cos(angles), radii * np.sin(angles), heights]
    velocities = np.c_[-np.sin(angles), np.cos(angles), 0 * angles] * np.tanh(2 * radii)[:, None]
    distances = cKDTree(positions).query(positions, 33)[0]
    supports = distances[:, -1]
    q = distances / supports[:, None]
    cubic_spline = 8 / np.pi * np.where(q < 0.5, 1 - 6 * q**2 + 6 * q**3, 2 * (1 - q) ** 3)
    densities = cubic_spline.sum(axis=1) / supports**3 / count

    counts = struct.pack("<6I", count, 0, 0, 0, 0, 0)
    masses_and_time = struct.pack("<8d2i", 1 / count, 0, 0, 0, 0, 0, 1.5, 0, 0, 0)
    header = counts + masses_and_time + counts + struct.pack("<2i", 0, 1)
    blocks = [header.ljust(256, b"\0")]
    blocks += [array.astype("f4").tobytes() for array in [positions, velocities]]
    blocks += [np.arange(1, count + 1, dtype="u4").tobytes()]
    blocks += [array.astype("f4").tobytes() for array in [np.ones(count), densities, supports]]
    records = (counted(block) + struct.pack("<I", len(block)) for block in blocks)
    (FOLDER / "snapshot_015").write_bytes(b"".join(records))


def scan() -> None:
    """A house and two trees on a slope, in map coordinates, as LAS 1.2."""
    random = np.random.default_rng(1)
    x, y = (lattice(np.arange(80), np.arange(56)) + random.uniform(0, 0.6, (80 * 56, 2))).T / 2
    on_roof = (abs(x - 13) < 7) & (abs(y - 15) < 5)
    z = np.where(on_roof, 8 - 0.6 * abs(y - 15), 0.04 * x + 0.3 * np.sin(y / 4))
    directions = random.normal(size=(1200, 3))
    lengths = np.cbrt(random.uniform(size=(1200, 1))) / np.linalg.norm(directions, axis=1)[:, None]
    crowns = 3 * lengths * directions + np.repeat([[29, 8, 5.5], [32, 19, 6]], 600, axis=0)

    scale, origin = 0.01, np.array([665000, 5648000, 240])
    records = np.zeros(len(z) + len(crowns), "(3,)<i4,<u2,u1,u1,i1,u1,<u2")
    records["f0"] = np.rint(np.vstack([np.c_[x, y, z], crowns]) / scale)
    # Each point is return 1 of 1, and is of the class building, ground or high vegetation.
    records["f2"] = 0b001_001
    records["f3"] = np.hstack([np.where(on_roof, 6, 2), np.full(len(crowns), 5)])
    points = origin + scale * records["f0"]
    header = b"LASF" + bytes(20) + bytes([1, 2]) + b"OTHER".ljust(32, b"\0")
    header += b"Spindrift".ljust(36, b"\0")
    header += struct.pack("<H2IBH6I", 227, 227, 0, 0, 20, len(points), len(points), 0, 0, 0, 0)
    bounds = np.c_[points.max(axis=0), points.min(axis=0)].ravel()
    header += struct.pack("<12d", *[scale] * 3, *origin, *bounds)
    (FOLDER / "house.las").write_bytes(header + records.tobytes())


def table() -> None:
    """Three swarms of earthquakes, as a spreadsheet saves them."""
    random = np.random.default_rng(1)
    centres = np.repeat([[-6, 0, -4], [5, 3, -7], [2, -5, -3]], [200, 140, 60], axis=0)
    places = centres + random.normal(size=centres.shape) * [1.3, 0.8, 0.6]
    rows = np.c_[places, 1 + random.exponential(0.45, len(places))]
    header = "Made-up earthquakes, in km\nx;y;z;magnitude"
    write_text("earthquakes.csv", header, rows, "%.2f;%.2f;%.2f;%.1f")


if __name__ == "__main__":
    for write in [sph_run, grains, crystal, gas_disc, scan, table]:
        write()

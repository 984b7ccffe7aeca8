"""Small LAMMPS dumps for the reader's tests."""

import itertools


def frame(step, side):
    """A periodic lattice of side x side x side touching spheres, a unit apart."""
    sites = itertools.product(range(side), repeat=3)
    return (
        f"ITEM: TIMESTEP\n{step}\nITEM: NUMBER OF ATOMS\n{side**3}\nITEM: BOX BOUNDS pp pp pp\n"
        + f"0 {side}\n" * 3
        + "ITEM: ATOMS id type x y z radius q\n"
        + "".join(f"{n + 1} 1 {x} {y} {z} 0.5 {step}\n" for n, (x, y, z) in enumerate(sites))
    )

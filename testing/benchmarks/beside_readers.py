"""Times Spindrift and OVITO on the same LAMMPS dump, from opening it to holding all its arrays.

pip install ovito numpy
python beside_readers.py PATH/TO/spindrift_time_reading [ATOMS]
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from ovito.io import import_file

RUNS = 3
BLOCK = 100_000


def write_dump(path, atoms):
    """One frame as `dump custom` prints it. The ids go on, while the other columns repeat."""
    random = np.random.default_rng(1)
    values = np.hstack([random.uniform(0, 200, (BLOCK, 3)), random.normal(size=(BLOCK, 3))])
    rows = [" ".join(["1", *(f"{value:g}" for value in row)]) for row in values]
    with path.open("w") as file:
        file.write(f"ITEM: TIMESTEP\n0\nITEM: NUMBER OF ATOMS\n{atoms}\n")
        file.write("ITEM: BOX BOUNDS pp pp pp\n" + "0 200\n" * 3)
        file.write("ITEM: ATOMS id type x y z vx vy vz\n")
        file.writelines(f"{atom + 1} {rows[atom % BLOCK]}\n" for atom in range(atoms))


def time_ovito(path):
    """Seconds on the clock and on the processors, and the points."""
    start, cpu_start = time.perf_counter(), time.process_time()
    points = import_file(str(path)).compute().particles.count
    return time.perf_counter() - start, time.process_time() - cpu_start, points


def time_ours(program, path):
    """The same, then the bytes of the arrays and the growth of the peak memory."""
    output = subprocess.run([program, path], check=True, capture_output=True, text=True).stdout
    return [float(word) for word in output.split()]


def main(program, atoms="10000000"):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "atoms.dump"
        write_dump(path, int(atoms))
        runs = [(time_ours(program, path), time_ovito(path)) for _ in range(RUNS)]
        size = path.stat().st_size
    ours, peer = (np.median(times, axis=0) for times in zip(*runs, strict=True))
    if not ours[2] == peer[2] == int(atoms):
        sys.exit(f"Spindrift read {ours[2]:.0f} atoms, and OVITO {peer[2]:.0f}.")
    print(f"{int(atoms):,} atoms in {size / 1e6:.0f} MB, median of {RUNS} runs")
    for name, column in (("wall", 0), ("CPU", 1)):
        mine, theirs = ours[column], peer[column]
        print(f"{name}: Spindrift {mine:.2f} s, OVITO {theirs:.2f} s, {theirs / mine:.2f} x")
    print(f"peak memory: {ours[4] / ours[3]:.2f} x the arrays' {ours[3] / 1e6:.0f} MB")


if __name__ == "__main__":
    main(*sys.argv[1:])

"""Times Spindrift and laspy from a LAS file to positions in double and one array for each field.

pip install laspy numpy
python beside_laspy.py PATH/TO/spindrift_time_reading [POINTS]
"""

import subprocess
import sys
import tempfile
import time

import laspy
import numpy as np

RUNS = 5


def write_scan(path, point_format, points):
    header = laspy.LasHeader(point_format=point_format, version="1.4")
    header.offsets = [5e5, 4e6, 0]
    layout = header.point_format
    noise = bytearray(np.random.default_rng(1).bytes(points * layout.size))
    records = laspy.PackedPointRecord(np.frombuffer(noise, layout.dtype()), layout)
    laspy.LasData(header, records).write(path)


def time_peer(path):
    """Seconds on the clock and on the processors: for the positions alone, and for all arrays."""
    start = np.array([time.perf_counter(), time.process_time()])
    scan = laspy.read(path)
    arrays = [scan.xyz]
    positions = [time.perf_counter(), time.process_time()] - start
    arrays += [
        np.ascontiguousarray(scan[name]) for name in list(scan.point_format.dimension_names)[3:]
    ]
    return positions, [time.perf_counter(), time.process_time()] - start


def time_ours(program, path):
    line = subprocess.run([program, path], check=True, capture_output=True, text=True).stdout
    return np.array(line.split(), float)


def main(program, points=10_000_000):
    for point_format in (1, 3, 6, 8):
        with tempfile.NamedTemporaryFile(suffix=".las") as file:
            write_scan(file.name, point_format, int(points))
            runs = [(*time_peer(file.name), time_ours(program, file.name)) for _ in range(RUNS)]
        positions, peer, ours = (np.median(column, axis=0) for column in zip(*runs, strict=True))
        print(f"point format {point_format}, {ours[2]:.0f} points")
        for name, seconds in (("Spindrift", ours), ("laspy", peer), ("laspy, xyz only", positions)):
            print(
                f"  {name:16} {seconds[0]:6.3f} s ({seconds[0] / ours[0]:.2f} times), "
                f"{seconds[1]:6.3f} CPU s ({seconds[1] / ours[1]:.2f} times)"
            )
        print(f"  peak memory {ours[4] / ours[3]:.2f} times the arrays", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])

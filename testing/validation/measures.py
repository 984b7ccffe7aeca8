"""The simulated and the measured series of each experiment in the same units, and their errors."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

GRAVITY = 9.81
LOBOVSKY_DEPTH = 0.3
LOBOVSKY_LENGTH = 1.61
LOBOVSKY_ARRIVAL = 2.45
LOBOVSKY_PRESSURES = ["P1_z3mm", "P2_z15mm", "P3_z30mm", "P4_z80mm"]
KLEEFSMAN_END = 4.1


def read(path):
    return np.genfromtxt(path, delimiter=",", names=True, dtype=None, encoding="utf-8", ndmin=1)


@dataclass
class Series:
    time: np.ndarray
    value: np.ndarray

    def at(self, times):
        if times[-1] > self.time[-1] + 1e-6:
            raise ValueError(f"The run ends at {self.time[-1]}, before {times[-1]}.")
        return np.interp(times, self.time, self.value)

    def within(self, start, end):
        kept = (self.time >= start) & (self.time <= end)
        return Series(self.time[kept], self.value[kept])

    def first_reaches(self, value):
        after = np.flatnonzero(self.value >= value)[0]
        return np.interp(value, self.value[after - 1 : after + 1], self.time[after - 1 : after + 1])

    def smoothed(self, window):
        """The moving mean."""
        area = np.concatenate([[0], np.cumsum(np.diff(self.time) * self.value[1:])])
        starts = np.maximum(self.time - window / 2, self.time[0])
        ends = np.minimum(self.time + window / 2, self.time[-1])
        areas = np.interp(ends, self.time, area) - np.interp(starts, self.time, area)
        return Series(self.time, areas / (ends - starts))


@dataclass
class Comparison:
    name: str
    simulated: Series
    measured: Series

    def rms_error(self, end):
        measured = self.measured.within(0, end)
        return np.sqrt(np.mean((self.simulated.at(measured.time) - measured.value) ** 2))

    def means(self, start, end):
        """The simulated and the measured one."""
        measured = self.measured.within(start, end)
        return self.simulated.at(measured.time).mean(), measured.value.mean()

    def smoothed(self, window):
        return Comparison(
            self.name, self.simulated.smoothed(window), self.measured.smoothed(window)
        )


@dataclass
class Experiments:
    runs: Path
    data: Path

    def column_front(self):
        """x / a against t sqrt(g / a), for a = 1 m."""
        run = read(self.runs / "column.csv")
        table = read(self.data / "martin_moyce_1952_square_front.csv")
        front = Series(run["Time"] * np.sqrt(GRAVITY), run["Front"])
        # The record has no true time zero.
        front.time += 0.80 - front.first_reaches(1.44)
        return Comparison("Front", front, Series(table["t_sqrt_g_over_a"], table["x_over_a"]))

    def lobovsky(self, name):
        """The time of arrival, the heights and the pressures, scaled by the depth."""
        run = read(self.runs / f"{name}.csv")
        time = run["Time"] * np.sqrt(GRAVITY / LOBOVSKY_DEPTH)

        def compare(kind, file, columns, unit):
            table = read(self.data / f"lobovsky_2014_H300_{file}.csv")
            return [
                Comparison(
                    f"{kind}{number}",
                    Series(time, run[f"{kind}{number}"] / unit),
                    Series(table["t_sqrt_g_over_H"], table[column]),
                )
                for number, column in enumerate(columns, 1)
            ]

        return (
            Series(time, run["Front"]).first_reaches(LOBOVSKY_LENGTH),
            compare("H", "heights", [f"H{n}_run1" for n in range(1, 5)], LOBOVSKY_DEPTH),
            compare("P", "pressure", LOBOVSKY_PRESSURES, 1000 * GRAVITY * LOBOVSKY_DEPTH),
        )

    def kleefsman(self):
        """The heights and the pressures, in SI units."""
        run = read(self.runs / "kleefsman.csv")
        table = read(self.data / "kleefsman_2005_spheric2.csv")
        comparisons = [
            Comparison(
                column[:2],
                Series(run["Time"], run[column[:2]]),
                Series(table["t_s"], table[column]),
            )
            for column in table.dtype.names[1:]
        ]
        return comparisons[8:], comparisons[:8]

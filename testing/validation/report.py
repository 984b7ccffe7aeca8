"""Prints the errors of the runs that spindrift_validation wrote, and draws them beside those."""

import argparse
import sys
from pathlib import Path

import numpy as np
from checks import Check, joined, print_checks, print_table
from measures import KLEEFSMAN_END, LOBOVSKY_ARRIVAL, Experiments, read
from plots import draw

# Single pressure peaks are no measure, so pressures are drawn and compared as moving means.
LOBOVSKY_WINDOW = 0.1
KLEEFSMAN_WINDOW = 0.05
LOBOVSKY_RUNS = ["lobovsky_coarser", "lobovsky", "lobovsky_finer"]


def lobovsky_errors(experiments, name):
    arrival, heights, pressures = experiments.lobovsky(name)
    return (
        [arrival / LOBOVSKY_ARRIVAL - 1],
        [height.rms_error(3.2) for height in heights],
        [np.divide(*pressure.means(3, 5.5)) - 1 for pressure in pressures],
    )


def checks_of(experiments, runs):
    front = experiments.column_front()
    front_errors = front.simulated.at(front.measured.time) / front.measured.value - 1
    arrival, heights, pressures = lobovsky_errors(experiments, "lobovsky")
    spacing = {run["name"]: run["spacing"] for run in runs}
    lobovsky = f"Lobovsky, H/{0.3 / spacing['lobovsky']:.0f}"
    kleefsman = [height.rms_error(KLEEFSMAN_END) for height in experiments.kleefsman()[0]]
    checks = [
        Check("Martin & Moyce", "Front, mean error", [np.abs(front_errors).mean()], 0.07, "{:.1%}"),
        Check(lobovsky, "Arrival at the far wall", arrival, 0.05, "{:+.1%}"),
        Check(lobovsky, "H1 to H4, RMS before T = 3.2", heights, 0.05, "{:.3f} H"),
        Check(lobovsky, "P1 to P4, mean over T = 3 to 5.5", pressures, 0.35, "{:+.0%}"),
        Check(
            f"Kleefsman, {spacing['kleefsman']:g} m",
            f"H1 to H4, RMS to 4.1 s: the mean of {joined('{:.3f}', kleefsman)}",
            [np.mean(kleefsman)],
            0.040,
            "{:.4f} m",
        ),
    ]
    for run in runs[np.char.startswith(runs["name"], "rest")]:
        case = f"At rest, {run['name'][-2]}-D, H/{0.3 / run['spacing']:.0f}"
        checks += [
            Check(case, "Pressure, of the floor's", [run["hydrostatic_error"]], 0.02, "{:.2%}"),
            Check(case, "Largest speed, of √(gH)", [run["largest_speed"]], 0.01, "{:.2%}"),
        ]
    return [
        *checks,
        Check("All", "Particles lost", [runs["lost"].sum()], 0, "{:d}"),
        Check("All", "Growth of total energy", [runs["energy_growth"].max()], 0.01, "{:.3%}"),
        Check(
            "All",
            "The same, over any earlier value",
            [runs["energy_rebound"].max()],
            0.01,
            "{:.3%}",
        ),
    ]


def report_kleefsman(experiments):
    heights, pressures = experiments.kleefsman()
    smoothed = [pressure.smoothed(KLEEFSMAN_WINDOW) for pressure in pressures]
    print_table(
        ["Kleefsman, to 4.1 s", "Mean, Pa", "Measured", "Peak, Pa", "Measured", "RMS error, Pa"],
        [
            [pressure.name]
            + [
                f"{value:.0f}"
                for value in (
                    *pressure.means(0, KLEEFSMAN_END),
                    pressure.simulated.within(0, KLEEFSMAN_END).value.max(),
                    pressure.measured.within(0, KLEEFSMAN_END).value.max(),
                    pressure.rms_error(KLEEFSMAN_END),
                )
            ]
            for pressure in smoothed
        ],
    )
    panels = [(f"{height.name} (m)", [height]) for height in heights]
    panels += [(f"{pressure.name} (Pa)", [pressure]) for pressure in smoothed]
    draw(experiments.runs / "kleefsman.png", "Kleefsman et al. (2005)", panels, "t (s)")


def report_lobovsky(experiments, runs):
    runs = [run for name in LOBOVSKY_RUNS for run in runs if run["name"] == name]
    labels = [f"H/{0.3 / run['spacing']:.0f}" for run in runs]
    _, heights, pressures = zip(*(experiments.lobovsky(run["name"]) for run in runs))
    rows = []
    for run, label, own in zip(runs, labels, heights):
        errors = lobovsky_errors(experiments, run["name"])
        times = np.linspace(0, 3.2, 321)
        gaps = [a.simulated.at(times) - b.simulated.at(times) for a, b in zip(own, heights[-1])]
        rows.append(
            [label, f"{run['particles']:,}"]
            + [
                joined(form, values)
                for form, values in zip(["{:+.1%}", "{:.3f}", "{:+.0%}"], errors)
            ]
            + [f"{np.sqrt(np.mean(np.square(gaps))):.4f}"]
        )
    print_table(
        ["Lobovsky", "Particles", "Arrival", "H1 to H4", "P1 to P4", "Heights from the finest run"],
        rows,
    )
    panels = [(f"{gauge[0].name} / H", gauge) for gauge in zip(*heights)]
    panels += [
        (
            f"{gauge[0].name} / (1000 g H)",
            [pressure.smoothed(LOBOVSKY_WINDOW) for pressure in gauge],
        )
        for gauge in zip(*pressures)
    ]
    draw(
        experiments.runs / "lobovsky.png",
        "Lobovsky et al. (2014)",
        panels,
        "t √(g/H)",
        labels=labels,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", type=Path)
    parser.add_argument("data", type=Path, help="the folder of the measurements")
    arguments = parser.parse_args()
    experiments = Experiments(arguments.runs, arguments.data)
    runs = read(experiments.runs / "runs.csv")

    checks = checks_of(experiments, runs)
    print_checks(checks)
    report_lobovsky(experiments, runs)
    report_kleefsman(experiments)
    panels = [("front / a", [experiments.column_front()])]
    draw(experiments.runs / "column.png", "Martin and Moyce (1952)", panels, "t √(g/a)", marks=True)
    backends = " and ".join(np.unique(runs["backend"]))
    print(f"Run on the {backends}. The plots are in {experiments.runs}.")
    return 0 if all(check.holds() for check in checks) else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except OSError as error:
        sys.exit(f"validate: {error}")

"""Prints the errors of the runs that spindrift_water_validation wrote, and draws them."""

import argparse
import sys
from pathlib import Path

import numpy as np
from checks import Check, joined, print_checks
from matplotlib.figure import Figure
from measures import Comparison, Series, read
from plots import COLORS, draw
from scipy.ndimage import gaussian_filter
from scipy.spatial import cKDTree

YEH_BIN = 0.05
YEH_PEAK = 29.7
YEH_IMPULSE = 13.2
SOARES_ARRIVALS = [1.09, 0.85, 1.80, 1.66, 2.71, 0]


def yeh(runs, data, case, _about):
    run, table = read(runs / "yeh.csv"), read(data / "yeh_petroff_column_force.csv")
    force = Series(run["Time"], run["Force"])
    edges = np.arange(0, run["Time"][-1], YEH_BIN)
    peak = max(force.within(start, start + YEH_BIN).value.mean() for start in edges)
    impulse = force.within(0.25, 1.3).value.mean() * (1.3 - 0.25)
    shown = Comparison("Force", force.smoothed(0.02), Series(table["t_s"], table["Fx_N"]))
    draw(runs / "yeh.png", "Yeh and Petroff", [("force (N)", [shown])], "t (s)", marks=True)
    return [
        Check(case, f"Peak force, {peak:.1f} N", [peak / YEH_PEAK - 1], 0.2, "{:+.0%}"),
        Check(case, f"Impulse, {impulse:.1f} N s", [impulse / YEH_IMPULSE - 1], 0.15, "{:+.0%}"),
    ]


def surface_of(particles, about):
    """The longest line on which half of the space is filled. So it leaves out drops and bubbles."""
    spacing = about["spacing"]
    cell = spacing / 4
    edges = [np.arange(0.25, 1.2, cell), np.arange(0, 0.25, cell)]
    counts = np.histogram2d(particles["X"], particles["Z"], edges)[0]
    fill = gaussian_filter(counts, spacing / cell) * about["particle_mass"] / 1000 / cell**2
    centres = [edge[1:] - cell / 2 for edge in edges]
    return max(Figure().subplots().contour(*centres, fill.T, [0.5]).allsegs[0], key=len)


def janosi(runs, data, case, about, name="janosi"):
    particles = read(runs / f"{name}_particles.csv")
    table = read(data / "janosi_2004_wet_bed_d38_profiles.csv")
    figure = Figure(figsize=(10, 6.4), layout="constrained")
    figure.suptitle("Janosi et al. (2004)")
    distances = []
    for time, axes in zip(np.unique(table["t_s"]), figure.subplots(4, 2).flat):
        now, rows = particles[np.isclose(particles["Time"], time)], table[table["t_s"] == time]
        line = np.column_stack([rows["x_m"], rows["z_m"]])
        along = np.concatenate([[0], np.cumsum(np.hypot(*np.diff(line, axis=0).T))])
        even = np.column_stack(
            [np.interp(np.linspace(0, along[-1], 500), along, values) for values in line.T]
        )
        distances.append(cKDTree(surface_of(now, about)).query(even)[0].mean())
        axes.plot(now["X"], now["Z"], ".", color=COLORS[0], markersize=1.5)
        axes.plot(*line.T, color="black", linewidth=1)
        axes.set(xlim=(0.38, 1.03), ylim=(0, 0.15), aspect=1, title=f"t = {time} s")
    figure.savefig(runs / f"{name}.png", dpi=90)
    measure = f"Distance to the surface: the mean of {joined('{:.3f}', distances)}"
    return [Check(case, measure, [np.mean(distances)], 0.010, "{:.4f} m")]


def janosi_from_rest(runs, data, case, about):
    return janosi(runs, data, case, about, "janosi_from_rest")


def soares(runs, data, case, _about, name="soares"):
    run, table = read(runs / f"{name}.csv"), read(data / "soares_frazao_2007_building_depths.csv")
    depths = [
        Comparison(
            f"G{number}",
            Series(run["Time"], run[f"H{number}"]),
            Series(table["t_s"], table[f"G{number}_depth_m"]).within(arrival, 30),
        )
        for number, arrival in enumerate(SOARES_ARRIVALS, 1)
    ]
    errors = [depth.rms_error(30) for depth in depths[:5]]
    panels = [(f"{depth.name} (m)", [depth]) for depth in depths]
    draw(runs / f"{name}.png", "Soares-Frazao and Zech (2007)", panels, "t (s)", columns=3)
    measure = f"G1 to G5, RMS: the mean of {joined('{:.3f}', errors)}"
    return [Check(case, measure, [np.mean(errors)], 0.024, "{:.4f} m")]


def soares_dry(runs, data, case, about):
    return soares(runs, data, case, about, "soares_dry")


def hadzic(runs, data, case, _about):
    run, table = read(runs / "hadzic.csv"), read(data / "hadzic_2005_floating_box.csv")

    def compare(name, quantity, values, scale=1):
        rows = table[table["quantity"] == quantity]
        return Comparison(
            name, Series(run["Time"], values), Series(rows["t_s"], scale * rows["value"])
        )

    heave = compare("heave (m)", "heave_m", run["Z"] - run["Z"][0])
    roll = compare("roll (degrees)", "roll_rad", run["Roll"], 180 / np.pi)
    shown = [
        compare("wave at 1.16 m (m)", "eta_x1.16_m", run["H1"] - run["H1"][0]),
        heave,
        compare("sway (m)", "sway_m", run["X"] - run["X"][0]),
        roll,
    ]
    panels = [(one.name, [one]) for one in shown]
    draw(runs / "hadzic.png", "Hadzic et al. (2005)", panels, "t (s)", start=5)
    # The record begins at 0, at a time when the laboratory's own gauge shows the surface raised.
    begins = table["t_s"][table["quantity"] == "heave_m"].min()
    later = compare("heave (m)", "heave_m", run["Z"] - np.interp(begins, run["Time"], run["Z"]))
    # The record has up to five times as many points on the steep flanks.
    times = np.arange(begins, 8.1, 0.01)
    even = Comparison(heave.name, heave.simulated, Series(times, heave.measured.at(times)))
    return [
        Check(case, "Heave, RMS", [heave.rms_error(8.1)], 0.008, "{:.4f} m"),
        Check(case, "Heave, RMS over even times", [even.rms_error(8.1)], 0.008, "{:.4f} m"),
        Check(case, f"Heave from {begins:.1f} s, RMS", [later.rms_error(8.1)], 0.008, "{:.4f} m"),
        Check(case, "Roll, RMS", [roll.rms_error(8.1)], 5, "{:.1f}°"),
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", type=Path)
    parser.add_argument("data", type=Path, help="the folder of the measurements")
    arguments = parser.parse_args()
    checks = []
    for report in (yeh, janosi, janosi_from_rest, soares, soares_dry, hadzic):
        if (path := arguments.runs / f"{report.__name__}_run.csv").exists():
            about = read(path)[0]
            case = f"{report.__name__.replace('_', ' ').capitalize()}, {about['spacing']:g} m"
            case += f", {about['particles']:,} particles, {about['seconds']:.0f} s"
            checks += report(arguments.runs, arguments.data, f"{case} ({about['backend']})", about)
    if not checks:
        raise FileNotFoundError(f"{arguments.runs} has no runs.")
    print_checks(checks)
    return 0 if all(check.holds() for check in checks) else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except OSError as error:
        sys.exit(f"validate: {error}")

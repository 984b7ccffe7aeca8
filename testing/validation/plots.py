"""Draws the simulations against the measurements."""

from matplotlib.figure import Figure

COLORS = ["#0072b2", "#e69f00", "#009e73"]


def draw(path, title, panels, x_label, *, labels=("Spindrift",), marks=False, columns=4, start=0):
    """A panel is a y label and one Comparison for each of `labels`."""
    columns = min(len(panels), columns)
    rows = -(-len(panels) // columns)
    figure = Figure(figsize=(max(3.1 * columns, 6), max(2.6 * rows, 3.8)), layout="constrained")
    figure.suptitle(title)
    for axes, (y_label, comparisons) in zip(
        figure.subplots(rows, columns, squeeze=False).flat, panels
    ):
        measured = comparisons[0].measured
        style = {"linestyle": "", "marker": "o"} if marks else {"linewidth": 1}
        axes.plot(measured.time, measured.value, color="black", label="Measured", **style)
        end = min(1.05 * measured.time[-1], comparisons[0].simulated.time[-1])
        for comparison, label, color in zip(comparisons, labels, COLORS):
            simulated = comparison.simulated.within(0, end)
            axes.plot(simulated.time, simulated.value, color=color, label=label, linewidth=1.2)
        axes.set(xlim=(start, end), xlabel=x_label, ylabel=y_label)
        axes.grid(alpha=0.3)
    figure.axes[0].legend(frameon=False)
    figure.savefig(path, dpi=90)

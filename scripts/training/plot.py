"""The plots, as PNG files."""

import io
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from .komi_fit import Estimate, Trial


def png_of(figure: Figure) -> bytes:
    picture = io.BytesIO()
    figure.savefig(picture, format="png", dpi=100, metadata={"Software": None})
    return picture.getvalue()


def progress_plot(history: list[dict[str, Any]]) -> bytes:
    """Elo against core-hours."""
    rated = [entry for entry in history if "elo" in entry]
    hours = [0.0] + [entry["core_hours"] for entry in rated]
    elos = [0.0] + [entry["elo"] for entry in rated]
    below = [0.0] + [entry["elo"] - entry["elo_interval"][0] for entry in rated]
    above = [0.0] + [entry["elo_interval"][1] - entry["elo"] for entry in rated]
    figure = Figure(figsize=(6.4, 3.6), layout="constrained")
    axes = figure.subplots()
    axes.errorbar(hours, elos, [below, above], marker="o", markersize=3, ecolor="lightgray")
    axes.set(xlabel="core-hours", ylabel="Elo above the first network")
    axes.set_title(
        "Each network against the best before it, with that match's 95% interval", size=9
    )
    axes.grid(alpha=0.3)
    return png_of(figure)


def komi_plot(curves: dict[str, tuple[list[Trial], Estimate]]) -> bytes:
    """A panel for each game. A dot's area is the number of games at its komi."""
    columns = min(4, len(curves))
    rows = -(-len(curves) // columns)
    figure = Figure(figsize=(0.5 + 2.2 * columns, 0.4 + 1.7 * rows), layout="constrained")
    for number, (game, (trials, estimate)) in enumerate(curves.items()):
        axes = figure.add_subplot(rows, columns, number + 1)
        komis = sorted({trial.komi for trial in trials})
        games = np.array([sum(t.games for t in trials if t.komi == k) for k in komis])
        points = np.array([sum(t.black_points for t in trials if t.komi == k) for k in komis])
        span = np.linspace(komis[0] - 2, komis[-1] + 2)
        axes.axvspan(estimate.low, estimate.high, color="orange", alpha=0.3)
        axes.plot(span, 100 / (1 + np.exp(estimate.slope * (span - estimate.komi))), color="gray")
        axes.scatter(komis, 100 * points / games, s=games / 2, zorder=3)
        axes.set(xlim=(span[0], span[-1]), ylim=(-5, 105), yticks=[0, 50, 100])
        axes.set_title(game, size=9)
    figure.supxlabel("komi; the band is the 95% interval of the fair one", size=9)
    figure.supylabel("Black's wins, %", size=9)
    return png_of(figure)

"""Figure 2 of Wang et al.: CPNN's accuracy, and the error of the order that follows from it."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from netchron.core.scores import pairwise_accuracy
from netchron.core.seeds import random_stream
from netchron.output.figures.panels import panels
from netchron.reproduction.choices import among
from netchron.reproduction.claims import TOLERANCE, Claim
from netchron.reproduction.experiments.overall_error import (
    coarse_misses,
    overall_error,
    real_misses,
    simulated_misses,
    theoretical_error,
)
from netchron.reproduction.figures.accuracy import NETWORK_COLOURS, PUBLISHED

SIZES = (500, 1000, 2000, 5000, 10_000)
ACCURACIES = np.arange(60, 100, 5) / 100
SIMULATION_TOLERANCE, SHAPE_TOLERANCE = 0.03, 0.25
"""Both are relative."""


class Restored(NamedTuple):
    times: np.ndarray
    scores: np.ndarray
    """Of one run of CPNN."""

    @property
    def accuracy(self) -> float:
        """Over all pairs, since the errors of all edges are to follow from it."""
        return pairwise_accuracy(self.times, self.scores)


def draw(
    sweeps: pd.DataFrame,
    restored: Mapping[str, Restored],
    paper_curves: pd.DataFrame,
    paper_errors: pd.DataFrame,
    seed: int,
) -> tuple[Figure, list[Claim]]:
    random, shown = random_stream(seed, "misses"), among(["complex_networks", "fungi"], [*restored])
    titles = ["CPNN's accuracy", "Equation 2, and Algorithm 1", "Algorithm 1's misses", *shown]
    figure, axes = panels(titles, columns=3, height=3.6)
    claims = [_curves(axes[0], sweeps, paper_curves), _errors(axes[1], paper_errors, random)]
    for colour, (network, each) in zip(NETWORK_COLOURS, restored.items(), strict=False):
        misses = simulated_misses(len(each.times), each.accuracy, random)
        _density(axes[2], misses, 0.15, color=colour, label=f"{network}, x = {each.accuracy:.2f}")
    for panel, letter, network in zip(axes[3:], "de", shown, strict=False):
        each = restored[network]
        cases = real_misses(*each, random), coarse_misses(each.times, each.accuracy, random)
        real, simulated = (overall_error(misses).mean() for misses in cases)
        _density(panel, cases[0], 1, color=NETWORK_COLOURS[0], label=f"Real: {real:.3f}")
        _density(panel, cases[1], 1, color=NETWORK_COLOURS[1], label=f"Simulated: {simulated:.3f}")
        ours, holds = f"{real:.3f}, {simulated:.3f}", abs(real / simulated - 1) <= SHAPE_TOLERANCE
        claims.append(
            Claim(
                f"{letter}: real and simulated error, {network}",
                "alike",
                ours,
                f"within {SHAPE_TOLERANCE:.0%}",
                holds,
            )
        )
    return figure, claims


def _curves(axes: Axes, sweeps: pd.DataFrame, paper: pd.DataFrame) -> Claim:
    points = sweeps.groupby(["network", "dated"], sort=False, as_index=False).agg(
        ours=("published", "mean"), spread=("published", "std"), ratio=("pair_share", "mean")
    )
    points = points.merge(paper, how="left", on=["network", "dated"])
    for colour, (name, rows) in zip(
        NETWORK_COLOURS, points.groupby("network", sort=False), strict=False
    ):
        values = rows["ratio"], rows["ours"], rows["spread"].fillna(0)
        axes.errorbar(*values, color=colour, label=name, lw=1, marker="o", ms=3)
        axes.plot(rows["ratio"], rows["accuracy"], **PUBLISHED, color=colour)
    axes.plot([], [], **PUBLISHED, color="0.3", label="Published")
    axes.set(xscale="log", xlabel="Training pairs / all pairs", ylabel="Accuracy", ylim=(0.3, 1))
    axes.legend(loc="lower right", ncols=2, columnspacing=0.5, handletextpad=0.3)
    gap = abs(points["ours"] - points["accuracy"]).mean()
    return Claim(
        "a: mean distance from the published points",
        "0",
        f"{gap:.3f}",
        f"within {TOLERANCE}",
        gap <= TOLERANCE,
    )


def _errors(axes: Axes, paper: pd.DataFrame, random: np.random.Generator) -> Claim:
    gaps, grid = [], np.linspace(ACCURACIES[0], ACCURACIES[-1], 50)
    for colour, edges in zip(NETWORK_COLOURS, SIZES, strict=False):
        ours = pd.Series(
            {x: overall_error(simulated_misses(edges, x, random)).mean() for x in ACCURACIES}
        )
        published = paper[paper["edges"] == edges].set_index("accuracy")["error"]
        axes.plot(grid, theoretical_error(edges, grid), color=colour, lw=1, label=f"E = {edges:,}")
        axes.plot(ours, "x", color=colour, ms=4)
        axes.plot(published, **PUBLISHED, color=colour)
        gaps.append(abs(ours / published - 1).max())
    axes.plot([], [], "x", color="0.3", label="Simulated")
    axes.set(yscale="log", xlabel="Pairwise accuracy x", ylabel="Overall error")
    axes.legend(ncols=2, loc="lower left")
    axes.set_ylim(bottom=1e-3)
    statement = "b: largest relative gap from the published simulation"
    return Claim(
        statement,
        "0",
        f"{max(gaps):.1%}",
        f"within {SIMULATION_TOLERANCE:.0%}",
        max(gaps) <= SIMULATION_TOLERANCE,
    )


def _density(axes: Axes, misses: np.ndarray, reach: float, color: str, label: str) -> None:
    # Misses are multiples of 1 / E, so a bin holds a whole number of those.
    edges = misses.shape[1]
    walls = (np.arange(-30, 32) - 0.5) * max(1, round(reach * edges / 30)) + 0.25
    axes.stairs(*np.histogram(misses, walls / edges, density=True), color=color, label=label)
    axes.set(xlabel="True minus restored position", ylabel="Density", ymargin=0.5)
    axes.legend(loc="upper left")

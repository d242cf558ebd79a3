"""How the models' accuracies are drawn, and the figure of each network's."""

from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from netchron.reproduction.tables.zhang import TITLES

# Both the shape and the colour tell the models apart, for readers who are colour-blind.
MARKS = {
    "degree_product": ("x", "#D55E00"),
    "onion_layer": ("+", "#CC79A7"),
    "r": ("^", "#009E73"),
    "gr": ("s", "#56B4E9"),
    "gtr": ("o", "#00467A"),
    "cpnn": ("v", "#7B3294"),
    "spread": ("D", "#E69F00"),
}
NETWORK_COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")
PUBLISHED: dict[str, Any] = {"marker": "*", "markersize": 9, "fillstyle": "none", "linestyle": ""}
"""How a paper's own figures are drawn."""


def chance_line(axes: Axes) -> None:
    axes.axhline(0.5, color="0.5", linestyle=":", linewidth=1)


def accuracy_figure(table: pd.DataFrame) -> Figure:
    """Each model's strict accuracy, with a row for each network."""
    figure = Figure(figsize=(8.5, 1.2 + 0.27 * len(table)), layout="constrained")
    axes = figure.subplots()
    rows = range(len(table))
    for model, (marker, colour) in MARKS.items():
        if f"{model}_strict" in table:
            values = table[f"{model}_strict"]
            axes.plot(values, rows, marker, color=colour, label=TITLES[model], markersize=6)
    axes.axvline(0.5, color="0.5", linestyle="--", linewidth=1, label="Chance")
    axes.set_yticks(rows, table["network"])
    axes.set_xlim(min(axes.get_xlim()[0], 0.45), 1.01)
    axes.set_ylim(len(table) - 0.5, -0.5)
    axes.set_xlabel("Share of pairs of hidden edges in the right order")
    axes.grid(axis="y", color="0.92")
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(
        loc="outside upper center", ncols=8, frameon=False, columnspacing=0.6, handletextpad=0.2
    )
    return figure

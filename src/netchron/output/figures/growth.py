"""The figure of a network's growth."""

import textwrap
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from netchron.analysis.growth.courses import PURE, RANDOM, REAL, RESTORED
from netchron.analysis.growth.curves import MEASURES
from netchron.core.timeline import COVERAGE
from netchron.output.figures.axis import history_axis
from netchron.output.figures.panels import panels

LINES: dict[str, dict[str, Any]] = {
    REAL: {"label": "Real", "color": "#E69F00", "marker": "^", "ms": 4.5, "ls": "", "zorder": 3},
    RESTORED: {"label": "Restored", "color": "#0072B2", "lw": 2},
    RANDOM: {"label": "Random order", "color": "0.45", "ls": "--", "lw": 1.2},
    PURE: {"label": "Pure preferential attachment", "color": "#CC79A7", "ls": "-.", "lw": 1.2},
}
BANDS = f"A line is the median over histories, and the shade is its {COVERAGE:.0%} band."
CAVEAT_WIDTH = 150


def growth_figure(tables: Mapping[str, pd.DataFrame], caveat: str | None) -> Figure:
    figure, axes = panels(["Cumulative attachment", *MEASURES.values()], columns=3, height=3.2)
    draw_attachment(axes[0], tables["attachment"])
    for panel, trend in zip(axes[1:], tables["trends"].to_dict("records"), strict=True):
        draw_curves(panel, tables["curves"], trend["measure"])
        if not caveat:
            verdict = "unlike chance" if trend["differs"] else "may be chance"
            panel.set_title(verdict, loc="right", fontsize=8, color="0.35")
    add_legend(figure, axes[0])
    add_caveat(figure, caveat)
    return figure


def add_legend(figure: Figure, axes: Axes, columns: int = 5) -> None:
    # Given outright, since matplotlib would leave out a label that starts with an underscore.
    lines = axes.get_lines()
    labels = [str(line.get_label()) for line in lines]
    figure.legend(lines, labels, loc="outside upper center", ncols=columns, fontsize=9)


def add_caveat(figure: Figure, caveat: str | None) -> None:
    """A figure travels without the notes, so it says itself how to read it."""
    text = textwrap.fill(f"{caveat or ''} {BANDS}".strip(), CAVEAT_WIDTH)
    figure.supxlabel(text, fontsize=9, color="#A33B00" if caveat else "0.35")


def draw_band(axes: Axes, places: Any, rows: pd.DataFrame, name: str, **line: Any) -> None:
    axes.plot(places, rows[name], **line)
    low, high = rows[f"{name}_low"], rows[f"{name}_high"]
    axes.fill_between(places, low, high, color=line["color"], alpha=0.2, lw=0)


def draw_curves(
    axes: Axes, curves: pd.DataFrame, measure: str, lines: Mapping[str, Any] = LINES
) -> None:
    place = history_axis(axes, curves)
    for order, rows in curves.groupby("order", sort=False):
        draw_band(axes, place(rows["edges"]), rows, measure, **lines[str(order)])
    axes.set_ylabel(MEASURES[measure])


def draw_attachment(axes: Axes, attachment: pd.DataFrame, lines: Mapping[str, Any] = LINES) -> None:
    gained = attachment[attachment["cumulative_gain"] > 0]
    for order in attachment["order"].unique():
        rows = gained[gained["order"] == order]
        draw_band(axes, rows["degree"], rows, "cumulative_gain", **lines[order])
    if len(gained):
        degree, gain = gained.iloc[0][["degree", "cumulative_gain"]]
        ends = np.array([degree, gained["degree"].max()])
        axes.plot(ends, gain * ends / degree, ":", color="k", lw=1, label="No preference (slope 1)")
        axes.set(xscale="log", yscale="log")
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_formatter("{x:g}")
            axis.set_minor_formatter("")
    axes.set(xlabel="Degree k", ylabel="κ(k)")

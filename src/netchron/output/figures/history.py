"""The figure of a history: what was given, what is estimated, and how sure that is."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from netchron.core.timeline import COVERAGE
from netchron.dating.restoration.restoration import Restoration
from netchron.output.figures.axis import time_axis
from netchron.output.figures.panels import panels

GIVEN, ESTIMATED = "#E69F00", "#0072B2"
MOST_STEPS, MOST_INTERVALS = 500, 80


def history_figure(restoration: Restoration) -> Figure:
    edges, listed = restoration.edges.frame(), restoration.nodes
    order = restoration.dealt_order  # best guesses would crowd the middle of the history
    whole = restoration.dealt_edges(order).to_pandas(date_as_object=False)
    nodes = restoration.dealt_nodes(listed.nodes["node"]).to_pandas(date_as_object=False)
    nodes = nodes.assign(dated=listed.values["dated"]).sort_values(["position", "time"])
    if has_ages := restoration.network.has_ages:
        whole["time"], nodes["time"] = -whole["time"], -nodes["time"]
    whole["dated"] = restoration.network.given.dated[order]
    along = "time" if whole["time"].nunique() > 1 else "position"
    titles = ["Edges", "Nodes", f"{COVERAGE:.0%} intervals of single edges"]
    figure, axes = panels(titles, columns=3, height=3.4)
    _draw_counts(axes[0], whole, along, "Edges so far", has_ages)
    _draw_counts(axes[1], nodes, along, "Nodes so far", has_ages)
    _draw_intervals(axes[2], edges)
    figure.legend(
        *axes[0].get_legend_handles_labels(), loc="outside upper center", ncols=2, frameon=False
    )
    return figure


def _draw_counts(axes: Axes, rows: pd.DataFrame, along: str, label: str, has_ages: bool) -> None:
    counts = rows.assign(given=rows["dated"].cumsum(), estimated=(~rows["dated"]).cumsum())
    counts = _evenly(counts.dropna(subset=along).drop_duplicates(along, keep="last"), MOST_STEPS)
    axes.stackplot(
        counts[along],
        counts["given"],
        counts["estimated"],
        labels=["Date given", "Estimated"],
        colors=[GIVEN, ESTIMATED],
    )
    axes.set(xlabel=along.capitalize(), ylabel=label)
    axes.margins(x=0)
    if along == "time":
        time_axis(axes, counts[along], has_ages)


def _draw_intervals(axes: Axes, edges: pd.DataFrame) -> None:
    shown = _evenly(edges, MOST_INTERVALS)
    colours = np.where(shown["dated"], GIVEN, ESTIMATED).tolist()
    axes.hlines(shown["rank"], shown["position_low"], shown["position_high"], colours, lw=0.8)
    axes.scatter(shown["position"], shown["rank"], s=5, c=colours, zorder=3)
    axes.set(xlabel="Position", ylabel="Rank", xlim=(-0.02, 1.02))


def _evenly(rows: pd.DataFrame, most: int) -> pd.DataFrame:
    return rows.iloc[np.linspace(0, len(rows) - 1, min(len(rows), most)).round().astype(int)]

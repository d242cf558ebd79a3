"""The figure of when the nodes' categories join, and how they link."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import LogNorm
from matplotlib.figure import Figure
from matplotlib.image import AxesImage

from netchron.analysis.growth.courses import RESTORED
from netchron.output.figures.axis import edges_axis, has_ages, history_axis, is_timed, time_axis
from netchron.output.figures.growth import add_caveat, add_legend, draw_band
from netchron.output.figures.panels import panels

COLOURS = (
    "#332288",
    "#88CCEE",
    "#44AA99",
    "#117733",
    "#999933",
    "#DDCC77",
    "#CC6677",
    "#882255",
    "#AA4499",
    "#EE7733",
)
OTHERS, GREY = "all others", "#BBBBBB"
LONGEST_LABEL = 26


def category_figure(tables: Mapping[str, pd.DataFrame], caveat: str | None) -> Figure:
    nodes, links = tables["category_nodes"], tables["category_links"]
    nodes, links = (rows[rows["order"] == RESTORED] for rows in (nodes, links))
    cuts = nodes["edges"].unique()
    cuts = cuts[(len(cuts) * np.arange(1, 4) - 1) // 3]
    titles = ["When the nodes join", "Nodes so far", "Who joins when"]
    figure, axes = panels([*titles, *(f"Links after {cut:,} edges" for cut in cuts)], 3, 3.5)
    arrivals = tables["categories"].nlargest(len(COLOURS), "nodes").sort_values("position")
    shown = arrivals["category"].tolist()
    draw_arrivals(axes[0], arrivals, has_ages(nodes))
    draw_totals(axes[1], nodes, shown)
    draw_shares(axes[2], nodes, shown)
    for panel, cut in zip(axes[3:], cuts, strict=True):
        image = draw_matrix(panel, links[links["edges"] == cut], shown, links["links"].max())
        # Names would crowd the panels, so only the first has them.
        numbers = [str(place + 1) for place in range(len(shown))]
        named = [
            f"{_short(name)}  {number:>2}" for name, number in zip(shown, numbers, strict=True)
        ]
        panel.set(xticklabels=numbers, yticklabels=named if panel is axes[3] else numbers)
    figure.colorbar(image, ax=axes[-1], label="Links", shrink=0.7, format="%g")
    add_legend(figure, axes[1], columns=4)
    add_caveat(figure, caveat)
    return figure


def draw_arrivals(axes: Axes, arrivals: pd.DataFrame, are_ages: bool = False) -> None:
    """By time if the categories differ in it, and else by position, with the nodes' quartiles."""
    rows, colours = np.arange(len(arrivals)), COLOURS[: len(arrivals)]
    along = "time" if is_timed(arrivals) and arrivals["time"].notna().all() else "position"
    if along == "time":
        time_axis(axes, arrivals["time"], are_ages)
        axes.set_xlabel(f"Median {axes.get_xlabel().lower()}, with its band")
    else:
        axes.hlines(rows, arrivals["position_q1"], arrivals["position_q3"], colours, lw=1)
        axes.set(xlim=(-0.02, 1), xlabel="Median position, its band, and quartiles")
    axes.hlines(rows, arrivals[f"{along}_low"], arrivals[f"{along}_high"], colours, lw=5)
    axes.scatter(arrivals[along], rows, 22, "white", edgecolors=colours, lw=1.5, zorder=3)
    axes.set_yticks(rows, map(_short, arrivals["category"]))
    axes.set_ylim(len(rows) - 0.5, -0.5)


def draw_totals(axes: Axes, nodes: pd.DataFrame, shown: Sequence[str]) -> None:
    place = history_axis(axes, nodes)
    for name, colour in zip(shown, COLOURS, strict=False):
        rows = nodes[nodes["category"] == name]
        draw_band(axes, place(rows["edges"]), rows, "nodes", color=colour, lw=2, label=_short(name))
    if nodes["category"].nunique() > len(shown):  # their sum would dwarf each category
        axes.plot([], [], color=GREY, lw=2, label=OTHERS)
    axes.set(ylabel="Nodes", ylim=(0, None))


def draw_shares(axes: Axes, nodes: pd.DataFrame, shown: Sequence[str]) -> None:
    """The categories that are not `shown` count as one."""
    table = nodes.pivot(index="edges", columns="category", values="joined")
    cuts, joined, bottom = np.append(0, table.index), table.sum(axis=1).clip(lower=1), 0
    parts = [(table[name], colour) for name, colour in zip(shown, COLOURS, strict=False)]
    for counts, colour in [*parts, (table.drop(columns=shown).sum(axis=1), GREY)]:
        style: dict[str, Any] = {"color": colour, "edgecolor": "white", "lw": 0.3}
        axes.bar(cuts[:-1], counts / joined, np.diff(cuts), bottom, align="edge", **style)
        bottom = bottom + counts / joined
    axes.set(ylabel="Share of the new nodes", ylim=(0, 1))
    edges_axis(axes)


def link_matrix(links: pd.DataFrame, shown: Sequence[str]) -> np.ndarray:
    counts = links.set_index(["category", "other"])["links"].unstack(fill_value=0)
    one_way = counts.reindex(index=shown, columns=shown, fill_value=0).to_numpy()
    return np.maximum(one_way, one_way.T)


def draw_matrix(axes: Axes, links: pd.DataFrame, shown: Sequence[str], most: int) -> AxesImage:
    image = axes.imshow(
        link_matrix(links, shown), "Blues", LogNorm(0.7, max(most, 2)), interpolation="nearest"
    )
    axes.set_xticks(range(len(shown)), shown)
    axes.set_yticks(range(len(shown)), shown)
    axes.tick_params(length=0, labelsize=8)
    axes.spines[:].set(visible=True, color="0.8")
    return image


def _short(name: str) -> str:
    name = " ".join(name.split())
    return name if len(name) <= LONGEST_LABEL else name[: LONGEST_LABEL - 1] + "…"

"""Figure 5 of Zhang et al.: when the fly's commonest olfactory connections formed."""

import textwrap

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from netchron.core.network import Topology
from netchron.output.figures.panels import panels
from netchron.reproduction.claims import Claim
from netchron.reproduction.fly import extent
from netchron.reproduction.fly.orders import get_title

COLOURS = colormaps["tab10"]


def draw(
    topology: Topology,
    orders: pd.DataFrame,
    types: pd.Series,
    table: pd.DataFrame,
    centres: pd.DataFrame,
) -> tuple[Figure, list[Claim]]:
    """`table` has a row for each of the `types`, from the earliest under the paper's model."""
    titles = [*(get_title(model) for model in orders), "The antennal lobe, from the front"]
    figure, axes = panels(titles, columns=2, height=4.6)
    figure.supxlabel(extent.describe(topology), fontsize=9)
    names = table["glomerulus"]
    functions = names + ": " + table["odour_scene"]
    labels = [textwrap.fill(text, 28) for text in functions]
    for panel, model in zip(axes, orders, strict=False):
        groups = [orders[model].to_numpy()[types.index[types == name]] for name in names]
        for place, positions in enumerate(groups):
            if np.ptp(positions) > 0:
                parts = panel.violinplot(
                    positions, [place], orientation="horizontal", widths=0.9, showextrema=False
                )
                parts["bodies"][0].set(color=COLOURS(place), alpha=0.75, lw=0)  # type: ignore[index]
        errors = table[f"{model}_se"].fillna(0)
        panel.errorbar(
            table[model], table.index, xerr=errors, fmt="o", c="black", mfc="white", ms=4
        )
        panel.set_yticks(table.index, names if panel is axes[1] else labels, fontsize=8)
        panel.set(xlim=(0, 1), xlabel="Position among all connections, from oldest to newest")
        panel.invert_yaxis()
    _lobe(axes[-1], centres, list(names))
    return figure, _claims(topology, table, orders.columns.drop("spread"))


def _lobe(axes: Axes, centres: pd.DataFrame, shown: list[str]) -> None:
    for row in centres.sort_values("z", ascending=False).itertuples():
        is_shown = row.glomerulus in shown
        colour = COLOURS(shown.index(row.glomerulus)) if is_shown else "0.88"
        axes.scatter(row.x, row.y, 420, color=colour, alpha=0.8, ec="white", zorder=1 + is_shown)
        if is_shown:
            axes.annotate(row.glomerulus, (row.x, row.y), ha="center", va="center", fontsize=7)
    axes.set(aspect=1, xmargin=0.1, ymargin=0.1, xlabel="Lateral to medial, µm")
    axes.set_ylabel("Ventral to dorsal, µm")
    axes.invert_yaxis()


def _claims(topology: Topology, table: pd.DataFrame, models: pd.Index) -> list[Claim]:
    counts = f"{topology.edge_count:,} among {topology.node_count:,}"
    claims = [
        Claim(
            "Connections and neurons restored",
            "2.6 million among 140,000",
            counts,
            "the whole connectome",
            extent.is_whole(topology.edge_count) or None,
        )
    ]
    is_pheromone = table["odour_scene"].str.contains("pheromones")
    for model in models:
        places = table[model].rank()[is_pheromone].astype(int).sort_values()
        holds = bool((places <= len(table) / 2).all()) if len(places) else None
        ours = f"places {', '.join(map(str, places))} of {len(table)}" if len(places) else "none"
        statement = f"Pheromone connections under {get_title(model)}"
        claims.append(Claim(statement, "early", ours, "all in the earlier half", holds))
    return claims

"""Figure 6 of Wang et al.: link prediction by the restored order and by the snapshots alone."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from netchron.analysis.links.backtest import FEWEST_PREDICTABLE, summarise
from netchron.analysis.links.methods import DEFAULT_METHOD
from netchron.output.figures.growth import add_legend
from netchron.output.figures.panels import panels
from netchron.reproduction.choices import LINK_GAINS
from netchron.reproduction.claims import Claim
from netchron.reproduction.figures.accuracy import PUBLISHED

ORDERS = {"dates": ("snapshots alone", "--"), "restored": ("restored order", "-")}
SHOWN = {"svd": ("Truncated SVD", "#0072B2", "o"), DEFAULT_METHOD: ("Our blend", "#E69F00", "D")}
GAIN_TOLERANCE = 0.05


def draw(runs: pd.DataFrame) -> tuple[Figure, list[Claim]]:
    networks = list(runs["network"].unique())
    figure, axes = panels([*networks, "Gain from the restored order"], columns=3)
    for panel, network in zip(axes, networks, strict=False):
        _draw_hits(panel, runs[runs["network"] == network])
    add_legend(figure, axes[0])

    table = summarise(runs, ["method", "network"]).set_index(["method", "network"])
    gains = table["area_gain"].where(table["predictable"] >= FEWEST_PREDICTABLE)
    _draw_gains(axes[-1], gains, networks)
    claims = []
    for letter, (name, gain) in zip("abcde", gains["svd"].items(), strict=False):
        removed, predictable = table.loc[("svd", name), ["removed", "predictable"]]
        too_few = f"only {predictable:.0f} of {removed:.0f} removed edges can be predicted"
        claims.append(
            Claim(
                f"{letter}: gain in the area under the SVD's hits, {name}",
                f"gain {LINK_GAINS[name]:+.0%}, tuned on the removed edges",
                too_few if np.isnan(gain) else f"gain {gain:+z.0%}",
                f"within {100 * GAIN_TOLERANCE:.0f} points, or higher",
                None if np.isnan(gain) else gain >= LINK_GAINS[name] - GAIN_TOLERANCE,
            )
        )
    return figure, claims


def _draw_gains(axes: Axes, gains: pd.Series, networks: list[str]) -> None:
    rows = np.arange(len(networks))
    axes.vlines(0, -0.5, len(rows) - 0.5, color="0.5", linestyle=":", linewidth=1)
    for shift, (method, (title, colour, marker)) in zip((-0.1, 0.1), SHOWN.items(), strict=True):
        axes.plot(gains[method][networks], rows + shift, marker, color=colour, ms=5, label=title)
    axes.plot(pd.Series(LINK_GAINS)[networks], rows, **PUBLISHED, color="k", label="Published")
    axes.set_yticks(rows, networks)
    axes.set(xlabel="Gain in the area under the hits", ylim=(len(rows) - 0.5, -1.2))
    axes.xaxis.set(major_formatter=PercentFormatter(1), major_locator=MaxNLocator(5))
    axes.grid(axis="y", color="0.92")
    axes.legend(loc="upper center", ncols=3, handletextpad=0, columnspacing=0.3, borderaxespad=0)


def _draw_hits(axes: Axes, runs: pd.DataFrame) -> None:
    """The mean over runs, in a band from the least to the most."""
    for method, (title, colour, _) in SHOWN.items():
        for order, (name, style) in ORDERS.items():
            curves = np.stack(runs.loc[runs["method"] == method, f"curve_{order}"].tolist())
            counts = np.arange(curves.shape[1]) + 1
            axes.plot(
                counts, curves.mean(axis=0), style, color=colour, lw=1.4, label=f"{title}, {name}"
            )
            if order == "restored":
                axes.fill_between(
                    counts, curves.min(axis=0), curves.max(axis=0), color=colour, alpha=0.15, lw=0
                )
    removed, predictable = runs[["removed", "predictable"]].mean()
    note = f"{predictable:,.0f} of the {removed:,.0f} removed\nedges join known nodes"
    axes.text(0.03, 0.98, note, transform=axes.transAxes, va="top", fontsize=8, color="0.35")
    axes.set(xlabel="Predictions", ylabel="Hits", xlim=(0, None))
    axes.set_ylim(0, max(4, 1.15 * axes.get_ylim()[1]))
    axes.yaxis.set_major_locator(MaxNLocator(5, integer=True))

"""When each class of a fly's neurons got its connections, and the network between the classes."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from netchron.core.network import Topology
from netchron.output.figures.panels import panels
from netchron.reproduction.figures.accuracy import MARKS
from netchron.reproduction.fly.classes import QUANTILES, neuron_classes
from netchron.reproduction.fly.extent import describe
from netchron.reproduction.fly.orders import get_title

STAGES = (0.02, 0.2, 1)
CAVEAT = (
    "No date vouches for any of this. Spread's figures are medians over sampled histories, and "
    "each black bar is the 80% band of a median."
)
BOX_PARTS = dict(zip(("whislo", "q1", "med", "q3", "whishi"), QUANTILES, strict=True))


def draw(
    topology: Topology, histories: np.ndarray, neurons: pd.DataFrame, table: pd.DataFrame
) -> Figure:
    stages = [f"Spread: the first {stage:.0%}" if stage < 1 else "All" for stage in STAGES]
    titles = [get_title(model) for model in table["model"].unique()]
    figure, axes = panels([*titles, *stages], columns=3, height=3.7)
    figure.supxlabel(f"{describe(topology)}\n{CAVEAT}", fontsize=9)
    for panel, (model, rows) in zip(axes, table.groupby("model", sort=False), strict=False):
        boxes = [
            {part: row[f"{share:.0%}"] for part, share in BOX_PARTS.items()}
            | {"label": row["class"]}
            for row in rows.to_dict("records")
        ]
        colour = MARKS["spread"][1] if model == "spread" else MARKS["gr"][1]
        style = {"boxprops": {"facecolor": colour, "lw": 0}, "medianprops": {"color": "black"}}
        panel.bxp(boxes, orientation="horizontal", showfliers=False, patch_artist=True, **style)  # type: ignore[arg-type]
        panel.hlines(
            np.arange(len(rows)) + 1, rows["50%_low"], rows["50%_high"], "k", lw=3, zorder=3
        )
        panel.set(xlim=(0, 1), xlabel="Position of outgoing connections")
        panel.tick_params(labelleft=panel is axes[0])
        panel.invert_yaxis()
    for panel, stage in zip(axes[len(titles) :], STAGES, strict=True):
        _class_network(panel, topology, neurons, histories <= stage)
    return figure


def _class_network(
    axes: Axes, topology: Topology, neurons: pd.DataFrame, formed: np.ndarray
) -> None:
    """A disc's area follows the neurons that are there, and a line's width the connections.

    `formed` has a row for each history, and the counts are their medians.
    """
    codes, names = neuron_classes(neurons)
    ends, count = np.stack([topology.sources, topology.targets]), len(names)
    keys = np.array([count, 1]) @ np.sort(codes[ends], axis=0)
    is_there = (np.bincount(ends[:, row].ravel(), minlength=len(codes)) > 0 for row in formed)
    present = np.median([np.bincount(codes[row], minlength=count) for row in is_there], axis=0)
    pairs = np.median([np.bincount(keys[row], minlength=count**2) for row in formed], axis=0)
    places = 1j * np.exp(-2j * np.pi * np.arange(count) / count)
    for pair in np.flatnonzero(pairs):
        line, width = places[[*divmod(pair, count)]], 30 * np.sqrt(pairs[pair] / len(keys))
        axes.plot(line.real, line.imag, lw=width, color="0.45", alpha=0.6, zorder=1)
    axes.scatter(places.real, places.imag, 2500 * present / len(codes), MARKS["spread"][1], lw=0)
    for name, place, size in zip(names, 1.42 * places, present, strict=True):
        label = f"{name.replace(' ', chr(10))}\n{size:,.0f}"
        axes.annotate(label, (place.real, place.imag), ha="center", va="center", fontsize=7)
    axes.set(xlim=(-1.7, 1.7), ylim=(-1.7, 1.7))
    axes.set_axis_off()

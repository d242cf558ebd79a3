"""How far the fly's restored order repeats itself, and agrees with known orders."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from netchron.output.figures.panels import panels
from netchron.reproduction.figures.accuracy import MARKS
from netchron.reproduction.fly.orders import get_title

STYLES = {"gtr_nearest": MARKS["gr"], "spread": MARKS["spread"], "degree": MARKS["cpnn"]}


def draw(checks: pd.DataFrame, agreement: pd.DataFrame, description: str) -> Figure:
    titles = ["Known orders", "The same, among pairs of like degree"]
    titles += ["Agreement between orders", "The same, with degree taken out"]
    figure, axes = panels(titles, columns=2)
    figure.supxlabel(description, fontsize=9)
    for column, control in enumerate(("none", "degree")):
        _known(axes[column], checks[(checks["control"] == control) & (checks["time"] == "first")])
        rows = agreement[agreement["control"] == control]
        rows = rows[~rows["comparison"].str.contains("variance")]
        panel = axes[2 + column]
        panel.hlines(rows["comparison"], rows["low"], rows["high"], color="0.3")
        panel.plot(rows["mean"], rows["comparison"], "o", color="0.2")
        panel.axvline(0, color="0.5", ls=":", lw=1)
        panel.set(xlim=(-1, 1), ymargin=0.15, xlabel="Spearman's correlation, and 95% of the pairs")
    for number, panel in enumerate(axes):
        panel.invert_yaxis()
        panel.tick_params(labelleft=number % 2 == 0)
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside upper center", ncols=4)
    return figure


def _known(axes: Axes, checks: pd.DataFrame) -> None:
    names = pd.Index(checks["check"].unique())
    models = checks["model"].unique()
    for shift, model in zip(np.linspace(-0.27, 0.27, len(models)), models, strict=True):
        marker, colour = STYLES.get(model, MARKS["gtr"])
        rows = checks[checks["model"] == model]
        places = names.get_indexer(rows["check"]) + shift
        axes.hlines(places, rows["low"], rows["high"], color=colour)
        axes.plot(rows["accuracy"], places, marker, color=colour, ms=4, label=get_title(model))
    axes.axvline(0.5, color="0.5", ls=":", lw=1)
    axes.set_yticks(range(len(names)), names)
    axes.set(xlim=(0, 1), xlabel="Pairwise accuracy, and its 95% interval")

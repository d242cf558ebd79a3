"""Figure 2 of Zhang et al.: training ratio, few-shot learning, time and size."""

import math
from collections.abc import Iterator

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator

from netchron.dating.models import create_learner
from netchron.output.figures.panels import panels
from netchron.reproduction.choices import FEW_SHOT_NETWORKS, SWEPT_MODELS, TABLE_SHARES, among
from netchron.reproduction.claims import Claim, count
from netchron.reproduction.figures.accuracy import MARKS, NETWORK_COLOURS, PUBLISHED, chance_line
from netchron.reproduction.tables.zhang import TITLES

TABLE_SHARE = TABLE_SHARES[0]
PAPER_SIZES = {"cpnn": 56_017, "gtr": 20_081}


def draw(sweeps: pd.DataFrame, paper: pd.DataFrame) -> tuple[Figure, list[Claim]]:
    """`paper` is their Table 1, which gives one published point on each curve."""
    points = sweeps.groupby(["network", "model", "dated"], sort=False, as_index=False).agg(
        accuracy=("published", "mean"),
        spread=("published", "std"),
        ratio=("pair_share", "mean"),
        seconds=("seconds", "mean"),
    )
    shares, networks = points[points["dated"] < 1], list(points["network"].unique())
    few = points[points["network"].isin(among(FEW_SHOT_NETWORKS, networks))]
    titles = [*networks, "Few dates: GTR; Spread dashed", "Time at 20% dated", "Size"]
    figure, axes = panels(titles, columns=3)
    for panel, network in zip(axes, networks, strict=False):
        _ratio_curves(panel, shares[shares["network"] == network], paper.loc[network])
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside upper center", ncols=6)
    return figure, [
        *_ratio_claims(shares),
        *_few_shot(axes[-3], few[few["dated"] > 1]),
        _time(axes[-2], few[few["dated"] == TABLE_SHARE]),
        *_size(axes[-1]),
    ]


def _ratio_curves(axes: Axes, points: pd.DataFrame, paper: pd.Series) -> None:
    at_table = points.loc[points["dated"] == TABLE_SHARE, "ratio"].mean()
    for model, curve in points.groupby("model", sort=False):
        marker, colour = MARKS[model]
        values = curve["ratio"], curve["accuracy"], curve["spread"].fillna(0)
        axes.errorbar(*values, marker=marker, color=colour, label=TITLES[model], lw=1, ms=4)
        if f"paper_{model}" in paper:
            axes.plot(at_table, paper[f"paper_{model}"], **PUBLISHED, color=colour)
    axes.plot([], [], **PUBLISHED, color="0.3", label="Published")
    axes.set(xscale="log", xlabel="Training pairs / all pairs", ylabel="Accuracy")


def _ratio_claims(points: pd.DataFrame) -> Iterator[Claim]:
    accuracy = points.pivot(index=["network", "dated"], columns="model", values="accuracy")
    ahead = accuracy["gtr"] > accuracy["cpnn"]
    statement = "a-f: points where GTR beats CPNN"
    yield Claim(statement, "consistently", count(ahead), "nine in ten", ahead.mean() >= 0.9)
    curves = points[points["model"] == "gtr"].groupby("network")
    high = curves.apply(lambda curve: np.interp(0.05, curve["ratio"], curve["accuracy"])) > 0.8
    statement = "a-f: networks where GTR passes 0.8 by 5% of the pairs"
    yield Claim(statement, "all", count(high), "all", high.all())


def _few_shot(axes: Axes, points: pd.DataFrame) -> Iterator[Claim]:
    for colour, (network, rows) in zip(NETWORK_COLOURS, points.groupby("network"), strict=False):
        for model, line, label in (("gtr", "o-", network), ("spread", "--", None)):
            curve = rows[rows["model"] == model]
            axes.plot(
                curve["dated"], curve["accuracy"], line, color=colour, label=label, ms=4, lw=1
            )
    chance_line(axes)
    axes.set_xscale("log", base=2)
    axes.xaxis.set_major_formatter("{x:.0f}")
    axes.set(xlabel="Dated edges", ylabel="Accuracy")
    axes.legend()
    for dates, bar, published in ((16, 0.5, 4), (64, 0.8, 3)):
        above = points.query(f"model == 'gtr' and dated == {dates}")["accuracy"] > bar
        statement = f"g: networks where GTR passes {bar} with {dates} dates"
        holds = above.mean() >= published / 4
        yield Claim(statement, f"{published} of 4", count(above), "as many", holds)


def _time(axes: Axes, points: pd.DataFrame) -> Claim:
    for colour, (_, rows) in zip(NETWORK_COLOURS, points.groupby("network"), strict=False):
        for row in rows[rows["model"].isin(["cpnn", "gtr", "spread"])].itertuples():
            axes.plot(row.seconds, row.accuracy, MARKS[row.model][0], color=colour)
    axes.set(xscale="log", xlabel="Seconds for a run; colours as for few dates", ylabel="Accuracy")
    axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    axes.xaxis.set_major_formatter("{x:g}")
    axes.xaxis.set_minor_formatter("")
    seconds = points.pivot(index="network", columns="model", values="seconds")
    [network] = among(["fungi"], list(seconds.index))
    gain = seconds["cpnn"][network] / seconds["gtr"][network]
    statement = f"h: CPNN's training time over GTR's, on {network}"
    return Claim(statement, "120", f"{gain:.1f}", "none: our CPNN takes far fewer steps", None)


def _size(axes: Axes) -> Iterator[Claim]:
    sizes = {model: create_learner(model).parameter_count() for model in SWEPT_MODELS[:-1]}
    names, colours = [TITLES[model] for model in sizes], [MARKS[model][1] for model in sizes]
    axes.bar_label(axes.bar(names, list(sizes.values()), color=colours), fmt="{:,.0f}", padding=6)
    axes.set(ylabel="Parameters", ymargin=0.15)
    for model, size in PAPER_SIZES.items():
        axes.plot(TITLES[model], size, **PUBLISHED, color="black")
        holds = math.isclose(sizes[model], size, rel_tol=0.05)
        yield Claim(
            f"i: parameters of {TITLES[model]}",
            f"{size:,}",
            f"{sizes[model]:,}",
            "within 5%",
            holds,
        )

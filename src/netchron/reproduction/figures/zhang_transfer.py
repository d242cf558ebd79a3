"""Figure 4 of Zhang et al.: from which networks, and through which embeddings, GTR transfers."""

from collections.abc import Iterator, Mapping

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from scipy.stats import linregress, t

from netchron.core.errors import InputError
from netchron.output.figures.panels import panels
from netchron.reproduction.choices import NOT_IN_MATRIX
from netchron.reproduction.claims import TOLERANCE, Claim, close
from netchron.reproduction.figures.accuracy import MARKS, PUBLISHED, chance_line
from netchron.reproduction.figures.node_map import Vectors, map_nodes
from netchron.reproduction.tables.zhang import TITLES

ROUGHLY = 0.05
"""The tolerance where the paper says "around"."""
PAPER_SLOPE = -1.86


def draw(
    matrices: pd.DataFrame,
    table3: pd.DataFrame | None,
    distances: pd.DataFrame,
    vectors: Mapping[str, Vectors],
    kinds: Mapping[str, str],
    seed: int,
    has_verdicts: bool,
) -> tuple[Figure, list[Claim]]:
    """Draw the networks of `kinds`, and with `has_verdicts` test the paper's claims on them.

    `vectors` holds the topological and the node2vec embedding of each network.
    """
    kinds = {name: kind or "no kind" for name, kind in kinds.items()}
    matrices = matrices[matrices["network"].isin(kinds)]
    if matrices.empty:
        raise InputError(
            "the evaluated networks are all the same graph, so GTR has none to transfer to; "
            "evaluate another network, or set compare_embeddings: false"
        )
    pairs = matrices.groupby(["embedding", "source", "network"], sort=False)["strict"].mean()
    pairs = pairs.reset_index()
    pairs["alike"] = pairs["source"].map(kinds) == pairs["network"].map(kinds)
    topological = pairs[pairs["embedding"] == "topological"]
    has_alike = pairs["alike"].any()
    titles = [
        "Accuracy from row to column",
        "Within a kind, by model",
        "Accuracy against distance",
        "t-SNE of the node measures",
        "t-SNE of node2vec",
        "Within a kind, by embedding" if has_alike else "Across kinds, by embedding",
    ]
    figure, axes = panels(titles, columns=2, height=4.2)
    claims = [
        *_matrix(axes[0], topological, kinds),
        *_models(axes[1], table3, kinds),
        _distances(axes[2], topological.merge(distances, on=["source", "network"])),
        *map_nodes(axes[3:5], vectors, kinds, seed),
        *_embeddings(axes[5], pairs[pairs["alike"] == has_alike]),
    ]
    return figure, claims if has_verdicts else []


def _matrix(axes: Axes, pairs: pd.DataFrame, kinds: Mapping[str, str]) -> Iterator[Claim]:
    names = sorted(kinds, key=kinds.__getitem__)
    matrix = pairs.pivot(index="source", columns="network", values="strict")
    matrix = matrix.reindex(index=names, columns=names)
    axes.figure.colorbar(
        axes.imshow(matrix, cmap="RdBu", vmin=0.1, vmax=0.9), shrink=0.7, label="Accuracy"
    )
    axes.set_xticks(range(len(names)), names, rotation=90, fontsize=7)
    axes.set_yticks(range(len(names)), names, fontsize=7)
    axes.set_facecolor("0.75")
    _, starts, sizes = np.unique([kinds[n] for n in names], return_index=True, return_counts=True)
    for start, size in zip(starts - 0.5, sizes, strict=True):
        axes.add_patch(Rectangle((start, start), size, size, fill=False, ec="black"))
    shown = pairs[~pairs[["source", "network"]].isin(NOT_IN_MATRIX).any(axis=1)]
    within, across = (shown["strict"][shown["alike"] == alike].mean() for alike in (True, False))
    yield close("a: accuracy within a kind", 0.7, within, ROUGHLY)
    lead, rule = within - across, f"over {TOLERANCE}"
    yield Claim(
        "a: its lead over that across kinds", "clear", f"{lead:.3f}", rule, lead > TOLERANCE
    )


def _models(axes: Axes, table3: pd.DataFrame | None, kinds: Mapping[str, str]) -> Iterator[Claim]:
    if table3 is None or (table3 := table3[table3["network"].isin(kinds)]).empty:
        axes.text(0.5, 0.5, "No two networks are of one kind", ha="center")
        axes.set(xticks=[], yticks=[])
        return
    means = table3.groupby(table3["network"].map(kinds), sort=False).mean(numeric_only=True)
    models = [model for model in ("r", "gr", "gtr", "spread") if f"{model}_published" in means]
    for number, model in enumerate(models):
        places, colour = np.arange(len(means)) + (number - 1.5) / 5, MARKS[model][1]
        axes.bar(places, means[f"{model}_published"], 0.2, color=colour, label=TITLES[model])
        if f"paper_{model}" in means:
            axes.plot(places, means[f"paper_{model}"], **PUBLISHED, color="black")
    if "paper_gtr" in means:
        axes.plot([], [], **PUBLISHED, color="black", label="Published")
    chance_line(axes)
    axes.set_xticks(range(len(means)), means.index)
    axes.set(ylabel="Accuracy", ylim=(0.3, 0.95))
    axes.legend(ncols=3, loc="upper right")
    best = means.loc[means["gtr_published"].idxmax()]
    least = min(best[f"{model}_published"] for model in models if model != "spread")
    for name, ours, bar in (("the weakest model", least, 0.6), ("GTR", best["gtr_published"], 0.8)):
        statement = f"b: {name}, in GTR's best kind"
        yield Claim(statement, f"over {bar}", f"{ours:.3f}", f"over {bar}", ours > bar)


def _distances(axes: Axes, pairs: pd.DataFrame) -> Claim:
    x, y = ((v - v.min()) / (np.ptp(v) or 1) for v in (pairs["distance"], pairs["strict"]))
    for alike, label, colour in (
        (False, "Other kind", "0.7"),
        (True, "Same kind", MARKS["gtr"][1]),
    ):
        kept = pairs["alike"] == alike
        axes.scatter(x[kept], y[kept], s=10, lw=0, color=colour, label=label)
    correlation, ours = np.nan, "too few networks"
    if x.nunique() > 2:
        fit, grid = linregress(x, y), np.linspace(0, 1, 30)
        correlation, ours = fit.rvalue, f"{fit.slope:.2f} ± {fit.stderr:.2f}"
        line = fit.intercept + fit.slope * grid
        reach = t.ppf(0.975, len(x) - 2) * fit.stderr * np.hypot(x.std(ddof=0), grid - x.mean())
        axes.plot(grid, line, color="C3", label=f"Slope {ours}")
        axes.fill_between(grid, line - reach, line + reach, color="C3", alpha=0.2, lw=0)
    axes.axline((x.mean(), y.mean()), slope=PAPER_SLOPE, ls=":", c="black", label="Published slope")
    axes.set(xlabel="Distance, from least to most", ylabel="Accuracy, from least to most")
    axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.15), ncols=2)
    # Their distance is not published, so only the strength of the relation can be compared.
    statement, published = "c: accuracy against distance", f"strongly negative; slope {PAPER_SLOPE}"
    ours = f"r = {correlation:.2f}; slope {ours}"
    return Claim(statement, published, ours, "r below -0.5", correlation < -0.5)


def _embeddings(axes: Axes, pairs: pd.DataFrame) -> Iterator[Claim]:
    by_source = pairs.groupby(["embedding", "source"], sort=False)["strict"].mean()
    scores = by_source.groupby("embedding", sort=False).agg(["mean", "sem"])
    axes.bar(scores.index, scores["mean"], yerr=scores["sem"].fillna(0), color=MARKS["gtr"][1])
    chance_line(axes)
    axes.tick_params(axis="x", labelrotation=30)
    axes.set(ylabel="Accuracy, ± its standard error over sources", ylim=(0.3, 0.95))
    others = scores["mean"].drop("topological")
    ours, holds = f"{others.min():.3f} to {others.max():.3f}", abs(others - 0.5).max() <= ROUGHLY
    statement = "f: accuracy with the six other embeddings"
    yield Claim(statement, "around 0.5", ours, f"within {ROUGHLY}", holds)
    lead = scores["mean"]["topological"] - others.mean()
    yield close("f: lead of the topological embedding over those", 0.2, lead, ROUGHLY)

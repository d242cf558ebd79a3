"""Figures 4 and 5 of Wang et al.: the restored growth beside the real one and two null models."""

from collections.abc import Mapping, Sequence
from itertools import product

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from netchron.analysis.growth.attachment import attachment_table, degree_gains
from netchron.analysis.growth.bands import stacked, widened
from netchron.analysis.growth.categories import category_links
from netchron.analysis.growth.courses import PURE, REAL, RESTORED
from netchron.analysis.growth.curves import MEASURES, curve_table, measure
from netchron.io.nodes.categories import Categories
from netchron.output.figures.categories import draw_matrix, link_matrix
from netchron.output.figures.growth import LINES, add_legend, draw_attachment, draw_curves
from netchron.output.figures.panels import panels
from netchron.reproduction.choices import ATTACHMENT_STARTS
from netchron.reproduction.claims import Claim, close
from netchron.reproduction.experiments.growth import SAMPLED, Growth

EARLY_EDGES, SHOWN_FUNCTIONS = 2000, 16
EXPONENT_TOLERANCE, LEAST_CORRELATION = 0.2, 0.95
BESIDE_OURS = LINES | {
    RESTORED: LINES[RESTORED] | {"label": "One restored order"},
    SAMPLED: {"label": "Sampled histories", "color": "#009E73", "lw": 1.6},
}


def draw_mechanisms(
    growths: Mapping[str, Growth], functions: Categories
) -> tuple[Figure, list[Claim]]:
    fungi, first = growths["fungi"], ATTACHMENT_STARTS["fungi"]
    states = [(RESTORED, EARLY_EDGES), (RESTORED, first), (REAL, first)]
    titles = [f"{order.capitalize()}, {edges:,} edges" for order, edges in states]
    pure = [f"Preferential, {edges:,} edges" for edges in (EARLY_EDGES, first)]
    figure, axes = panels(
        [*growths, *titles, *pure, "Modularity of the functions", *titles], 3, 3.1
    )
    # The letters are the paper's.
    for panel, letter in zip(axes, "abcddhddgefi", strict=True):
        panel.set_title(
            letter + panel.get_title("left")[1:], loc="left", fontsize=10, fontweight="bold"
        )
    claims = [
        _attachment(panel, name, growths[name]) for panel, name in zip(axes, growths, strict=False)
    ]
    curves = _curves(fungi, functions.codes)
    draw_curves(axes[8], curves, "modularity", BESIDE_OURS)
    add_legend(figure, axes[0], columns=6)

    cuts = np.array([EARLY_EDGES, first, fungi[REAL].topology.edge_count])
    courses = {order: fungi[order]._replace(cuts=cuts) for order in (REAL, RESTORED, PURE)}
    links = stacked({order: category_links(each, functions) for order, each in courses.items()})
    links = links.set_index(["order", "edges"]).sort_index()
    commonest = np.argsort(-np.bincount(functions.codes), kind="stable")[:SHOWN_FUNCTIONS]
    shown = sorted(functions.names[commonest])
    for panel, state in zip(axes[3:8], [*states, (PURE, EARLY_EDGES), (PURE, first)], strict=True):
        image = draw_matrix(panel, links.loc[state], shown, links["links"].max())
    figure.colorbar(image, ax=axes[5], label="Links", shrink=0.8, format="%g")
    for panel, state in zip(axes[9:], states, strict=True):
        _draw_ring(panel, link_matrix(links.loc[state], shown), shown)

    upper = np.triu_indices(len(shown), 1)
    real, restored = (link_matrix(links.loc[o, first], shown)[upper] for o in (REAL, RESTORED))
    correlation = np.corrcoef(real, restored)[0, 1]
    at_first = {
        order: np.interp(first, rows["edges"], rows["modularity"])
        for order, rows in curves.groupby("order")
    }
    return figure, [
        *claims,
        close("g: restored modularity at the first snapshot", at_first[REAL], at_first[RESTORED]),
        Claim(
            "g: pure preferential attachment misses the modularity",
            "far lower",
            f"{at_first[PURE]:.3f}",
            "under half the real",
            at_first[PURE] < at_first[REAL] / 2,
        ),
        Claim(
            "h, i: restored and real links between functions",
            "highly agree",
            f"correlation {correlation:.3f}",
            f"at least {LEAST_CORRELATION}",
            correlation >= LEAST_CORRELATION,
        ),
    ]


def _attachment(axes: Axes, name: str, growth: Growth) -> Claim:
    gains = {
        order: [degree_gains(topology, each, ATTACHMENT_STARTS[name]) for each in orders]
        for order, (topology, orders, _) in growth.items()
    }
    tables = {order: attachment_table(each) for order, each in gains.items()}
    draw_attachment(axes, _stacked(tables, growth), BESIDE_OURS)
    real, restored, sampled = (
        np.median([each.power() for each in gains[order]]) for order in (REAL, RESTORED, SAMPLED)
    )
    return Claim(
        f"{axes.get_title('left')[0]}: restored and real exponent of attachment, {name}",
        "the same",
        f"{restored:.2f}, {real:.2f}; sampled histories {sampled:.2f}",
        f"within {EXPONENT_TOLERANCE}",
        abs(real - restored) <= EXPONENT_TOLERANCE,
    )


def _curves(growth: Growth, groups: np.ndarray | None = None) -> pd.DataFrame:
    tables = {
        order: curve_table(each.cuts, measure(each, groups)) for order, each in growth.items()
    }
    return _stacked(tables, growth)


def _stacked(tables: dict[str, pd.DataFrame], growth: Growth) -> pd.DataFrame:
    """With the bands that `netchron growth` would give."""
    nodes = growth[SAMPLED].topology.node_count
    return stacked(tables | {SAMPLED: widened(tables[SAMPLED], nodes)})


def _draw_ring(axes: Axes, matrix: np.ndarray, names: Sequence[str]) -> None:
    """A line's width is the links between two functions, and a disc's area those within one."""
    angles = 2 * np.pi * np.arange(len(names)) / len(names)
    places, pairs = (
        np.column_stack([np.sin(angles), np.cos(angles)]),
        np.argwhere(np.triu(matrix, 1)),
    )
    widths = matrix[*pairs.T] / 35
    axes.add_collection(
        LineCollection(list(places[pairs]), color="#D55E00", lw=widths, alpha=0.7, zorder=0)
    )
    axes.scatter(places[:, 0], places[:, 1], 3 + matrix.diagonal() / 2.5, "#0072B2", lw=0)
    for name, place in zip(names, 1.28 * places, strict=True):
        axes.text(place[0], place[1], name, ha="center", va="center")
    axes.set(xlim=(-1.4, 1.4), ylim=(-1.4, 1.4), aspect="equal")
    axes.set_axis_off()


def draw_structure(growths: Mapping[str, Growth]) -> tuple[Figure, list[Claim]]:
    cases = list(product(["assortativity", "clustering", "path_length"], growths))
    figure, axes = panels([name for _, name in cases], columns=len(growths), height=2.7)
    curves = {name: _curves(growth) for name, growth in growths.items()}
    misses = {name: _misses(growth) for name, growth in growths.items()}
    claims = []
    for panel, (shown, name) in zip(axes, cases, strict=True):
        draw_curves(panel, curves[name], shown, BESIDE_OURS)
        miss, letter = misses[name][shown], panel.get_title("left")[0]
        claims.append(
            Claim(
                f"{letter}: distance from the real {MEASURES[shown].lower()}, {name}",
                "least for the restored order",
                ", ".join(f"{order} {value:.3f}" for order, value in miss.items()),
                "restored is least",
                miss.drop(SAMPLED).idxmin() == RESTORED,
            )
        )
    add_legend(figure, axes[0])
    return figure, claims


def _misses(growth: Growth) -> pd.DataFrame:
    """Each order's mean distance from the real curves, at the snapshots before the last."""
    cuts = growth[REAL].cuts[:-1]
    curves = _curves({order: each._replace(cuts=cuts) for order, each in growth.items()})
    curves = curves.set_index(["order", "edges"])
    misses = abs(curves.sub(curves.loc[REAL], level="edges")).groupby("order", sort=False).mean()
    return misses.drop(REAL)

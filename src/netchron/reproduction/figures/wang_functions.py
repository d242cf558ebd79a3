"""Figure 3 of Wang et al.: the order in which the fungi proteins' functions joined."""

import igraph
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from netchron.analysis.growth.categories import arrivals, category_nodes
from netchron.analysis.growth.courses import RESTORED, Course
from netchron.core.seeds import seeded_igraph
from netchron.io.nodes.categories import Categories
from netchron.output.figures.categories import (
    COLOURS,
    GREY,
    draw_arrivals,
    draw_shares,
    draw_totals,
)
from netchron.output.figures.growth import add_legend
from netchron.output.figures.panels import panels
from netchron.reproduction.claims import Claim
from netchron.reproduction.experiments.functions import FUNCTIONS
from netchron.reproduction.experiments.growth import SAMPLED, Growth

FIRST_EDGES = 1000
UNINFORMATIVE = ["?", "R", "S"]


def draw(growth: Growth, functions: Categories, seed: int = 0) -> tuple[Figure, list[Claim]]:
    names = np.array([f"{letter}  {FUNCTIONS[letter]}" for letter in functions.names], dtype=object)
    named = functions._replace(names=names)
    one, sampled = (_arrivals(growth[order], functions) for order in (RESTORED, SAMPLED))
    letters = one.drop(UNINFORMATIVE).nlargest(len(COLOURS), "nodes").sort_values("position").index
    shown = [f"{letter}  {FUNCTIONS[letter]}" for letter in letters]
    titles = [f"The first {FIRST_EDGES:,} edges", "Proteins so far", "Who joins, in each 300 edges"]
    titles += ["When the proteins join", "Sampled histories: proteins so far"]
    figure, axes = panels([*titles, "Sampled histories: when they join"], columns=2, height=3.9)
    palette = dict(zip(shown, COLOURS, strict=True))
    colours = np.array([palette.get(name, GREY) for name in names])[functions.codes]
    _draw_network(axes[0], growth[RESTORED], colours, seed)
    nodes = category_nodes(growth[RESTORED], named)
    draw_totals(axes[1], nodes, shown)
    draw_shares(axes[2], nodes, shown)
    draw_arrivals(axes[3], one.loc[letters].reset_index())
    draw_totals(axes[4], category_nodes(growth[SAMPLED], named), shown)
    draw_arrivals(axes[5], sampled.loc[letters].reset_index())
    for panel in (axes[1], axes[4]):
        panel.set_ylabel("Proteins")
    axes[2].set_ylabel("Share of the new proteins")
    axes[3].set_xlabel("Position: median and quartiles")
    add_legend(figure, axes[1], columns=6)

    topology, [order], _ = growth[RESTORED]
    early = functions.codes[topology.links[topology.link_of_edge[order[:FIRST_EDGES]]]]
    alike = np.mean(early[:, 0] == early[:, 1])
    j, replication, d = one["position"][["J", "L", "D"]]
    ours = ", ".join(f"{position:.2f}" for position in sampled["position"][["J", "L", "D"]])
    return figure, [
        Claim(
            "a: share of the first edges within one function",
            "nearly every cluster has one function",
            f"{alike:.2f}",
            "over a half",
            alike > 0.5,
        ),
        Claim(
            "b, c: translation joins before the cell cycle",
            "J, then D",
            f"median positions {j:.2f}, {d:.2f}",
            "in that order",
            j < d,
        ),
        Claim(
            "b, c: replication and repair joins between them",
            "J, L, D",
            f"{j:.2f}, {replication:.2f}, {d:.2f}; sampled histories {ours}",
            "in that order",
            j < replication < d,
        ),
    ]


def _arrivals(course: Course, functions: Categories) -> pd.DataFrame:
    positions = [course.topology.first_edges(order) / len(order) for order in course.orders]
    return arrivals(positions, functions).set_index("category")


def _draw_network(axes: Axes, course: Course, colours: np.ndarray, seed: int) -> None:
    """An older protein is larger."""
    topology, [order], _ = course
    part, nodes = topology.part(order[:FIRST_EDGES])
    with seeded_igraph(seed):
        layout = igraph.Graph(part.node_count, part.links).layout_fruchterman_reingold()
    places = np.array(layout.coords)
    sizes = 26 - 20 * topology.first_edges(order)[nodes] / FIRST_EDGES
    axes.add_collection(LineCollection(list(places[part.links]), color="0.7", lw=0.4, zorder=0))
    axes.scatter(places[:, 0], places[:, 1], sizes, colours[nodes], edgecolors="white", lw=0.3)
    axes.set_axis_off()

"""How a network's structure changes as its edges form (Wang et al. 2024, Figures 4g and 5)."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd

from netchron.analysis.growth.bands import DIGITS, band, count_band
from netchron.analysis.growth.courses import Course, even_cuts
from netchron.analysis.growth.cuts import CUTS
from netchron.analysis.growth.sweep import SWEPT, WORD, links_along, sweep
from netchron.core.network import Topology
from netchron.core.parallel import in_threads
from netchron.core.seeds import seeded_igraph

MEASURES = {
    "nodes": "Nodes",
    "assortativity": "Assortativity",
    "clustering": "Mean clustering",
    "path_length": "Mean path length",
    "modularity": "Modularity",
}
VISIT_BUDGET = 10_000_000
"""The link visits that a course's path lengths may take at one cut. Beyond it they are sampled."""
MOST_WITH_PATHS = 24
"""Paths cost several times as much as all else, so only this many orders have them."""


def measure(
    course: Course, groups: np.ndarray | None = None, advance: Callable[[], object] = int
) -> dict[str, np.ndarray]:
    """Each measure, with a row for each order and a column for each cut.

    The modularity is that of the nodes' `groups`, if any are given.
    """
    topology, orders, cuts = course
    is_part = cuts < topology.edge_count
    # All orders end in one network, so that is measured once, and more closely.
    whole = sweep(topology, orders[0], cuts[~is_part], source_count(topology))
    sources = source_count(topology, len(orders))

    def along(run: int) -> np.ndarray:
        parts = sweep(topology, orders[run], cuts[is_part], sources * (run < MOST_WITH_PATHS), run)
        values = np.vstack([parts, whole])
        if groups is not None:
            values = np.column_stack([values, modularity(topology, orders[run], groups, cuts)])
        return values

    rows = [(values, advance())[0] for values in in_threads(along, range(len(orders)))]
    return dict(zip(MEASURES, np.round(rows, DIGITS).transpose(2, 0, 1), strict=False))


def curve_table(cuts: np.ndarray, values: dict[str, np.ndarray]) -> pd.DataFrame:
    """A row for each cut, with each measure's median and band."""
    columns = {"edges": cuts}
    for name, rows in values.items():
        columns |= (count_band if name == "nodes" else band)(name, rows)
    return pd.DataFrame(columns)


def growth_curves(
    topology: Topology, order: np.ndarray, cuts: int | Sequence[int] | np.ndarray = CUTS
) -> pd.DataFrame:
    """A row for each cut: the network of the first so many edges of `order`, and their nodes.

    `order` lists the edges' numbers, oldest first. `cuts` is how many cuts to space evenly, or
    the counts of edges themselves. Direction is ignored, and a path's length counts only between
    nodes that one joins.

    >>> triangle = Topology(np.array([0, 1, 0]), np.array([1, 2, 2]))
    >>> growth_curves(triangle, np.arange(3), [2, 3]).round(2)
       edges  nodes  assortativity  clustering  path_length
    0      2      3           -1.0         0.0         1.33
    1      3      3            NaN         1.0         1.00
    """
    counts = even_cuts(len(order), cuts) if isinstance(cuts, int) else np.asarray(cuts)
    return curve_table(counts, measure(Course(topology, [order], counts)))[["edges", *SWEPT]]


def source_count(topology: Topology, orders: int = 1) -> int:
    """From how many nodes to search for paths, if this many orders share the budget."""
    return WORD * max(1, VISIT_BUDGET // (WORD * orders * len(topology.links)))


def modularity(
    topology: Topology, order: np.ndarray, groups: np.ndarray, cuts: np.ndarray
) -> np.ndarray:
    """At each cut, the modularity of one fixed partition, which gives each node a group from 0."""
    links, counts = links_along(topology, order, cuts)
    degrees, inside, values = np.zeros(groups.max() + 1), 0, []
    for count, new in zip(counts, np.split(groups[links], counts[:-1]), strict=True):
        degrees += np.bincount(new.ravel(), minlength=len(degrees))
        inside += (new[:, 0] == new[:, 1]).sum()
        values.append(inside / count - np.square(degrees).sum() / (2 * count) ** 2)
    return np.array(values)


def communities(topology: Topology, seed: int) -> np.ndarray:
    import igraph

    with seeded_igraph(seed):
        graph = igraph.Graph(topology.node_count, topology.links)
        return np.array(graph.community_leiden("modularity").membership)

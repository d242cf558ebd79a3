"""The ways to grow that are compared: the restored and the real one, and two null models."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from netchron.analysis.growth.attachment import pure_attachment
from netchron.core.network import Dates, Topology
from netchron.core.ranks import rank
from netchron.core.seeds import random_stream

REAL, RESTORED, RANDOM, PURE = "real", "restored", "random", "preferential"
FEWEST_HISTORIES, MOST_HISTORIES = 12, 100
FEWEST_SHUFFLES = 9
"""One more falls between the extremes of nine just as often as a band is to hold it."""
SMALL_EDGES = 10_000
"""Beyond this size, the count of histories falls with the square root of the edges."""


class Course(NamedTuple):
    """Orders in which a network may have grown, and the counts of edges at which to look at it."""

    topology: Topology
    orders: Sequence[np.ndarray]
    cuts: np.ndarray


def history_count(edges: int) -> int:
    return int(
        np.clip(MOST_HISTORIES * np.sqrt(SMALL_EDGES / edges), FEWEST_HISTORIES, MOST_HISTORIES)
    )


def even_cuts(edges: int, count: int) -> np.ndarray:
    return np.unique(-(-edges * np.arange(1, count + 1) // count))


def real_course(topology: Topology, dates: Dates, cuts: int, seed: int) -> Course | None:
    """There is one only if every edge is dated, and it is seen only between dates."""
    if not (dates.dated.all() and dates.has_order):
        return None
    ends = np.unique(np.cumsum(np.bincount(dates.steps)))
    ends = ends[ends > 0]  # a node's time may precede all edges
    if len(ends) > cuts:
        ends = np.unique(ends[ends.searchsorted(even_cuts(topology.edge_count, cuts))])
    return Course(topology, [np.argsort(rank(dates.steps, seed))], ends)


def random_course(restored: Course, histories: int, seed: int) -> Course:
    """Shuffles differ less than histories do, so half as many are enough."""
    edges = restored.topology.edge_count
    count = max(histories // 2, FEWEST_SHUFFLES)
    streams = (random_stream(seed, "random growth", run) for run in range(count))
    return restored._replace(
        orders=[random.permutation(edges).astype(np.int32) for random in streams]
    )


def pure_course(restored: Course, seed: int) -> Course:
    """Another network, whose nodes arrive as in the first of the restored orders."""
    topology = pure_attachment(restored.topology, restored.orders[0], seed)
    return Course(topology, [np.arange(topology.edge_count)], restored.cuts)

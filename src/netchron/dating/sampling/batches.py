"""Find the dates that came together, as those of one paper or of all of one node's edges do.

Holding out one of those at a time would flatter a model, since the others give its date away.
"""

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from netchron.core.network import UNDATED, Dates, Topology
from netchron.core.ranks import dense_ranks

MIN_CLUSTERING = 0.15
MAX_BATCH_SHARE = 0.1
MIN_MORE_BIRTHS = 0.4
"""How many more of its two ends must have a time, on average, for a dated edge."""


def is_clustered(topology: Topology, known: Dates) -> bool:
    """Whether dated edges lie next to each other more than a random sample would."""
    ends, placed = np.stack([topology.sources, topology.targets]), known.placed
    others = np.bincount(ends.ravel())[ends] - 1
    placed_others = (
        np.bincount(ends[:, placed].ravel(), minlength=topology.node_count)[ends] - placed
    )
    beside = [(others > 0) & edges for edges in (placed, ~placed)]
    if not all(kept.any() for kept in beside):
        return False
    near_placed, near_undated = ((placed_others[kept] / others[kept]) for kept in beside)
    error = near_undated.std() * np.sqrt(1 / len(near_placed) + 1 / len(near_undated))
    return bool(near_placed.mean() - near_undated.mean() > MIN_CLUSTERING + 3 * error)


def dated_by_births(topology: Topology, known: Dates) -> bool:
    """Whether the dated edges are mostly those whose ends have times, which then tell theirs."""
    if known.births is None or known.placed.all() or not known.placed.any():
        return False
    has_time = (known.births != UNDATED).astype(np.int8)
    timed_ends = has_time[topology.sources] + has_time[topology.targets]
    return bool(
        timed_ends[known.placed].mean() - timed_ends[~known.placed].mean() > MIN_MORE_BIRTHS
    )


def dating_nodes(topology: Topology, known: Dates) -> np.ndarray:
    """For each edge with a date or a bound, the end for whose sake it was most likely dated.

    That is the one with a time of its own, or the better-dated one, or else the larger one.
    """
    ends = np.stack([topology.sources, topology.targets])
    totals, ends = np.bincount(ends.ravel()), ends[:, known.placed]
    claims = np.bincount(ends.ravel(), minlength=len(totals)) / totals + 1e-9 * totals
    if known.births is not None:
        claims += known.births != UNDATED
    return np.where(claims[ends[0]] >= claims[ends[1]], *ends)


def date_batches(topology: Topology, known: Dates) -> np.ndarray:
    """For each edge with a date or a bound, a number from 0 that its whole batch shares."""
    edges = np.flatnonzero(known.placed)
    if dated_by_births(topology, known):
        return dense_ranks(dating_nodes(topology, known))
    if not is_clustered(topology, known):
        return np.arange(len(edges))
    ends, owners = np.stack([topology.sources, topology.targets]), dating_nodes(topology, known)
    undated_edges = np.bincount(ends[:, ~known.placed].ravel(), minlength=topology.node_count)
    ends = ends[:, edges]

    # Edges are tied by a node at which they share a time, and by an owner that is wholly dated.
    times = dense_ranks(known.groups[edges]) + 1
    moments = ends * (len(edges) + 1) + times
    owned = np.where(undated_edges[owners] == 0, owners * (len(edges) + 1), moments[0])
    knots = dense_ranks(np.vstack([moments, owned])).reshape(3, -1)
    ties = np.tile(knots[0], 2), knots[1:].ravel()
    graph = coo_array((np.ones(len(ties[0])), ties), (knots.max() + 1,) * 2)
    batches = connected_components(graph, directed=False)[1][knots[0]]

    # A snapshot can tie most edges together. It falls apart by owner, and a hub by edge.
    for finer in (owners, edges):
        too_large = np.bincount(batches)[batches] > MAX_BATCH_SHARE * len(edges)
        batches = np.where(too_large, batches.max() + 1 + finer, batches)
    return dense_ranks(batches)
